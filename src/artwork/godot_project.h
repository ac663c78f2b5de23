#pragma once

// A Godot scene or resource, and the other files of its project that it refers to.
#include <map>
#include <memory>
#include <set>

#include "artwork/godot_text.h"
#include "asset/files.h"

namespace mote {

class GodotProject;

struct GodotFile {
    GodotProject* project = nullptr;
    Path path;
    std::vector<GodotSection> sections;                                 ///< Never empty.
    std::map<std::string, const GodotSection*> external{}, internal{};  ///< Resources, by id.

    [[nodiscard]] bool is_godot3() const { return sections[0].attributes["format"].whole() < 3; }
};

/// A node or a resource.
class GodotObject {
public:
    GodotObject() = default;
    GodotObject(std::string kind, const Tree& properties, const GodotFile& file) : type(std::move(kind)) {
        override_with(properties, file);
    }
    /// What a .tres file holds.
    static GodotObject of(const GodotFile& file);

    explicit operator bool() const { return !type.empty(); }
    const Tree& operator[](std::string_view key) const;
    /// The resource that a property refers to.
    [[nodiscard]] GodotObject object(std::string_view key) const;
    /// Likewise for a reference deeper within its own properties.
    [[nodiscard]] GodotObject object_at(const Tree& reference) const;
    [[nodiscard]] static GodotObject resolve(const Tree& reference, const GodotFile& file);

    /// As a scene does to the nodes of one that it instances.
    void override_with(const Tree& properties, const GodotFile& file) { layers_.emplace_back(&properties, &file); }
    /// Each once, with the last that the file gives.
    [[nodiscard]] std::map<std::string, const Tree*> properties() const;
    /// The keys that it has, and that neither it nor a copy has been asked for.
    [[nodiscard]] std::vector<std::string> unread() const;
    [[nodiscard]] bool is_godot3() const { return !layers_.empty() && layers_[0].second->is_godot3(); }

    std::string type;
    Path file;          ///< Set for one that is a file of another kind, such as an image, or that could not be read.
    std::string fault;  ///< Why not.

private:
    std::vector<std::pair<const Tree*, const GodotFile*>> layers_;
    std::shared_ptr<std::set<std::string, std::less<>>> read_ = std::make_shared<std::set<std::string, std::less<>>>();
};

class GodotProject {
public:
    static constexpr std::size_t most_bytes = std::size_t{64} << 20;  ///< Of all its scenes and resources.

    /// `start` is one of its files.
    GodotProject(const Path& start, Files files);
    GodotProject(const GodotProject&) = delete;
    GodotProject& operator=(const GodotProject&) = delete;

    /// Each is read once.
    tl::expected<const GodotFile*, Diagnostic> load(const Path& path);
    /// Where `res://…` is. With no project.godot, it is under the nearest folder that has it, or else beside `from`.
    [[nodiscard]] Path locate(std::string_view path, const Path& from) const;
    /// From project.godot.
    [[nodiscard]] const Tree& setting(std::string_view key) const { return settings_[key]; }
    /// How the project imports an image.
    [[nodiscard]] Tree import_settings(const Path& image) const { return all_properties(Path(image) += ".import"); }

private:
    [[nodiscard]] Tree all_properties(const Path& file) const;

    Files files_;
    std::vector<Path> roots_;  ///< The project's folder, or else every folder that may be it.
    Tree settings_;
    std::map<Path, tl::expected<GodotFile, Diagnostic>> loaded_;
    std::size_t bytes_ = 0;
};

}  // namespace mote
