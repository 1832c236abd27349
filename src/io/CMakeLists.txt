find_package(FastFloat REQUIRED)
find_package(nlohmann_json REQUIRED)

texwrap_module(io OBJECT INSTALLS load save USES mesh
    LINKS PkgConfig::texwrap_stb PkgConfig::texwrap_formats ZLIB::ZLIB meshoptimizer::meshoptimizer
    $<BUILD_INTERFACE:FastFloat::fast_float> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
