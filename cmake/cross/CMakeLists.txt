# Builds the libraries for Windows or the web from build/cache/sources, and lists them as cross::NAME in
# libraries.cmake. Most are compiled straight from their files, and only the parts that texwrap calls: their own
# builds would spend longer on probing the compiler than on compiling.
cmake_minimum_required(VERSION 3.24)
project(texwrap_libraries C CXX)
include(ExternalProject)

set(CMAKE_CXX_STANDARD 17)
add_compile_options(-w -ffp-contract=off)
get_filename_component(sources ../../build/cache/sources ABSOLUTE)
set(made ${PROJECT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${made})

# library(NAME [HEADERS FOLDER...] [FILES PATTERN...] [EXCEPT REGEX] [DEFINES ...] [OWN_DEFINES ...] [LINKS ...] [AS_ONE])
# takes its paths from the source package of that name. Without files it is all headers. AS_ONE compiles the files
# together, which saves parsing their headers again.
function(library name)
    cmake_parse_arguments(PARSE_ARGV 1 the "AS_ONE" "EXCEPT" "HEADERS;FILES;DEFINES;OWN_DEFINES;LINKS")
    list(TRANSFORM the_HEADERS PREPEND ${sources}/${name}/)
    list(TRANSFORM the_FILES PREPEND ${sources}/${name}/ REGEX "^[^/]")
    set(scope INTERFACE)
    if(the_FILES)
        file(GLOB files RELATIVE ${sources} ${the_FILES})
        if(the_EXCEPT)
            list(FILTER files EXCLUDE REGEX ${the_EXCEPT})
        endif()
        list(TRANSFORM files PREPEND ${sources}/)
        add_library(${name} STATIC ${files})
        target_compile_definitions(${name} PRIVATE ${the_OWN_DEFINES})
        set_target_properties(${name} PROPERTIES UNITY_BUILD ${the_AS_ONE} UNITY_BUILD_BATCH_SIZE 40)
        set(scope PUBLIC)
    else()
        add_library(${name} INTERFACE)
    endif()
    target_include_directories(${name} ${scope} ${the_HEADERS} ${made})
    target_compile_definitions(${name} ${scope} ${the_DEFINES})
    target_link_libraries(${name} ${scope} ${the_LINKS})
    set_property(GLOBAL APPEND PROPERTY libraries ${name})
endfunction()

# by_own_build(NAME TARGET ARCHIVE HEADERS OPTION...) is for a library whose build writes some of its sources.
function(by_own_build name target archive headers)
    set(folder ${PROJECT_BINARY_DIR}/${name})
    ExternalProject_Add(${name}_build SOURCE_DIR ${sources}/${name} BINARY_DIR ${folder}
        CMAKE_ARGS --toolchain ${CMAKE_TOOLCHAIN_FILE} -DCMAKE_BUILD_TYPE=Release "-DCMAKE_C_FLAGS_RELEASE=-O2 -w"
            -DCMAKE_INSTALL_PREFIX=${folder} ${ARGN}
        BUILD_COMMAND ${CMAKE_COMMAND} --build . --target ${target} BUILD_BYPRODUCTS ${folder}/${archive}
        INSTALL_COMMAND "" LOG_CONFIGURE ON LOG_BUILD ON LOG_OUTPUT_ON_FAILURE ON)
    library(${name} HEADERS ${headers} LINKS ${folder}/${archive})
    target_include_directories(${name} INTERFACE ${folder})
    add_dependencies(${name} ${name}_build)
endfunction()

library(cli11 HEADERS include)
library(eigen3 HEADERS . DEFINES EIGEN_MPL2_ONLY)
library(fast-float HEADERS include)
library(glm HEADERS .)
library(nlohmann-json3 HEADERS include)
library(utfcpp HEADERS source)

library(fmtlib HEADERS include FILES src/format.cc)
library(highway HEADERS . FILES hwy/targets.cc hwy/per_target.cc DEFINES HWY_STATIC_DEFINE)
library(lcms2 HEADERS include FILES src/*.c DEFINES CMS_NO_REGISTER_KEYWORD)
library(libdeflate HEADERS . FILES lib/crc32.c lib/x86/*.c)
library(libwebp HEADERS src . FILES src/dec/*.c src/demux/*.c src/dsp/*.c src/utils/*.c EXCEPT "enc|cost|ssim|mips|msa|neon")
library(meshoptimizer HEADERS src FILES src/*codec.cpp src/indexgenerator.cpp src/vertexfilter.cpp)
library(tinyobjloader HEADERS . FILES tiny_obj_loader.cc)
library(tomlplusplus HEADERS include DEFINES TOML_HEADER_ONLY=0 FILES src/toml.cpp)
library(zlib HEADERS . FILES *.c EXCEPT /gz DEFINES Z_HAVE_UNISTD_H=)
library(libspng HEADERS spng FILES spng/spng.c DEFINES SPNG_STATIC LINKS zlib)
# It has copies of two of libtiff's tables.
library(libharu HEADERS include FILES src/*.c EXCEPT "_(cns|cnt|jp|kr)" LINKS zlib
    OWN_DEFINES LIBHPDF_HAVE_NOPNGLIB TIFFFaxWhiteCodes=haru_white_codes TIFFFaxBlackCodes=haru_black_codes)

by_own_build(libjpeg-turbo jpeg-static libjpeg.a . -DENABLE_SHARED=OFF -DWITH_TURBOJPEG=OFF -DWITH_SIMD=$<BOOL:${WIN32}>)
set(options BUILD_SHARED_LIBS BUILD_TOOLS BUILD_REGRESS BUILD_EXAMPLES BUILD_DOC ENABLE_BZIP2 ENABLE_LZMA ENABLE_GNUTLS
    ENABLE_MBEDTLS ENABLE_OPENSSL ENABLE_COMMONCRYPTO ENABLE_WINDOWS_CRYPTO)
list(TRANSFORM options REPLACE .+ -D\\0=OFF)
by_own_build(libzip zip lib/libzip.a lib ${options} -DZLIB_INCLUDE_DIR=${sources}/zlib -DZLIB_LIBRARY=none)
target_link_libraries(libzip INTERFACE zlib)

file(CONFIGURE OUTPUT ${made}/stb.c CONTENT [[
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_RESIZE_IMPLEMENTATION
#define STB_RECT_PACK_IMPLEMENTATION
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_image.h>
#include <stb_image_resize.h>
#include <stb_rect_pack.h>
#include <stb_truetype.h>
]])
library(libstb HEADERS . FILES ${made}/stb.c)
library(imgui HEADERS . backends misc/cpp FILES imgui*.cpp backends/imgui_impl_opengl3.cpp misc/cpp/*.cpp EXCEPT demo
    OWN_DEFINES $<$<BOOL:${EMSCRIPTEN}>:IMGUI_IMPL_OPENGL_ES3> LINKS libstb)

file(CONFIGURE OUTPUT ${made}/libexif/_stdint.h CONTENT "#include <stdint.h>\n")
file(CONFIGURE OUTPUT ${made}/exif/config.h CONTENT "#define GETTEXT_PACKAGE \"\"\n")
library(libexif HEADERS . FILES libexif/*.c libexif/*/*.c)
target_include_directories(libexif PRIVATE ${made}/exif)

file(CONFIGURE OUTPUT ${made}/expat_config.h CONTENT "#define BYTEORDER 1234\n#define XML_DTD 1\n#define XML_GE 1\n#define XML_CONTEXT_BYTES 1024\n")
library(expat HEADERS expat/lib FILES expat/lib/xml*.c EXCEPT "tok_" DEFINES XML_STATIC
    OWN_DEFINES $<$<BOOL:${EMSCRIPTEN}>:XML_DEV_URANDOM>)

foreach(feature CCITT JPEG LOGLUV LZW NEXT OJPEG PACKBITS PIXARLOG THUNDER ZIP SUBIFD)
    set(${feature}_SUPPORT ON)
endforeach()
foreach(feature CHECK_JPEG_YCBCR_SUBSAMPLING DEFAULT_EXTRASAMPLE_AS_ALPHA STRIPCHOP_DEFAULT HAVE_ASSERT_H HAVE_FCNTL_H
        HAVE_IEEEFP HAVE_SYS_TYPES_H HAVE_UNISTD_H)
    set(${feature} ON)
endforeach()
foreach(bits 8 16 32 64)
    set(TIFF_INT${bits}_T int${bits}_t)
    set(TIFF_UINT${bits}_T uint${bits}_t)
endforeach()
set(TIFF_SSIZE_T ptrdiff_t)
set(SIZEOF_SIZE_T ${CMAKE_SIZEOF_VOID_P})
set(HOST_FILLORDER FILLORDER_LSB2MSB)
set(HOST_BIG_ENDIAN 0)
set(STRIP_SIZE_DEFAULT 8192)
set(TIFF_MAX_DIR_COUNT 1048576)
set(HAVE_IO_H ${WIN32})
foreach(header tif_config.h tiffconf.h)
    configure_file(${sources}/tiff/libtiff/${header}.cmake.in ${made}/${header})
endforeach()
library(tiff HEADERS libtiff FILES libtiff/tif_*.c EXCEPT win32 LINKS libjpeg-turbo zlib)

set(features "")
foreach(feature POINT_CLOUD_COMPRESSION MESH_COMPRESSION NORMAL_ENCODING STANDARD_EDGEBREAKER PREDICTIVE_EDGEBREAKER
        BACKWARDS_COMPATIBILITY)
    string(APPEND features "#define DRACO_${feature}_SUPPORTED\n")
endforeach()
file(CONFIGURE OUTPUT ${made}/draco/draco_features.h CONTENT "${features}")
set(folders attributes compression compression/* compression/point_cloud/algorithms core mesh metadata point_cloud)
list(TRANSFORM folders REPLACE .+ src/draco/\\0/*.cc)
library(draco HEADERS src FILES ${folders} AS_ONE
    EXCEPT "test|encode\\.|_encod(er|ing)\\.|encoder_fac|encoders_con|encoder_impl|splitter|builder|cleanup|stripif|equival")

if(WIN32)
    library(glfw3 HEADERS include OWN_DEFINES _GLFW_WIN32 UNICODE LINKS gdi32
        FILES src/*.c EXCEPT "cocoa|glx|linux|null|posix|wl_|x11|xkb")
    library(googletest HEADERS googletest googletest/include googlemock googlemock/include
        FILES googletest/src/gtest-all.cc googletest/src/gtest_main.cc googlemock/src/gmock-all.cc)
    library(rapidcheck HEADERS include FILES src/*.cpp src/*/*.cpp src/*/*/*.cpp AS_ONE)
    target_compile_options(googletest PRIVATE -O0)
    target_compile_options(rapidcheck PRIVATE -O0)

    # Assimp's registries name a switch for each importer and each step. All are off but those that texwrap uses.
    set(code ${sources}/assimp/code)
    file(READ ${code}/Common/ImporterRegistry.cpp importers)
    file(READ ${code}/Common/PostStepRegistry.cpp steps)
    string(REGEX MATCHALL "ASSIMP_BUILD_NO_[A-Za-z0-9_]+" switches "${importers} ${steps}")
    list(FILTER switches EXCLUDE REGEX "_(3DS|COLLADA|FBX)_|VALIDATEDS|ARMATURE")
    set(GIT_COMMIT_HASH 0)
    set(ASSIMP_VERSION_MAJOR 5)
    set(ASSIMP_VERSION_MINOR 2)
    set(ASSIMP_VERSION_PATCH 5)
    set(ASSIMP_PACKAGE_VERSION 0)
    configure_file(${sources}/assimp/revision.h.in ${made}/revision.h)
    configure_file(${sources}/assimp/include/assimp/config.h.in ${made}/assimp/config.h)
    library(assimp HEADERS include AS_ONE EXCEPT "Export|Bitmap|Subdivision|StandardShapes"
        FILES code/Common/*.cpp code/CApi/*.cpp code/Material/*.cpp code/AssetLib/3DS/*.cpp code/AssetLib/Collada/*.cpp
            code/AssetLib/FBX/*.cpp code/PostProcessing/Validate*.cpp code/PostProcessing/ProcessHelper.cpp
            code/PostProcessing/Armature*.cpp
            ../zlib/contrib/minizip/unzip.c ../zlib/contrib/minizip/ioapi.c
        OWN_DEFINES ${switches} ASSIMP_BUILD_NO_EXPORT ASSIMP_BUILD_NO_OWN_ZLIB LINKS utfcpp zlib)
    target_include_directories(assimp PRIVATE ${code} ${sources}/assimp ${sources}/assimp/contrib/pugixml/src
        ${sources}/zlib/contrib/minizip)
    target_compile_options(assimp PRIVATE -O1)
    # Each importer opens its own namespace, so they go together folder by folder.
    set_target_properties(assimp PROPERTIES UNITY_BUILD_MODE GROUP)
    foreach(folder AssetLib/3DS AssetLib/Collada AssetLib/FBX Common)
        file(GLOB files ${code}/${folder}/*.cpp)
        list(FILTER files EXCLUDE REGEX "FBX(Importer|Parser)|DefaultIO|DefaultLogger")
        string(MAKE_C_IDENTIFIER ${folder} group)
        set_source_files_properties(${files} PROPERTIES UNITY_GROUP ${group})
    endforeach()
endif()

get_property(libraries GLOBAL PROPERTY libraries)
export(TARGETS ${libraries} NAMESPACE cross:: FILE libraries.cmake)
