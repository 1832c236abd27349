texwrap_module(wrap OBJECT hwy::hwy TBB::tbb)
# The formulas are in shaders/wrap_math.glsl, which C++ includes too.
target_include_directories(texwrap_wrap PRIVATE ${PROJECT_SOURCE_DIR}/shaders)
# Their loops over a triangle's corners must be inlined and unrolled to stay in registers.
set_source_files_properties(findings.cpp layers/deviation.cpp layers/judge.cpp PROPERTIES
    COMPILE_OPTIONS $<$<AND:$<CONFIG:Release>,$<NOT:$<CXX_COMPILER_ID:MSVC>>>:-O3$<SEMICOLON>-fno-semantic-interposition>)
# Highway includes this file from within itself.
set_source_files_properties(kernel.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(NOT MSVC AND NOT TEXWRAP_SANITIZE)
    # Loops over three corners must be unrolled for their vectors to stay in registers.
    set_source_files_properties(patch.cpp repair.cpp PROPERTIES COMPILE_OPTIONS "-O3;-fno-tree-slp-vectorize")
endif()
