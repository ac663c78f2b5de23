#pragma once

#include <span>
#include <string>
#include <string_view>
#include <tl/expected.hpp>
#include <vector>

namespace mote {

enum class Severity { Warning, Error };

/// Something wrong with a user's input.
struct Diagnostic {
    Severity severity = Severity::Error;
    std::string pointer{};  ///< The JSON pointer at fault, if there is one.
    std::string message{};
    int line = 0;  ///< With `column`, the place in a file that could not be parsed. From 1; 0 is unknown.
    int column = 0;

    bool operator==(const Diagnostic&) const = default;
};

class Diagnostics {
public:
    void error(std::string pointer, std::string message);
    void warn(std::string pointer, std::string message);
    void add(Diagnostic diagnostic);
    /// Adds those of a variant or of another file, at the place that names it. Their own places become words.
    void add_within(const std::string& pointer, const Diagnostics& inner, std::string_view file = {});
    /// Likewise for a variant, but only what has not been said of the effect itself.
    void add_news_within(const std::string& pointer, const Diagnostics& inner);

    [[nodiscard]] bool has_errors() const { return first_error() != nullptr; }
    [[nodiscard]] const Diagnostic* first_error() const;
    [[nodiscard]] const std::vector<Diagnostic>& all() const { return all_; }

private:
    std::vector<Diagnostic> all_;
};

/// A value, or the reason for its absence in words for the user.
template <class T>
using Result = tl::expected<T, std::string>;

inline tl::unexpected<std::string> failure(std::string reason) {
    return tl::unexpected(std::move(reason));
}

/// `file: /pointer: cause`, or `file:line:column: cause`.
std::string describe(std::string_view file, const Diagnostic& diagnostic);

/// An error at the line and column of byte `offset` in `text`.
Diagnostic error_at_offset(std::string_view text, std::size_t offset, std::string message);

/// ` (did you mean "nearest"?)`, or nothing when no candidate resembles `name`.
std::string suggestion(std::string_view name, std::span<const std::string_view> candidates);

}  // namespace mote
