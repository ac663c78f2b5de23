#pragma once

#include "output/outputs.h"

namespace mote {

/// The files of one export, which lie together in a folder.
class ExportFiles {
public:
    /// `output` is for their marks.
    ExportFiles(Path folder, std::string output) : folder_(std::move(folder)), output_(std::move(output)) {}

    /// Adds a file as STEM + ENDING, or with a number between if another has that name. Returns the name.
    std::string add(std::string_view stem, std::string_view ending, std::string bytes);
    /// Likewise, unless an equal one has been added.
    std::string add_texture(std::string_view stem, const Image& image);

    std::vector<Output> outputs;

private:
    Path folder_;
    std::string output_;
    std::set<std::string> taken_;                       ///< In lower case.
    std::map<std::string, std::string> texture_names_;  ///< By their bytes.
};

}  // namespace mote
