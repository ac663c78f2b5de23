#include "sim/show/piece.h"

#include <algorithm>

namespace mote {
namespace {

template <class Item>
void set_size(Buffer<Item>& buffer, std::size_t size) {
    make_room(buffer, size);
    buffer.resize(size);
}

}  // namespace

void Items::copy_to(const Items& to, std::size_t count) const {
    if (instances != nullptr) std::copy_n(instances, count, to.instances);
    if (extras != nullptr) std::copy_n(extras, count, to.extras);
    if (vertices != nullptr) std::copy_n(vertices, count, to.vertices);
    if (values != nullptr) std::copy_n(values, count * value_texels, to.values);
}

void Streams::clear() {
    instances.clear();
    extras.clear();
    vertices.clear();
    values.clear();
}

Stretch Streams::end_for(const DrawPlan& draw) const {
    return {static_cast<std::uint32_t>(draw.geometry == Geometry::Strip ? vertices.size() : instances.size()),
            static_cast<std::uint32_t>(extras.size()), static_cast<std::uint32_t>(values.size())};
}

void Streams::end_with(const DrawPlan& draw, const Stretch& stretch) {
    const std::size_t count = stretch.count;
    if (draw.geometry == Geometry::Strip) {
        set_size(vertices, stretch.first + count);
    } else {
        set_size(instances, stretch.first + count);
        if (draw.has_extras) set_size(extras, stretch.first_extra + count);
    }
    if (draw.value_texels() > 0) set_size(values, stretch.first_value + count * draw.value_texels());
}

std::size_t Streams::bytes() const {
    const auto of = [](const auto& buffer) { return buffer.capacity() * sizeof buffer[0]; };
    return of(instances) + of(extras) + of(vertices) + of(values);
}

}  // namespace mote
