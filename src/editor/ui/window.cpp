#include "editor/ui/window.h"

#include <GLFW/glfw3.h>
#include <fmt/core.h>
#include <imgui.h>

#include <algorithm>

#include "editor/ui/imgui_versions.h"

namespace mote {
namespace {

/// GLFW numbers keys by their place on a US keyboard. Ctrl+Z must follow the letter on the key.
int as_labelled(int key, int scancode) {
    const char* name = glfwGetKeyName(key, scancode);
    return name != nullptr && name[0] >= 'a' && name[0] <= 'z' ? name[0] - 'a' + 'A' : key;
}

/// X11 reports the modifiers from before a key's own change.
int modifiers_after(int key, bool down, int modifiers) {
    const int own = key == GLFW_KEY_LEFT_CONTROL || key == GLFW_KEY_RIGHT_CONTROL ? GLFW_MOD_CONTROL
                    : key == GLFW_KEY_LEFT_SHIFT || key == GLFW_KEY_RIGHT_SHIFT   ? GLFW_MOD_SHIFT
                    : key == GLFW_KEY_LEFT_ALT || key == GLFW_KEY_RIGHT_ALT       ? GLFW_MOD_ALT
                                                                                  : 0;
    return down ? modifiers | own : modifiers & ~own;
}

/// The interface is laid out in pixels. On a Retina display, the window and the pointer are measured in larger units.
glm::dvec2 pixels_per_unit(GLFWwindow* window) {
    glm::ivec2 units;
    glm::ivec2 pixels;
    glfwGetWindowSize(window, &units.x, &units.y);
    glfwGetFramebufferSize(window, &pixels.x, &pixels.y);
    return glm::dvec2(pixels) / glm::dvec2(glm::max(units, 1));
}

template <class Place>
double scale_of(Place* place, void (*ask)(Place*, float*, float*)) {
    float scale = 1;
    ask(place, &scale, nullptr);
    return std::clamp(std::round(scale * 4) / 4.0, 1.0, 4.0);
}

}  // namespace

Result<std::unique_ptr<Window>> Window::open(glm::ivec2 size) {
    const auto refusal = [](const char* what) {
        const char* cause = nullptr;
        glfwGetError(&cause);
        return failure(fmt::format("{} ({})", what, cause != nullptr ? cause : "no reason given"));
    };
#ifdef GLFW_PLATFORM_X11
    // Under Wayland, the pointer and the framebuffer would be measured differently.
    if (glfwPlatformSupported(GLFW_PLATFORM_X11) == GLFW_TRUE) glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
#endif
    if (glfwInit() == GLFW_FALSE) return refusal("the display cannot be opened");
    if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
        glm::ivec2 room;
        glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &room.x, &room.y);
#ifndef __APPLE__  // Where a window's size is not in pixels, it is scaled already.
        size = glm::dvec2(size) * scale_of(monitor, glfwGetMonitorContentScale);
#endif
        size = glm::min(size, room);
    }
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "Mote");
    GLFWwindow* window = glfwCreateWindow(size.x, size.y, "Mote", nullptr, nullptr);
    if (window == nullptr) return refusal("Mote needs OpenGL 3.3, and no such window can be opened");
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    if (const Result<void> loaded = load_gl(glfwGetProcAddress); !loaded) return failure(loaded.error());
    return std::unique_ptr<Window>(new Window(window));
}

Window::Window(GLFWwindow* window) : window_(window) {
    glfwSetWindowSizeLimits(window, 800, 500, GLFW_DONT_CARE, GLFW_DONT_CARE);
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    connect_imgui();
    ImGui_ImplOpenGL3_Init("#version 330 core");
    listen();
}

Window::~Window() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext();
    glfwTerminate();
}

void Window::listen() {
    using Kind = Event::Kind;
    static constexpr auto self = [](GLFWwindow* window) {
        return static_cast<Window*>(glfwGetWindowUserPointer(window));
    };
    glfwSetWindowUserPointer(window_, this);
    glfwSetCursorPosCallback(window_, [](GLFWwindow* w, double x, double y) {
        self(w)->queue_.push_back({.kind = Kind::Move, .amount = glm::dvec2(x, y) * pixels_per_unit(w)});
    });
    glfwSetScrollCallback(window_, [](GLFWwindow* w, double x, double y) {
        self(w)->queue_.push_back({.kind = Kind::Scroll, .amount = {x, y}});
    });
    glfwSetMouseButtonCallback(window_, [](GLFWwindow* w, int button, int action, int modifiers) {
        if (button < ImGuiMouseButton_COUNT)
            self(w)->queue_.push_back({Kind::Button, button, action == GLFW_PRESS, modifiers});
    });
    glfwSetKeyCallback(window_, [](GLFWwindow* w, int key, int scancode, int action, int modifiers) {
        if (key > 0 && (action != GLFW_REPEAT || key == GLFW_KEY_LEFT || key == GLFW_KEY_RIGHT))
            self(w)->queue_.push_back({Kind::Key, as_labelled(key, scancode), action != GLFW_RELEASE,
                                       modifiers_after(key, action != GLFW_RELEASE, modifiers)});
    });
    glfwSetCharCallback(window_, [](GLFWwindow* w, unsigned character) {
        self(w)->queue_.push_back({Kind::Character, static_cast<int>(character)});
    });
    glfwSetDropCallback(window_, [](GLFWwindow* w, int count, const char** paths) {
        for (const char* path : std::span(paths, static_cast<std::size_t>(count)))
            self(w)->queue_.push_back({.kind = Kind::Drop, .path = path_from(path)});
    });
    glfwSetWindowCloseCallback(window_, [](GLFWwindow* w) { self(w)->queue_.push_back({Kind::Close}); });
    glfwSetWindowRefreshCallback(window_, [](GLFWwindow* w) { self(w)->disturbed_ = true; });
    glfwSetFramebufferSizeCallback(window_, [](GLFWwindow* w, int, int) { self(w)->disturbed_ = true; });
}

