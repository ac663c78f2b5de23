#pragma once

#include <deque>
#include <functional>
#include <optional>

#include "asset/files.h"

namespace mote {

struct FileRequest {
    enum class Kind { Preset, Texture, Mesh, Output, Folder, Image };

    std::string title;
    Kind kind = Kind::Preset;
    std::function<void(const Path&)> then;
    std::optional<std::string> save_as{};    ///< The name to suggest, if a file is to be written.
    std::string_view ending = ".mote.json";  ///< Added to a name that lacks its extension.
    Path folder{};                           ///< To start in, if not the present effect's.
};

/// Escape gives the last answer, and Enter the first.
struct Question {
    std::string title;
    std::string text;
    std::vector<std::pair<std::string, std::function<void()>>> answers{{"OK", {}}};
};

struct Notice {
    std::string words;
    bool is_problem = false;
    double until = 0;
};

/// What the editor is asking or telling the artist.
struct Prompts {
    std::optional<FileRequest> file_request;
    std::deque<Question> questions;
    Notice notice;

    void say(std::string words, bool is_problem = false);
    [[nodiscard]] bool is_asking() const { return file_request || !questions.empty(); }
};

}  // namespace mote
