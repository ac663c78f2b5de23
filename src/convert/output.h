#pragma once

#include "asset/files.h"

namespace mote {

struct OutputFile {
    std::string name;  ///< Within the output folder.
    std::string bytes;
};
using OutputFiles = std::vector<OutputFile>;

/// A user's text as one part of a file name, on any system.
std::string safe_name(std::string_view text);

/// Adds a file as STEM + ENDING, or with a number between if another has that name. One with the same bytes and
/// ending is used in its place if it may be `shared`. Returns the name.
std::string add_output(OutputFiles& files, std::string_view stem, std::string_view ending, std::string bytes,
                       bool shared = false);

/// Makes the folder if it is missing. It writes nothing if that would replace the file `spared`. The error names a
/// file.
Result<void> write_outputs(const OutputFiles& files, const Path& folder, const Path& spared = {});

}  // namespace mote
