#include "godot/engine.h"

#include <algorithm>
#include <glm/matrix.hpp>
#include <stdexcept>

namespace mote::godot {
namespace {

GDExtensionInterfaceGetProcAddress find_function = nullptr;

/// One of the engine's values that counts its references.
template <GDExtensionVariantType Type>
struct Owned {
    Owned() = default;
    Owned(const Owned&) = delete;
    Owned& operator=(const Owned&) = delete;
    ~Owned() {
        static const auto destroy =
            engine_function<GDExtensionInterfaceVariantGetPtrDestructor>("variant_get_ptr_destructor")(Type);
        destroy(this);
    }
    std::array<void*, 2> words{};
};
using OwnedString = Owned<GDEXTENSION_VARIANT_TYPE_STRING>;
using OwnedBytes = Owned<GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY>;

/// The bytes of a PackedByteArray that is not empty, to be written.
std::byte* bytes_within(Variant& array) {
    static const auto inside = engine_function<GDExtensionInterfaceGetVariantGetInternalPtrFunc>(
        "variant_get_ptr_internal_getter")(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY);
    static const auto at =
        engine_function<GDExtensionInterfacePackedByteArrayOperatorIndex>("packed_byte_array_operator_index");
    return reinterpret_cast<std::byte*>(at(inside(&array), 0));
}

}  // namespace

void connect_to_engine(GDExtensionInterfaceGetProcAddress find) {
    find_function = find;
}

GDExtensionInterfaceFunctionPtr find_engine_function(const char* name) {
    return find_function(name);
}

Name::Name(const char* text) {
    engine_function<GDExtensionInterfaceStringNameNewWithLatin1Chars>("string_name_new_with_latin1_chars")(&handle,
                                                                                                           text, 1);
}

Variant::Variant(const Variant& other) {
    static const auto copy = engine_function<GDExtensionInterfaceVariantNewCopy>("variant_new_copy");
    copy(this, &other);
}

Variant::~Variant() {
    static const auto destroy = engine_function<GDExtensionInterfaceVariantDestroy>("variant_destroy");
    if (words_[0] != 0) destroy(this);
}

Variant::Variant(std::string_view text) {
    static const auto make =
        engine_function<GDExtensionInterfaceStringNewWithUtf8CharsAndLen2>("string_new_with_utf8_chars_and_len2");
    OwnedString string;
    make(&string, text.data(), static_cast<GDExtensionInt>(text.size()));
    *this = from(GDEXTENSION_VARIANT_TYPE_STRING, string);
}

Variant Variant::from_memory(GDExtensionVariantType type, const void* value) {
    static const auto maker =
        engine_function<GDExtensionInterfaceGetVariantFromTypeConstructor>("get_variant_from_type_constructor");
    Variant made;
    maker(type)(&made, const_cast<void*>(value));
    return made;
}

void Variant::to_memory(GDExtensionVariantType wanted, void* value) const {
    static const auto reader =
        engine_function<GDExtensionInterfaceGetVariantToTypeConstructor>("get_variant_to_type_constructor");
    if (type() != wanted) throw std::invalid_argument("an argument is of the wrong type");
    reader(wanted)(value, const_cast<Variant*>(this));
}

Variant Variant::empty(GDExtensionVariantType type) {
    static const auto construct = engine_function<GDExtensionInterfaceVariantConstruct>("variant_construct");
    Variant made;
    GDExtensionCallError error{};
    construct(type, &made, nullptr, 0, &error);
    return made;
}

Variant Variant::array(std::span<const Variant> items) {
    static const Name append("append");
    Variant made = empty(GDEXTENSION_VARIANT_TYPE_ARRAY);
    for (const Variant& item : items) made.call(append, {item});
    return made;
}

Variant Variant::dictionary(std::initializer_list<std::pair<Variant, Variant>> entries) {
    static const Name set("set");
    Variant made = empty(GDEXTENSION_VARIANT_TYPE_DICTIONARY);
    for (const auto& [key, value] : entries) made.call(set, {key, value});
    return made;
}

Variant Variant::bytes(std::span<const std::byte> first, std::span<const std::byte> second, std::size_t size) {
    static const Name resize("resize");
    size = std::max(size, first.size() + second.size());
    Variant made = empty(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY);
    if (made.call(resize, {size}).whole() != 0) throw std::bad_alloc();
    if (size > 0) std::ranges::copy(second, std::ranges::copy(first, bytes_within(made)).out);
    return made;
}

GDExtensionVariantType Variant::type() const {
    static const auto type_of = engine_function<GDExtensionInterfaceVariantGetType>("variant_get_type");
    return type_of(this);
}

bool Variant::operator==(const Variant& other) const {
    static const auto compare = engine_function<GDExtensionInterfaceVariantHashCompare>("variant_hash_compare");
    return compare(this, &other) != 0;
}

Variant Variant::call(const Name& method, std::initializer_list<Variant> arguments) const {
    static const auto invoke = engine_function<GDExtensionInterfaceVariantCall>("variant_call");
    std::array<GDExtensionConstVariantPtr, 4> pointers{};
    std::size_t count = 0;
    for (const Variant& argument : arguments) pointers.at(count++) = &argument;
    Variant result;
    GDExtensionCallError error{};
    invoke(const_cast<Variant*>(this), &method, pointers.data(), static_cast<GDExtensionInt>(count), &result, &error);
    return result;
}

glm::mat4x3 Variant::transform() const {
    // Godot keeps a basis by rows.
    const auto held = as<glm::mat4x3>(GDEXTENSION_VARIANT_TYPE_TRANSFORM3D);
    const glm::mat3 basis = glm::transpose(glm::mat3(held));
    return {basis[0], basis[1], basis[2], held[3]};
}

std::string Variant::text() const {
    static const auto write = engine_function<GDExtensionInterfaceStringToUtf8Chars>("string_to_utf8_chars");
    OwnedString string;
    to_memory(GDEXTENSION_VARIANT_TYPE_STRING, &string);
    std::string text(static_cast<std::size_t>(write(&string, nullptr, 0)), '\0');
    write(&string, text.data(), static_cast<GDExtensionInt>(text.size()));
    return text;
}

std::string Variant::byte_array() const {
    static const auto at = engine_function<GDExtensionInterfacePackedByteArrayOperatorIndexConst>(
        "packed_byte_array_operator_index_const");
    static const Name size("size");
    OwnedBytes array;
    to_memory(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY, &array);
    const std::size_t count = call(size).whole();
    return count > 0 ? std::string(reinterpret_cast<const char*>(at(&array, 0)), count) : "";
}

}  // namespace mote::godot
