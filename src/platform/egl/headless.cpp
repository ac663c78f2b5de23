#include "platform/headless.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <array>

namespace mote {
namespace {

EGLContext make_current(EGLDisplay display, HeadlessContext::Api api) {
    if (display == EGL_NO_DISPLAY || eglInitialize(display, nullptr, nullptr) == EGL_FALSE) return EGL_NO_CONTEXT;
    const bool es = api == HeadlessContext::Api::Es;
    eglBindAPI(es ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
    const std::array<EGLint, 7> wanted = {EGL_CONTEXT_MAJOR_VERSION,
                                          3,
                                          EGL_CONTEXT_MINOR_VERSION,
                                          es ? 0 : 3,
                                          es ? EGL_NONE : EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                          EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                          EGL_NONE};
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wanted.data());
    return context != EGL_NO_CONTEXT && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_TRUE
               ? context
               : EGL_NO_CONTEXT;
}

}  // namespace

Result<std::unique_ptr<HeadlessContext>> HeadlessContext::open(Loader load, Api api) {
    // Mesa offers the surfaceless platform, and NVIDIA offers devices.
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    EGLContext context = make_current(display, api);
    const auto list_devices = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    std::array<EGLDeviceEXT, 8> devices{};
    EGLint count = 0;
    if (context == EGL_NO_CONTEXT && list_devices != nullptr) list_devices(devices.size(), devices.data(), &count);
    for (std::size_t i = 0; i < static_cast<std::size_t>(count) && context == EGL_NO_CONTEXT; ++i) {
        display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], nullptr);
        context = make_current(display, api);
    }
    if (context == EGL_NO_CONTEXT)
        return failure(
            "Mote needs OpenGL 3.3 to draw, and EGL offers none here. On Debian, install libegl-mesa0 and "
            "libgl1-mesa-dri.");
    std::unique_ptr<HeadlessContext> opened(new HeadlessContext(display, context));
    if (const Result<void> loaded = load(eglGetProcAddress); !loaded) return failure(loaded.error());
    return opened;
}

HeadlessContext::~HeadlessContext() {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_, context_);
}

}  // namespace mote
