# The headers serve every system. Each folder has the sources that some systems need: this module's at its top, and
# another's in a folder of that module's name.
texwrap_module(platform OBJECT USES core LINKS ${CMAKE_DL_LIBS})
