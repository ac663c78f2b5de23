#include "editor/viewport/gizmo.h"

#include "editor/model/arranging.h"
#include "editor/widgets/number.h"
#include "effect/maths.h"

namespace mote {
namespace {

using glm::dvec3;

float distance_to_line(glm::vec2 from, glm::vec2 to) {
    const glm::vec2 line = to - from;
    return glm::distance(
        mouse(),
        from + line * std::clamp(glm::dot(mouse() - from, line) / std::max(glm::dot(line, line), 1.0F), 0.0F, 1.0F));
}

dvec3 tidied(const dvec3& v, double resolution) {
    return {snapped(v.x, resolution), snapped(v.y, resolution), snapped(v.z, resolution)};
}

void choose(Tab& tab, const Handle& handle) {
    tab.select_part(handle.part);
    tab.handle = handle.pointer;
}

/// New forces and colliders start where the emitter is, so each click there goes on to the next of them.
const Handle& next_under_pointer(const std::vector<Handle>& handles, const Handle& current, const Lens& lens) {
    for (std::size_t step = 1; step < handles.size(); ++step) {
        const Handle& other = handles[(static_cast<std::size_t>(&current - handles.data()) + step) % handles.size()];
        if (lens.sees(other.place()) && glm::distance(lens.project(other.place()), mouse()) < px(9)) return other;
    }
    return current;
}

/// In the world's axes.
glm::dmat3 turn_of(const Handle& handle) {
    return handle.parent.linear * rotation_matrix(handle.rotation != nullptr ? *handle.rotation : dvec3(0));
}

/// Not if its group or its parent is selected too, since it goes with that.
bool moves_with_selection(const Tab& tab, const Handle& handle) {
    if (!handle.part || handle.pointer != handle.part->pointer()) return false;
    const auto holds = [&](PartRef part) { return std::ranges::count(branch_of(tab.draft, part), *handle.part) > 0; };
    return tab.selection.contains(id_of(tab.draft, *handle.part)) &&
           std::ranges::count_if(tab.selection.parts(tab.draft), holds) == 1;
}

void follow(const Handle& handle, const dvec3& shift, const glm::dmat3& turn) {
    const glm::dmat3 to_own = glm::inverse(handle.parent.linear);
    const dvec3 by = to_own * shift;
    for (int i = 0; i < 3; ++i)
        handle.position[i] = std::abs(by[i]) > 1e-9 ? snapped(handle.position[i] + by[i], 1e-4) : handle.position[i];
    if (handle.rotation != nullptr && turn[0].x + turn[1].y + turn[2].z < 3 - 1e-9)
        *handle.rotation = tidied(angles_of(to_own * turn * turn_of(handle)), 0.01);
}

double to_multiple(double value, double step) {
    return step > 0 ? std::round(value / step) * step : value;
}

}  // namespace

Gizmo::Grip Gizmo::draw_grips(const Handle& handle, const Lens& lens, Tool tool) const {
    const dvec3 center = handle.place();
    const double reach = px(64) * lens.pixel_at(center);
    Grip nearest;
    float least = px(8);
    const auto offer = [&](Grip grip, float distance, ImU32 shade) {
        if (distance < least) nearest = grip;
        least = std::min(least, distance);
        return grip == (held_.kind != Grip::Kind::None ? held_ : hovered_) ? color::text : shade;
    };
    for (int axis = 0; axis < 3; ++axis) {
        const dvec3 direction = glm::dmat3(1)[axis];
        const double facing = std::abs(glm::dot(direction, lens.backward()));
        if (tool == Tool::Move && facing < 0.98) {
            const glm::vec2 from = lens.project(center + direction * reach * 0.2);
            const glm::vec2 tip = lens.project(center + direction * reach);
            const glm::vec2 head = glm::normalize(tip - from) * px(5);
            const ImU32 shade = offer({Grip::Kind::Arrow, axis}, distance_to_line(from, tip + head), color::axes[axis]);
            canvas().AddLine(im(from), im(tip), shade, px(2));
            canvas().AddTriangleFilled(im(tip + head * 2.2F), im(tip + glm::vec2(-head.y, head.x)),
                                       im(tip + glm::vec2(head.y, -head.x)), shade);
            probe(fmt::format("gizmo/{}", "xyz"[axis]), tip, tip);
        } else if (tool == Tool::Turn && facing > 0.05 && (handle.rotation != nullptr || handle.direction != nullptr)) {
            const auto point = [&](int i) {
                return lens.project(center + basis_around(direction) *
                                                 dvec3(unit_circle(i / 48.0).x, 0, unit_circle(i / 48.0).y) * reach);
            };
            for (int i = 0; i < 48; ++i)
                canvas().AddLine(
                    im(point(i)), im(point(i + 1)),
                    offer({Grip::Kind::Ring, axis}, distance_to_line(point(i), point(i + 1)), color::axes[axis]),
                    px(2));
            probe(fmt::format("gizmo/{}", "xyz"[axis]), point(6), point(6));
        }
    }
    for (int i = 0; i < std::ssize(handle.knobs); ++i) {
        const Knob& knob = handle.knobs[static_cast<std::size_t>(i)];
        if (!lens.sees(knob.place)) continue;
        const glm::vec2 at = lens.project(knob.place);
        canvas().AddRectFilled(im(at - px(3.5F)), im(at + px(3.5F)),
                               offer({Grip::Kind::Knob, i}, glm::distance(at, mouse()) - px(2), color::warning));
        probe("gizmo/" + knob.name, at, at);
    }
    canvas().AddCircleFilled(im(lens.project(center)), px(4.5F),
                             offer({Grip::Kind::Free}, glm::distance(lens.project(center), mouse()), color::accent));
    return nearest;
}

void Gizmo::take_hold(const Handle& handle) {
    held_ = hovered_;
    start_place_ = handle.place();
    start_turn_ = handle.rotation != nullptr    ? *handle.rotation
                  : handle.direction != nullptr ? *handle.direction
                                                : dvec3(0);
    if (held_.kind != Grip::Kind::Knob) return;
    const Knob& knob = handle.knobs[static_cast<std::size_t>(held_.index)];
    start_value_ = *knob.value;
    start_direction_ = knob.direction;
}

void Gizmo::drag(const Handle& handle, const Lens& lens, double snap) const {
    const glm::vec2 moved = vec(ImGui::GetMouseDragDelta(0, 0));
    const double pixel = lens.pixel_at(start_place_);
    if (held_.kind == Grip::Kind::Knob) {
        if (held_.index >= std::ssize(handle.knobs)) return;
        const Knob& knob = handle.knobs[static_cast<std::size_t>(held_.index)];
        const double value = start_value_ + lens.along(moved, start_place_, start_direction_) * knob.per_metre;
        *knob.value =
            std::clamp(snapped(to_multiple(value, snap > 0 && knob.name == "angle" ? 5 : snap), pixel * knob.per_metre),
                       pixel, knob.most);
        return;
    }
    const dvec3 axis = glm::dmat3(1)[held_.index];
    if (held_.kind == Grip::Kind::Ring) {
        const glm::vec2 now = mouse() - lens.project(start_place_);
        const glm::vec2 then = now - moved;
        const double anticlockwise = glm::degrees(std::atan2(now.x * then.y - now.y * then.x, glm::dot(now, then)));
        const glm::dmat3 turn =
            glm::inverse(handle.parent.linear) *
            rotation_matrix(axis * to_multiple(glm::dot(axis, lens.backward()) > 0 ? anticlockwise : -anticlockwise,
                                               snap > 0 ? 15 : 1)) *
            handle.parent.linear;
        if (handle.rotation != nullptr) *handle.rotation = tidied(angles_of(turn * rotation_matrix(start_turn_)), 0.01);
        if (handle.direction != nullptr)
            *handle.direction = tidied(turn * start_turn_, glm::length(start_turn_) * 1e-4);
        return;
    }
    const auto own = [&](const dvec3& point) {
        return glm::inverse(handle.parent.linear) * (point - handle.parent.offset);
    };
    const double unit = glm::length(handle.parent.linear[0]);
    const double own_pixel = pixel / unit;
    const dvec3 start = own(start_place_);
    const dvec3 place =
        own(start_place_ + (held_.kind == Grip::Kind::Free ? lens.across(moved, start_place_)
                                                           : axis * lens.along(moved, start_place_, axis)));
    for (int i = 0; i < 3; ++i) {
        if (std::abs(place[i] - start[i]) > own_pixel / 100)
            handle.position[i] = snapped(to_multiple(place[i], snap / unit), own_pixel);
    }
}

bool Gizmo::run(Tab& tab, Tool tool, bool snaps_always, const Lens& lens) {
    const std::vector<Handle> handles = find_handles(tab);
    const Handle* selected = nullptr;
    const Handle* pointed = nullptr;
    for (const Handle& handle : handles) {
        if (!lens.sees(handle.place())) continue;
        const bool current = handle.pointer == tab.handle;
        const glm::vec2 at = lens.project(handle.place());
        if (current || handle.part || handle.always_outlined) {
            for (const std::vector<dvec3>& outline : handle.outlines) {
                for (std::size_t i = 1; i < outline.size(); ++i)
                    lens.line(outline[i - 1], outline[i], color::faded(color::warning, current ? 130 : 60));
            }
        }
        canvas().AddCircle(im(at), px(4.5F), color::faded(handle.part ? color::text : color::dim, 150), 0, px(1.3F));
        probe("handle" + handle.pointer, at, at);
        if (current) selected = &handle;
        if (!current && pointed == nullptr && glm::distance(at, mouse()) < px(9)) pointed = &handle;
    }
    const Grip under = selected != nullptr ? draw_grips(*selected, lens, tool) : Grip{};
    hovered_ = ImGui::IsItemHovered() ? under : Grip{};
    const bool offers_other =
        pointed != nullptr && ImGui::IsItemHovered() && hovered_.kind == Grip::Kind::None && !ImGui::IsItemActive();
    const Handle* named = offers_other ? pointed : hovered_.kind == Grip::Kind::Free ? selected : nullptr;
    if (named != nullptr) draw_text(named->label, mouse() + px(12), mouse() + glm::vec2(px(300), px(30)));
    if (ImGui::IsItemClicked(0) && hovered_.kind != Grip::Kind::None) {
        take_hold(*selected);
    } else if (ImGui::IsItemClicked(0) && pointed != nullptr) {
        choose(tab, *pointed);
    }
    if (held_.kind == Grip::Kind::Free && selected != nullptr && ImGui::IsMouseReleased(0) &&
        ImGui::GetIO().MouseDragMaxDistanceSqr[0] < 4)
        choose(tab, next_under_pointer(handles, *selected, lens));
    if (!ImGui::IsMouseDown(0) || selected == nullptr) held_ = {};
    if (held_.kind == Grip::Kind::None) return false;
    const bool snaps = snaps_always != ImGui::GetIO().KeyCtrl;
    if (!ImGui::IsMouseDragging(0, 2)) return true;
    const dvec3 place = selected->place();
    const glm::dmat3 turn = turn_of(*selected);
    drag(*selected, lens, snaps ? round_up(tab.camera.extent / 60) : 0);
    if (held_.kind == Grip::Kind::Knob || !moves_with_selection(tab, *selected) ||
        tab.selection.parts(tab.draft).size() < 2)
        return true;
    tab.edit_name = held_.kind == Grip::Kind::Ring ? "Turn the selection" : "Move the selection";
    for (const Handle& other : handles) {
        if (&other != selected && moves_with_selection(tab, other))
            follow(other, selected->place() - place, turn_of(*selected) * glm::inverse(turn));
    }
    return true;
}

}  // namespace mote
