#include "artwork/godot_project.h"

#include <fmt/core.h>

#include <algorithm>

#include "asset/other_formats.h"
#include "asset/preset_file.h"
#include "effect/text.h"

namespace mote {

GodotObject GodotObject::of(const GodotFile& file) {
    const auto main = std::ranges::find(file.sections, "resource", &GodotSection::tag);
    return {file.sections[0].attributes["type"].text,
            (main != file.sections.end() ? *main : file.sections[0]).properties, file};
}

const Tree& GodotObject::operator[](std::string_view key) const {
    read_->emplace(key);
    for (std::size_t i = layers_.size(); i-- > 0;) {
        if (const Tree& value = (*layers_[i].first)[key]; value.exists()) return value;
    }
    static const Tree nothing;
    return nothing[key];
}

GodotObject GodotObject::object(std::string_view key) const {
    const Tree& value = (*this)[key];
    for (const auto& [properties, owner] : layers_) {
        if (&(*properties)[key] == &value) return resolve(value, *owner);
    }
    return {};
}

GodotObject GodotObject::object_at(const Tree& reference) const {
    return layers_.empty() ? GodotObject() : resolve(reference, *layers_[0].second);
}

GodotObject GodotObject::resolve(const Tree& reference, const GodotFile& file) {
    const auto& sections = reference.text == "SubResource" ? file.internal : file.external;
    const auto found = sections.find(reference.at(0).text);
    if (!reference.text.ends_with("Resource") || found == sections.end()) return {};
    const Tree& attributes = found->second->attributes;
    if (reference.text == "SubResource") return {attributes["type"].text, found->second->properties, file};

    GodotObject other;
    other.type = attributes["type"].text;
    other.file = file.project->locate(attributes["path"].text, file.path);
    const std::string ending = lower_case(text_of(other.file.extension()));
    if (ending == ".res" || ending == ".material" || ending == ".mesh")
        other.fault = "it is binary; save it in Godot as .tres";
    if (ending != ".tres") return other;
    const auto loaded = file.project->load(other.file);
    if (loaded) return of(**loaded);
    other.fault = describe("it cannot be read", loaded.error());
    return other;
}

std::map<std::string, const Tree*> GodotObject::properties() const {
    std::map<std::string, const Tree*> all;
    for (const auto& [properties, owner] : layers_) {
        for (std::size_t i = 0; i < properties->keys.size(); ++i) all[properties->keys[i]] = &properties->items[i];
    }
    return all;
}

std::vector<std::string> GodotObject::unread() const {
    std::vector<std::string> keys;
    for (const auto& [key, value] : properties()) {
        if (!read_->contains(key) && value->text != "null") keys.push_back(key);
    }
    return keys;
}

GodotProject::GodotProject(const Path& start, Files files) : files_(std::move(files)) {
    const Path home = start.parent_path();
    Path up;
    for (Path above = real_path(home);; above = above.parent_path(), up /= "..") {
        roots_.push_back(home / up);
        if (files_.read(roots_.back() / "project.godot")) {
            roots_ = {roots_.back()};
            settings_ = all_properties(roots_[0] / "project.godot");
            return;
        }
        if (above == above.parent_path()) return;
    }
}

Tree GodotProject::all_properties(const Path& file) const {
    Tree all;
    for (GodotSection& section :
         parse_godot_text(files_.read(file).value_or("")).value_or(std::vector<GodotSection>())) {
        for (std::size_t i = 0; i < section.properties.keys.size(); ++i)
            all.add(section.properties.keys[i], std::move(section.properties.items[i]));
    }
    return all;
}

Path GodotProject::locate(std::string_view path, const Path& from) const {
    constexpr std::string_view scheme = "res://";
    const Path within = path_from(path.substr(path.starts_with(scheme) ? scheme.size() : 0)).relative_path();
    if (!path.starts_with(scheme)) return from.parent_path() / within;
    for (const Path& root : roots_) {
        if (!settings_.items.empty() || files_.read(root / within)) return root / within;
    }
    return from.parent_path() / within.filename();
}

tl::expected<const GodotFile*, Diagnostic> GodotProject::load(const Path& path) {
    const auto read = [&]() -> tl::expected<GodotFile, Diagnostic> {
        const auto refusal = [](const std::string& cause) { return tl::unexpected(Diagnostic{.message = cause}); };
        const Result<std::string> text = files_.read(path);
        if (!text) return refusal(text.error());
        if ((bytes_ += text->size()) > most_bytes)
            return refusal(fmt::format("the scenes and resources hold more than the limit of {} MB", most_bytes >> 20));
        if (const OtherFormat* other = other_format(*text); other != nullptr && other->holds == Holds::Unread)
            return refusal(readers_for(*other, Holds::Unread).error());
        auto sections = parse_godot_text(*text);
        if (!sections) return tl::unexpected(sections.error());
        if (sections->empty() || !sections->front().tag.starts_with("gd_"))
            return refusal("this is not a Godot scene or resource");
        if (const int format = sections->front().attributes["format"].whole(); format < 2 || format > 4)
            return refusal(fmt::format("it has format {}, and Mote reads 2 to 4, from Godot 3 and 4", format));
        GodotFile file{this, path, *std::move(sections)};
        for (const GodotSection& section : file.sections) {
            if (section.tag == "ext_resource") file.external[section.attributes["id"].text] = &section;
            if (section.tag == "sub_resource") file.internal[section.attributes["id"].text] = &section;
        }
        return file;
    };
    const Path key = real_path(path);
    if (!loaded_.contains(key)) loaded_.emplace(key, read());
    const auto& file = loaded_.at(key);
    if (!file) return tl::unexpected(file.error());
    return &*file;
}

}  // namespace mote
