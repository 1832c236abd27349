texwrap_module(explain STATIC USES scene)
