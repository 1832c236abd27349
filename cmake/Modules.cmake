# Compiler settings, and the functions that turn a folder of src/ into a target.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
# Parsing the same headers again is three quarters of the work of compiling a single file.
option(CMAKE_UNITY_BUILD "Compile files in batches" ON)

set(CMAKE_FIND_PACKAGE_TARGETS_GLOBAL ON)
include(${CMAKE_CURRENT_LIST_DIR}/LibraryDependencies.cmake)

if(TEXWRAP_SANITIZE)
    add_compile_options(-fsanitize=${TEXWRAP_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${TEXWRAP_SANITIZE})
endif()

function(texwrap_configure target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD_BATCH_SIZE 9)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(${target} PRIVATE glm::glm fmt::fmt)
    if(NOT MSVC)
        # Without contraction every SIMD target rounds alike, so results are the same to the byte.
        target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno -fno-semantic-interposition
            -Wall -Wextra -Wshadow -Wno-missing-field-initializers $<$<BOOL:${TEXWRAP_WERROR}>:-Werror>)
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        # GCC 12 warns wrongly about "text" + std::string, and takes a file in a batch for a header.
        target_compile_options(${target} PRIVATE -Wno-restrict -Wno-subobject-linkage)
    endif()
endfunction()

# texwrap_module(NAME OBJECT|STATIC LIBRARY...) builds every .cpp below the current folder as texwrap_NAME.
function(texwrap_module name kind)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    if(TEXWRAP_SANITIZE MATCHES thread)
        list(TRANSFORM sources REPLACE ".*/wrap/parallel.cpp" ${PROJECT_SOURCE_DIR}/tests/support/plain_threads.cpp)
    endif()
    add_library(texwrap_${name} ${kind} ${sources})
    texwrap_configure(texwrap_${name})
    target_link_libraries(texwrap_${name} PRIVATE ${ARGN})
endfunction()

# Puts the code of OBJECT modules into a library, which then links what they link.
function(texwrap_absorb library)
    foreach(name ${ARGN})
        target_sources(${library} PRIVATE $<TARGET_OBJECTS:texwrap_${name}>)
        get_target_property(libraries texwrap_${name} LINK_LIBRARIES)
        target_link_libraries(${library} PRIVATE ${libraries})
    endforeach()
endfunction()

# texwrap_embed(TARGET FUNCTION PATTERN...) builds files into a target. scene/embedded.hpp declares FUNCTION.
function(texwrap_embed target function)
    file(GLOB files CONFIGURE_DEPENDS ${ARGN})
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
    set(script ${PROJECT_SOURCE_DIR}/cmake/EmbedFiles.cmake)
    add_custom_command(OUTPUT ${output} DEPENDS ${files} ${script} VERBATIM COMMENT "Embedding ${function}"
        COMMAND ${CMAKE_COMMAND} -DOUTPUT=${output} -DFUNCTION=${function} "-DFILES=${files}" -P ${script})
    target_sources(${target} PRIVATE ${output})
    set_source_files_properties(${output} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
