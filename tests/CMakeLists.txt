# Tests may look into any module.
include_directories(${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src ${CMAKE_CURRENT_SOURCE_DIR})

texwrap_precompile(tests_precompiled <gmock/gmock.h>)
# Test bodies compile three times as fast unoptimised, and the code under test is optimised anyway.
target_compile_options(tests_precompiled PRIVATE -O0)
target_link_libraries(tests_precompiled PRIVATE GTest::gmock)

function(texwrap_test_program name sources)
    add_executable(${name} ${sources})
    texwrap_configure(${name})
    target_precompile_headers(${name} REUSE_FROM tests_precompiled)
    target_compile_definitions(${name} PRIVATE
        TEXWRAP_SOURCE_DIR="${PROJECT_SOURCE_DIR}" TEXWRAP_BINARY_DIR="${PROJECT_BINARY_DIR}")
    target_compile_options(${name} PRIVATE -O0)
    # The platform's tests stand in for `io` in the child process.
    if(NOT name STREQUAL platform_tests)
        target_link_libraries(${name} PRIVATE texwrap::texwrap)
    endif()
    target_link_libraries(${name} PRIVATE GTest::gmock GTest::gtest_main rapidcheck ${ARGN})
endfunction()

# These rest on Unix's limits, links, pipes and shell, or on more of Assimp than the Windows build has.
set(unix_tests "image/image_test|read/(bad_input|companions)|write/(3mf|files|formats|gltf_original|ply_coordinates)")

# texwrap_test(FOLDER LIBRARY...) builds the .cpp files of a folder as one test program, FOLDER_tests.
function(texwrap_test folder)
    string(REPLACE "/" "_" name ${folder}_tests)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    if(WIN32)
        list(FILTER sources EXCLUDE REGEX "/io/(${unix_tests})")
    endif()
    texwrap_test_program(${name} "${sources}" ${ARGN})
    add_test(NAME ${name} COMMAND ${name} --gtest_brief=1)
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1997" TIMEOUT 1500)
endfunction()

if(NOT WIN32)
    find_package(assimp REQUIRED)
    set(assimp assimp::assimp)
endif()
texwrap_test(platform texwrap_core texwrap_platform)
texwrap_test(io/image PkgConfig::texwrap_stb PkgConfig::texwrap_formats ZLIB::ZLIB)
texwrap_test(io/read ${assimp} ZLIB::ZLIB)
texwrap_test(io/write ${assimp} nlohmann_json::nlohmann_json)
texwrap_test(wrap hwy::hwy nlohmann_json::nlohmann_json ${thread_libraries})
texwrap_test(scene texwrap_explain)
if(WIN32)
    return()
endif()

if(TEXWRAP_SANITIZE)
    target_compile_definitions(io_read_tests PRIVATE TEXWRAP_SANITIZED)
endif()
add_subdirectory(fuzz)
texwrap_test(editor texwrap_editor)
# The slowest starts first.
set_tests_properties(editor_tests PROPERTIES COST 100)

if(TEXWRAP_APP)
    find_package(benchmark REQUIRED)
    find_package(X11 REQUIRED)
    texwrap_test(render texwrap_render texwrap_display texwrap_glad)
    texwrap_test(app texwrap_editor nlohmann_json::nlohmann_json)
    texwrap_test(window texwrap_ui texwrap_display texwrap_glad imgui::imgui X11::X11 glfw)
    set_source_files_properties(window/x11_messages.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
    add_dependencies(app_tests texwrap)

    # scripts/check-windows runs this, on the Linux side of Wine.
    texwrap_test_program(wine_tests "wine/wine_test.cpp;window/x11_messages.cpp" X11::X11)
    set_target_properties(wine_tests PROPERTIES EXCLUDE_FROM_ALL ON)

    # scripts/check-new-imgui sets this prefix. Only the interface and its tests are compiled again.
    if(TEXWRAP_NEW_IMGUI)
        file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/ui/*.cpp window/*.cpp)
        texwrap_test_program(new_imgui_tests "${sources}" texwrap_editor texwrap_render texwrap_display texwrap_glad
            X11::X11)
        target_link_options(new_imgui_tests PRIVATE -L${TEXWRAP_NEW_IMGUI}/lib LINKER:-rpath,${TEXWRAP_NEW_IMGUI}/lib)
        target_link_libraries(new_imgui_tests PRIVATE -limgui -lglfw PkgConfig::texwrap_stb)
        set_target_properties(new_imgui_tests PROPERTIES EXCLUDE_FROM_ALL ON EXPORT_COMPILE_COMMANDS OFF)
        target_compile_definitions(new_imgui_tests PRIVATE TEXWRAP_VERSION="${PROJECT_VERSION}")
        # Last in the search, because the prefix also holds other versions of the system's headers.
        target_compile_options(new_imgui_tests PRIVATE -idirafter ${TEXWRAP_NEW_IMGUI}/include)
    endif()

    foreach(name frame_bench rewrap_bench)
        add_executable(${name} bench/${name}.cpp)
        texwrap_configure(${name})
        target_link_libraries(${name} PRIVATE texwrap::texwrap benchmark::benchmark)
    endforeach()
    target_link_libraries(frame_bench PRIVATE texwrap_editor texwrap_render texwrap_display texwrap_glad)
endif()
