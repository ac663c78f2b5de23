#include "effect/comments.h"

#include <algorithm>
#include <optional>
#include <tuple>
#include <utility>

#include "effect/text.h"

namespace mote {
namespace {

/// A comment belongs to the value that ended on its line, or else to the one that comes next.
class CommentFinder {
public:
    explicit CommentFinder(std::string_view text) : rest_(text.substr(text.starts_with("\xef\xbb\xbf") ? 3 : 0)) {
        skip_to_token();
        read_value("");
        skip_to_token();
        hand_over("", &CommentsOnValue::beside);
    }

    JsonComments found;

private:
    std::string_view take(std::size_t length) {
        const std::string_view taken = rest_.substr(0, length);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    std::string_view take_string() {
        std::size_t end = 1;
        while (rest_[end] != '"') end += rest_[end] == '\\' ? 2U : 1U;
        return take(end + 1);
    }

    void skip_to_token() {
        for (;;) {
            if (take(rest_.find_first_not_of(" \t\r\n,:")).find_first_of("\r\n") != std::string_view::npos)
                just_ended_.reset();
            if (!rest_.starts_with('/')) return;
            constexpr std::string_view line_ends("\r\n\0", 3);
            std::string comment(
                trimmed(take(rest_.starts_with("//") ? rest_.find_first_of(line_ends) : rest_.find("*/", 2) + 2)));
            std::erase(comment, '\r');
            (just_ended_ ? found[*just_ended_].beside : waiting_).push_back(std::move(comment));
        }
    }

    void hand_over(const std::string& pointer, std::vector<std::string> CommentsOnValue::*place) {
        for (std::string& comment : std::exchange(waiting_, {})) (found[pointer].*place).push_back(std::move(comment));
    }

    void read_value(const std::string& pointer) {
        hand_over(pointer, &CommentsOnValue::before);
        just_ended_.reset();
        if (rest_[0] == '{' || rest_[0] == '[') {
            read_items(pointer, take(1) == "{");
        } else if (rest_[0] == '"') {
            take_string();
        } else {
            take(rest_.find_first_of(" \t\r\n,]}/"));
        }
        just_ended_ = pointer;
    }

    void read_items(const std::string& pointer, bool has_keys) {
        skip_to_token();
        for (std::size_t index = 0; rest_[0] != '}' && rest_[0] != ']'; ++index) {
            just_ended_.reset();
            const std::string key = has_keys ? Json::parse(take_string()).get<std::string>() : std::to_string(index);
            skip_to_token();
            read_value(pointer + pointer_step(key));
            skip_to_token();
        }
        hand_over(pointer, &CommentsOnValue::closing);
        take(1);
    }

    std::string_view rest_;
    std::vector<std::string> waiting_;
    std::optional<std::string> just_ended_;
};

/// How surely two items of a list are the same one, before and after an edit. 0 if they are not.
std::size_t likeness(const Json& a, const Json& b, bool in_same_place) {
    constexpr std::size_t certain = 1 << 20;
    if (a == b) return certain + (in_same_place ? 1 : 0);
    if (!a.is_object() || !b.is_object()) return in_same_place ? 1 : 0;
    if (a.value("type", Json()) != b.value("type", Json())) return 0;
    if (a.contains("name") && a["name"] == b.value("name", Json())) return certain - 1;
    std::size_t shared = 0;
    for (const auto& [key, value] : a.items()) shared += b.contains(key) && b[key] == value ? 2U : 0U;
    return shared + (in_same_place ? 1 : 0);
}

/// For each item of a list, its place in the list's later version. The likest pairs are matched first.
std::map<std::size_t, std::size_t> match_items(const Json& before, const Json& after) {
    std::vector<std::tuple<std::size_t, std::size_t, std::size_t>> pairs;
    const bool same_length = before.size() == after.size();
    for (std::size_t i = 0; i < before.size(); ++i) {
        for (std::size_t k = 0; k < after.size(); ++k) {
            if (const std::size_t score = likeness(before[i], after[k], same_length && i == k); score > 0)
                pairs.emplace_back(score, i, k);
        }
    }
    std::ranges::stable_sort(pairs, std::greater(), [](const auto& pair) { return std::get<0>(pair); });
    std::map<std::size_t, std::size_t> places;
    std::vector<bool> taken(after.size());
    for (const auto& [score, from, to] : pairs) {
        if (!taken[to] && places.emplace(from, to).second) taken[to] = true;
    }
    return places;
}

/// Notes the new pointer of each value that is still there and has comments on it or within it.
void follow_values(const JsonComments& comments, const Json& before, const std::string& from, const Json& after,
                   const std::string& to, std::map<std::string, std::string>& moved) {
    if (comments.contains(from)) moved[from] = to;
    const auto below = comments.lower_bound(from + "/");
    if (below == comments.end() || !below->first.starts_with(from + "/") || before.type() != after.type()) return;
    if (before.is_object()) {
        for (const auto& [key, value] : before.items()) {
            const std::string step = pointer_step(key);
            if (after.contains(key)) follow_values(comments, value, from + step, after[key], to + step, moved);
        }
    } else if (before.is_array()) {
        const auto follow = [&](std::size_t i, std::size_t k) {
            follow_values(comments, before[i], from + "/" + std::to_string(i), after[k], to + "/" + std::to_string(k),
                          moved);
        };
        // Only an unknown key can hold a list too long to match, and no edit changes one.
        if (before == after) {
            for (std::size_t i = 0; i < before.size(); ++i) follow(i, i);
        } else {
            for (const auto& [i, k] : match_items(before, after)) follow(i, k);
        }
    }
}

}  // namespace

JsonComments find_comments(std::string_view text) {
    return CommentFinder(text).found;
}

JsonComments carry_comments(const JsonComments& comments, const Json& before, const Json& after) {
    std::map<std::string, std::string> moved;
    follow_values(comments, before, "", after, "", moved);
    JsonComments carried;
    const auto move_to_top = [&carried](const std::vector<std::string>& orphans) {
        for (const std::string& comment : orphans) carried[""].before.push_back(comment);
    };
    for (const auto& [pointer, own] : comments) {
        if (const auto found = moved.find(pointer); found != moved.end()) {
            CommentsOnValue& kept = carried[found->second] = own;
            if (!after[Json::json_pointer(found->second)].is_structured()) move_to_top(std::exchange(kept.closing, {}));
        } else {
            for (const auto* orphans : {&own.before, &own.closing, &own.beside}) move_to_top(*orphans);
        }
    }
    return carried;
}

}  // namespace mote
