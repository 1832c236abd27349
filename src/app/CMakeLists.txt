find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(texwrap ${sources})
texwrap_configure(texwrap)
set_target_properties(texwrap PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(texwrap PRIVATE
    texwrap_ui texwrap_platform texwrap_glad imgui::imgui CLI11::CLI11 nlohmann_json::nlohmann_json)
if(NOT MSVC)
    # The option parser runs once, and takes a third of the time to compile at this level.
    set_source_files_properties(command_line.cpp PROPERTIES COMPILE_OPTIONS -O0)
endif()
add_custom_command(TARGET texwrap POST_BUILD WORKING_DIRECTORY ${PROJECT_BINARY_DIR}
    COMMAND texwrap --describe man > texwrap.1
    COMMAND texwrap --describe bash > texwrap.bash)
