#include "graph/shader/library.h"

#include <algorithm>
#include <vector>

namespace mote {
namespace {

std::vector<std::string_view> library_names_in(std::string_view code) {
    std::vector<std::string_view> names;
    for (std::size_t at = 0; at < code.size();) {
        const std::string_view rest = code.substr(at);
        const std::size_t word = rest.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_");
        if (rest.starts_with("mote_")) names.push_back(rest.substr(0, word));
        at += std::clamp<std::size_t>(rest.starts_with("//") ? rest.find('\n') : word, 1, rest.size());
    }
    return names;
}

}  // namespace

ShaderLibrary::ShaderLibrary(std::span<const std::string_view> files) {
    for (std::string_view rest : files) {
        while (!rest.empty()) {
            const std::string_view piece = rest.substr(0, std::min(rest.find("\n\n"), rest.size() - 1) + 1);
            rest.remove_prefix(std::min(piece.size() + 1, rest.size()));
            if (const auto names = library_names_in(piece); !names.empty()) pieces_[names[0]] = piece;
        }
    }
}

void ShaderLibrary::add_pieces(std::string_view code, std::set<std::string_view>& added, std::string& text) const {
    for (const std::string_view name : library_names_in(code)) {
        const auto found = pieces_.find(name);
        if (found == pieces_.end() || !added.insert(name).second) continue;
        add_pieces(found->second, added, text);
        const bool is_one_line = std::ranges::count(found->second, '\n') == 1;
        if (!is_one_line && !text.empty() && !text.ends_with("\n\n")) text += '\n';
        text += found->second;
        if (!is_one_line) text += '\n';
    }
}

std::string ShaderLibrary::pieces_for(std::string_view code) const {
    std::set<std::string_view> added;
    std::string text;
    add_pieces(code, added, text);
    return text.empty() || text.ends_with("\n\n") ? text : text + '\n';
}

}  // namespace mote
