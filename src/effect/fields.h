#pragma once

// A parameter is declared once, as a row that a struct's `fields` function returns. Reading, writing, the schema,
// the reference page and the inspector all loop over those rows.

#include <functional>
#include <optional>
#include <span>
#include <variant>

#include "effect/value.h"

namespace mote {

struct Field;
using Fields = std::vector<Field>;

/// One of several names.
struct Choice {
    std::span<const std::string_view> names;
    std::function<std::size_t()> get;
    std::function<void(std::size_t)> set;
};

/// Images by names of the artist's own: a JSON object.
struct NamedFiles {
    struct Entry {
        std::string name, path;
        bool operator==(const Entry&) const = default;
    };
    std::vector<Entry> entries{};
    UnknownKeys unknown{};  ///< Always empty.
    bool operator==(const NamedFiles&) const = default;
};

/// A struct: a JSON object.
struct Record {
    std::function<Fields()> fields;
    std::function<Fields()> defaults;  ///< The same rows, over a struct that nobody has edited. Read only.
    std::function<UnknownKeys&()> unknown;
    std::optional<Choice> type{};  ///< The "type" key of a variant. Setting it changes the rows.
    /// Set if the variant also takes types that a game registers: turns it into one, or gives the name of the one
    /// that it is. Their `type` index is one past the names.
    std::function<void(std::string)> make_custom{};
    std::function<std::string()> custom_name{};
    NamedFiles* named = nullptr;  ///< Set if its keys are not fixed. It then has a row for each entry.
};

Record record(NamedFiles& files);

/// A struct that is absent until the artist turns it on.
struct OptionalRecord {
    std::function<bool()> present;
    std::function<void(bool)> set_present;
    std::function<Record()> record;
};

struct List {
    std::function<std::size_t()> size;
    std::function<Record(std::size_t)> at;
    std::function<Record()> append;
    std::function<void(std::size_t)> erase;
    std::function<void(std::size_t, std::size_t)> swap;
};

using Points = std::vector<glm::dvec3>;

/// A glm::dvec4 is a colour.
using FieldValue = std::variant<bool*, Integer*, double*, std::optional<Integer>*, std::optional<double>*, glm::dvec2*,
                                glm::dvec3*, glm::dvec4*, std::string*, Value*, Track*, Anchor*, Points*, Parameters*,
                                Variants*, Bindings*, Choice, Record, OptionalRecord, List>;

/// Far beyond any real use, and small enough that products of parameters stay finite in single precision.
inline constexpr double largest_number = 1e9;
inline constexpr double longest_time = 1e6;
inline constexpr std::size_t longest_list = 256;
inline constexpr std::size_t most_variants = 32;

struct Range {
    double min = -largest_number;
    double max = largest_number;
};
inline constexpr Range non_negative{0, largest_number};
inline constexpr Range zero_to_one{0, 1};
inline constexpr Range any_handle{-1, 2};
inline constexpr Range any_time{0, longest_time};
inline constexpr Range any_seed{-9e15, 9e15};

/// What a row means beyond its type.
enum class Role {
    Plain,
    TextureFile,
    ImageFile,
    FrameMapFile,  ///< An image that is laid out like the emitter's texture.
    MeshFile,
    PresetFile,
    ClipName,
    EmitterName,
    EffectName,
    GroupName,
    VariantName,
    ParameterName,
    Code,
    CodeOnly,   ///< A list of stages in which the editor offers only expressions.
    Direction,  ///< A vector that must not be zero.
    Bindable,   ///< A track that a parameter may multiply.
    Switch,     ///< Turns the list item that it is in on and off.
    Layers,     ///< A list of a material's layers.
    NotRandom,  ///< A track that belongs to no one particle, so it takes no ranges.
    Settings,   ///< A nested effect's parameters.
    Parts,      ///< A list whose items are known by name, and have an inspector each.
};

/// The side of an effect that a row shapes, which "Variations" can change or keep. A record's or a list's reaches the
/// rows within it that have a unit.
enum class Aspect { Inherited, None, Shape, Motion };

#if MOTE_PACKS_ONLY
/// What only the editor and the manual read. A runtime takes it and keeps nothing, and is smaller for that.
template <class Type>
struct Shown {
    Shown() = default;
    constexpr Shown(const auto& /*value*/) {}  // NOLINT(google-explicit-constructor)
};
#else
template <class Type>
using Shown = Type;
#endif
using Tip = Shown<std::string_view>;

struct Field {
    std::string_view key{};
    FieldValue value{};
    Shown<std::string_view> label{};  ///< Defaults to the key in words.
    Shown<std::string_view> unit{};
    Range range{};           ///< What a preset may hold.
    Shown<double> step = 0;  ///< Change for each pixel dragged; 0 picks one from the range.
    Role role = Role::Plain;
    Tip tip{};
    Shown<std::string_view> section{};       ///< Starts a group of rows in the inspector.
    Shown<std::string_view> unset = "None";  ///< What an empty path stands for, or what a list calls a new item.
    Shown<bool> relevant = true;             ///< False while other settings leave this one with no effect.
    /// The unit by which "Scale the effect" treats it, if not its own. Empty: it stays as it is.
    Shown<std::optional<std::string_view>> scales_as{};
    Shown<Aspect> aspect = Aspect::Inherited;
    Shown<std::string_view> varies_with{};  ///< The key of a neighbour whose random change it shares.
    Shown<double> when_set = 1;             ///< What an optional number starts as.
    Quantity takes = Quantity::Number;      ///< What a named parameter may be, besides a number.

#if !MOTE_PACKS_ONLY
    [[nodiscard]] std::string_view scaling_unit() const {
        return scales_as.value_or(unit);
    }
#endif
};

bool names_file(const Field& field);
std::string label_of(const Field& field);
/// "ping_pong" as "Ping pong".
std::string in_words(std::string_view key);

template <class... Cases>
struct Overloaded : Cases... {
    using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

template <class Enum>
Choice choice(Enum& value, std::span<const std::string_view> names) {
    return {names, [&value] { return static_cast<std::size_t>(value); },
            [&value](std::size_t index) { value = static_cast<Enum>(index); }};
}

template <class Struct>
Fields default_fields() {
    static Struct untouched;
    return fields(untouched);
}

template <class Struct>
Record record(Struct& value) {
    return {[&value] { return fields(value); }, default_fields<Struct>,
            [&value]() -> UnknownKeys& { return value.unknown; }};
}

/// The last alternative of a variant that takes types which a game registers. Its settings are its unknown keys.
struct CustomType {
    static constexpr std::string_view type{};
    std::string name{};
    UnknownKeys unknown{};

