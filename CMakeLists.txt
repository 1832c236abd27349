cmake_minimum_required(VERSION 3.24)
project(texwrap VERSION 1.0.0 DESCRIPTION "Shows how a bitmap is wrapped onto a 3D mesh" LANGUAGES C CXX)

option(TEXWRAP_APP "Build the program, which needs OpenGL, besides the library" ON)
option(TEXWRAP_TESTS "Build the tests and benchmarks" OFF)
option(TEXWRAP_WERROR "Treat warnings as errors" OFF)
set(TEXWRAP_SANITIZE "" CACHE STRING "Value for -fsanitize=")

include(cmake/Modules.cmake)

# A module can use only those before it.
set(library_modules core platform image mesh flatten wrap layers io scene)
foreach(module ${library_modules})
    add_subdirectory(src/${module})
endforeach()

# The installed library: every module that needs no OpenGL and no window.
add_library(texwrap_library STATIC)
add_library(texwrap::texwrap ALIAS texwrap_library)
set_target_properties(texwrap_library PROPERTIES OUTPUT_NAME texwrap EXPORT_NAME texwrap LINKER_LANGUAGE CXX)
target_compile_features(texwrap_library PUBLIC cxx_std_20)
target_include_directories(texwrap_library PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
target_link_libraries(texwrap_library PUBLIC glm::glm)
texwrap_absorb(texwrap_library ${library_modules})

add_subdirectory(src/explain)
add_subdirectory(src/editor)
if(TEXWRAP_APP)
    add_subdirectory(src/render)
    add_subdirectory(src/display)
    add_subdirectory(src/ui)
    add_subdirectory(src/app)
endif()

if("unix" IN_LIST systems)
    include(cmake/Install.cmake)
endif()

if(TEXWRAP_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
