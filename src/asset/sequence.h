// Textures whose frames are files: a folder of images, or a numbered name such as fire_%02d.png.
#pragma once

#include <optional>

#include "asset/files.h"

namespace mote {

/// A file's name around its "%04d".
struct NumberedName {
    std::string before, after;
    int digits = 0;

    static std::optional<NumberedName> of(const Path& path);
    [[nodiscard]] std::string with(std::size_t number) const;
    /// The number in a name of this form, with any padding.
    [[nodiscard]] std::optional<std::size_t> number_in(std::string_view name) const;
};

/// The folder that holds the frames.
Path sequence_folder(const Path& sequence);
/// Whether a file of that name, in that folder, is one of them.
bool belongs_to_sequence(const Path& sequence, std::string_view name);
/// The frames' names, in order.
std::vector<std::string> list_sequence(const Path& sequence, const Files& files);

}  // namespace mote
