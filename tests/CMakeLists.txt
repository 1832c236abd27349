find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(rapidcheck REQUIRED)

# texwrap_test(FOLDER LIBRARY...) builds the .cpp files of a folder as one test program, FOLDER_tests.
function(texwrap_test folder)
    string(REPLACE "/" "_" name ${folder}_tests)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    add_executable(${name} ${sources})
    texwrap_configure(${name})
    target_include_directories(${name} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    target_compile_definitions(${name} PRIVATE TEXWRAP_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    # Test bodies compile three times as fast unoptimised, and the code under test is optimised anyway.
    target_compile_options(${name} PRIVATE -O0)
    target_link_libraries(${name} PRIVATE texwrap::texwrap GTest::gmock GTest::gtest_main rapidcheck ${ARGN})
    add_test(NAME ${name} COMMAND ${name} --gtest_brief=1)
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1997" TIMEOUT 900)
endfunction()

texwrap_test(io/image PkgConfig::stb)
find_package(assimp REQUIRED)
texwrap_test(io/write assimp::assimp nlohmann_json::nlohmann_json)
texwrap_test(wrap hwy::hwy nlohmann_json::nlohmann_json TBB::tbb)
texwrap_test(io/read)
