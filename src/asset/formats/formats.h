#pragma once

// One reader for each atlas format. Each gives pages by name only; `load_atlas` finds their images.

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "asset/atlas.h"
#include "effect/text.h"

namespace pugi {
class xml_node;
}

namespace mote {

/// Thrown by the readers, and turned into a result by `load_atlas`.
class AtlasError : public std::runtime_error {
public:
    explicit AtlasError(Diagnostic cause) : std::runtime_error(cause.message), diagnostic(std::move(cause)) {}
    AtlasError(std::string place, std::string cause)
        : AtlasError({Severity::Error, std::move(place), std::move(cause)}) {}

    Diagnostic diagnostic;
};

template <class T>
T or_throw(Result<T> result, const std::string& place = "") {
    if (!result) throw AtlasError(place, result.error());
    return *std::move(result);
}

/// TexturePacker's and Aseprite's. Adds the further files of a multipack to `related`.
Atlas read_json_atlas(std::string_view text, std::vector<std::string>& related);
/// libGDX's and Spine's.
Atlas read_libgdx_atlas(std::string_view text);
Atlas read_sparrow_atlas(const pugi::xml_node& root);
/// TexturePacker's "generic XML".
Atlas read_generic_xml_atlas(const pugi::xml_node& root);
Atlas read_cocos_atlas(const pugi::xml_node& root);

/// One of Aseprite's. It includes both its ends.
struct FrameTag {
    std::string name;
    std::int64_t from = 0, to = 0;
    std::string direction;
};
/// Adds a clip for each tag that has frames on the sheet. `version` is Aseprite's.
void add_tagged_clips(std::span<const FrameTag> tags, std::string_view version, Atlas& atlas);

/// The number in a frame's attribute, or 0 if it has none.
double frame_attribute(const pugi::xml_node& node, const char* key, const std::string& frame_name);

/// The numbers in text such as "3, 4" or "{{1,2},{3,4}}". There must be `count`.
std::vector<double> read_numbers(std::string_view text, std::size_t count, const std::string& place);

/// A frame's place in a clip.
struct ClipMember {
    std::string clip;
    std::string number;
    std::size_t frame = 0;
};
/// "fire_02.png" is number 02 of "fire". Of a longer number, only the last `most_digits` count.
std::optional<ClipMember> member_by_name(std::string_view name, std::size_t frame, std::size_t most_digits = 18);
std::vector<AtlasClip> gather_clips(std::vector<ClipMember> members);
std::vector<AtlasClip> clips_by_name(const std::vector<AtlasFrame>& frames, std::size_t most_digits = 18);

}  // namespace mote
