#include "sim/compile/look.h"
#include "sim/compile/values.h"

namespace mote {
namespace {

/// For whole numbers. The half keeps a rounded quotient from landing on the wrong side of one.
Num modulo(Num whole, double count) {
    return whole - floor((whole + 0.5) * (1 / count)) * count;
}

class Animator {
public:
    explicit Animator(Particle& particle)
        : particle_(particle), animation_(particle.emitter.animation), book_(*particle.recipe.assets.sprites) {
        const auto [first, last] = frame_range(animation_, book_);
        first_ = static_cast<double>(first);
        count_ = static_cast<double>(last - first + 1);
        cycle_ = animation_.mode == AnimationMode::PingPong ? std::max(2 * count_ - 2, 1.0) : count_;
    }

    AnimationFrame frame() {
        // A partly filled last row is left out: it lacks some of the frames.
        const auto rows = std::max(book_.frames.size() / static_cast<std::size_t>(book_.columns), std::size_t{1});
        const Num row = animation_.random_row ? pick("row", static_cast<double>(rows)) * book_.columns : 0;
        if (animation_.mode == AnimationMode::Static || animation_.mode == AnimationMode::Random) {
            const Num still = row + first_ + (animation_.mode == AnimationMode::Random ? pick("frame", count_) : 0);
            return {still, still, 0};
        }
        const Num played = frames_played(animation_.random_start ? pick("frame", cycle_) : 0);
        const Num k = floor(played);
        return {row + frame_at(k), row + frame_at(k + 1), animation_.blend ? played - k : 0};
    }

private:
    Num pick(std::string_view purpose, double count) {
        return min(floor(particle_.random(purpose) * count), count - 1);
    }

    [[nodiscard]] Num frame_at(Num k) const {
        const double last = first_ + count_ - 1;
        switch (animation_.mode) {
            case AnimationMode::Once: return first_ + min(k, count_ - 1);
            case AnimationMode::Reverse: return last - modulo(k, count_);
            case AnimationMode::PingPong: return last - abs(modulo(k, cycle_) - (count_ - 1));
            default: return first_ + modulo(k, count_);
        }
    }

    Num frames_played(Num start) {
        const Num age = particle_.age_reached();
        if (animation_.timing == Timing::Atlas) return by_durations(age * animation_.speed, start);
        if (animation_.timing == Timing::Curve) {
            // A curve that comes to rest at 1 holds the last frame, and does not wrap to the first.
            const Num progress = follow(particle_, animation_.curve, "curve")[0] * (count_ * animation_.speed);
            return start + min(max(progress + 1e-5, 0),
                               std::max(animation_.curve.highest().x * count_ * animation_.speed - 0.01, 0.0));
        }
        return start + (animation_.fps ? age * (*animation_.fps * animation_.speed)
                                       : age / particle_.life() * (count_ * animation_.speed));
    }

    Num by_durations(Num time, Num start) {
        std::vector<float> beginnings;
        std::vector<float> paces;
        double total = 0;
        for (int k = 0; k < cycle_; ++k) {
            const double duration = std::max(
                book_.frames[static_cast<std::size_t>(frame_at(k).constant())].duration.value_or(unstated_duration),
                1e-4);
            beginnings.push_back(static_cast<float>(total));
            paces.push_back(static_cast<float>(1 / duration));
            total += duration;
        }
        Recorder& graph = particle_.graph;
        const Table begins = make_table(std::move(beginnings));
        time = time + graph.lookup(begins, start);
        const Num cycles = floor(time / total);
        const Num within = time - cycles * total;
        const Num k = search(graph, begins, within);
        return cycles * cycle_ + k +
               min(ramp(within - graph.lookup(begins, k), graph.lookup(make_table(std::move(paces)), k)), 0.99);
    }

    Particle& particle_;
    const Animation& animation_;
    const Flipbook& book_;
    double first_ = 0;
    double count_ = 1;
    double cycle_ = 1;
};

}  // namespace

AnimationFrame animate(Particle& particle) {
    return Animator(particle).frame();
}

}  // namespace mote
