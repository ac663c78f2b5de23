// Aseprite's tags count the sprite's frames, and a sheet may hold only some of those: "Ignore Empty" leaves gaps, and
// one tag can be exported alone. The frames' names, by default "TITLE #TAG NUMBER.aseprite", say which are there.

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <numeric>

#include "asset/formats/formats.h"

namespace mote {
namespace {

using Places = std::vector<std::size_t>;

Places places_between(std::int64_t first, std::int64_t end) {
    Places places(static_cast<std::size_t>(std::max<std::int64_t>(end - first, 0)));
    std::iota(places.begin(), places.end(), first);
    return places;
}

/// The number in each frame's name. Empty unless they all have one, and those rise.
std::vector<std::int64_t> rising_numbers(const std::vector<AtlasFrame>& frames) {
    std::vector<std::int64_t> numbers;
    for (const AtlasFrame& frame : frames) {
        const std::optional<ClipMember> member = member_by_name(frame.name, 0);
        if (!member) return {};
        std::int64_t number = 0;
        std::from_chars(member->number.data(), member->number.data() + member->number.size(), number);
        if (!numbers.empty() && number <= numbers.back()) return {};
        numbers.push_back(number);
    }
    return numbers;
}

/// The frames of each tag. Empty unless every frame is named after one.
std::map<std::string, Places> frames_named_after(std::span<const FrameTag> tags,
                                                 const std::vector<AtlasFrame>& frames) {
    std::map<std::string, Places> named;
    for (const FrameTag& tag : tags) named[tag.name];
    for (std::size_t i = 0; i < frames.size(); ++i) {
        const std::string& name = frames[i].name;
        const std::size_t mark = name.rfind('#');
        if (mark == std::string::npos) return {};
        const std::string rest = name.substr(mark + 1, name.rfind('.') - mark - 1);
        auto found = named.find(rest.substr(0, rest.rfind(' ')));
        if (found == named.end()) found = named.find(rest);  // A lone frame has no number.
        if (found == named.end()) return {};
        found->second.push_back(i);
    }
    return named;
}

class TagReader {
public:
    TagReader(std::span<const FrameTag> tags, std::string_view version, const std::vector<AtlasFrame>& frames)
        : count_(std::ssize(frames)), named_(frames_named_after(tags, frames)) {
        const bool all_fit = std::ranges::all_of(tags, [this](const FrameTag& tag) { return tag.to < count_; });
        // Before 1.3, Aseprite itself took the empty frames out of the tags.
        const bool counts_sheet = version.starts_with("1.1") || version.starts_with("1.2");
        const bool default_names = !frames.empty() && frames[0].name.find(".ase") != std::string::npos;
        if (!all_fit || (default_names && !counts_sheet)) numbers_ = rising_numbers(frames);
        if (all_fit || (!numbers_.empty() && numbers_.back() >= count_)) return;
        const auto fills_sheet = [this](const FrameTag& tag) { return tag.to - tag.from + 1 == count_; };
        const bool some_are_absent =
            std::ranges::any_of(tags, [this](const FrameTag& tag) { return tag.from >= count_; });
        if (tags.size() == 1 && tags[0].to - tags[0].from + 1 >= count_) {
            alone_ = tags.data();
        } else if (some_are_absent && std::ranges::count_if(tags, fills_sheet) == 1) {
            alone_ = &*std::ranges::find_if(tags, fills_sheet);
        }
    }

    /// In the sheet's order. Nothing if it cannot be told which they are.
    [[nodiscard]] std::optional<Places> frames_of(const FrameTag& tag) const {
        if (!named_.empty()) {
            // Layers that are exported apart each bring the tag's frames again.
            const Places& all = named_.at(tag.name);
            return Places(all.begin(),
                          all.begin() + std::clamp<std::int64_t>(tag.to - tag.from + 1, 0, std::ssize(all)));
        }
        if (alone_ != nullptr) return places_between(0, &tag == alone_ ? count_ : 0);
        if (!numbers_.empty())
            return places_between(std::ranges::lower_bound(numbers_, tag.from) - numbers_.begin(),
                                  std::ranges::upper_bound(numbers_, tag.to) - numbers_.begin());
        if (tag.from < 0 || tag.from > tag.to + 1 || tag.to >= count_) return std::nullopt;
        return places_between(tag.from, tag.to + 1);
    }

private:
    std::int64_t count_;
    std::map<std::string, Places> named_;
    std::vector<std::int64_t> numbers_;
    const FrameTag* alone_ = nullptr;  ///< The tag that the whole sheet is.
};

}  // namespace

void add_tagged_clips(std::span<const FrameTag> tags, std::string_view version, Atlas& atlas) {
    constexpr std::size_t most_tagged = 16 * most_frames;
    const TagReader reader(tags, version, atlas.frames);
    std::size_t tagged = 0;
    for (const FrameTag& tag : tags) {
        std::optional<Places> frames = reader.frames_of(tag);
        if (!frames)
            throw AtlasError(fmt::format("/meta/frameTags/{}", &tag - tags.data()),
                             fmt::format("the tag runs from frame {} to {}, and there are {} frames", tag.from, tag.to,
                                         atlas.frames.size()));
        if (frames->empty()) continue;
        if (tag.direction.ends_with("reverse")) std::ranges::reverse(*frames);
        if (tag.direction.starts_with("pingpong")) {
            for (std::size_t i = frames->size() - 1; i-- > 1;) frames->push_back(std::size_t{(*frames)[i]});
        }
        tagged += frames->size();
        if (tagged > most_tagged)
            throw AtlasError("/meta/frameTags",
                             fmt::format("the tags hold more than the limit of {} frames in all", most_tagged));
        atlas.clips.push_back({tag.name, *std::move(frames)});
    }
}

}  // namespace mote
