texwrap_module(editor STATIC texwrap::texwrap Threads::Threads)
