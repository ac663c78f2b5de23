#pragma once

#include "artwork/tree.h"

namespace mote {

/// `[tag attributes]`, and the properties under it.
struct GodotSection {
    std::string tag;
    Tree attributes{};
    Tree properties{};
};

/// A .tscn, .tres, .import or project.godot file, of Godot 3 or 4. What comes before any heading has no tag.
tl::expected<std::vector<GodotSection>, Diagnostic> parse_godot_text(std::string_view text);

/// Of a byte array, whether it is written as numbers or as base64.
std::string godot_bytes(const Tree& array);

}  // namespace mote
