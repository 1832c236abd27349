# Links the program for the browser, and gathers build/web/site round it. Run as a script, it does the gathering.
if(CMAKE_SCRIPT_MODE_FILE)
    file(SIZE ${SITE}/texwrap.wasm program_size)
    configure_file(${PAGES}/index.html ${SITE}/index.html @ONLY)
    file(COPY ${PAGES}/ ${ICON} DESTINATION ${SITE} PATTERN index.html EXCLUDE PATTERN library.js EXCLUDE)
    return()
endif()

set(pages ${PROJECT_SOURCE_DIR}/src/platform/web/site)
set(site ${PROJECT_BINARY_DIR}/site)
set_target_properties(texwrap PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${site} LINK_DEPENDS ${pages}/library.js)
# Higher levels of linking run Binaryen, and conda-forge's is too old for this Emscripten. The code is compiled at -O2.
target_link_options(texwrap PRIVATE -O1 -sASSERTIONS=0 -Wno-version-check -Wl,--fatal-warnings --no-entry --js-library=${pages}/library.js
    -sENVIRONMENT=worker -sMODULARIZE -sEXPORT_NAME=createTexwrap -sINCOMING_MODULE_JS_API=instantiateWasm
    -sEXPORTED_FUNCTIONS=_malloc,_free -sEXPORTED_RUNTIME_METHODS=FS,HEAPU8,stringToNewUTF8 -sDYNAMIC_EXECUTION=0
    -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sGL_ENABLE_GET_PROC_ADDRESS
    -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=4MB)
add_custom_target(site DEPENDS texwrap VERBATIM COMMAND ${CMAKE_COMMAND} -DSITE=${site} -DPAGES=${pages}
    -DICON=${PROJECT_SOURCE_DIR}/assets/icon.png -P ${CMAKE_CURRENT_LIST_FILE})
