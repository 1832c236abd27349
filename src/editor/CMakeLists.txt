texwrap_module(editor STATIC USES explain)
