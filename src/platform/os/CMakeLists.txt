texwrap_module(os OBJECT Threads::Threads)
