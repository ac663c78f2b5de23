#include "convert/importers/unity/system.h"

#include <algorithm>

namespace mote {
namespace {

Curve animation_curve(const Tree& curve) {
    std::vector<CurveKey> keys;
    for (const Tree& key : curve["m_Curve"].items) {
        CurveKey& own = keys.emplace_back(CurveKey{key["time"].number(), glm::dvec4(key["value"].number()),
                                                   key["inSlope"].number(), key["outSlope"].number()});
        const int weighted = key["weightedMode"].whole();
        if ((weighted & 1) != 0) own.in_weight = std::clamp(key["inWeight"].number(), 0.0, 1.0);
        if ((weighted & 2) != 0) own.out_weight = std::clamp(key["outWeight"].number(), 0.0, 1.0);
    }
    return curve_through(std::move(keys), Joining::Tangents);
}

/// Older files pack it, with red lowest.
glm::dvec4 unity_color(const Tree& color) {
    if (!color["rgba"].exists()) return color.parts(glm::dvec4(1));
    const std::int64_t packed = color["rgba"].id();
    return glm::dvec4(packed & 255, packed >> 8 & 255, packed >> 16 & 255, packed >> 24 & 255) / 255.0;
}

/// Colours and alphas have keys of their own, and share the slots that hold them.
Curve gradient_of(const Tree& gradient) {
    const auto part = [&](const char* count, char prefix) {
        std::vector<CurveKey> keys;
        for (int i = 0; i < std::min(gradient[count].whole(), 8); ++i)
            keys.push_back({std::round(gradient[fmt::format("{}time{}", prefix, i)].number() / 65.535) / 1000,
                            unity_color(gradient[fmt::format("key{}", i)])});
        return curve_through(std::move(keys), gradient["m_Mode"].whole() == 1 ? Joining::HoldNext : Joining::Straight,
                             1);
    };
    return part("m_NumColorKeys", 'c') * glm::dvec4(1, 1, 1, 0) + part("m_NumAlphaKeys", 'a') * glm::dvec4(0, 0, 0, 1);
}

}  // namespace

Curve unity_curve(const Tree& value, double otherwise) {
    const double scalar = value["scalar"].number(value.number(otherwise));
    const auto curve = [&](const char* key) { return animation_curve(value[key]) * scalar; };
    switch (value["minMaxState"].whole()) {
        case 1: return curve("maxCurve");
        case 2: return Curve::between(curve("minCurve"), curve("maxCurve"));
        case 3:
            return value["minScalar"].exists()
                       ? Curve::range(value["minScalar"].number(), scalar)
                       : Curve::range(curve("minCurve").at(0, 0).x, curve("maxCurve").at(0, 0).x);
        default: return scalar;
    }
}

Curve unity_gradient(const Tree& value) {
    switch (value["minMaxState"].whole()) {
        case 1: return gradient_of(value["maxGradient"]);
        case 2: return Curve::between(unity_color(value["minColor"]), unity_color(value["maxColor"]));
        case 3: return Curve::between(gradient_of(value["minGradient"]), gradient_of(value["maxGradient"]));
        case 4: return gradient_of(value["maxGradient"]).picked();
        default: return unity_color(value["maxColor"]);
    }
}

UnitySystem::UnitySystem(const Tree& system, const Prefab& owner, UnityAssets& project, Import& into)
    : fields(system),
      prefab(owner),
      assets(project),
      import(into),
      initial(system["InitialModule"]),
      transform(owner.sibling(system, UnityClass::Transform)),
      renderer(owner.sibling(system, UnityClass::Renderer)),
      name(owner.at(system["m_GameObject"])["m_Name"].text.substr(0, 100)),
      stance(owner.placement(transform)),
      pace(system["simulationSpeed"].number(system["speed"].number(1))) {
    enum { hierarchy, local, shape_alone };
    const int mode = system["scalingMode"].whole(shape_alone);
    shape_scale = glm::abs(mode == local ? transform["m_LocalScale"].vector(glm::dvec3(1)) : stance.scale);
    if (mode != shape_alone) scale = shape_scale;
    metres = (scale.x + scale.y + scale.z) / 3;
    if (pace < 1e-3) note("Simulation Speed", "it is saved standing still, and is imported playing");
    pace = pace < 1e-3 ? 1 : std::min(pace, 100.0);
}

const Tree& UnitySystem::module(std::string_view key) const {
    const Tree& own = fields[fmt::format("{}Module", key)];
    return own["enabled"].flag() ? own : own[""];
}

Curve UnitySystem::start_value(std::string_view key, double otherwise) const {
    Curve value = unity_curve(initial[key], otherwise);
    if (!value.changes()) return value;
    note(key, "it follows the system's time; here each particle picks from all of its range");
    return Curve::range(value.lowest().x, value.highest().x);
}

Curve UnitySystem::vector_in(const Tree& module) const {
    const Curve own = Curve::joined(unity_curve(module["x"]), unity_curve(module["y"]), unity_curve(module["z"]) * -1) *
                      glm::dvec4(scale, 0);
    return own.turned(module["inWorldSpace"].flag() ? glm::dmat3(1) : stance.turn);
}

}  // namespace mote
