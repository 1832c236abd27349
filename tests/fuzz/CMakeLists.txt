# texwrap_fuzzer(NAME SOURCE [DEFINITION...]) takes a source that defines LLVMFuzzerTestOneInput.
# Every build gets the test NAME_replay, which runs it on each file in inputs/NAME. The asan preset also gets
# the libFuzzer program NAME_fuzzer, which is built on request.
add_library(fuzz_replay OBJECT replay.cpp)
texwrap_configure(fuzz_replay)

function(texwrap_fuzzer name source)
    add_library(${name}_target OBJECT ${source})
    texwrap_configure(${name}_target)
    target_compile_definitions(${name}_target PRIVATE TEXWRAP_SOURCE_DIR="${PROJECT_SOURCE_DIR}" ${ARGN})

    add_executable(${name}_replay)
    target_link_libraries(${name}_replay PRIVATE ${name}_target fuzz_replay texwrap::texwrap)
    add_test(NAME ${name}_replay COMMAND ${name}_replay ${CMAKE_CURRENT_SOURCE_DIR}/inputs/${name})

    if(TEXWRAP_SANITIZE MATCHES "fuzzer")
        add_executable(${name}_fuzzer EXCLUDE_FROM_ALL)
        target_link_libraries(${name}_fuzzer PRIVATE ${name}_target texwrap::texwrap)
        target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
    endif()
endfunction()

texwrap_fuzzer(obj mesh_fuzzer.cpp EXTENSION=".obj")
texwrap_fuzzer(x mesh_fuzzer.cpp EXTENSION=".x")
texwrap_fuzzer(stl mesh_fuzzer.cpp EXTENSION=".stl")
texwrap_fuzzer(ply mesh_fuzzer.cpp EXTENSION=".ply")
texwrap_fuzzer(gltf mesh_fuzzer.cpp EXTENSION=".gltf")
texwrap_fuzzer(3mf 3mf_fuzzer.cpp)
texwrap_fuzzer(create_wrap create_wrap_fuzzer.cpp)
texwrap_fuzzer(scene scene_fuzzer.cpp)

foreach(format bmp gif hdr jpeg png pnm psd tga tiff webp)
    texwrap_fuzzer(${format} bitmap_fuzzer.cpp RECOGNIZES=is_${format} DECODE=decode_${format})
endforeach()
