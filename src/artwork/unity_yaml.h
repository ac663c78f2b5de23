#pragma once

#include "artwork/tree.h"

namespace mote {

/// One document of plain YAML, with every scalar as text. `first_line` is where it starts in its file.
tl::expected<Tree, Diagnostic> parse_yaml(std::string_view text, int first_line = 1);

/// One of the objects in a prefab, a scene or a material.
struct UnityDocument {
    int class_number = 0;
    std::int64_t id = 0;
    bool is_stripped = false;  ///< It stands for an object of a nested prefab.
    std::string_view yaml;
    int line = 0;
};

/// Their headings are not quite YAML, so the text is divided before it is parsed.
std::vector<UnityDocument> unity_documents(std::string_view text);

/// The name of the slice of that id, in what a texture's .meta file has under TextureImporter.
std::string name_of_slice(const Tree& importer, std::int64_t id);

}  // namespace mote
