#include <fmt/core.h>
#include <algorithm>

#include <map>

#include "asset/builtin.h"
#include "asset/sheet_packer.h"
#include "convert/exporters/exporters.h"
#include "effect/preset.h"
#include "effect/text.h"

namespace mote {
namespace {

Path normal(const Path& path) {
    return std::filesystem::absolute(path).lexically_normal();
}

bool is_inside(const Path& path, const Path& folder) {
    const Path relative = path.lexically_relative(folder);
    return !relative.empty() && *relative.begin() != "..";
}

Result<std::string> bundle_builtin(OutputFiles& files, const std::string& name) {
    Result<Atlas> atlas = builtin_texture(name);
    if (!atlas) return failure(atlas.error());
    const std::string image = add_output(files, "builtin/" + name, ".png", encode_png(atlas->pages[0].image), true);
    if (atlas->plain) return image;
    atlas->pages[0].path = text_of(path_from(image).filename());
    return add_output(files, "builtin/" + name, ".json", write_json_atlas(*atlas), true);
}

/// Copies every file that loading it reads. They keep their places relative to each other, since they name each other.
Result<std::string> bundle_asset(OutputFiles& files, const Path& path, bool is_mesh) {
    std::map<Path, std::string> read;
    const Files noting{[&read](const Path& wanted) {
        Result<std::string> bytes = read_file(wanted);
        if (bytes) read[normal(wanted)] = *bytes;
        return bytes;
    }};
    if (is_mesh) {
        if (const Result<Mesh> mesh = load_mesh(path, noting); !mesh)
            return failure(text_of(path) + ": " + mesh.error());
    } else if (const Result<Atlas> atlas = load_atlas(path, noting); !atlas) {
        return failure(atlas.error());
    }

    Path common = normal(path).parent_path();
    while (common.has_relative_path() &&
           !std::ranges::all_of(read, [&](const auto& file) { return is_inside(file.first, common); }))
        common = common.parent_path();
    // A sequence takes in whatever lies beside it, so it gets a folder to itself.
    const bool is_sequence = !read.contains(normal(path));
    for (int number = 1;; ++number) {
        const std::string folder =
            fmt::format("{}{}/", is_sequence ? "frames" : "files", number > 1 ? std::to_string(number) : "");
        const auto name_of = [&](const Path& file) { return folder + text_of(file.lexically_relative(common)); };
        const auto is_in_the_way = [&](const OutputFile& other) {
            const auto same = std::ranges::find_if(
                read, [&](const auto& file) { return lower_case(name_of(file.first)) == lower_case(other.name); });
            return same != read.end() ? same->second != other.bytes || name_of(same->first) != other.name
                                      : is_sequence && other.name.starts_with(folder);
        };
        if (std::ranges::any_of(files, is_in_the_way)) continue;
        for (auto& [file, bytes] : read) {
            if (std::ranges::count(files, name_of(file), &OutputFile::name) == 0)
                files.push_back({name_of(file), std::move(bytes)});
        }
        return name_of(normal(path));
    }
}

}  // namespace

Result<OutputFiles> export_bundle(Effect effect, const Path& folder, const std::string& stem) {
    OutputFiles files{{stem + ".mote.json", ""}};
    std::string problem;
    for_each_field(record(effect), "", [&](const Field& field, const std::string& pointer) {
        if (!names_file(field) || !problem.empty()) return;
        std::string& path = *std::get<std::string*>(field.value);
        const bool is_mesh = field.role == Role::MeshFile;
        const bool is_builtin = path.starts_with(builtin_prefix);
        if (path.empty() || (is_builtin && is_mesh)) return;
        const Result<std::string> bundled = is_builtin ? bundle_builtin(files, path.substr(builtin_prefix.size()))
                                                       : bundle_asset(files, folder / path_from(path), is_mesh);
        if (!bundled && field.relevant) problem = pointer + ": " + bundled.error();
        path = bundled.value_or(path);
    });
    if (!problem.empty()) return failure(problem);
    files[0].bytes = write_preset(effect);
    return files;
}

}  // namespace mote
