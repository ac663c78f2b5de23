// Finding the images that a foreign preset names.
#include <set>

#include <fmt/core.h>
#include <fmt/ranges.h>
#include <algorithm>
#include "asset/other_formats.h"
#include "asset/preset_file.h"
#include "asset/sheet_packer.h"
#include "convert/importers/importers.h"

namespace mote {

Import::Import(Path folder, const Path& texture, const Files& files)
    : folder_(std::move(folder)), files_(files), texture_(texture) {
    if (texture.empty()) return;
    Result<Atlas> atlas = load_atlas(texture, files);
    if (atlas) {
        given_ = *std::move(atlas);
    } else {
        note("texture", atlas.error());
    }
}

Emitter& Import::add_emitter(std::string_view name) {
    Effect& effect = result.effect;
    if (effect.emitters.size() == longest_list)
        throw ImportError(Diagnostic{.message = fmt::format("more than the limit of {} emitters", longest_list)});
    const std::string unused = unused_name(effect.emitters, name.empty() ? "emitter" : valid_utf8(name.substr(0, 100)));
    return effect.emitters.emplace_back(Emitter{.name = unused});
}

std::string Import::add_file(NewFile content) {
    const auto place = std::ranges::find(result.new_files, content) - result.new_files.begin();
    if (place == std::ssize(result.new_files)) result.new_files.push_back(std::move(content));
    return fmt::format("{}{}", new_file_prefix, place);
}

std::optional<Image> Import::read_image(std::string_view place, const Path& file) {
    Result<Image> image = files_.read(file).and_then(decode_image);
    if (image) return *std::move(image);
    note(place, fmt::format("{}: {}", text_of(file.filename()), image.error()));
    return std::nullopt;
}

Import::NamedImage Import::name_image(std::string_view place, const Path& file) {
    if (given_ && given_->plain) return {path_in_preset(texture_, folder_), given_->frames[0].source_size};
    const auto [entry, is_new] = named_images_.try_emplace(file);
    NamedImage& named = entry->second;
    if (!is_new) return named;
    if (const std::optional<Image> image = read_image(place, file)) {
        named.size = {image->width, image->height};
        named.is_opaque = std::ranges::all_of(image->pixels, [](Pixel pixel) { return pixel.a == 255; });
    }
    // One that is missing, or yet to be fetched, keeps its name, so that the editor can offer to locate it.
    const bool may_come = std::ranges::count(image_endings, lower_case(text_of(file.extension()))) > 0 &&
                          files_.read(file).value_or(std::string(lfs_signature)).starts_with(lfs_signature);
    if (named.size || may_come) named.path = valid_utf8(path_in_preset(file, folder_));
    return named;
}

std::optional<std::string> Import::name_mesh(std::string_view place, const Path& file) {
    const bool is_named_so = std::ranges::count(mesh_endings, lower_case(text_of(file.extension()))) > 0;
    const Result<Mesh> mesh =
        is_named_so ? load_mesh(file, files_) : failure("Mote reads meshes from OBJ, glTF and FBX");
    if (mesh) return valid_utf8(path_in_preset(file, folder_));
    note(place, fmt::format("{}: {}", text_of(file.filename()), mesh.error()));
    return std::nullopt;
}

Import::Found Import::find_image(std::string_view name) const {
    if (given_ && given_->plain) return {given_->pages[0].image, path_in_preset(texture_, folder_)};
    const std::string last(name.substr(name.find_last_of("/\\") + 1));
    for (std::size_t i = 0; given_ && i < given_->frames.size(); ++i) {
        const AtlasFrame& frame = given_->frames[i];
        if (frame.name != name && frame.name != last && frame.name != last.substr(0, last.rfind('.')) && !name.empty())
            continue;
        Image image = cut_frame(given_->pages[frame.page].image, frame);
        if (given_->pages[frame.page].premultiplied) unpremultiply(image);
        return {std::move(image), ""};
    }

    const std::string readable = valid_utf8(last);
    std::string file = readable;
    for (const std::string& other : files_.list(folder_)) {
        if (other == last || (lower_case(other) == lower_case(last) && file == readable)) file = other;
        if (other == last) break;
    }
    const Result<std::string> bytes =
        last.empty() ? failure("no file is named") : files_.read(folder_ / path_from(file));
    if (!bytes) return {failure(fmt::format("\"{}\" is not beside the preset", readable)), readable, false};
    Result<Image> image = decode_image(*bytes).map_error(
        [&](const std::string& cause) { return fmt::format("{}: {}", readable, cause); });
    const bool usable = image && file == valid_utf8(file);
    return {std::move(image), usable ? file : ""};
}

glm::dvec2 Import::use_sheet(std::vector<Image> images, int columns) {
    Emitter& emitter = result.effect.emitters.back();
    glm::ivec2 size(0);
    for (const Image& image : images) size = glm::max(size, {image.width, image.height});
    const bool alike =
        std::ranges::all_of(images, [&](const Image& image) { return glm::ivec2(image.width, image.height) == size; });
    if (1.0 * size.x * size.y * static_cast<double>(images.size()) > most_texture_pixels)
        throw ImportError(Diagnostic{.message = fmt::format("its images hold more than the limit of {} million pixels",
                                                            most_texture_pixels / 1000000)});
    for (std::size_t i = 0; columns > 0 && i < images.size(); ++i) {
        Image cell = Image::filled(size.x, size.y);
        paste(images[i], cell, (size.x - images[i].width) / 2, (size.y - images[i].height) / 2);
        images[i] = std::move(cell);
    }

    Result<Atlas> atlas = pack_sheet(images, {.packed = columns == 0 && !alike, .columns = columns});
    if (!atlas) throw ImportError(Diagnostic{.message = "its images do not fit on one sheet: " + atlas.error()});
    atlas->plain = columns > 0 || alike;
    if (atlas->plain && images.size() > 1) {
        emitter.texture.columns = atlas->pages[0].image.width / size.x;
        emitter.texture.rows = atlas->pages[0].image.height / size.y;
        if (emitter.texture.columns * emitter.texture.rows > std::ssize(images))
            emitter.texture.frames = std::ssize(images);
    }
    emitter.texture.path = add_file(*std::move(atlas));
    return size;
}

std::optional<glm::dvec2> Import::use_images(std::string_view place, const std::vector<std::string>& names,
                                             std::string_view embedded, int columns) {
    Emitter& emitter = result.effect.emitters.back();
    if (names.size() > longest_list)
        throw ImportError(Diagnostic{Severity::Error, std::string(place),
                                     fmt::format("more than the limit of {} images", longest_list)});
    const bool names_none = names.empty() || (names.size() == 1 && names[0].empty());
    if (names_none && !given_ && trimmed(embedded).empty()) {
        note(place, "no image is named, so a soft disc stands in; --texture names one");
        return std::nullopt;
    }

    const bool alone = names.size() <= 1 || (given_ && given_->plain);
    std::vector<Image> images;
    std::size_t pixels = 0;
    std::string path;
    std::set<std::string> absent;
    for (const std::string& name : alone ? std::vector{names_none ? "" : names[0]} : names) {
        Found found = find_image(name);
        if (!found.image && !trimmed(embedded).empty()) {
            if (found.exists) note(place, found.image.error());
            found.image = decode_embedded(embedded).map_error(
                [](const std::string& cause) { return "the embedded image cannot be read: " + cause; });
            if (found.image) found.path.clear();
        }
        if (path.empty()) path = found.path;
        if (!found.image && !found.exists && !alone) {
            absent.insert(found.path);
        } else if (!found.image) {
            note(place, found.image.error());
        }
        if (found.image && pixels <= most_texture_pixels)
            pixels += images.emplace_back(*std::move(found.image)).pixels.size();
    }
    if (!absent.empty())
        note(place, fmt::format("\"{}\": not beside the preset; --texture names an atlas that holds them",
                                fmt::join(absent, "\", \"")));
    // A missing image keeps its name, so that the editor can offer to locate it.
    if (images.empty() || (alone && !path.empty())) emitter.texture.path = path;
    if (images.empty()) return std::nullopt;
    if (!emitter.texture.path.empty()) return glm::dvec2(images[0].width, images[0].height);
    return use_sheet(images, images.size() == names.size() ? columns : 0);
}

}  // namespace mote
