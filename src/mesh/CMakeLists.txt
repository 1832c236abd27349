texwrap_module(mesh OBJECT INSTALLS mesh mesh_index USES image platform)
