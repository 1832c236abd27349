find_package(ZLIB REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET GLOBAL stb)

texwrap_module(io OBJECT PkgConfig::stb TBB::tbb ZLIB::ZLIB)

pkg_check_modules(bitmaps REQUIRED IMPORTED_TARGET GLOBAL libdeflate libexif libjpeg spng)
target_link_libraries(texwrap_io PRIVATE PkgConfig::bitmaps)
