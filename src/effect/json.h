#pragma once

// For source files that handle JSON. Other headers leave it out: json.hpp is slow to compile.

#include <map>
#include <nlohmann/json.hpp>

#include "effect/diagnostic.h"
#include "effect/json_pointer.h"

namespace mote {

using Json = nlohmann::ordered_json;

enum class RepeatedKeys { Refuse, KeepLast };

/// Takes comments and a byte-order mark. An error has its line and column.
tl::expected<Json, Diagnostic> parse_json(std::string_view text, RepeatedKeys repeated = RepeatedKeys::Refuse);

/// For text that Mote wrote itself, and so is valid.
Json json_of(std::string_view text);

/// Adds a key that the object is known not to have, without looking for it.
void append_new_key(Json& object, std::string key, Json value);

/// Each comment is whole, with its slashes.
struct CommentsOnValue {
    std::vector<std::string> before{};
    std::vector<std::string> beside{};   ///< After it, on its last line. Only the last may run to the line's end.
    std::vector<std::string> closing{};  ///< Within an object or a list, after its last item.
};
using JsonComments = std::map<std::string, CommentsOnValue>;  ///< By JSON pointer.

/// Indented for diffs, with short arrays and objects on one line and the shortest numbers that read back the same.
std::string format_json(const Json& json, const JsonComments& comments = {});
std::string format_json_line(const Json& json);

/// Puts the value there. A key that is new is made, and so is the item after a list's last. Items may go by name.
Result<void> set_at(Json& root, std::span<const std::string> steps, Json value, std::string pointer = {});

/// "a list", "the text "fast"" and the like, for messages.
std::string describe_json(const Json& json);

}  // namespace mote
