#pragma once

#include <optional>
#include "editor/model/manual_pages.h"
#include "editor/widgets/pictures.h"

namespace mote {

/// The manual, in a window that can stay open while its steps are followed.
class Manual {
public:
    explicit Manual(Pictures& pictures) : pictures_(pictures) {}

    /// "presets.md", or "presets.md#time".
    void show(const std::string& link);
    void draw();

private:
    void draw_page_choice();
    void draw_words(const PageBlock& block);
    void draw_picture(const std::string& name);
    void draw_block(const PageBlock& block);

    Pictures& pictures_;
    bool is_open_ = false;
    std::string page_;
    std::vector<PageBlock> blocks_;
    std::optional<std::string> wanted_heading_;  ///< To scroll to. Empty for the top.
    std::optional<std::string> followed_;
    std::map<std::string, std::shared_ptr<const Image>> images_;
};

}  // namespace mote
