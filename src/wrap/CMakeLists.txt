find_package(hwy REQUIRED)

texwrap_module(wrap OBJECT hwy::hwy TBB::tbb)
# The formulas are in shaders/wrap_math.glsl, which C++ includes too.
target_include_directories(texwrap_wrap PRIVATE ${PROJECT_SOURCE_DIR}/shaders)
