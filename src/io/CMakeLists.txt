find_package(ZLIB REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET GLOBAL stb)

texwrap_module(io OBJECT PkgConfig::stb TBB::tbb ZLIB::ZLIB)

pkg_check_modules(bitmaps REQUIRED IMPORTED_TARGET GLOBAL libdeflate libexif libjpeg spng)
target_link_libraries(texwrap_io PRIVATE PkgConfig::bitmaps)

find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
target_link_libraries(texwrap_io PRIVATE meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json)
find_package(FastFloat REQUIRED)
pkg_check_modules(mesh_readers REQUIRED IMPORTED_TARGET GLOBAL assimp draco tinyobjloader)
target_link_libraries(texwrap_io PRIVATE $<BUILD_INTERFACE:FastFloat::fast_float> PkgConfig::mesh_readers)
