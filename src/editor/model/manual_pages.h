#pragma once

// The pages in docs/, which are compiled into the program, as blocks for a window to lay out.

#include <string>
#include <string_view>
#include <vector>

namespace mote {

struct TextRun {
    std::string text{};
    std::string link{};
    bool is_strong = false;
    bool is_code = false;
};

struct PageBlock {
    enum class Kind { Paragraph, Heading, Code, Image, Cell };
    Kind kind = Kind::Paragraph;
    std::vector<TextRun> runs{};  ///< An image has one, with its file as the link.
    std::string marker{};         ///< Of a list's item.
    unsigned columns = 0;         ///< Of a cell's table.
};

/// The tutorials come first.
std::vector<std::string_view> manual_page_names();
/// Empty if the manual has no such page or picture.
std::string_view manual_file(std::string_view name);
std::vector<PageBlock> read_manual_page(std::string_view name);

}  // namespace mote
