# glad 2 writes the OpenGL loader at build time; --reproducible keeps it from going online.
find_program(GLAD_PROGRAM glad REQUIRED NO_CMAKE_FIND_ROOT_PATH)
set(glad_dir ${CMAKE_CURRENT_BINARY_DIR}/glad)
add_custom_command(OUTPUT ${glad_dir}/src/gl.c ${glad_dir}/include/glad/gl.h VERBATIM COMMENT "Generating the OpenGL loader"
    COMMAND ${GLAD_PROGRAM} --quiet --reproducible --api gl:core=3.3,gles2=3.0 --merge
            --extensions GL_EXT_texture_filter_anisotropic --out-path ${glad_dir} c)
add_library(texwrap_glad STATIC ${glad_dir}/src/gl.c)
target_include_directories(texwrap_glad SYSTEM PUBLIC ${glad_dir}/include)

set(font_dirs /usr/share/fonts /usr/local/share/fonts $ENV{HOME}/.local/share/fonts)
set(font_folders opentype/inter truetype/font-awesome inter OTF TTF)
find_file(TEXWRAP_TEXT_FONT Inter-Regular.otf PATHS ${font_dirs} PATH_SUFFIXES ${font_folders} REQUIRED NO_CMAKE_FIND_ROOT_PATH)
find_file(TEXWRAP_HEADING_FONT Inter-SemiBold.otf PATHS ${font_dirs} PATH_SUFFIXES ${font_folders} REQUIRED NO_CMAKE_FIND_ROOT_PATH)
find_file(TEXWRAP_ICON_FONT fontawesome-webfont.ttf PATHS ${font_dirs} PATH_SUFFIXES ${font_folders} REQUIRED NO_CMAKE_FIND_ROOT_PATH)

texwrap_module(render STATIC USES explain LINKS texwrap_glad PkgConfig::texwrap_stb)
texwrap_embed(texwrap_render embedded_shaders ${PROJECT_SOURCE_DIR}/shaders/* ${PROJECT_SOURCE_DIR}/src/*/*.glsl)
texwrap_embed(texwrap_render embedded_interface
    ${TEXWRAP_TEXT_FONT} ${TEXWRAP_HEADING_FONT} ${TEXWRAP_ICON_FONT} ${PROJECT_SOURCE_DIR}/assets/icon.png)
