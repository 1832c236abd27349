texwrap_module(wrap OBJECT INSTALLS create_wrap fit placing projection wrap wrapping
    USES flatten LINKS hwy::hwy)
# Highway includes this file from within itself, for other instruction sets.
target_compile_definitions(texwrap_wrap PRIVATE KERNEL_FILE="${CMAKE_CURRENT_SOURCE_DIR}/kernel.cpp")
set_source_files_properties(kernel.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
if(NOT MSVC AND NOT TEXWRAP_SANITIZE)
    # Loops over a triangle's corners must be inlined and unrolled for their vectors to stay in registers.
    set_source_files_properties(deviation.cpp judge.cpp PROPERTIES COMPILE_OPTIONS -O3)
    set_source_files_properties(corner_uvs.cpp repair.cpp PROPERTIES COMPILE_OPTIONS "-O3;-fno-tree-slp-vectorize")
endif()
