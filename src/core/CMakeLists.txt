texwrap_module(core OBJECT INSTALLS error limits progress
    LINKS ${thread_libraries} $<BUILD_INTERFACE:FastFloat::fast_float>)
target_include_directories(texwrap_core SYSTEM PRIVATE ${TEXWRAP_UTFCPP_DIR})
