# The headers serve every system, and each system has a folder of sources.
texwrap_module(platform OBJECT USES core)
