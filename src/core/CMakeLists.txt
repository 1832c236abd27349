find_path(TEXWRAP_UTFCPP_DIR utf8/checked.h PATH_SUFFIXES utf8cpp REQUIRED)

texwrap_module(core OBJECT INSTALLS error limits progress LINKS TBB::tbb Threads::Threads)
target_include_directories(texwrap_core SYSTEM PRIVATE ${TEXWRAP_UTFCPP_DIR})
