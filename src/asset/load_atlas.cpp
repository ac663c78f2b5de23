#include <fmt/format.h>

#include <algorithm>
#include <pugixml.hpp>
#include <regex>
#include <set>

#include "asset/formats/formats.h"
#include "asset/gif.h"

namespace mote {
namespace {

constexpr std::size_t largest_description_bytes = std::size_t{32} << 20;

template <class T>
T or_throw(Result<T> result, const std::string& place = "") {
    if (!result) throw AtlasError(place, result.error());
    return *std::move(result);
}

Atlas read_xml_atlas(std::string_view bytes) {
    pugi::xml_document document;
    if (const pugi::xml_parse_result parsed = document.load_buffer(bytes.data(), bytes.size()); !parsed) {
        throw AtlasError(error_at_offset(bytes, static_cast<std::size_t>(parsed.offset),
                                         fmt::format("the XML is truncated or damaged: {}", parsed.description())));
    }
    const pugi::xml_node root = document.document_element();
    const std::string_view kind = root.name();
    if (kind == "TextureAtlas") return read_sparrow_atlas(root);
    if (kind == "plist") return read_cocos_atlas(root);
    throw AtlasError("", fmt::format("this XML is not an atlas: its root is <{}>", kind));
}

Atlas read_description(std::string_view bytes, std::vector<std::string>& related) {
    if (bytes.empty()) throw AtlasError("", "the file is empty");
    if (bytes.size() > largest_description_bytes)
        throw AtlasError("", fmt::format("this is no image, and is larger than an atlas's limit of {} MB",
                                         largest_description_bytes >> 20));
    if (bytes.starts_with("bplist")) throw AtlasError("", "a binary property list; save it as XML");
    const std::string_view text = bytes.substr(bytes.starts_with("\xef\xbb\xbf") ? 3 : 0);
    // The first mark in any encoding, past a byte-order mark.
    const std::string_view start =
        text.substr(std::min(text.find_first_not_of(std::string_view("\xff\xfe \t\r\n\0", 7)), text.size()));
    if (start.starts_with('<')) return read_xml_atlas(bytes);
    if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff"))
        throw AtlasError("", "the text is UTF-16; save it as UTF-8");
    if (start.starts_with('{') || start.starts_with("//") || start.starts_with("/*"))
        return read_json_atlas(bytes, related);
    return read_libgdx_atlas(text);
}

class Loader {
public:
    Loader(const Path& path, const Files& files)
        : path_(path), folder_(path.parent_path()), files_(files), at_fault_(path) {}

    [[nodiscard]] std::string at_fault() const { return text_of(at_fault_); }

    Atlas load() {
        const Result<std::string> bytes = files_.read(path_);
        const std::string name = text_of(path_.filename());
        if (!bytes) {
            if (!load_sequence(name)) throw AtlasError("", bytes.error());
        } else if (is_gif(*bytes)) {
            for (GifFrame& frame : or_throw(decode_gif(*bytes))) {
                add_whole_frame(name, std::move(frame.image));
                atlas_.frames.back().name = fmt::format("{}_{}", text_of(path_.stem()), atlas_.frames.size() - 1);
                atlas_.frames.back().duration = frame.duration;
            }
            atlas_.plain = atlas_.frames.size() == 1;
        } else if (is_image(*bytes)) {
            return plain_atlas(name, or_throw(decode_image(*bytes)));
        } else {
            load_described(*bytes);
        }
        if (atlas_.frames.empty()) throw AtlasError("", "the atlas has no frames");

        if (atlas_.clips.empty()) atlas_.clips = clips_by_name(atlas_.frames);
        return std::move(atlas_);
    }

private:
    void check_room_for(std::size_t frames) const {
        if (atlas_.frames.size() + frames > most_frames)
            throw AtlasError("", fmt::format("more than the limit of {} frames", most_frames));
    }

    void count_pixels(const Image& image) {
        pixels_ += image.pixels.size();
        if (pixels_ > most_texture_pixels)
            throw AtlasError("",
                             fmt::format("its images hold more than {} million pixels", most_texture_pixels / 1000000));
    }

    void add_whole_frame(const std::string& name, Image image) {
        check_room_for(1);
        count_pixels(image);
        Atlas single = plain_atlas(name, std::move(image));
        single.frames[0].page = atlas_.pages.size();
        atlas_.frames.push_back(std::move(single.frames[0]));
        atlas_.pages.push_back(std::move(single.pages[0]));
    }

