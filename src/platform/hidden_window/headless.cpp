// Windows and macOS have no OpenGL without a window, so one is made and never shown.
#include "platform/headless.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

namespace mote {

Result<std::unique_ptr<HeadlessContext>> HeadlessContext::open(Loader load, Api api) {
    if (api == Api::Es) return failure("this system has no OpenGL ES");
    glfwInit();
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    GLFWwindow* window = glfwCreateWindow(16, 16, "Mote", nullptr, nullptr);
    if (window == nullptr) return failure("Mote needs OpenGL 3.3 to draw, which this graphics driver does not offer");
    std::unique_ptr<HeadlessContext> opened(new HeadlessContext(window, nullptr));
    glfwMakeContextCurrent(window);
    if (const Result<void> loaded = load(glfwGetProcAddress); !loaded) return failure(loaded.error());
    return opened;
}

HeadlessContext::~HeadlessContext() {
    glfwDestroyWindow(static_cast<GLFWwindow*>(display_));
}

}  // namespace mote
