# cmake --install, and the Debian package. Nothing installed names its own place, so any prefix works.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(config_dir ${CMAKE_INSTALL_LIBDIR}/cmake/texwrap)
install(TARGETS texwrap_library EXPORT texwrap-targets)
install(DIRECTORY include/texwrap TYPE INCLUDE)
install(EXPORT texwrap-targets NAMESPACE texwrap:: DESTINATION ${config_dir})
write_basic_package_version_file(texwrap-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/texwrap-config.cmake cmake/LibraryDependencies.cmake
    ${PROJECT_BINARY_DIR}/texwrap-config-version.cmake DESTINATION ${config_dir})
install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

if(NOT TEXWRAP_APP)
    return()
endif()

set(data_dir ${CMAKE_INSTALL_DATADIR})
install(TARGETS texwrap)
install(FILES packaging/texwrap.desktop DESTINATION ${data_dir}/applications)
install(FILES packaging/texwrap.xml DESTINATION ${data_dir}/mime/packages)
install(FILES assets/icon.svg DESTINATION ${data_dir}/icons/hicolor/scalable/apps RENAME texwrap.svg)
install(FILES assets/icon.png DESTINATION ${data_dir}/icons/hicolor/256x256/apps RENAME texwrap.png)
install(DIRECTORY assets/meshes assets/bitmaps assets/lessons DESTINATION ${data_dir}/texwrap)
# The program holds these fonts, whose licence must go with it.
file(READ LICENSE licence)
file(READ packaging/credits.txt credits)
file(WRITE ${PROJECT_BINARY_DIR}/copyright "${licence}\n${credits}")
install(FILES ${PROJECT_BINARY_DIR}/copyright TYPE DOC)
foreach(package fonts-inter fonts-font-awesome)
    install(FILES /usr/share/doc/${package}/copyright TYPE DOC RENAME copyright.${package} OPTIONAL)
endforeach()

# The program writes its own man page and completion, from its table of options.
install(FILES ${PROJECT_BINARY_DIR}/texwrap.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${PROJECT_BINARY_DIR}/texwrap.bash DESTINATION ${data_dir}/bash-completion/completions RENAME texwrap)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The texwrap authors")
set(CPACK_PACKAGE_DESCRIPTION
    "An explorer of texture wraps, a command line that exports them, and a static C++ library.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# OpenGL is loaded at run time, where dpkg-shlibdeps cannot see it.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1")
# Only programs that link the library need these.
set(development_packages
    libassimp-dev libdeflate-dev libdraco-dev libexif-dev libexpat1-dev libfmt-dev libglm-dev libhpdf-dev libhwy-dev
    libjpeg-dev liblcms2-dev libmeshoptimizer-dev libspng-dev libstb-dev libtbb-dev libtiff-dev libtinyobjloader-dev
    libtomlplusplus-dev libwebp-dev libzip-dev pkg-config zlib1g-dev)
list(JOIN development_packages ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS)
include(CPack)
