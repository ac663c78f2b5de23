#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "sim/seeker.h"
#include "sim/show/scene.h"

namespace mote {

/// Simulates on a thread of its own, so that input never waits for particles.
class Player {
public:
    struct Request {
        std::shared_ptr<const Plan> plan{};
        double time = 0;
        double prepare_until = 0;  ///< When idle, make checkpoints as far as this.
        double circle = 0;         ///< The radius that the effect travels round, or 0.
        std::optional<glm::dvec3> dragged_to{};
        glm::vec3 forward{0, 0, -1};
        std::vector<bool> solo{};  ///< Which of the plan's `all_emitters` to show. If it is empty, all.
        int subject = 0;           ///< A new plan for the same subject keeps its living particles.

        bool operator==(const Request&) const = default;
    };

    struct Frame {
        Request request;     ///< That it answers.
        bool exact = false;  ///< Otherwise the particles were born under an earlier plan, and a replay is under way.
        std::uint64_t number = 0;
        Scene scene;
        std::vector<std::size_t> alive;  ///< By the plan's `all_emitters`.
        std::vector<std::uint64_t> dropped;
        double milliseconds = 0;
        std::size_t checkpoint_bytes = 0;
    };

    /// `on_frame` is called on the player's thread.
    explicit Player(std::function<void()> on_frame = {});
    ~Player();

    /// Asks for a frame, waits a little for it, and returns the newest that there is. That stays valid until the next
    /// call.
    const Frame& show(const Request& request, std::chrono::milliseconds patience);
    [[nodiscard]] const Frame& frame() const { return *shown_; }

    [[nodiscard]] bool has_news();
    /// True once after each time that it had to stop playing.
    bool ran_out_of_memory() { return ran_out_of_memory_.exchange(false); }

private:
    class Worker;
    void work();

    std::function<void()> on_frame_;
    std::mutex mutex_;
    std::condition_variable changed_;
    Request request_;
    bool stopping_ = false;
    std::atomic<bool> ran_out_of_memory_ = false;
    std::unique_ptr<Frame> shown_, ready_;
    std::thread thread_;
};

}  // namespace mote
