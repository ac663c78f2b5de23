#include "effect/diagnostic.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <numeric>
#include <utility>

namespace mote {
namespace {

/// Levenshtein distance, ignoring case.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 0; j < b.size(); ++j) {
            const bool same =
                std::tolower(static_cast<unsigned char>(letter)) == std::tolower(static_cast<unsigned char>(b[j]));
            const std::size_t best = std::min({row[j] + 1, row[j + 1] + 1, diagonal + (same ? 0 : 1)});
            diagonal = std::exchange(row[j + 1], best);
        }
    }
    return row.back();
}

}  // namespace

void Diagnostics::error(std::string pointer, std::string message) {
    add({Severity::Error, std::move(pointer), std::move(message)});
}

void Diagnostics::warn(std::string pointer, std::string message) {
    add({Severity::Warning, std::move(pointer), std::move(message)});
}

void Diagnostics::add(Diagnostic diagnostic) {
    all_.push_back(std::move(diagnostic));
}

void Diagnostics::add_within(const std::string& pointer, const Diagnostics& inner, std::string_view file) {
    for (Diagnostic diagnostic : inner.all()) {
        const Severity severity = std::exchange(diagnostic.severity, Severity::Error);
        const std::string words = describe(file, diagnostic);
        add({severity, pointer, file.empty() ? words.substr(2) : words});
    }
}

void Diagnostics::add_news_within(const std::string& pointer, const Diagnostics& inner) {
    Diagnostics news;
    for (const Diagnostic& diagnostic : inner.all()) {
        if (std::ranges::count(all_, diagnostic) == 0) news.add(diagnostic);
    }
    add_within(pointer, news);
}

const Diagnostic* Diagnostics::first_error() const {
    const auto found = std::ranges::find(all_, Severity::Error, &Diagnostic::severity);
    return found == all_.end() ? nullptr : &*found;
}

std::string describe(std::string_view file, const Diagnostic& diagnostic) {
    std::string text(file);
    if (diagnostic.line > 0) text += fmt::format(":{}:{}", diagnostic.line, diagnostic.column);
    if (!diagnostic.pointer.empty()) text += ": " + diagnostic.pointer;
    if (diagnostic.severity == Severity::Warning) text += ": warning";
    return text + ": " + diagnostic.message;
}

Diagnostic error_at_offset(std::string_view text, std::size_t offset, std::string message) {
    const std::string_view before = text.substr(0, offset);
    const std::size_t line_start = before.rfind('\n') + 1;
    return {.message = std::move(message),
            .line = static_cast<int>(std::ranges::count(before, '\n')) + 1,
            .column = static_cast<int>(before.size() - line_start) + 1};
}

std::string suggestion(std::string_view name, std::span<const std::string_view> candidates) {
    std::string_view nearest;
    std::size_t least = std::max<std::size_t>(2, name.size() / 2) + 1;
    for (const std::string_view candidate : candidates) {
        const std::size_t distance = edit_distance(name, candidate);
        if (distance < least) {
            least = distance;
            nearest = candidate;
        }
    }
    return nearest.empty() ? "" : fmt::format(" (did you mean \"{}\"?)", nearest);
}

}  // namespace mote
