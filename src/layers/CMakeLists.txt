texwrap_module(layers OBJECT INSTALLS findings layer USES wrap)
if(NOT MSVC AND NOT TEXWRAP_SANITIZE)
    # Its loops over a triangle's corners must be unrolled to stay in registers.
    set_source_files_properties(findings.cpp surface_point.cpp baking/easel.cpp PROPERTIES COMPILE_OPTIONS -O3)
endif()
