# What the static library links. The build reads this file, and so does find_package(texwrap).
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(TBB REQUIRED)
find_package(ZLIB REQUIRED)
find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(hwy REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(tomlplusplus REQUIRED)
pkg_check_modules(texwrap_stb REQUIRED QUIET IMPORTED_TARGET stb)
pkg_check_modules(texwrap_formats REQUIRED QUIET IMPORTED_TARGET
    assimp draco expat lcms2 libdeflate libexif libjpeg libtiff-4>=4.5 libwebp libwebpdemux libzip spng tinyobjloader)
