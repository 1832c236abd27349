# The toolchain for the browser: Emscripten, which scripts/build installs, with SIMD and native exceptions.
file(GLOB emscripten ${CMAKE_CURRENT_LIST_DIR}/../../build/cache/emscripten/lib/emscripten-*)
include(${emscripten}/cmake/Modules/Platform/Emscripten.cmake)
set(CMAKE_C_FLAGS_INIT "-msimd128 -fwasm-exceptions")
set(CMAKE_CXX_FLAGS_INIT ${CMAKE_C_FLAGS_INIT})
