find_package(glfw3 3.3 REQUIRED)
find_package(Fontconfig REQUIRED)

texwrap_module(platform STATIC texwrap::texwrap texwrap_glad glfw Fontconfig::Fontconfig)
target_compile_definitions(texwrap_platform PUBLIC GLFW_INCLUDE_NONE)
# Other systems render in a hidden window.
if(UNIX AND NOT APPLE)
    pkg_check_modules(egl REQUIRED IMPORTED_TARGET GLOBAL egl)
    target_link_libraries(texwrap_platform PRIVATE PkgConfig::egl)
    target_compile_definitions(texwrap_platform PRIVATE TEXWRAP_HAS_EGL)
endif()
