#pragma once

#include "convert/importers/importers.h"

namespace mote {

/// A place in a Pixi configuration. What is missing or null reads as its default, and numbers may be text.
class PixiNode {
public:
    PixiNode(const Json& json, std::string pointer) : json_(&json), pointer_(std::move(pointer)) {}

    [[nodiscard]] PixiNode operator[](std::string_view key) const;
    [[nodiscard]] std::vector<PixiNode> items() const;
    [[nodiscard]] bool given() const { return !json_->is_null(); }
    [[nodiscard]] double number(double otherwise = 0) const;
    [[nodiscard]] bool flag() const { return json_->is_string() ? *json_ == "true" : number() != 0; }
    [[nodiscard]] std::string text() const { return json_->is_string() ? json_->get<std::string>() : ""; }
    /// A point, in metres and with y up.
    [[nodiscard]] glm::dvec2 place() const { return {(*this)["x"].number() * pixel, -(*this)["y"].number() * pixel}; }
    [[nodiscard]] glm::dvec4 color() const;
    [[nodiscard]] const Json& json() const { return *json_; }
    [[nodiscard]] const std::string& pointer() const { return pointer_; }

private:
    const Json* json_;
    std::string pointer_;
};

/// The behaviour list that an old configuration stands for. Each has the old key's pointer as its "from".
Json pixi_behaviors_of(const PixiNode& old);

/// A list's keys over a particle's life, with its own ease and the emitter's worked in. Numbers are in x.
std::vector<TrackKey> pixi_keys(const PixiNode& list, const PixiNode& emitter_ease, bool colors);

/// A path's formula as an expression of `x`, or nothing if Mote cannot say it.
std::optional<std::string> pixi_formula(std::string_view formula, std::string_view x);

}  // namespace mote
