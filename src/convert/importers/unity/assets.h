#pragma once

#include <deque>
#include <set>

#include "artwork/unity_yaml.h"
#include "convert/importers/importers.h"

namespace mote {

/// Finds a project's files by their guids, which are in the .meta files beside them. It looks outward from the prefab,
/// and only as far as it has to.
class UnityAssets {
public:
    static constexpr std::size_t most_entries = 500000;
    static constexpr std::size_t most_bytes = std::size_t{32} << 20;  ///< Of YAML.

    UnityAssets(const Path& prefab, const Files& files);

    /// Empty if it is not there.
    Path find(const std::string& guid);
    /// The text of a prefab or a material. Throws past the limit.
    Result<std::string> read(const Path& file);
    const Tree& material(const Path& file) { return object_in(file, 21)["Material"]; }
    const Tree& light(const Path& prefab) { return object_in(prefab, 108)["Light"]; }
    /// What its .meta file has under TextureImporter.
    const Tree& texture_settings(const Path& image);
    /// The two words of its first Blend line, each a factor or a material's property. Empty if it has none.
    const std::array<std::string, 2>& blend_of_shader(const Path& file);

    [[nodiscard]] bool is_linear() const { return is_linear_; }

private:
    void look_in(const Path& folder);
    const Tree& object_in(const Path& file, int class_number);

    const Files& files_;
    std::deque<Path> waiting_;
    std::deque<Path> further_out_;
    std::set<Path> seen_;
    std::map<std::string, Path> found_;
    std::map<Path, Tree> parsed_;
    std::map<Path, std::array<std::string, 2>> blends_;
    std::size_t entries_ = 0;
    std::size_t bytes_ = 0;
    bool is_linear_ = false;
};

/// Unity's own resources have guids of nearly all zeros.
inline bool is_built_in(const Tree& reference) {
    return reference["guid"].text.starts_with("0000000000000000");
}

}  // namespace mote
