#pragma once

#include "convert/importers/unity/assets.h"

namespace mote {

enum class UnityClass {
    GameObject = 1,
    Transform = 4,
    Light = 108,
    System = 198,
    Renderer = 199,
    RectTransform = 224,
    Instance = 1001
};

struct UnityObject {
    UnityClass kind = UnityClass::GameObject;
    std::int64_t id = 0;
    Tree fields{};
};

/// The objects that matter to particles, with those of nested prefabs as their overrides leave them.
class Prefab {
public:
    Prefab(const Path& file, UnityAssets& assets, Import& import);

    [[nodiscard]] const std::vector<UnityObject>& objects() const { return objects_; }
    /// Each is absent if there is no such object.
    [[nodiscard]] const Tree& at(const Tree& reference) const;
    [[nodiscard]] const Tree& sibling(const Tree& component, UnityClass kind) const;

    /// In Mote's axes. The root's own position is left out, since that is where it stood in some scene.
    [[nodiscard]] glm::dmat4 placement(const Tree& transform) const;
    [[nodiscard]] bool is_active(const Tree& transform) const;

private:
    std::vector<UnityObject> objects_;
    std::map<std::int64_t, std::size_t> by_id_;
    std::map<std::pair<std::int64_t, UnityClass>, std::size_t> by_owner_;
    bool has_one_root_ = true;
};

/// Unity's z leads away from the viewer, and Mote's toward.
inline glm::dvec3 right_handed(const glm::dvec3& v) {
    return {v.x, v.y, -v.z};
}

}  // namespace mote
