find_package(hwy REQUIRED)

texwrap_module(wrap OBJECT hwy::hwy TBB::tbb)
