#include "editor/viewport/handles.h"

#include <fmt/core.h>

#include "effect/maths.h"

namespace mote {
namespace {

using glm::dvec3;

/// Gives a handle its outlines and knobs, in some axes of its own.
class Sketch {
public:
    Sketch(Handle& handle, const Affine& axes) : handle_(handle), axes_(axes) {}

    void line(const dvec3& from, const dvec3& to) { handle_.outlines.push_back({axes_ * from, axes_ * to}); }
    void knob(const char* name, double& value, const dvec3& direction, double per_metre = 1) {
        handle_.knobs.push_back(
            {name, axes_ * (direction * value / per_metre), axes_.linear * direction, &value, per_metre});
    }

    void oval(Plane plane, glm::dvec2 radii, double degrees = 360, const dvec3& center = dvec3(0)) {
        std::vector<dvec3>& points = handle_.outlines.emplace_back();
        for (int i = 0; i <= 48; ++i) {
            const glm::dvec2 at = unit_circle(degrees / 360 * i / 48) * radii;
            points.push_back(axes_ * (center + axis(plane, 0) * at.x + axis(plane, 1) * at.y));
        }
    }

    void ball(double& radius) {
        for (const Plane plane : {Plane::XY, Plane::XZ, Plane::YZ}) oval(plane, glm::dvec2(radius));
        knob("radius", radius, {-1, 0, 0});
    }

    void box(dvec3& size) {
        for (int edge = 0; edge < 12; ++edge) {
            dvec3 corner;
            for (int i = 0; i < 3; ++i) corner[(edge / 4 + i) % 3] = i > 0 && (edge & i) != 0 ? 0.5 : -0.5;
            line(corner * size, (corner + glm::dmat3(1)[edge / 4]) * size);
        }
        for (int i = 0; i < 3; ++i)
            knob(std::array{"width", "height", "depth"}[static_cast<std::size_t>(i)], size[i], -glm::dmat3(1)[i], 2);
    }

    void operator()(CircleShape& shape) {
        for (const double radius : {shape.radius, shape.inner_radius})
            oval(shape.plane, glm::dvec2(radius), shape.spacing.arc);
        knob("radius", shape.radius, -axis(shape.plane, 0));
        if (shape.inner_radius > 0) knob("inner radius", shape.inner_radius, -axis(shape.plane, 1));
    }
    void operator()(SphereShape& shape) {
        ball(shape.radius);
        const glm::dvec2 edge = unit_circle(shape.angle / 360) * shape.radius;
        if (shape.angle < 180) oval(Plane::XZ, glm::dvec2(edge.y), 360, {0, edge.x, 0});
    }
    void operator()(TorusShape& shape) {
        const dvec3 lift = glm::cross(axis(shape.plane, 0), axis(shape.plane, 1)) * shape.tube_radius;
        for (const double side : {-1.0, 1.0}) {
            oval(shape.plane, glm::dvec2(shape.radius + side * shape.tube_radius), shape.spacing.arc);
            oval(shape.plane, glm::dvec2(shape.radius), shape.spacing.arc, lift * side);
        }
        knob("radius", shape.radius, -axis(shape.plane, 0));
    }
    void operator()(BoxShape& shape) { box(shape.size); }
    void operator()(LineShape& shape) {
        line({-shape.length / 2, 0, 0}, {shape.length / 2, 0, 0});
        knob("length", shape.length, {-1, 0, 0}, 2);
    }
    void operator()(EllipseShape& shape) {
        oval(shape.plane, shape.size / 2.0, shape.spacing.arc);
        knob("width", shape.size.x, -axis(shape.plane, 0), 2);
        knob("height", shape.size.y, -axis(shape.plane, 1), 2);
    }
    void operator()(ConeShape& shape) {
        const glm::dvec2 lean = unit_circle(shape.angle / 360);
        const double mouth = shape.radius + lean.y;
        oval(Plane::XZ, glm::dvec2(shape.radius), shape.spacing.arc);
        oval(Plane::XZ, glm::dvec2(mouth), shape.spacing.arc, {0, lean.x, 0});
        for (const dvec3& side : {dvec3(1, 0, 0), dvec3(-1, 0, 0), dvec3(0, 0, 1), dvec3(0, 0, -1)})
            line(side * shape.radius, side * mouth + dvec3(0, lean.x, 0));
        if (shape.radius > 0) knob("radius", shape.radius, {-1, 0, 0});
        handle_.knobs.push_back({"angle", axes_ * dvec3(-mouth, lean.x, 0), axes_.linear * dvec3(-lean.x, -lean.y, 0),
                                 &shape.angle, glm::degrees(1.0), 180});
    }
    void operator()(const auto& /*nothing to draw*/) {}

private:
    static dvec3 axis(Plane plane, std::size_t which) { return glm::dmat3(1)[plane_axes(plane)[which]]; }

