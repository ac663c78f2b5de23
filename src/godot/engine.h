#pragma once

// As much of Godot's C interface as the add-on needs.
#include <gdextension_interface.h>

#include <array>
#include <cstring>
#include <glm/glm.hpp>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace mote::godot {

void connect_to_engine(GDExtensionInterfaceGetProcAddress find);
GDExtensionInterfaceFunctionPtr find_engine_function(const char* name);

/// Looks it up each time, so keep the result where it is called often.
template <class Function>
Function engine_function(const char* name) {
    return reinterpret_cast<Function>(find_engine_function(name));
}

/// A StringName that lasts as long as the engine, as its text must.
struct Name {
    explicit Name(const char* text);
    void* handle = nullptr;
};

class Variant {
public:
    Variant() = default;
    Variant(const Variant& other);
    Variant(Variant&& other) noexcept : words_(std::exchange(other.words_, {})) {}
    Variant& operator=(Variant other) noexcept {
        words_.swap(other.words_);
        return *this;
    }
    ~Variant();

    // NOLINTBEGIN(google-explicit-constructor): lists of them are written as braces.
    template <std::integral Whole>
    Variant(Whole number) : Variant(from(GDEXTENSION_VARIANT_TYPE_INT, static_cast<std::int64_t>(number))) {}
    Variant(bool truth) : Variant(from(GDEXTENSION_VARIANT_TYPE_BOOL, truth)) {}
    Variant(double number) : Variant(from(GDEXTENSION_VARIANT_TYPE_FLOAT, number)) {}
    Variant(const glm::vec3& vector) : Variant(from(GDEXTENSION_VARIANT_TYPE_VECTOR3, vector)) {}
    Variant(const glm::vec4& vector) : Variant(from(GDEXTENSION_VARIANT_TYPE_VECTOR4, vector)) {}
    Variant(const char* text) : Variant(std::string_view(text)) {}
    Variant(const std::string& text) : Variant(std::string_view(text)) {}
    Variant(std::string_view text);
    // NOLINTEND(google-explicit-constructor)

    static Variant object(GDExtensionObjectPtr pointer) { return from(GDEXTENSION_VARIANT_TYPE_OBJECT, pointer); }
    static Variant array(std::span<const Variant> items);
    static Variant array(std::initializer_list<Variant> items) { return array(std::span(items)); }
    static Variant dictionary(std::initializer_list<std::pair<Variant, Variant>> entries);
    /// A PackedByteArray of the two, and then zeros up to `size`.
    static Variant bytes(std::span<const std::byte> first, std::span<const std::byte> second = {},
                         std::size_t size = 0);

    [[nodiscard]] GDExtensionVariantType type() const;
    [[nodiscard]] bool is_nil() const { return type() == GDEXTENSION_VARIANT_TYPE_NIL; }
    [[nodiscard]] bool operator==(const Variant& other) const;
    /// Nil if the call fails.
    Variant call(const Name& method,
                 std::initializer_list<Variant> arguments = {}) const;  // NOLINT(modernize-use-nodiscard)

    // These throw if it holds another type.
    [[nodiscard]] std::uint64_t whole() const { return as<std::uint64_t>(GDEXTENSION_VARIANT_TYPE_INT); }
    [[nodiscard]] bool truth() const { return as<bool>(GDEXTENSION_VARIANT_TYPE_BOOL); }
    [[nodiscard]] double number() const { return as<double>(GDEXTENSION_VARIANT_TYPE_FLOAT); }
    [[nodiscard]] glm::vec4 vector() const { return as<glm::vec4>(GDEXTENSION_VARIANT_TYPE_VECTOR4); }
    [[nodiscard]] glm::mat4x3 transform() const;
    [[nodiscard]] std::string text() const;
    [[nodiscard]] std::string byte_array() const;

private:
    static Variant from_memory(GDExtensionVariantType type, const void* value);
    void to_memory(GDExtensionVariantType type, void* value) const;
    static Variant empty(GDExtensionVariantType type);

    template <class Value>
    static Variant from(GDExtensionVariantType type, const Value& value) {
        return from_memory(type, &value);
    }
    template <class Value>
    [[nodiscard]] Value as(GDExtensionVariantType type) const {
        Value value{};
        to_memory(type, &value);
        return value;
    }

    std::array<std::uint64_t, 3> words_{};  ///< Zeros are nil. Builds with doubles have five.
};

/// The plain structs that a PackedByteArray holds.
template <class Item>
std::vector<Item> items_in(const Variant& array) {
    const std::string bytes = array.byte_array();
    std::vector<Item> items(bytes.size() / sizeof(Item));
    if (!items.empty()) std::memcpy(items.data(), bytes.data(), items.size() * sizeof(Item));
    return items;
}

}  // namespace mote::godot
