# Compiler settings, and the functions that turn a folder of src/ into a target.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

set(CMAKE_FIND_PACKAGE_TARGETS_GLOBAL ON)
include(${CMAKE_CURRENT_LIST_DIR}/LibraryDependencies.cmake)

if(TEXWRAP_SANITIZE)
    add_compile_options(-fsanitize=${TEXWRAP_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${TEXWRAP_SANITIZE})
endif()

function(texwrap_configure target)
    target_link_libraries(${target} PRIVATE glm::glm fmt::fmt)
    if(NOT MSVC)
        # Without contraction every SIMD target rounds alike, so results are the same to the byte.
        target_compile_options(${target} PRIVATE -fPIC -ffp-contract=off -fno-math-errno -fno-semantic-interposition
            -Wall -Wextra -Wshadow -Wno-missing-field-initializers $<$<BOOL:${TEXWRAP_WERROR}>:-Werror>)
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        # GCC 12 warns wrongly about "text" + std::string.
        target_compile_options(${target} PRIVATE -Wno-restrict -Wno-stringop-overflow)
    endif()
endfunction()

# Parsing other projects' headers is much of the work of compiling a file, so it is done once. scripts/lint
# compiles each file without this.
function(texwrap_precompile name)
    file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
    add_library(${name} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
    texwrap_configure(${name})
    target_precompile_headers(${name} PRIVATE <algorithm> <deque> <filesystem> <functional> <future> <map> <memory>
        <optional> <random> <set> <span> <sstream> <variant> <vector> <fmt/format.h> <glm/glm.hpp> ${ARGN})
endfunction()
texwrap_precompile(texwrap_precompiled)

# Makes FOLDER an include path that holds these headers, named from BASE, and no others.
function(texwrap_expose folder base)
    set(wanted "")
    foreach(header ${ARGN})
        file(RELATIVE_PATH name ${base} ${header})
        file(CONFIGURE OUTPUT ${folder}/${name} CONTENT "#include \"${header}\"\n")
        list(APPEND wanted ${folder}/${name})
    endforeach()
    file(GLOB_RECURSE stale ${folder}/*)
    list(REMOVE_ITEM stale ${wanted})
    file(REMOVE ${stale} ${folder}/none)
endfunction()

# texwrap_module(NAME OBJECT|STATIC|PROGRAM [INSTALLS HEADER...] [USES MODULE...] [LINKS LIBRARY...])
# builds every .cpp below the current folder as texwrap_NAME. Its interface is the headers at the top of its folder, and
# those that it installs from include/texwrap. It can include only its own headers and the interfaces of the
# modules that it uses, directly or not.
function(texwrap_module name kind)
    cmake_parse_arguments(PARSE_ARGV 2 module "" "" "INSTALLS;USES;LINKS")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    if(TEXWRAP_SANITIZE MATCHES thread)
        list(TRANSFORM sources REPLACE ".*/core/parallel.cpp" ${PROJECT_SOURCE_DIR}/tests/support/plain_threads.cpp)
    endif()
    if(kind STREQUAL PROGRAM)
        set(target texwrap)
        add_executable(${target} ${sources})
    else()
        set(target texwrap_${name})
        add_library(${target} ${kind} ${sources})
    endif()
    texwrap_configure(${target})
    target_precompile_headers(${target} REUSE_FROM texwrap_precompiled)

    set(paths ${CMAKE_CURRENT_BINARY_DIR}/include)
    file(GLOB_RECURSE own CONFIGURE_DEPENDS *.hpp *.inl *.glsl)
    file(GLOB interface *.hpp *.inl *.glsl)
    list(TRANSFORM module_INSTALLS REPLACE .+ ${PROJECT_SOURCE_DIR}/include/texwrap/\\0.hpp)
    texwrap_expose(${paths}/own ${PROJECT_SOURCE_DIR}/src ${own})
    texwrap_expose(${paths}/interface ${PROJECT_SOURCE_DIR}/src ${interface})
    texwrap_expose(${paths}/installed ${PROJECT_SOURCE_DIR}/include ${module_INSTALLS})
    set(visible ${paths}/interface ${paths}/installed)
    foreach(used ${module_USES})
        get_target_property(more texwrap_${used} TEXWRAP_VISIBLE)
        get_target_property(used_kind texwrap_${used} TYPE)
        list(APPEND visible ${more})
        if(used_kind STREQUAL STATIC_LIBRARY)
            list(APPEND module_LINKS texwrap_${used})
        endif()
    endforeach()
    list(REMOVE_DUPLICATES visible)
    set_target_properties(${target} PROPERTIES TEXWRAP_VISIBLE "${visible}")
    target_include_directories(${target} PRIVATE ${paths}/own ${visible})
    target_link_libraries(${target} PRIVATE ${module_LINKS})
    if(NOT kind STREQUAL OBJECT)
        target_link_libraries(${target} PRIVATE $<LINK_ONLY:texwrap_library>)
    endif()
endfunction()

# Puts the code of OBJECT modules into a library, which then links what they link.
function(texwrap_absorb library)
    foreach(name ${ARGN})
        target_sources(${library} PRIVATE $<TARGET_OBJECTS:texwrap_${name}>)
        get_target_property(libraries texwrap_${name} LINK_LIBRARIES)
        target_link_libraries(${library} PRIVATE ${libraries})
    endforeach()
endfunction()

# texwrap_embed(TARGET FUNCTION PATTERN...) builds files into a target.
# "embedded/FUNCTION.hpp" declares FUNCTION, which lists them by name.
function(texwrap_embed target function)
    file(GLOB files CONFIGURE_DEPENDS ${ARGN})
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
    set(script ${PROJECT_SOURCE_DIR}/cmake/EmbedFiles.cmake)
    set(header ${CMAKE_CURRENT_BINARY_DIR}/include/embedded/embedded/${function}.hpp)
    file(CONFIGURE OUTPUT ${header} CONTENT "#pragma once\n#include \"core/embedded.hpp\"
namespace texwrap { std::span<const EmbeddedFile> ${function}(); }\n")
    target_include_directories(${target} PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/include/embedded)
    add_custom_command(OUTPUT ${output} DEPENDS ${files} ${script} VERBATIM COMMENT "Embedding ${function}"
        COMMAND ${CMAKE_COMMAND} -DOUTPUT=${output} -DFUNCTION=${function} -DHEADER=${header}
            "-DFILES=${files}" -P ${script})
    target_sources(${target} PRIVATE ${output})
endfunction()
