texwrap_module(mesh OBJECT INSTALLS mesh mesh_index patch USES image platform)
