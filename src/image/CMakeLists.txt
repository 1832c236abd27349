texwrap_module(image OBJECT INSTALLS image material USES core LINKS PkgConfig::texwrap_stb)
