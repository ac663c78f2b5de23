#include <algorithm>

#include "asset/formats/formats.h"

namespace mote {

std::optional<ClipMember> member_by_name(std::string_view name, std::size_t frame, std::size_t most_digits) {
    constexpr std::string_view digits = "0123456789";
    const std::size_t dot = name.rfind('.');
    if (dot != std::string_view::npos && name.find_first_not_of(digits, dot + 1) != std::string_view::npos)
        name = name.substr(0, dot);
    if (name.ends_with(')')) name.remove_suffix(1);
    const std::size_t length = std::min(name.size() - (name.find_last_not_of(digits) + 1), most_digits);
    if (length == 0) return std::nullopt;
    const std::string_view clip = without_separator(name.substr(0, name.size() - length));
    return ClipMember{std::string(clip.empty() ? "frames" : clip), std::string(name.substr(name.size() - length)),
                      frame};
}

std::vector<AtlasClip> gather_clips(std::vector<ClipMember> members) {
    std::ranges::stable_sort(members, [](const ClipMember& a, const ClipMember& b) {
        return a.clip != b.clip ? natural_less(a.clip, b.clip) : natural_less(a.number, b.number);
    });
    std::vector<AtlasClip> clips;
    for (const ClipMember& member : members) {
        if (clips.empty() || clips.back().name != member.clip) clips.push_back({member.clip});
        clips.back().frames.push_back(member.frame);
    }
    return clips;
}

std::vector<AtlasClip> clips_by_name(const std::vector<AtlasFrame>& frames, std::size_t most_digits) {
    std::vector<ClipMember> members;
    for (std::size_t i = 0; i < frames.size(); ++i) {
        if (auto member = member_by_name(frames[i].name, i, most_digits)) members.push_back(*std::move(member));
    }
    return gather_clips(std::move(members));
}

}  // namespace mote
