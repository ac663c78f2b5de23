#include "editor/model/manual_pages.h"

#include <md4c.h>
#include <algorithm>

#include "asset/embedded.h"

namespace mote {

EmbeddedFiles embedded_manual();

namespace {

struct PageReader {
    using Kind = PageBlock::Kind;

    void enter(MD_BLOCKTYPE type, const void* detail) {
        if (type == MD_BLOCK_UL || type == MD_BLOCK_OL) item = type == MD_BLOCK_OL ? 1 : 0;
        if (type == MD_BLOCK_TABLE) columns = static_cast<const MD_BLOCK_TABLE_DETAIL*>(detail)->col_count;
        if (type == MD_BLOCK_LI) blocks.push_back({.marker = item == 0 ? "•" : std::to_string(item++) + "."});
        if (type == MD_BLOCK_P && (blocks.empty() || blocks.back().marker.empty() || !blocks.back().runs.empty()))
            blocks.emplace_back();
        if (type == MD_BLOCK_H) blocks.push_back({Kind::Heading});
        if (type == MD_BLOCK_CODE) blocks.push_back({Kind::Code});
        if (type == MD_BLOCK_TH || type == MD_BLOCK_TD) blocks.push_back({.kind = Kind::Cell, .columns = columns});
        style = {.is_strong = type == MD_BLOCK_H || type == MD_BLOCK_TH};
    }

    void span(MD_SPANTYPE type, const void* detail, bool begins) {
        if (type == MD_SPAN_STRONG) style.is_strong = begins;
        if (type == MD_SPAN_CODE) style.is_code = begins;
        if (type != MD_SPAN_A && type != MD_SPAN_IMG) return;
        const MD_ATTRIBUTE& target = type == MD_SPAN_A ? static_cast<const MD_SPAN_A_DETAIL*>(detail)->href
                                                       : static_cast<const MD_SPAN_IMG_DETAIL*>(detail)->src;
        style.link = begins ? std::string(target.text, target.size) : "";
        if (type == MD_SPAN_IMG) blocks.back().kind = Kind::Image;
    }

    void text(MD_TEXTTYPE type, std::string_view words) {
        if (blocks.empty()) return;
        blocks.back().runs.emplace_back(style).text = type == MD_TEXT_SOFTBR ? " " : words;
    }

    std::vector<PageBlock> blocks;
    TextRun style;
    unsigned columns = 0;
    int item = 0;  ///< The next number, or 0 for bullets.
};

}  // namespace

std::vector<std::string_view> manual_page_names() {
    std::vector<std::string_view> names = {"tutorial.md", "tutorial-fireball.md", "editor.md"};
    for (const EmbeddedFile& file : embedded_manual()) {
        if (file.name.ends_with(".md") && std::ranges::count(names, file.name) == 0) names.push_back(file.name);
    }
    return names;
}

std::string_view manual_file(std::string_view name) {
    const EmbeddedFiles files = embedded_manual();
    const auto found =
        std::ranges::find(files, name.starts_with("images/") ? name.substr(7) : name, &EmbeddedFile::name);
    return found != files.end() ? found->bytes : "";
}

std::vector<PageBlock> read_manual_page(std::string_view name) {
    static constexpr auto own = [](void* data) -> PageReader& { return *static_cast<PageReader*>(data); };
    MD_PARSER parser{};
    parser.flags = MD_FLAG_TABLES | MD_FLAG_NOHTML;
    parser.enter_block = [](MD_BLOCKTYPE type, void* detail, void* data) {
        own(data).enter(type, detail);
        return 0;
    };
    parser.leave_block = [](MD_BLOCKTYPE /*type*/, void* /*detail*/, void* /*data*/) { return 0; };
    parser.enter_span = [](MD_SPANTYPE type, void* detail, void* data) {
        own(data).span(type, detail, true);
        return 0;
    };
    parser.leave_span = [](MD_SPANTYPE type, void* detail, void* data) {
        own(data).span(type, detail, false);
        return 0;
    };
    parser.text = [](MD_TEXTTYPE type, const MD_CHAR* text, MD_SIZE size, void* data) {
        own(data).text(type, {text, size});
        return 0;
    };
    PageReader reader;
    const std::string_view text = manual_file(name);
    md_parse(text.data(), static_cast<MD_SIZE>(text.size()), &parser, &reader);
    return reader.blocks;
}

}  // namespace mote
