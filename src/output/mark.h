#pragma once

#include <string>
#include <string_view>

namespace mote {

/// Words that Mote leaves in a file to know it as its own output later. A copy under another name does not pass, nor
/// does another output that happens to want the same name.
class Mark {
public:
    /// `output` says what makes the file, such as "sheet fire.png". `file` is the file's own name.
    Mark(std::string_view output, std::string_view file);

    /// Letters, digits, spaces and a colon, so it is safe in any comment or string.
    [[nodiscard]] const std::string& text() const { return text_; }
    [[nodiscard]] bool is_in(std::string_view bytes) const { return bytes.find(text_) != std::string_view::npos; }
    /// A PNG, a Godot scene, a shader, a property list or a JSON object, with the mark where its readers pass over it.
    /// `note` follows the mark, and must be as plain.
    [[nodiscard]] std::string put_in(std::string bytes, std::string_view note = {}) const;

private:
    std::string text_;
};

/// Sixteen digits that stand for both, and are the same in every release.
std::string fingerprint(std::string_view first, std::string_view second);

}  // namespace mote
