# conda-forge's Dear ImGui has a CMake package; Debian's has a pkg-config file.
find_package(imgui CONFIG QUIET)
if(NOT TARGET imgui::imgui)
    pkg_check_modules(debian_imgui REQUIRED IMPORTED_TARGET GLOBAL imgui)
    list(GET debian_imgui_INCLUDE_DIRS 0 imgui_include_dir)
    target_include_directories(PkgConfig::debian_imgui INTERFACE ${imgui_include_dir}/backends)
    target_link_libraries(PkgConfig::debian_imgui INTERFACE glfw ${CMAKE_DL_LIBS})
    add_library(imgui::imgui ALIAS PkgConfig::debian_imgui)
endif()

texwrap_module(ui STATIC USES display editor render LINKS texwrap_glad imgui::imgui PkgConfig::texwrap_stb)
target_include_directories(texwrap_ui SYSTEM PRIVATE ${TEXWRAP_UTFCPP_DIR})
target_compile_definitions(texwrap_ui PUBLIC TEXWRAP_VERSION="${PROJECT_VERSION}")
