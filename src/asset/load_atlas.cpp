#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <pugixml.hpp>
#include <set>

#include "asset/apng.h"
#include "asset/formats/formats.h"
#include "asset/formats/gltf.h"
#include "asset/gif.h"
#include "asset/other_formats.h"
#include "asset/sequence.h"

namespace mote {
namespace {

constexpr std::size_t largest_description_bytes = std::size_t{32} << 20;

bool is_animated_webp(std::string_view bytes) {
    constexpr std::size_t flags = 20;
    return bytes.size() > flags && bytes.substr(8).starts_with("WEBPVP8X") && (bytes[flags] & 2) != 0;
}

Atlas read_xml_atlas(std::string_view bytes) {
    pugi::xml_document document;
    if (const pugi::xml_parse_result parsed = document.load_buffer(bytes.data(), bytes.size()); !parsed) {
        throw AtlasError(error_at_offset(bytes, static_cast<std::size_t>(parsed.offset),
                                         fmt::format("the XML is truncated or damaged: {}", parsed.description())));
    }
    const pugi::xml_node root = document.document_element();
    const std::string_view kind = root.name();
    if (kind == "TextureAtlas")
        return root.child("sprite").empty() ? read_sparrow_atlas(root) : read_generic_xml_atlas(root);
    if (kind == "plist") return read_cocos_atlas(root);
    throw AtlasError("", fmt::format("this XML is not an atlas: its root is <{}>", kind));
}

Atlas read_description(std::string_view bytes, std::vector<std::string>& related) {
    if (bytes.empty()) throw AtlasError("", "the file is empty");
    if (bytes.size() > largest_description_bytes)
        throw AtlasError("", fmt::format("this is no image, and is larger than an atlas's limit of {} MB",
                                         largest_description_bytes >> 20));
    if (const OtherFormat* other = other_format(bytes))
        return read_xml_atlas(
            or_throw(or_throw(readers_for(*other, Holds::PropertyList))->xml_of_property_list(bytes)));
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
        const OtherFormat* other = bytes ? other_format(*bytes) : nullptr;
        if (!bytes) {
            load_sequence(bytes.error());
        } else if (is_gif(*bytes) || is_apng(*bytes)) {
            for (TimedImage& frame : or_throw(is_gif(*bytes) ? decode_gif(*bytes) : decode_apng(*bytes))) {
                add_whole_frame(name, std::move(frame.image));
                atlas_.frames.back().name = fmt::format("{}_{}", text_of(path_.stem()), atlas_.frames.size() - 1);
                atlas_.frames.back().duration = frame.duration;
            }
            atlas_.plain = atlas_.frames.size() == 1;
        } else if (other != nullptr && (other->holds == Holds::Sheet || is_animated_webp(*bytes))) {
            atlas_ = or_throw(readers_for(*other, other->holds))->sheet(*bytes, path_, files_);
            for (const AtlasFrame& frame : atlas_.frames) check(frame, atlas_.pages[frame.page]);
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

    /// For a path that cannot be read as one file, because of `cause`.
    void load_sequence(const std::string& cause) {
        const Path folder = sequence_folder(path_);
        const std::vector<std::string> names = list_sequence(path_, files_);
        check_room_for(names.size());
        for (const std::string& file : names) {
            at_fault_ = folder / path_from(file);
            add_whole_frame(file, or_throw(files_.read(at_fault_).and_then(decode_image)));
        }
        at_fault_ = path_;
        if (!names.empty()) return;
        if (folder != path_) throw AtlasError("", "no file fits this numbered name");
        if (!files_.lists_all && !path_.has_extension())
            throw AtlasError("", cause + "; a folder of frames needs mote_set_folder_lister");
        throw AtlasError("", files_.list(folder).empty() ? cause : "the folder holds no images");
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
        std::set<std::string> stated;
        for (const AtlasClip& clip : atlas_.clips) stated.insert(clip.name);
        for (AtlasClip& clip : clips_by_name(atlas_.frames)) {
            if (!stated.contains(clip.name)) atlas_.clips.push_back(std::move(clip));
        }
    }

    void append(Atlas part) {
        check_room_for(part.frames.size());
        for (AtlasPage& page : part.pages) load_page(page, part.pages.size() == 1);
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

    /// Where else a page may be, likeliest first: atlases are moved, renamed and converted after they are written.
    [[nodiscard]] std::vector<std::string> other_names(const std::string& stated, bool only_page) const {
        const std::string last = stated.substr(stated.rfind('/') + 1);
        std::vector<std::string> names = {last};
        std::vector<std::string> stems = {last, text_of(path_from(last).stem())};
        if (only_page) stems.push_back(text_of(at_fault_.stem()));
        for (const std::string& stem : stems) {
            for (const std::string_view ending : image_endings) names.push_back(stem + std::string(ending));
        }
        return names;
    }

    /// The name of a file beside the atlas, in whatever letter case it has there.
    std::string as_spelt_beside(const std::string& name) {
        if (!beside_) {
            beside_.emplace();
            for (std::string& listed : files_.list(folder_)) beside_->emplace(lower_case(listed), std::move(listed));
        }
        const auto [first, end] = beside_->equal_range(lower_case(name));
        const bool exact = std::any_of(first, end, [&](const auto& entry) { return entry.second == name; });
        return exact || first == end ? name : first->second;
    }

    void load_page(AtlasPage& page, bool only_page) {
        if (page.path.empty()) page.path = text_of(at_fault_.stem()) + ".png";
        const std::string place = fmt::format("page \"{}\"", page.path);
        std::ranges::replace(page.path, '\\', '/');
        Result<std::string> bytes = files_.read(folder_ / path_from(page.path));
        if (!bytes) {
            const std::string cause = bytes.error();
            for (const std::string& name : other_names(page.path, only_page)) {
                page.path = as_spelt_beside(name);
                bytes = files_.read(folder_ / path_from(page.path));
                if (bytes) break;
            }
            if (!bytes) throw AtlasError(place, cause);
            atlas_.warnings.push_back(fmt::format("{} was not found; using \"{}\" beside the atlas", place, page.path));
        }
        page.image = or_throw(bytes.and_then(decode_image), place);
        count_pixels(page.image);
    }

    static void check(const AtlasFrame& frame, const AtlasPage& page) {
        if (const Result<void> fits = check_frame(frame, page); !fits)
            throw AtlasError(fmt::format("frame \"{}\"", frame.name), fits.error());
    }

    const Path& path_;
    Path folder_;
    const Files& files_;
    Path at_fault_;
    Atlas atlas_;
    std::size_t pixels_ = 0;
    std::optional<std::multimap<std::string, std::string>> beside_;  ///< The folder's names, by their lower case.
};

}  // namespace

Result<Atlas> load_atlas(const Path& path, const Files& files) {
    Loader loader(path, files);
    try {
        if (is_gltf_name(text_of(path))) {
            return files.read(path)
                .and_then(
                    [&](const std::string& bytes) { return read_gltf_base_color(bytes, path.parent_path(), files); })
                .map([&](Image image) { return plain_atlas(text_of(path.filename()), std::move(image)); })
                .map_error([&](const std::string& cause) { return text_of(path) + ": " + cause; });
        }
        return loader.load();
    } catch (const AtlasError& error) {
        return failure(describe(loader.at_fault(), error.diagnostic));
    } catch (const std::bad_alloc&) {
        return failure(loader.at_fault() + ": there is not enough memory for it");
    }
}

}  // namespace mote
