#include "editor/model/player.h"

#include "effect/maths.h"
#include "platform/threads.h"
#include "sim/estimates.h"

namespace mote {
namespace {

using Clock = Seeker::Clock;
using namespace std::chrono_literals;

Pose circling(double radius, double time) {
    const glm::dvec2 place = unit_circle(time / 3) * radius;
    return {{place.y, radius - place.x, 0}};  // It starts at the origin, and stays above the ground.
}

}  // namespace

/// The simulation's side. It works in slices, so that a newer request is never kept waiting for long.
class Player::Worker {
public:
    /// One slice of work toward the request. True if it filled the frame.
    bool work(const Request& request, Frame& frame) {
        const Clock::time_point start = Clock::now();
        take_up(request);
        if (!seeker_) return false;
        if (!request.dragged_to && !exact_ && seeker_->seek(request.time, start + 8ms)) {
            stand_in_.reset();
            exact_ = true;
            answered_ = false;
        }
        if (answered_) {
            if (exact_) prepared_ = seeker_->prepare(request.prepare_until, start + 8ms);
            return false;
        }
        if (stand_in_) {
            // It can only go a short way forward. For anything else the picture waits for the replay.
            const double ahead = request.time + stand_in_lead_ - stand_in_->time();
            if (!request.dragged_to && (ahead < -microsecond || ahead > 0.5)) return false;
            stand_in_->move_to(request.dragged_to ? Pose{*request.dragged_to} : circling(request.circle, request.time));
            stand_in_->advance(ahead);
        } else if (!exact_) {
            return false;
        }
        fill(stand_in_ ? *stand_in_ : seeker_->instance(), frame);
        frame.milliseconds = std::chrono::duration<double, std::milli>(Clock::now() - start).count();
        answered_ = true;
        return true;
    }

    /// Frees what it can, and plays nothing until the plan changes.
    void give_up() {
        seeker_.reset();
        stand_in_.reset();
    }

    [[nodiscard]] bool has_finished(const Request& request) const {
        return request == last_ && (!seeker_ || (answered_ && (request.dragged_to || (exact_ && prepared_))));
    }

private:
    void take_up(const Request& request) {
        if (request == last_) return;
        const bool replays = request.plan != last_.plan || request.circle != last_.circle;
        if (!stand_in_ && seeker_ && has_shown_ && (replays || request.dragged_to))
            stand_in_ = std::make_unique<Instance>(seeker_->instance());
        if (stand_in_ && request.plan && request.plan != last_.plan) stand_in_->set_plan(request.plan);
        if (stand_in_ && (replays || request.dragged_to))
            stand_in_lead_ = std::max(stand_in_->time() - request.time, 0.0);
        if (!request.plan || request.subject != last_.subject) stand_in_.reset();
        if (replays) {
            seeker_.reset();
            has_shown_ = false;
            if (request.plan)
                seeker_.emplace(context_, request.plan, timeline_length(*request.plan),
                                [radius = request.circle](double time) { return circling(radius, time); });
        }
        last_ = request;
        exact_ = answered_ = false;
        prepared_ = request.prepare_until <= request.time;
    }

    void fill(const Instance& instance, Frame& frame) {
        has_shown_ = true;
        frame.request = last_;
        frame.exact = exact_;
        frame.number = ++frames_;
        frame.checkpoint_bytes = seeker_ ? seeker_->checkpoint_bytes() : 0;
        frame.scene.show(instance, last_.solo);
        frame.scene.sort(last_.forward);
        frame.alive.clear();
        frame.dropped.clear();
        for (std::size_t i = 0; i < instance.plan().all_emitters.size(); ++i) {
            const Totals totals = instance.totals(i);
            frame.alive.push_back(static_cast<std::size_t>(totals.alive));
            frame.dropped.push_back(totals.dropped);
        }
    }

    // One processor is left for the interface and the graphics driver.
    Context context_{make_threads(std::max(static_cast<int>(std::thread::hardware_concurrency()) - 1, 1))};
    Request last_;
    std::optional<Seeker> seeker_;
    std::unique_ptr<Instance> stand_in_;  ///< The living particles under the new plan, until the replay has caught up.
    double stand_in_lead_ = 0;            ///< An edit may take the playhead back some loops. The stand-in just goes on.
    bool exact_ = false;
    bool answered_ = false;
    bool prepared_ = false;
    bool has_shown_ = false;
    std::uint64_t frames_ = 0;
};

Player::Player(std::function<void()> on_frame)
    : on_frame_(std::move(on_frame)),
      shown_(std::make_unique<Frame>()),
      ready_(std::make_unique<Frame>()),
      thread_([this] { work(); }) {}

Player::~Player() {
    {
        const std::lock_guard lock(mutex_);
        stopping_ = true;
    }
    changed_.notify_all();
    thread_.join();
}

void Player::work() {
    Worker worker;
    auto frame = std::make_unique<Frame>();
    for (;;) {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [&] { return stopping_ || !worker.has_finished(request_); });
        if (stopping_) return;
        const Request request = request_;
        lock.unlock();
        try {
            if (!worker.work(request, *frame)) continue;
        } catch (const std::bad_alloc&) {
            worker.give_up();
            frame = std::make_unique<Frame>();
            ran_out_of_memory_ = true;
            continue;
        }
        lock.lock();
        std::swap(frame, ready_);
        lock.unlock();
        changed_.notify_all();
        if (on_frame_) on_frame_();
    }
}

bool Player::has_news() {
    const std::lock_guard lock(mutex_);
    return ready_->number > shown_->number;
}

const Player::Frame& Player::show(const Request& request, std::chrono::milliseconds patience) {
    std::unique_lock lock(mutex_);
    if (request != request_) {
        request_ = request;
        changed_.notify_all();
        changed_.wait_for(lock, patience,
                          [&] { return ready_->number > shown_->number && ready_->request == request; });
    }
    if (ready_->number > shown_->number) std::swap(shown_, ready_);
    return *shown_;
}

}  // namespace mote
