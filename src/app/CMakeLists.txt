if(EMSCRIPTEN)
    # The page has no command line.
    texwrap_module(app PROGRAM USES ui LINKS texwrap_glad imgui::imgui EXCEPT "/src/app/[^/]*$")
    include(${PROJECT_SOURCE_DIR}/cmake/cross/Site.cmake)
    return()
endif()

texwrap_module(app PROGRAM USES ui LINKS texwrap_glad imgui::imgui CLI11::CLI11 nlohmann_json::nlohmann_json)
set_target_properties(texwrap PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(NOT MSVC)
    # The option parser runs once, and takes a third of the time to compile at this level.
    set_source_files_properties(command_line.cpp PROPERTIES COMPILE_OPTIONS -O0 SKIP_PRECOMPILE_HEADERS ON)
endif()

if(WIN32)
    set(icon ${PROJECT_SOURCE_DIR}/assets/icon.png)
    add_custom_command(OUTPUT texwrap.ico DEPENDS ${icon} VERBATIM
        COMMAND /usr/bin/python3 -c "import sys, PIL.Image; PIL.Image.open(sys.argv[1]).save('texwrap.ico')" ${icon})
    configure_file(${PROJECT_SOURCE_DIR}/packaging/windows/texwrap.rc.in texwrap.rc @ONLY)
    add_library(texwrap_resources OBJECT ${CMAKE_CURRENT_BINARY_DIR}/texwrap.rc texwrap.ico)
    set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/texwrap.rc PROPERTIES OBJECT_DEPENDS
        "${CMAKE_CURRENT_BINARY_DIR}/texwrap.ico;${PROJECT_SOURCE_DIR}/packaging/windows/texwrap.manifest")
    target_link_libraries(texwrap PRIVATE texwrap_resources -municode)
else()
    add_custom_command(TARGET texwrap POST_BUILD WORKING_DIRECTORY ${PROJECT_BINARY_DIR}
        COMMAND texwrap --describe man > texwrap.1
        COMMAND texwrap --describe bash > texwrap.bash)
endif()
