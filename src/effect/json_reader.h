#pragma once

#include "effect/fields.h"
#include "effect/json.h"

namespace mote {

/// A JSON value together with its pointer, so that whatever is wrong with it can be reported at its place.
/// A read that fails adds an error and returns nothing; reading goes on, and all errors are listed at once.
class JsonReader {
public:
    JsonReader(const Json& json, std::string pointer, Diagnostics& diagnostics)
        : json_(json), pointer_(std::move(pointer)), diagnostics_(diagnostics) {}

    [[nodiscard]] const Json& json() const { return json_; }
    [[nodiscard]] bool has(std::string_view key) const { return json_.is_object() && json_.contains(key); }
    [[nodiscard]] JsonReader at(std::string_view key) const;
    [[nodiscard]] JsonReader at(std::size_t index) const;

    /// For going through an object, where looking up each key would go through them all again.
    [[nodiscard]] JsonReader member(std::string_view key, const Json& value) const {
        return {value, pointer_ + pointer_step(key), diagnostics_};
    }

    void fail(std::string message) const { diagnostics_.error(pointer_, std::move(message)); }
    void expected(std::string_view what) const;

    [[nodiscard]] bool is_object() const;
    /// Whether it is a list of `least` to `longest_list` items.
    [[nodiscard]] bool is_list(std::size_t least = 0) const;
    [[nodiscard]] std::optional<bool> boolean() const;
    [[nodiscard]] std::optional<double> number(Range range) const;
    [[nodiscard]] std::optional<Integer> integer(Range range) const;
    [[nodiscard]] std::optional<std::string> text() const;
    [[nodiscard]] std::optional<std::size_t> name_among(std::span<const std::string_view> names) const;
    [[nodiscard]] std::optional<glm::dvec4> constant(Quantity quantity, Range range) const;

    /// The keys other than `known`, each with a warning unless they are `expected`.
    [[nodiscard]] UnknownKeys unknown_keys(std::span<const std::string_view> known, bool expected = false) const;

private:
    const Json& json_;
    std::string pointer_;
    Diagnostics& diagnostics_;
};

template <class Target, class Read>
void assign(Target& target, const std::optional<Read>& read) {
    if (read) target = static_cast<Target>(*read);
}

}  // namespace mote
