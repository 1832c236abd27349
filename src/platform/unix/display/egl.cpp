#include "display/headless.hpp"

#include <array>

#include <glad/gl.h>
#ifndef __APPLE__
#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#endif

namespace texwrap {

#ifdef __APPLE__
std::shared_ptr<void> HeadlessContext::without_display() {
    return nullptr;
}
#else
namespace {

std::shared_ptr<void> context_on(EGLDisplay display) {
    if (display == EGL_NO_DISPLAY || eglInitialize(display, nullptr, nullptr) == EGL_FALSE) return nullptr;
    std::shared_ptr<void> owner(display, [](EGLDisplay opened) {
        eglMakeCurrent(opened, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglTerminate(opened);
    });
    constexpr std::array<EGLint, 7> version{EGL_CONTEXT_MAJOR_VERSION,
                                            3,
                                            EGL_CONTEXT_MINOR_VERSION,
                                            3,
                                            EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                            EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                            EGL_NONE};
    eglBindAPI(EGL_OPENGL_API);
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version.data());
    const bool works = context != EGL_NO_CONTEXT &&
                       eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_TRUE &&
                       gladLoadGL(eglGetProcAddress) != 0;
    return works ? owner : nullptr;
}

}  // namespace

// The first device that works. Drivers list GPUs before their software renderer.
std::shared_ptr<void> HeadlessContext::without_display() {
    const auto query = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    std::array<EGLDeviceEXT, 16> devices{};
    EGLint count = 0;
    if (query != nullptr) query(devices.size(), devices.data(), &count);
    for (EGLint i = 0; i < count; ++i) {
        if (auto context = context_on(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], nullptr))) {
            return context;
        }
    }
    return nullptr;
}
#endif

}  // namespace texwrap