bool Window::wait(double seconds) {
    queue_.empty() && seconds > 0 ? glfwWaitEventsTimeout(seconds) : glfwPollEvents();
    return std::exchange(disturbed_, false) || !queue_.empty();
}

void Window::wake() {
    glfwPostEmptyEvent();
}

/// ImGui sees only each frame's final state, so a frame takes events until one would hide or overtake another.
void Window::hand_over_input() {
    using Kind = Event::Kind;
    ImGuiIO& io = ImGui::GetIO();
    input_ = {};
    for (bool taken = false; !queue_.empty(); queue_.pop_front()) {
        const Event& event = queue_.front();
        const bool modifier = event.kind == Kind::Key && event.code >= GLFW_KEY_LEFT_SHIFT;
        const bool opening = !io.WantTextInput && ImGui::GetFrameCount() < last_action_ + 4;
        const bool typing = event.kind == Kind::Key && io.WantTextInput && event.code < GLFW_KEY_ESCAPE &&
                            (event.modifiers & GLFW_MOD_CONTROL) == 0;
        const bool needs_frame = event.kind == Kind::Button || (event.kind == Kind::Key && !modifier && !typing);
        // A field that a click or a key has just opened takes a few frames to get the focus.
        const bool too_soon = opening && event.kind == Kind::Key && event.down && event.code < GLFW_KEY_ESCAPE &&
                              (event.modifiers & GLFW_MOD_CONTROL) == 0;
        if ((needs_frame && taken) || too_soon) return;
        taken |= event.kind != Kind::Key;
        if (event.kind == Kind::Button || event.kind == Kind::Key) send_modifiers(event.modifiers);
        switch (event.kind) {
            case Kind::Move: send_pointer({event.amount.x, event.amount.y}); break;
            case Kind::Button: send_button(event.code, event.down); break;
            case Kind::Scroll: send_scroll(event.amount.y); break;
            case Kind::Character: io.AddInputCharacter(static_cast<unsigned>(event.code)); break;
            case Kind::Drop: input_.dropped.push_back(event.path); break;
            case Kind::Close: input_.close = true; break;
            case Kind::Key:
                send_key(event.code, event.down && needs_frame);
                if (event.down && needs_frame)
                    input_.pressed = {event.code, event.modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SHIFT | GLFW_MOD_ALT)};
        }
        if (!needs_frame) continue;
        if (event.kind == Kind::Button || event.code >= GLFW_KEY_ESCAPE || (event.modifiers & GLFW_MOD_CONTROL) != 0)
            last_action_ = ImGui::GetFrameCount();
        return queue_.pop_front();
    }
}

void Window::show_cursor() {
    static const std::array<GLFWcursor*, 4> cursors = {nullptr, glfwCreateStandardCursor(GLFW_IBEAM_CURSOR),
                                                       glfwCreateStandardCursor(GLFW_HRESIZE_CURSOR),
                                                       glfwCreateStandardCursor(GLFW_VRESIZE_CURSOR)};
    const ImGuiMouseCursor wanted = ImGui::GetMouseCursor();
    if (std::exchange(cursor_, wanted) != wanted)
        glfwSetCursor(window_, cursors[wanted == ImGuiMouseCursor_TextInput  ? 1
                                       : wanted == ImGuiMouseCursor_ResizeEW ? 2
                                       : wanted == ImGuiMouseCursor_ResizeNS ? 3
                                                                             : 0]);
}

void Window::begin_frame() {
    ImGuiIO& io = ImGui::GetIO();
    glm::ivec2 size;
    glfwGetFramebufferSize(window_, &size.x, &size.y);
    io.DisplaySize = {static_cast<float>(size.x), static_cast<float>(size.y)};
    // The clock waits for input that has queued up, or slow frames would pull a double click apart.
    const double elapsed = std::max(glfwGetTime() - last_frame_, 1e-4);
    io.DeltaTime = static_cast<float>(behind_ ? std::min(elapsed, 0.02) : elapsed);
    last_frame_ += io.DeltaTime;
    hand_over_input();
    behind_ = !queue_.empty();
    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();
}

void Window::end_frame() {
    show_cursor();
    ImGui::Render();
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    const ImVec4 ground = ImGui::GetStyleColorVec4(ImGuiCol_WindowBg);
    glClearColor(ground.x, ground.y, ground.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    glfwSwapBuffers(window_);
}

void Window::set_title(const std::string& title) {
    if (std::exchange(title_, title) != title) glfwSetWindowTitle(window_, title.c_str());
}

double Window::display_scale() const {
    return scale_of(window_, glfwGetWindowContentScale);
}

double Window::refresh_period() const {
    GLFWmonitor* monitor = glfwGetPrimaryMonitor();
    const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr;
    return 1.0 / std::max(mode != nullptr ? mode->refreshRate : 0, 60);
}

}  // namespace mote
