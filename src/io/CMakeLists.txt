find_package(FastFloat REQUIRED)
find_package(nlohmann_json REQUIRED)
find_path(TEXWRAP_UTFCPP_DIR utf8/checked.h PATH_SUFFIXES utf8cpp REQUIRED)

texwrap_module(io OBJECT PkgConfig::texwrap_stb PkgConfig::texwrap_formats ZLIB::ZLIB meshoptimizer::meshoptimizer
    $<BUILD_INTERFACE:FastFloat::fast_float> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
target_include_directories(texwrap_io SYSTEM PRIVATE ${TEXWRAP_UTFCPP_DIR})
