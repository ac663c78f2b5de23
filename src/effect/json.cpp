#include "effect/json.h"

#include <fmt/core.h>

#include <map>

#include "effect/text.h"

namespace mote {
namespace {

constexpr int deepest_nesting = 64;

/// Builds the document, and refuses what the library's own builder would hide or choke on. That one also finds each
/// key by going through those before it, which an atlas of many frames cannot afford.
class DocumentBuilder : public nlohmann::json_sax<Json> {
public:
    DocumentBuilder(std::string_view text, RepeatedKeys repeated) : text_(text), repeated_(repeated) {}

    [[nodiscard]] const Diagnostic& fault() const { return fault_; }
    [[nodiscard]] Json take() { return std::move(levels_[0].items[0]); }

    bool null() override { return add(nullptr); }
    bool boolean(bool value) override { return add(value); }
    bool number_integer(number_integer_t value) override { return add(value); }
    bool number_unsigned(number_unsigned_t value) override { return add(value); }
    bool number_float(number_float_t value, const string_t&) override { return add(value); }
    bool string(string_t& value) override { return add(std::move(value)); }
    bool binary(binary_t&) override { return false; }
    bool start_object(std::size_t) override { return open(false); }
    bool start_array(std::size_t) override { return open(true); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool key(string_t& name) override {
        Level& level = levels_.back();
        // Readers look keys up by going through them all. Only an atlas has reason for many, and it reads them in turn.
        if (const std::size_t most = repeated_ == RepeatedKeys::KeepLast ? 65536 : 1024; level.items.size() >= most) {
            fault_ = {.message = fmt::format("an object has more than the limit of {} keys", most)};
            return false;
        }
        const auto [entry, is_new] = level.places.try_emplace(name, level.items.size());
        level.next = entry->second;
        if (is_new) level.keys.push_back(std::move(name));
        if (is_new || repeated_ == RepeatedKeys::KeepLast) return true;
        fault_ = {.message = "this key appears twice"};
        for (const Level& outer : std::span(levels_).subspan(1))
            fault_.pointer += pointer_step(outer.is_array ? std::to_string(outer.next) : outer.keys[outer.next]);
        return false;
    }

    bool parse_error(std::size_t position, const std::string&, const Json::exception& error) override {
        // The library's message repeats the place and quotes raw bytes; keep the cause between them.
        std::string_view cause = error.what();
        const std::size_t dash = cause.find(" - ");
        cause.remove_prefix(dash == std::string_view::npos ? cause.find("] ") + 2 : dash + 3);
        std::string message(cause.substr(0, cause.find("; last read")));
        if (position <= 2 || message.find("UTF-8") != std::string::npos) message += " (expected JSON, saved as UTF-8)";
        const std::size_t offset = std::min(position == 0 ? 0 : position - 1, text_.size());
        if (text_.substr(offset).starts_with("<<<<<<<")) message = "git's conflict marks are here; finish the merge";
        fault_ = error_at_offset(text_, offset, message);
        return false;
    }

private:
    struct Level {
        bool is_array = true;
        std::vector<Json> items{};
        std::size_t next = 0;  ///< The item that is being read.
        std::vector<std::string> keys{};
        std::map<std::string, std::size_t> places{};
    };

    bool add(Json value) {
        Level& level = levels_.back();
        if (level.next == level.items.size()) level.items.emplace_back();
        level.items[level.next++] = std::move(value);
        return true;
    }
    bool open(bool is_array) {
        levels_.push_back({is_array});
        if (levels_.size() <= deepest_nesting + 1) return true;
        fault_ = {.message = fmt::format("nested more than {} levels deep", deepest_nesting)};
        return false;
    }
    bool close() {
        Level level = std::move(levels_.back());
        levels_.pop_back();
        if (level.is_array) return add(std::move(level.items));
        Json object = Json::object();
        object.get_ref<Json::object_t&>().reserve(level.items.size());
        for (std::size_t i = 0; i < level.items.size(); ++i)
            append_new_key(object, std::move(level.keys[i]), std::move(level.items[i]));
        return add(std::move(object));
    }

    std::string_view text_;
    RepeatedKeys repeated_;
    std::vector<Level> levels_{1};  ///< The first holds the document.
    Diagnostic fault_;
};

}  // namespace

tl::expected<Json, Diagnostic> parse_json(std::string_view text, RepeatedKeys repeated) {
    DocumentBuilder builder(text, repeated);
    if (Json::sax_parse(text, &builder, Json::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true))
        return builder.take();
    return tl::unexpected(builder.fault());
}

Json json_of(std::string_view text) {
    return parse_json(text, RepeatedKeys::KeepLast).value_or(Json());
}

void append_new_key(Json& object, std::string key, Json value) {
    object.get_ref<Json::object_t&>().emplace_back(std::move(key), std::move(value));
}

std::string describe_json(const Json& json) {
    if (json.is_object()) return "an object";
    if (json.is_array()) return fmt::format("a list of {}", json.size());
    if (json.is_string()) return "the text " + format_json_line(json.get<std::string>().substr(0, 40));
    return format_json_line(json);
}

}  // namespace mote
