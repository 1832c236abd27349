find_package(ZLIB REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET GLOBAL stb)

texwrap_module(io OBJECT PkgConfig::stb TBB::tbb ZLIB::ZLIB)
