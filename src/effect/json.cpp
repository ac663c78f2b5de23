#include "effect/json.h"

#include <fmt/core.h>

#include <set>

#include "effect/text.h"

namespace mote {
namespace {

constexpr int deepest_nesting = 64;
constexpr std::size_t line_width = 100;

/// A first pass that finds what building the document would hide or choke on.
class Checker : public nlohmann::json_sax<Json> {
public:
    Checker(std::string_view text, RepeatedKeys repeated) : text_(text), repeated_(repeated) {}

    [[nodiscard]] const Diagnostic& fault() const { return fault_; }

    bool null() override { return value(); }
    bool boolean(bool) override { return value(); }
    bool number_integer(number_integer_t) override { return value(); }
    bool number_unsigned(number_unsigned_t) override { return value(); }
    bool number_float(number_float_t, const string_t&) override { return value(); }
    bool string(string_t&) override { return value(); }
    bool binary(binary_t&) override { return value(); }
    bool start_object(std::size_t) override { return open(false); }
    bool start_array(std::size_t) override { return open(true); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool key(string_t& name) override {
        levels_.back().key = name;
        // An ordered object finds a key by going through them all. Only an atlas has reason for many.
        if (const std::size_t most = repeated_ == RepeatedKeys::KeepLast ? 16384 : 1024; levels_.back().items >= most) {
            fault_ = {.message = fmt::format("an object has more than the limit of {} keys", most)};
            return false;
        }
        if (repeated_ == RepeatedKeys::KeepLast || levels_.back().keys.insert(name).second) return true;
        std::string pointer;
        for (const Level& level : levels_) {
            pointer += pointer_step(level.is_array ? std::to_string(level.items - 1) : level.key);
        }
        fault_ = {.pointer = pointer, .message = "this key appears twice"};
        return false;
    }

    bool parse_error(std::size_t position, const std::string&, const Json::exception& error) override {
        // The library's message repeats the place and quotes raw bytes; keep the cause between them.
        std::string_view cause = error.what();
        const std::size_t dash = cause.find(" - ");
        cause.remove_prefix(dash == std::string_view::npos ? cause.find("] ") + 2 : dash + 3);
        std::string message(cause.substr(0, cause.find("; last read")));
        if (position <= 2 || message.find("UTF-8") != std::string::npos) message += " (expected JSON, saved as UTF-8)";
        fault_ = error_at_offset(text_, position == 0 ? 0 : position - 1, message);
        return false;
    }

private:
    struct Level {
        bool is_array = false;
        std::size_t items = 0;
        std::string key{};
        std::set<std::string> keys{};
    };

    bool value() {
        if (!levels_.empty()) ++levels_.back().items;
        return true;
    }

    bool open(bool is_array) {
        value();
        levels_.push_back({is_array});
        if (levels_.size() <= deepest_nesting) return true;
        fault_ = {.message = fmt::format("nested more than {} levels deep", deepest_nesting)};
        return false;
    }

    bool close() {
        levels_.pop_back();
        return true;
    }

    std::string_view text_;
    RepeatedKeys repeated_;
    std::vector<Level> levels_;
    Diagnostic fault_;
};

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

void append(const Json& json, std::string& text, std::size_t depth) {
    if (!json.is_structured() || json.empty()) {
        text += format_scalar(json);
        return;
    }
    const bool numbers = json.is_array() && json.size() <= 4 && json.front().is_number();
    // The document and the records in its lists get a line for each key, so that an edit changes one line.
    const bool spread = depth == 0 || (depth <= 2 && (json.is_array() ? json.front().is_object() : depth == 2));
    const std::size_t used = std::min(text.size() - (text.rfind('\n') + 1), line_width);
    std::string line;
    if (!spread && append_on_one_line(json, line, numbers ? line_width * 2 : line_width - used)) {
        text += line;
        return;
    }
    const char* separator = json.is_object() ? "{\n" : "[\n";
    for (const auto& [key, item] : json.items()) {
        text += separator + std::string(2 * depth + 2, ' ') + prefix_of(json, key);
        append(item, text, depth + 1);
        separator = ",\n";
    }
    text += "\n" + std::string(2 * depth, ' ') + (json.is_object() ? "}" : "]");
}

}  // namespace

tl::expected<Json, Diagnostic> parse_json(std::string_view text, RepeatedKeys repeated) {
    Checker checker(text, repeated);
    if (!Json::sax_parse(text, &checker, Json::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true)) {
        return tl::unexpected(checker.fault());
    }
    return Json::parse(text, nullptr, /*allow_exceptions=*/true, /*ignore_comments=*/true);
}

std::string format_json(const Json& json) {
    std::string text;
    append(json, text, 0);
    return text + "\n";
}

std::string format_json_line(const Json& json) {
    std::string line;
    append_on_one_line(json, line, std::string::npos);
    return line;
}

std::string pointer_step(std::string_view key) {
    return (Json::json_pointer() / std::string(key)).to_string();
}

std::string describe_json(const Json& json) {
    if (json.is_object()) return "an object";
    if (json.is_array()) return fmt::format("a list of {}", json.size());
    if (json.is_string()) return "the text " + format_scalar(json.get<std::string>().substr(0, 40));
    return format_scalar(json);
}

}  // namespace mote
