find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(rapidcheck REQUIRED)

function(texwrap_test_program name sources)
    add_executable(${name} ${sources})
    texwrap_configure(${name})
    target_include_directories(${name} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    target_compile_definitions(${name} PRIVATE
        TEXWRAP_SOURCE_DIR="${PROJECT_SOURCE_DIR}" TEXWRAP_BINARY_DIR="${PROJECT_BINARY_DIR}")
    # Test bodies compile three times as fast unoptimised, and the code under test is optimised anyway.
    target_compile_options(${name} PRIVATE -O0)
    target_link_libraries(${name} PRIVATE texwrap::texwrap GTest::gmock GTest::gtest_main rapidcheck ${ARGN})
endfunction()

# texwrap_test(FOLDER LIBRARY...) builds the .cpp files of a folder as one test program, FOLDER_tests.
function(texwrap_test folder)
    string(REPLACE "/" "_" name ${folder}_tests)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    texwrap_test_program(${name} "${sources}" ${ARGN})
    add_test(NAME ${name} COMMAND ${name} --gtest_brief=1)
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1997" TIMEOUT 900)
endfunction()

texwrap_test(io/image PkgConfig::texwrap_stb)
find_package(assimp REQUIRED)
texwrap_test(io/write assimp::assimp nlohmann_json::nlohmann_json)
texwrap_test(wrap hwy::hwy nlohmann_json::nlohmann_json TBB::tbb)
texwrap_test(io/read assimp::assimp)
if(TEXWRAP_SANITIZE)
    target_compile_definitions(io_read_tests PRIVATE TEXWRAP_SANITIZED)
endif()
add_subdirectory(fuzz)
texwrap_test(scene)
texwrap_test(editor texwrap_editor)

if(TEXWRAP_APP)
    find_package(benchmark REQUIRED)
    find_package(X11 REQUIRED)
    texwrap_test(render texwrap_render texwrap_platform texwrap_glad)
    texwrap_test(app nlohmann_json::nlohmann_json)
    texwrap_test(window texwrap_ui texwrap_platform texwrap_glad imgui::imgui X11::X11)
    set_source_files_properties(window/x11_messages.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    add_dependencies(app_tests texwrap)

    # scripts/check-new-imgui sets this prefix. Only the interface and its tests are compiled again.
    if(TEXWRAP_NEW_IMGUI)
        file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/ui/*.cpp window/*.cpp)
        texwrap_test_program(new_imgui_tests "${sources}" texwrap_editor texwrap_render texwrap_platform texwrap_glad
            X11::X11)
        target_link_options(new_imgui_tests PRIVATE -L${TEXWRAP_NEW_IMGUI}/lib LINKER:-rpath,${TEXWRAP_NEW_IMGUI}/lib)
        target_link_libraries(new_imgui_tests PRIVATE -limgui -lglfw)
        set_target_properties(new_imgui_tests PROPERTIES EXCLUDE_FROM_ALL ON EXPORT_COMPILE_COMMANDS OFF)
        target_compile_definitions(new_imgui_tests PRIVATE TEXWRAP_VERSION="${PROJECT_VERSION}")
        # Last in the search, because the prefix also holds other versions of the system's headers.
        target_compile_options(new_imgui_tests PRIVATE -idirafter ${TEXWRAP_NEW_IMGUI}/include)
    endif()

    add_executable(rewrap_bench bench/rewrap_bench.cpp)
    texwrap_configure(rewrap_bench)
    target_link_libraries(rewrap_bench PRIVATE texwrap::texwrap benchmark::benchmark)
endif()
