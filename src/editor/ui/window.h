#pragma once

#include <deque>
#include <memory>
#include <optional>

#include "asset/files.h"
#include "picture/target.h"

struct GLFWwindow;

namespace mote {

/// A key with its modifiers, in GLFW's numbers.
struct Shortcut {
    int key = 0;
    int modifiers = 0;

    bool operator==(const Shortcut&) const = default;
};

/// The window, and all that joins it to Dear ImGui. Input is queued and handed over in order, so that nothing
/// typed or clicked during a slow frame is lost.
class Window {
public:
    static Result<std::unique_ptr<Window>> open(glm::ivec2 size);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    /// Returns whether anything happened.
    bool wait(double seconds);
    /// Ends a wait. Safe on any thread.
    static void wake();

    void begin_frame();
    void end_frame();

    void set_title(const std::string& title);
    [[nodiscard]] double display_scale() const;
    [[nodiscard]] double refresh_period() const;
    [[nodiscard]] bool has_input() const { return !queue_.empty(); }

    /// What this frame has been told.
    struct Input {
        std::optional<Shortcut> pressed{};
        std::vector<Path> dropped{};
        bool close = false;
    };
    [[nodiscard]] const Input& input() const { return input_; }

private:
    struct Event {
        enum class Kind { Move, Button, Scroll, Key, Character, Drop, Close };
        Kind kind;
        int code = 0;
        bool down = false;
        int modifiers = 0;
        glm::vec2 amount{0};
        Path path{};
    };

    explicit Window(GLFWwindow* window);
    void listen();
    void hand_over_input();
    void show_cursor();

    GLFWwindow* window_;
    std::deque<Event> queue_;
    Input input_;
    bool disturbed_ = true;
    double last_frame_ = 0;
    bool behind_ = false;
    int last_action_ = 0;  ///< The frame of the last click, or key that was not typing.
    int cursor_ = -1;
    std::string title_;
};

}  // namespace mote
