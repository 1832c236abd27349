find_package(glfw3 3.3 REQUIRED)
find_package(Fontconfig REQUIRED)

texwrap_module(display STATIC USES image LINKS texwrap_glad glfw Fontconfig::Fontconfig)
target_compile_definitions(texwrap_display PUBLIC GLFW_INCLUDE_NONE)
# Other systems render in a hidden window.
if(UNIX AND NOT APPLE)
    pkg_check_modules(egl REQUIRED IMPORTED_TARGET GLOBAL egl)
    target_link_libraries(texwrap_display PRIVATE PkgConfig::egl)
    target_compile_definitions(texwrap_display PRIVATE TEXWRAP_HAS_EGL)
endif()
