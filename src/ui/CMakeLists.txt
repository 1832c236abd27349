texwrap_module(ui STATIC USES display editor render LINKS texwrap_glad imgui::imgui PkgConfig::texwrap_stb)
target_include_directories(texwrap_ui SYSTEM PRIVATE ${TEXWRAP_UTFCPP_DIR})
target_compile_definitions(texwrap_ui PUBLIC TEXWRAP_VERSION="${PROJECT_VERSION}")
