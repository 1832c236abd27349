texwrap_module(scene OBJECT INSTALLS scene view USES io layers LINKS tomlplusplus::tomlplusplus)
texwrap_embed(texwrap_scene embedded_samples
    ${PROJECT_SOURCE_DIR}/assets/meshes/* ${PROJECT_SOURCE_DIR}/assets/bitmaps/*)
texwrap_embed(texwrap_scene embedded_lessons ${PROJECT_SOURCE_DIR}/assets/lessons/*.texwrap)
