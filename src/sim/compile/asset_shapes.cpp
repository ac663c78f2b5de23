// Shapes that come from a file. Each picks a piece by its area, then a point within it.

#include "sim/compile/shapes.h"
#include "sim/compile/values.h"

namespace mote {
namespace {

/// The index of a piece. `ends` is the running sum of their areas.
Num pick_piece(Particle& particle, const std::vector<double>& ends) {
    std::vector<float> starts{0};
    for (std::size_t i = 0; i + 1 < ends.size(); ++i)
        starts.push_back(static_cast<float>(ends[i] / std::max(ends.back(), 1e-300)));
    return search(particle.graph, make_table(std::move(starts)), particle.random("shape"));
}

}  // namespace

ShapeSample sample_mesh(Particle& particle, const Mesh& mesh, double scale) {
    std::vector<double> ends;
    std::array<std::vector<float>, 12> columns;  // A corner, the two edges from it, and the normal.
    for (std::size_t i = 0; i < mesh.vertices.size(); i += 3) {
        const glm::dvec3 corner = mesh.vertices[i].position;
        const glm::dvec3 first = glm::dvec3(mesh.vertices[i + 1].position) - corner;
        const glm::dvec3 second = glm::dvec3(mesh.vertices[i + 2].position) - corner;
        const double area = glm::length(glm::cross(first, second));
        ends.push_back((ends.empty() ? 0 : ends.back()) + area);
        const std::array<glm::vec3, 4> parts = {corner * scale, first * scale, second * scale,
                                                glm::cross(first, second) / std::max(area, 1e-300)};
        for (std::size_t c = 0; c < columns.size(); ++c) columns[c].push_back(parts[c / 3][static_cast<int>(c % 3)]);
    }
    const Num triangle = pick_piece(particle, ends);
    std::array<Vec, 4> parts;
    for (std::size_t c = 0; c < columns.size(); ++c)
        parts[c / 3][static_cast<int>(c % 3)] = particle.graph.lookup(make_table(std::move(columns[c])), triangle);
    const Num reach = sqrt(particle.random("shape", 1));
    const Num across = particle.random("shape", 2);
    return {parts[0] + parts[1] * (reach * (1 - across)) + parts[2] * (reach * across), parts[3]};
}

std::array<Num, 2> sample_image(Particle& particle, const Image& image, double threshold) {
    std::vector<double> ends;
    std::vector<float> lefts;
    std::vector<float> tops;
    std::vector<float> lengths;  // The pieces are runs of opaque pixels along a row.
    const auto opaque = [&](int x, int y) {
        return x < image.width && image.at(x, y).a >= std::max(threshold * 255, 1.0);
    };
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const int left = x;
            while (opaque(x, y)) ++x;
            if (x == left) continue;
            ends.push_back((ends.empty() ? 0 : ends.back()) + x - left);
            lefts.push_back(static_cast<float>(left));
            tops.push_back(static_cast<float>(y));
            lengths.push_back(static_cast<float>(x - left));
        }
    }
    if (ends.empty()) return {};
    const Num run = pick_piece(particle, ends);
    const auto of_run = [&](std::vector<float>& entries) {
        return particle.graph.lookup(make_table(std::move(entries)), run);
    };
    const Num x = of_run(lefts) + of_run(lengths) * particle.random("shape", 1);
    const Num y = of_run(tops) + particle.random("shape", 2);
    return {x / image.width - 0.5, (image.height / 2.0 - y) / image.width};
}

}  // namespace mote
