#include "artwork/godot_text.h"

#include <fmt/core.h>

#include "artwork/artwork.h"
#include "asset/formats/formats.h"

namespace mote {
namespace {

class GodotParser {
public:
    explicit GodotParser(std::string_view text) : text_(text), at_(text.starts_with("\xef\xbb\xbf") ? 3 : 0) {}

    std::vector<GodotSection> sections() {
        std::vector<GodotSection> all;
        while (peek() != '\0') {
            if (take('[')) {
                all.push_back({word()});
                while (!take(']')) assignment(all.back().attributes);
            } else {
                assignment((all.empty() ? all.emplace_back() : all.back()).properties);
            }
        }
        if (at_ < text_.size()) fail("a name");
        return all;
    }

private:
    [[noreturn]] void refuse(const std::string& cause) const { throw AtlasError(error_at_offset(text_, at_, cause)); }

    [[noreturn]] void fail(std::string_view expected) const {
        if (text_.substr(at_).starts_with("<<<<<<<")) refuse("a merge conflict is still marked here; resolve it first");
        refuse(fmt::format("the file is {}: expected {}", at_ < text_.size() ? "damaged" : "truncated", expected));
    }

    /// The next mark that is neither space nor a comment.
    char peek() {
        while ((at_ = std::min(text_.find_first_not_of(" \t\r\n", at_), text_.size())) < text_.size() &&
               text_[at_] == ';')
            at_ = text_.find('\n', at_);
        return at_ < text_.size() ? text_[at_] : '\0';
    }

    bool take(char mark) {
        if (peek() != mark) return false;
        ++at_;
        return true;
    }

    std::string word(std::string_view ends = " \t\r\n,:=<()[]{}\"") {
        peek();
        const std::string_view found = text_.substr(at_, text_.find_first_of(ends, at_) - at_);
        if (found.empty()) fail("a name or a value");
        at_ += found.size();
        return std::string(found);
    }

    std::string quoted() {
        std::string content;
        for (++at_; at_ < text_.size() && text_[at_] != '"'; ++at_) {
            const bool escaped = text_[at_] == '\\' && at_ + 1 < text_.size();
            const char letter = text_[escaped ? ++at_ : at_];
            content += escaped && letter == 'n' ? '\n' : escaped && letter == 't' ? '\t' : letter;
        }
        if (!take('"')) fail("the end of the text in quotes");
        return content;
    }

    void assignment(Tree& owner) {
        std::string key = peek() == '"' ? quoted() : word(" \t\r\n=<");
        if (!take('=')) fail("=");
        owner.add(std::move(key), value(0));
    }

    Tree value(int depth) {
        if (depth == deepest_tree) refuse(fmt::format("nested more than the limit of {} deep", deepest_tree));
        if (!take('&') && !take('^')) take('@');  // Marks of a name or a path.
        Tree tree;
        if (peek() == '"') {
            tree.text = quoted();
        } else if (take('[')) {
            for (; !take(']'); take(',')) tree.items.push_back(value(depth + 1));
        } else if (take('{')) {
            for (; !take('}'); take(',')) {
                std::string key = value(depth + 1).text;
                if (!take(':')) fail(":");
                tree.add(std::move(key), value(depth + 1));
            }
        } else {
            tree.text = word();
            if (text_.substr(at_).starts_with('[') && (tree.text == "Array" || tree.text == "Dictionary"))
                return typed_container(depth);
            if (take('(')) arguments(tree, depth);
        }
        if (++values_ > most_tree_values) refuse(fmt::format("more than the limit of {} values", most_tree_values));
        return tree;
    }

    /// `Array[int]([1, 2])` is its content.
    Tree typed_container(int depth) {
        value(depth + 1);
        if (!take('(')) fail("(");
        Tree content = value(depth + 1);
        if (!take(')')) fail(")");
        return content;
    }

    void arguments(Tree& call, int depth) {
        while (!take(')')) {
            Tree argument = value(depth + 1);
            double number = 0;
            if (!call.text.ends_with("Resource") && text_[at_ - 1] != '"' && read_tree_number(argument.text, number)) {
                call.numbers.push_back(number);
                --values_;  // They are small, and one image holds millions.
            } else {
                call.items.push_back(std::move(argument));
            }
            if (!take(',')) take(':');
        }
    }

    std::string_view text_;
    std::size_t at_;
    std::size_t values_ = 0;
};

}  // namespace

tl::expected<std::vector<GodotSection>, Diagnostic> parse_godot_text(std::string_view text) try {
    return GodotParser(text).sections();
} catch (const AtlasError& fault) {
    return tl::unexpected(fault.diagnostic);
}

std::string godot_bytes(const Tree& array) {
    if (array.numbers.empty()) return decode_base64(array.at(0).text).value_or("");
    std::string bytes;
    for (const double number : array.numbers) bytes += static_cast<char>(static_cast<int>(number));
    return bytes;
}

}  // namespace mote
