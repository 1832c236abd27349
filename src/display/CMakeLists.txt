texwrap_module(display STATIC USES image platform LINKS texwrap_glad ${display_libraries})
target_compile_definitions(texwrap_display PUBLIC GLFW_INCLUDE_NONE)