    /// The images of a folder, or those that fit a name such as fire_%02d.png. False if the path is neither.
    bool load_sequence(const std::string& name) {
        static const std::regex numbered("(.*)%[0-9]{0,2}d(.*)");
        static const std::regex image_name(R"([^.].*\.(png|jpe?g|tga|bmp|psd|hdr))", std::regex::icase);
        std::smatch pattern;
        const bool has_pattern = name.size() < 256 && std::regex_match(name, pattern, numbered);
        const Path folder = has_pattern ? folder_ : path_;
        const std::vector<std::string> names = files_.list(folder);
        if (!has_pattern && names.empty()) return false;
        const auto fits = [before = pattern.str(1), after = pattern.str(2)](const std::string& file) {
            return file.size() > before.size() + after.size() && file.starts_with(before) && file.ends_with(after) &&
                   file.find_first_not_of("0123456789", before.size()) >= file.size() - after.size();
        };
        for (const std::string& file : names) {
            if (has_pattern ? !fits(file) : !std::regex_match(file, image_name)) continue;
            at_fault_ = folder / path_from(file);
            add_whole_frame(file, or_throw(files_.read(at_fault_).and_then(decode_image)));
        }
        at_fault_ = path_;
        if (atlas_.frames.empty())
            throw AtlasError("", has_pattern ? "no file fits this numbered name" : "the folder holds no images");
        return true;
    }

    void load_described(std::string_view bytes) {
        std::vector<std::string> related;
        append(read_description(bytes, related));
        std::set<Path> seen = {path_.lexically_normal()};
        for (const std::string& name : related) {
            at_fault_ = folder_ / path_from(name);
            if (!seen.insert(at_fault_.lexically_normal()).second) continue;
            std::vector<std::string> pointing_back;
            append(read_description(or_throw(files_.read(at_fault_)), pointing_back));
        }
        at_fault_ = path_;
        if (related.empty()) return;
        for (AtlasClip& clip : clips_by_name(atlas_.frames)) {
            if (std::ranges::count(atlas_.clips, clip.name, &AtlasClip::name) == 0)
                atlas_.clips.push_back(std::move(clip));
        }
    }

    void append(Atlas part) {
        check_room_for(part.frames.size());
        for (AtlasPage& page : part.pages) load_page(page);
        for (AtlasClip& clip : part.clips) {
            for (std::size_t& frame : clip.frames) frame += atlas_.frames.size();
            atlas_.clips.push_back(std::move(clip));
        }
        for (AtlasFrame& frame : part.frames) {
            check(frame, part.pages[frame.page]);
            frame.page += atlas_.pages.size();
            atlas_.frames.push_back(std::move(frame));
        }
        std::ranges::move(part.pages, std::back_inserter(atlas_.pages));
    }

    void load_page(AtlasPage& page) {
        if (page.path.empty()) page.path = text_of(at_fault_.stem()) + ".png";
        const std::string stated = page.path;
        const std::string place = fmt::format("page \"{}\"", stated);
        std::ranges::replace(page.path, '\\', '/');
        Result<std::string> bytes = files_.read(folder_ / path_from(page.path));
        if (!bytes) {
            const std::string last = page.path.substr(page.path.rfind('/') + 1);
            const std::vector<std::string> beside = files_.list(folder_);
            auto found = std::ranges::find(beside, last);
            if (found == beside.end()) found = std::ranges::find(beside, lower_case(last), lower_case);
            if (found == beside.end()) throw AtlasError(place, bytes.error());
            page.path = *found;
            bytes = files_.read(folder_ / path_from(page.path));
            atlas_.warnings.push_back(fmt::format("{} was not found; using \"{}\" beside the atlas", place, page.path));
        }
        page.image = or_throw(bytes.and_then(decode_image), place);
        count_pixels(page.image);
    }

    static void check(const AtlasFrame& frame, const AtlasPage& page) {
        const glm::dvec4& r = frame.rect;
        const std::string place = fmt::format("frame \"{}\"", frame.name);
        if (std::min({r.x, r.y, r.z, r.w}) < 0 || r.x + r.z > page.image.width + 0.5 ||
            r.y + r.w > page.image.height + 0.5) {
            throw AtlasError(place, fmt::format("its rectangle ({}x{} at {}, {}) is outside the {}x{} page \"{}\"", r.z,
                                                r.w, r.x, r.y, page.image.width, page.image.height, page.path));
        }
        const glm::dvec2 reach = glm::max(glm::abs(frame.offset), glm::abs(frame.source_size));
        if (std::max(reach.x, reach.y) > largest_image_side) {
            throw AtlasError(place, fmt::format("its untrimmed size or offset is beyond the limit of {} pixels",
                                                largest_image_side));
        }
    }

    const Path& path_;
    Path folder_;
    const Files& files_;
    Path at_fault_;
    Atlas atlas_;
    std::size_t pixels_ = 0;
};

}  // namespace

Result<Atlas> load_atlas(const Path& path, const Files& files) {
    Loader loader(path, files);
    try {
        return loader.load();
    } catch (const AtlasError& error) {
        return failure(describe(loader.at_fault(), error.diagnostic));
    } catch (const std::bad_alloc&) {
        return failure(loader.at_fault() + ": there is not enough memory for it");
    }
}

}  // namespace mote
