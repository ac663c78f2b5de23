#include "sim/show/survey.h"

#include <algorithm>
#include <chrono>

#include "sim/estimates.h"

namespace mote {
namespace {

/// Something seen: where, how far it reaches, and how much it counts.
struct Mark {
    glm::vec3 place;
    float reach;
    float weight;
};

/// Returns the weight that it added.
float add_marks(const Scene& scene, std::vector<Mark>& marks) {
    float total = 0;
    const auto add = [&](const glm::vec3& place, float size, std::uint16_t alpha) {
        const float weight = size * static_cast<float>(alpha);
        if (!(weight > 0 && glm::length(place) + size < 1e9F)) return;
        marks.push_back({place, size * 0.3F, weight});
        total += weight;
    };
    for (const Batch& batch : scene.batches()) {
        for (const SpriteInstance& sprite : batch.instances)
            add(sprite.position, std::sqrt(std::abs(sprite.size.x * sprite.size.y)), sprite.color.a);
        for (const StripVertex& vertex : batch.vertices)
            add(vertex.position, std::max(std::abs(vertex.half_width), 0.01F), vertex.color.a);
    }
    return total;
}

Bounds bounds_of_most(std::vector<Mark>& marks) {
    Bounds bounds;
    float total = 0;
    for (const Mark& mark : marks) total += mark.weight;
    for (int side = 0; side < 6 && !marks.empty(); ++side) {
        const float sign = side < 3 ? -1 : 1;
        const auto edge = [&](const Mark& mark) { return sign * mark.place[side % 3] + mark.reach; };
        std::ranges::sort(marks, std::greater(), edge);
        auto mark = marks.begin();
        for (float beyond = mark->weight; beyond < total * 0.015F; beyond += mark->weight) ++mark;
        (side < 3 ? bounds.low : bounds.high)[side % 3] = sign * edge(*mark);
    }
    return bounds;
}

std::vector<glm::vec4> most_of(std::vector<Mark> marks) {
    const Bounds bounds = bounds_of_most(marks);
    std::vector<glm::vec4> balls;
    for (const Mark& mark : marks) {
        const glm::vec3 room = glm::min(mark.place - bounds.low, bounds.high - mark.place);
        if (std::min({room.x, room.y, room.z}) >= mark.reach * 0.99F) balls.emplace_back(mark.place, mark.reach * 1.4F);
    }
    return balls;
}

}  // namespace

Survey survey(Context& context, const std::shared_ptr<const Plan>& plan) {
    constexpr int looks = 24;
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(250);
    const auto in_time = [&] { return std::chrono::steady_clock::now() < deadline; };
    const Effect& effect = *plan->effect;
    Survey result{.density = std::min(1.0, 6000 / std::max(steady_count(*plan), 1.0))};
    Instance instance(context, plan);
    instance.inputs().density = result.density;
    while (instance.warm_up()) {
        if (!in_time()) return result;
    }

    const double length = std::min(effect.loop ? effect.duration : plan->lengths.showing, 10.0);
    Scene scene;
    std::vector<Mark> marks;
    double most = 0;
    std::pair<std::ptrdiff_t, std::ptrdiff_t> best;
    for (int look = 1; look <= looks && in_time() && marks.size() < 100000; ++look) {
        // Closer together at the start, where a burst does most.
        instance.advance_to(length * look * (look + 4) / (looks * (looks + 5)));
        scene.show(instance);
        const std::ptrdiff_t first = std::ssize(marks);
        // What plays once is known by how it opens out, more than by its first instant or the smoke that follows.
        const double favour = effect.loop ? 1 : std::min(instance.time(), 0.12) / (instance.time() + 0.9);
        if (const double seen = add_marks(scene, marks) * favour; seen > most) {
            most = seen;
            best = {first, std::ssize(marks)};
            result.best_time = instance.time();
        }
    }
    result.at_best = most_of({marks.begin() + best.first, marks.begin() + best.second});
    result.subject = most_of(std::move(marks));
    return result;
}

double measure_length(Context& context, const std::shared_ptr<const Plan>& plan) {
    constexpr double tick = 1.0 / 120;
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(1);
    Instance instance(context, plan);
    Scene scene;
    double length = tick;
    for (double time = 0; time < plan->lengths.showing && !instance.finished(); time += tick) {
        if (std::chrono::steady_clock::now() > deadline) return plan->lengths.showing;
        instance.advance_to(time);
        scene.show(instance);
        if (!scene.bounds().empty()) length = time + tick;
    }
    return length;
}

}  // namespace mote
