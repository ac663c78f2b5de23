// JSON as text for people.

#include <fmt/core.h>

#include <cmath>

#include "effect/json.h"

namespace mote {
namespace {

constexpr std::size_t line_width = 100;

std::string format_scalar(const Json& json) {
    if (json.is_number_float() && std::isfinite(json.get<double>())) return fmt::format("{}", json.get<double>() + 0.0);
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string prefix_of(const Json& parent, const std::string& key) {
    return parent.is_object() ? format_scalar(key) + ": " : "";
}

/// Gives up, returning false, once the line is longer than `room`.
bool append_on_one_line(const Json& json, std::string& line, std::size_t room) {
    if (!json.is_structured() || json.empty()) {
        line += format_scalar(json);
        return line.size() <= room;
    }
    const char* separator = json.is_object() ? "{ " : "[";
    for (const auto& [key, item] : json.items()) {
        line += separator + prefix_of(json, key);
        if (!append_on_one_line(item, line, room)) return false;
        separator = ", ";
    }
    line += json.is_object() ? " }" : "]";
    return line.size() <= room;
}

class Formatter {
public:
    explicit Formatter(const JsonComments& comments) : comments_(comments) {}

    std::string document(const Json& json) {
        for (const std::string& comment : at("").before) text_ += comment + "\n";
        append(json, "", 0);
        for (const std::string& comment : at("").beside) text_ += "\n" + comment;
        return std::move(text_) + "\n";
    }

private:
    [[nodiscard]] const CommentsOnValue& at(const std::string& pointer) const {
        static const CommentsOnValue none;
        const auto found = comments_.find(pointer);
        return found == comments_.end() ? none : found->second;
    }

    [[nodiscard]] bool has_comments_within(const std::string& pointer) const {
        const auto below = comments_.lower_bound(pointer + "/");
        return !at(pointer).closing.empty() || (below != comments_.end() && below->first.starts_with(pointer + "/"));
    }

    void start_line(std::size_t depth, std::span<const std::string> comments_above = {}) {
        const std::string start = "\n" + std::string(2 * depth, ' ');
        for (const std::string& comment : comments_above) text_ += start + comment;
        text_ += start;
    }

    bool append_if_short(const Json& json, std::size_t depth) {
        if (!json.is_structured() || json.empty()) {
            text_ += format_scalar(json);
            return true;
        }
        // The document and the records in its lists get a line for each key, so that an edit changes one line.
        if (depth == 0 || (depth <= 2 && (json.is_array() ? json.front().is_object() : depth == 2))) return false;
        const bool numbers = json.is_array() && json.size() <= 4 && json.front().is_number();
        const std::size_t used = std::min(text_.size() - (text_.rfind('\n') + 1), line_width);
        std::string line;
        if (!append_on_one_line(json, line, numbers ? line_width * 2 : line_width - used)) return false;
        text_ += line;
        return true;
    }

    void append(const Json& json, const std::string& pointer, std::size_t depth) {
        if (!has_comments_within(pointer) && append_if_short(json, depth)) return;
        text_ += json.is_object() ? "{" : "[";
        std::size_t left = json.size();
        for (const auto& [key, item] : json.items()) {
            const std::string inner = comments_.empty() ? "" : pointer + pointer_step(key);
            start_line(depth + 1, at(inner).before);
            text_ += prefix_of(json, key);
            append(item, inner, depth + 1);
            if (--left > 0) text_ += ",";
            for (const std::string& comment : at(inner).beside) text_ += " " + comment;
        }
        for (const std::string& comment : at(pointer).closing) {
            start_line(depth + 1);
            text_ += comment;
        }
        start_line(depth);
        text_ += json.is_object() ? "}" : "]";
    }

    const JsonComments& comments_;
    std::string text_;
};

}  // namespace

std::string format_json(const Json& json, const JsonComments& comments) {
    return Formatter(comments).document(json);
}

std::string format_json_line(const Json& json) {
    std::string line;
    append_on_one_line(json, line, std::string::npos);
    return line;
}

}  // namespace mote
