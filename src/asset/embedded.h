#pragma once

#include <span>
#include <string_view>

namespace mote {

/// A file compiled into the program by `mote_embed`.
struct EmbeddedFile {
    std::string_view name;
    std::string_view bytes;
};
using EmbeddedFiles = std::span<const EmbeddedFile>;

}  // namespace mote
