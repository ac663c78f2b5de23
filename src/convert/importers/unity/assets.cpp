#include "convert/importers/unity/assets.h"

#include <algorithm>
#include <sstream>

#include "asset/preset_file.h"

namespace mote {

UnityAssets::UnityAssets(const Path& prefab, const Files& files) : files_(files) {
    // Outside a project or a package, a prefab may be anywhere, and only its neighbourhood is searched.
    constexpr std::size_t loose_reach = 3;
    for (Path folder = real_path(prefab.parent_path());; folder = folder.parent_path()) {
        further_out_.push_back(folder);
        if (folder.filename() == "Assets" && !files.read(Path(folder) += ".meta")) break;
        if (files.read(folder / "package.json")) break;
        if (folder != folder.parent_path()) continue;
        further_out_.resize(std::clamp<std::size_t>(further_out_.size() - 1, 1, loose_reach));
        return;
    }
    const Path project = further_out_.back().parent_path();
    for (const char* others : {"Packages", "Library/PackageCache"}) further_out_.push_back(project / others);
    is_linear_ =
        files.read(project / "ProjectSettings" / "ProjectSettings.asset").value_or("").find("m_ActiveColorSpace: 1") !=
        std::string::npos;
}

void UnityAssets::look_in(const Path& folder) {
    constexpr auto others = std::to_array<std::string_view>({".mat", ".prefab", ".gif", ".asset", ".blend", ".shader"});
    const std::vector<std::string> names = files_.list(folder);
    if (names.empty() || !seen_.insert(real_path(folder)).second) return;
    for (const std::string& name : names) {
        if (++entries_ > most_entries) return;
        if (name.starts_with('.')) continue;
        const Path file = folder / path_from(name);
        if (file.extension() != ".meta") {
            waiting_.push_back(file);
            continue;
        }
        const std::string ending = lower_case(text_of(file.stem().extension()));
        if (std::ranges::count(others, ending) + std::ranges::count(image_endings, ending) +
                std::ranges::count(mesh_endings, ending) ==
            0)
            continue;
        const std::string meta = files_.read(file).value_or("");
        if (const std::size_t at = meta.find("guid: "); at != std::string::npos)
            found_.emplace(meta.substr(at + 6, 32), folder / file.stem());
    }
}

Path UnityAssets::find(const std::string& guid) {
    while (!guid.empty() && !found_.contains(guid) && entries_ <= most_entries &&
           waiting_.size() + further_out_.size() > 0) {
        std::deque<Path>& next = waiting_.empty() ? further_out_ : waiting_;
        const Path folder = next.front();
        next.pop_front();
        look_in(folder);
    }
    return found_.contains(guid) ? found_.at(guid) : Path();
}

Result<std::string> UnityAssets::read(const Path& file) {
    Result<std::string> text = files_.read(file);
    if (text && (bytes_ += text->size()) > most_bytes)
        throw ImportError(
            Diagnostic{.message = fmt::format("with all that it nests and uses, it is larger than the limit of {} MB",
                                              most_bytes >> 20)});
    return text;
}

const Tree& UnityAssets::object_in(const Path& file, int class_number) {
    const auto [entry, is_new] = parsed_.try_emplace(file);
    const std::string text = is_new ? read(file).value_or("") : "";
    for (const UnityDocument& document : unity_documents(text)) {
        if (document.class_number == class_number) entry->second = parse_yaml(document.yaml).value_or(Tree());
    }
    return entry->second;
}

const std::array<std::string, 2>& UnityAssets::blend_of_shader(const Path& file) {
    const auto [entry, is_new] = blends_.try_emplace(file);
    std::istringstream text(is_new && file.extension() == ".shader" ? read(file).value_or("") : "");
    for (std::string line, word; std::getline(text, line);) {
        std::ranges::replace_if(
            line, [](char c) { return c == ',' || c == '[' || c == ']'; }, ' ');
        std::istringstream words(line);
        if (words >> word && word == "Blend" && words >> entry->second[0] >> entry->second[1]) break;
    }
    return entry->second;
}

const Tree& UnityAssets::texture_settings(const Path& image) {
    const auto [entry, is_new] = parsed_.try_emplace(Path(image) += ".meta");
    if (is_new) entry->second = parse_yaml(read(entry->first).value_or("")).value_or(Tree());
    return entry->second["TextureImporter"];
}

}  // namespace mote