    Handle& handle_;
    Affine axes_;
};

Handle collider_handle(Collider& collider, std::size_t index) {
    Handle handle{fmt::format("/world/colliders/{}", index), in_words(type_name(record(collider))) + " collider"};
    std::visit(
        [&](auto& held) {
            if constexpr (requires { held.point; }) {
                handle.position = &held.point.x;
                handle.direction = &held.normal;
            } else {
                handle.position = &held.center.x;
            }
            if constexpr (requires { held.rotation; }) handle.rotation = &held.rotation;
            if constexpr (requires { held.size; })
                Sketch(handle, {rotation_matrix(held.rotation), held.center}).box(held.size);
            if constexpr (requires { held.radius; }) Sketch(handle, {glm::dmat3(1), held.center}).ball(held.radius);
        },
        collider);
    return handle;
}

/// A sun stands where its light comes from, and is dragged round the effect.
void add_light(PresetLight& light, std::size_t index, const Camera& camera, std::vector<Handle>& handles) {
    Handle handle{fmt::format("/world/lights/{}", index), in_words(type_name(record(light))) + " light"};
    if (auto* lamp = std::get_if<PointLight>(&light)) {
        handle.position = &lamp->position.x;
        Sketch(handle, {glm::dmat3(1), lamp->position}).ball(lamp->radius);
    } else if (auto* sun = std::get_if<DirectionalLight>(&light)) {
        // A sun has no place, so it circles the middle of the view.
        handle.parent = {glm::dmat3(-0.35 * camera.extent), camera.center};
        handle.position = &sun->direction.x;
        handle.direction = &sun->direction;
        handle.always_outlined = true;
        Sketch sketch(handle, {basis_around(glm::normalize(sun->direction)) * (camera.extent / 40), handle.place()});
        sketch.oval(Plane::XZ, glm::dvec2(1));
        for (int ray = 0; ray < 6; ++ray) {
            const glm::dvec2 at = unit_circle(ray / 6.0);
            sketch.line({at.x, 0, at.y}, {at.x, 4, at.y});
        }
    } else {
        return;
    }
    handles.push_back(std::move(handle));
}

void sketch_force(Handle& handle, Stage& stage) {
    Sketch sketch(handle, {handle.parent.linear, handle.place()});
    std::visit(
        [&]<class Force>(Force& force) {
            if constexpr (requires { force.axis; }) {
                handle.direction = &force.axis;
                sketch.line(-glm::normalize(force.axis), glm::normalize(force.axis));
            }
            if constexpr (std::is_same_v<Force, KillVolume>) {
                force.shape == KillVolume::Form::Box ? sketch.box(force.size) : sketch.ball(force.radius);
            } else if constexpr (requires { force.radius; }) {
                if (force.radius > 0) sketch.ball(force.radius);
            }
        },
        stage);
}

/// Gives the owner's handle, which is the last, the path's outline, and adds one for each key.
void add_path(std::optional<EmitterPath>& path, std::vector<Handle>& handles) {
    if (!path || path->keys.empty()) return;
    const Handle owner = handles.back();
    const Affine place{owner.parent.linear, owner.place()};
    std::vector<dvec3>& route = handles.back().outlines.emplace_back();
    for (int piece = 0; piece <= 128; ++piece)
        route.push_back(place * along_path(*path, path->keys.back().time * piece / 128).offset);
    for (std::size_t i = 0; i < path->keys.size(); ++i) {
        PathKey& key = path->keys[i];
        handles.push_back({fmt::format("{}/path/keys/{}", owner.pointer, i), "Path key", owner.part, place,
                           &key.position.x, &key.rotation});
    }
}

/// An emitter with no births of its own is placed by the offset of the event that emits it, and a nested effect by its
/// own position. Either is shown from the emitter that raises the event.
Handle part_handle(Effect& effect, const OutlineRow& row) {
    Handle handle{row.part.pointer(), name_of(effect, row.part), row.part,
                  Carriage(effect, group_of(effect, row.part)).at(0)};
    with_part(effect, row.part, [&](auto& held) {
        handle.position = &held.position.x;
        handle.rotation = &held.rotation;
    });
    if (!row.parent || row.parent->kind != PartRef::Kind::Emitter) return handle;
    Emitter& parent = effect.emitters[row.parent->index];
    EventRule& rule =
        *std::ranges::find_if(parent.events, [&](const EventRule& own) { return sets_off(effect, own, row.part); });
    if (row.part.kind == PartRef::Kind::Emitter) {
        const Emission& own = effect.emitters[row.part.index].emission;
        if (own.rate.highest().x > 0 || own.per_meter > 0 || !own.bursts.empty()) return handle;
        handle.position = &rule.offset.x;
        handle.label += ": offset from its event";
    }
    handle.parent = {glm::dmat3(1), Carriage(effect, parent.group).at(0) * parent.position};
    return handle;
}

void add_anchors_of(Effect& effect, std::size_t index, const Affine& place, std::vector<Handle>& handles) {
    const PartRef part{.index = index};
    Emitter& emitter = effect.emitters[index];

    const auto add_anchors = [&](const Record& owner, const std::string& at, const std::string& label, Stage* stage) {
        for_each_field(owner, emitter_pointer(index) + at, [&](const Field& field, const std::string& pointer) {
            if (auto* const* points = std::get_if<Points*>(&field.value)) {
                for (dvec3& point : **points)
                    handles.push_back({fmt::format("{}/{}", pointer, &point - (*points)->data()), "Path point", part,
                                       place, &point.x});
            }
            auto* const* anchor = std::get_if<Anchor*>(&field.value);
            if (anchor == nullptr || !field.relevant) return;
            const int parameter = find_parameter(effect.parameters, (*anchor)->parameter);
            handles.push_back({pointer, label, part, parameter < 0 ? place : Affine{},
                               parameter < 0 ? &(*anchor)->offset.x
                                             : &effect.parameters[static_cast<std::size_t>(parameter)].value.x});
            if (stage != nullptr) sketch_force(handles.back(), *stage);
        });
    };
    for (std::size_t i = 0; i < emitter.updaters.size(); ++i)
        add_anchors(record(emitter.updaters[i]), fmt::format("/updaters/{}", i),
                    in_words(type_name(record(emitter.updaters[i]))), &emitter.updaters[i]);
    if (emitter.trail) add_anchors(record(*emitter.trail), "/trail", "Trail end", nullptr);
}

}  // namespace

std::vector<Handle> find_handles(Tab& tab) {
    std::vector<Handle> handles;
    Effect& effect = tab.draft;
    for (const OutlineRow& row : outline_of(effect)) {
        Handle& handle = handles.emplace_back(part_handle(effect, row));
        if (tab.selected_part() != row.part) continue;
        if (row.part.kind == PartRef::Kind::Group) add_path(effect.groups[row.part.index].path, handles);
        if (row.part.kind != PartRef::Kind::Emitter) continue;
        Emitter& emitter = effect.emitters[row.part.index];
        const Affine place{handle.parent.linear * rotation_matrix(emitter.rotation), handle.place()};
        std::visit(Sketch(handle, place), emitter.shape);
        add_path(emitter.path, handles);
        add_anchors_of(effect, row.part.index, place, handles);
    }
    for (std::size_t i = 0; i < tab.draft.world.colliders.size(); ++i)
        handles.push_back(collider_handle(tab.draft.world.colliders[i], i));
    for (std::size_t i = 0; i < tab.draft.world.lights.size(); ++i)
        add_light(tab.draft.world.lights[i], i, tab.camera, handles);
    return handles;
}

}  // namespace mote
