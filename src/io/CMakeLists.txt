if(EMSCRIPTEN)
    set(left_out "/io/read/assimp[^/]*$")
endif()
texwrap_module(io OBJECT INSTALLS load save USES mesh EXCEPT "${left_out}"
    LINKS PkgConfig::texwrap_stb PkgConfig::texwrap_formats ZLIB::ZLIB texwrap::haru meshoptimizer::meshoptimizer
    $<BUILD_INTERFACE:FastFloat::fast_float> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
target_include_directories(texwrap_io SYSTEM PRIVATE ${TEXWRAP_UTFCPP_DIR})