    bool operator==(const CustomType&) const = default;
};
Fields fields(CustomType& custom);

/// Each alternative names itself in a static member, `type`.
template <class... Types>
Record record(std::variant<Types...>& value) {
    using Variant = std::variant<Types...>;
    static constexpr std::array<std::string_view, sizeof...(Types)> names = {Types::type...};
    static constexpr std::array<Fields (*)(), sizeof...(Types)> defaults = {default_fields<Types>...};
    constexpr bool open = (std::is_same_v<Types, CustomType> || ...);
    Record result{[&value] { return std::visit([](auto& held) { return fields(held); }, value); },
                  [&value] { return defaults[value.index()](); },
                  [&value]() -> UnknownKeys& { return *std::visit([](auto& held) { return &held.unknown; }, value); },
                  Choice{std::span(names).first(names.size() - (open ? 1 : 0)), [&value] { return value.index(); },
                         [&value](std::size_t index) {
                             static const std::array<Variant, sizeof...(Types)> fresh = {Variant(Types{})...};
                             value = fresh[index];
                         }}};
    if constexpr (open) {
        result.make_custom = [&value](std::string name) { value = CustomType{std::move(name)}; };
        result.custom_name = [&value] { return std::get<CustomType>(value).name; };
    }
    return result;
}

/// The variant's "type" as a preset spells it.
std::string type_name(const Record& variant);
bool is_custom(const Record& record);

template <class Struct>
OptionalRecord optional_record(std::optional<Struct>& value) {
    return {[&value] { return value.has_value(); },
            [&value](bool present) { value = present ? std::optional(Struct{}) : std::nullopt; },
            [&value] { return record(*value); }};
}

template <class Item>
List list(std::vector<Item>& items) {
    return {[&items] { return items.size(); }, [&items](std::size_t i) { return record(items[i]); },
            [&items] { return record(items.emplace_back()); },
            [&items](std::size_t i) { items.erase(items.begin() + static_cast<std::ptrdiff_t>(i)); },
            [&items](std::size_t i, std::size_t j) { std::swap(items[i], items[j]); }};
}

/// Calls `visit` with every row in `record` and below it, and that row's JSON pointer.
void for_each_field(const Record& record, const std::string& pointer,
                    const std::function<void(const Field&, const std::string&)>& visit);

/// Calls `visit` with each number that a row holds itself, and which component that is.
void for_each_number(const Field& field, const std::function<void(double&, int)>& visit);

/// The role of the row at a JSON pointer, if that row names a file.
std::optional<Role> file_role_at(const Record& record, std::string_view pointer);

/// Whether two rows of one declaration hold the same. Records and lists are compared all the way down.
bool same_value(const Field& a, const Field& b);
/// Gives a row, and all below it, the value that `untouched` has among a record's defaults.
void reset(const Field& field, const Field& untouched);
void reset(const Record& record);

}  // namespace mote
