find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

texwrap_module(app PROGRAM USES ui LINKS texwrap_glad imgui::imgui CLI11::CLI11 nlohmann_json::nlohmann_json)
set_target_properties(texwrap PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(NOT MSVC)
    # The option parser runs once, and takes a third of the time to compile at this level.
    set_source_files_properties(command_line.cpp PROPERTIES COMPILE_OPTIONS -O0 SKIP_PRECOMPILE_HEADERS ON)
endif()
add_custom_command(TARGET texwrap POST_BUILD WORKING_DIRECTORY ${PROJECT_BINARY_DIR}
    COMMAND texwrap --describe man > texwrap.1
    COMMAND texwrap --describe bash > texwrap.bash)
