#include "effect/fields.h"

#include <algorithm>
#include <cctype>
#include <cmath>

namespace mote {
namespace {

bool same_record(const Record& a, const Record& b) {
    if (a.named != nullptr) return *a.named == *b.named;
    if (a.type && type_name(a) != type_name(b)) return false;
    return a.unknown() == b.unknown() && std::ranges::equal(a.fields(), b.fields(), same_value);
}

}  // namespace

Fields fields(CustomType& /*custom*/) {
    return {};
}

Record record(NamedFiles& files) {
    const auto rows = [&files](bool untouched) {
        static std::string no_path;
        Fields all;
        for (NamedFiles::Entry& entry : files.entries)
            all.push_back({.key = entry.name,
                           .value = untouched ? &no_path : &entry.path,
                           .label = entry.name,
                           .role = Role::ImageFile});
        return all;
    };
    return {.fields = [rows] { return rows(false); },
            .defaults = [rows] { return rows(true); },
            .unknown = [&files]() -> UnknownKeys& { return files.unknown; },
            .named = &files};
}

std::string in_words(std::string_view key) {
    if (key == "xy" || key == "xz" || key == "yz") return std::string(key);
    if (key == "srgb") return "sRGB";
    if (key == "six_way") return "Six-way";
    std::string words(key);
    std::ranges::replace(words, '_', ' ');
    if (!words.empty()) words[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(words[0])));
    return words;
}

bool names_file(const Field& field) {
    return field.role == Role::TextureFile || field.role == Role::ImageFile || field.role == Role::FrameMapFile ||
           field.role == Role::MeshFile || field.role == Role::PresetFile;
}

#if !MOTE_PACKS_ONLY
std::string label_of(const Field& field) {
    return field.label.empty() ? in_words(field.key) : std::string(field.label);
}
#endif

bool is_custom(const Record& record) {
    return record.type && record.type->get() == record.type->names.size();
}

std::string type_name(const Record& variant) {
    return is_custom(variant) ? variant.custom_name() : std::string(variant.type->names[variant.type->get()]);
}

void for_each_field(const Record& record, const std::string& pointer,
                    const std::function<void(const Field&, const std::string&)>& visit) {
    for (const Field& field : record.fields()) {
        const std::string here = pointer + "/" + std::string(field.key);
        visit(field, here);
        if (const auto* inner = std::get_if<Record>(&field.value)) {
            for_each_field(*inner, here, visit);
        } else if (const auto* optional = std::get_if<OptionalRecord>(&field.value)) {
            if (optional->present()) for_each_field(optional->record(), here, visit);
        } else if (const auto* items = std::get_if<List>(&field.value)) {
            for (std::size_t i = 0; i < items->size(); ++i) {
                for_each_field(items->at(i), here + "/" + std::to_string(i), visit);
            }
        }
    }
}

void for_each_number(const Field& field, const std::function<void(double&, int)>& visit) {
    const auto parts = [&](double* first, int count) {
        for (int i = 0; i < count; ++i) visit(first[i], i);
    };
    const auto whole = [&](Integer& number) {
        auto exact = static_cast<double>(number);
        visit(exact, 0);
        number = std::llround(exact);
    };
    const auto value = [&](Value& own) {
        for (glm::dvec4* vector : {&own.min, &own.max, &own.below, &own.above})
            parts(&vector->x, components(own.quantity));
        for (glm::dvec4& entry : own.palette) parts(&entry.x, components(own.quantity));
    };
    std::visit(
        Overloaded{[&](double* number) { visit(*number, 0); }, [&](Integer* number) { whole(*number); },
                   [&](std::optional<double>* number) {
                       if (*number) visit(**number, 0);
                   },
                   [&](glm::dvec2* vector) { parts(&vector->x, 2); }, [&](glm::dvec3* vector) { parts(&vector->x, 3); },
                   [&](glm::dvec4* vector) { parts(&vector->x, 4); },
                   [&](Anchor* anchor) { parts(&anchor->offset.x, 3); },
                   [&](Points* points) {
                       for (glm::dvec3& point : *points) parts(&point.x, 3);
                   },
                   [&](Value* own) { value(*own); },
                   [&](Track* track) {
                       for (TrackKey& key : track->keys) value(key.value);
                   },
                   [](const auto&) {}},
        field.value);
}

std::optional<Role> file_role_at(const Record& record, std::string_view pointer) {
    std::optional<Role> role;
    for_each_field(record, "", [&](const Field& field, const std::string& at) {
        if (at == pointer && names_file(field)) role = field.role;
    });
    return role;
}

bool same_value(const Field& a, const Field& b) {
    return std::visit(Overloaded{[&]<class T>(T* value) { return *value == *std::get<T*>(b.value); },
                                 [&](const Choice& value) { return value.get() == std::get<Choice>(b.value).get(); },
                                 [&](const Record& value) { return same_record(value, std::get<Record>(b.value)); },
                                 [&](const OptionalRecord& value) {
                                     const auto& other = std::get<OptionalRecord>(b.value);
                                     if (value.present() != other.present()) return false;
                                     return !value.present() || same_record(value.record(), other.record());
                                 },
                                 [&](const List& value) {
                                     const auto& other = std::get<List>(b.value);
                                     bool same = value.size() == other.size();
                                     for (std::size_t i = 0; same && i < value.size(); ++i) {
                                         same = same_record(value.at(i), other.at(i));
                                     }
                                     return same;
                                 }},
                      a.value);
}

void reset(const Field& field, const Field& untouched) {
    std::visit(Overloaded{[&]<class T>(T* value) { *value = *std::get<T*>(untouched.value); },
                          [&](const Choice& value) { value.set(std::get<Choice>(untouched.value).get()); },
                          [](const Record& value) { reset(value); },
                          [](const OptionalRecord& value) { value.set_present(false); },
                          [](const List& value) {
                              while (value.size() > 0) value.erase(value.size() - 1);
                          }},
               field.value);
}

void reset(const Record& record) {
    if (record.type) record.type->set(0);
    if (record.named != nullptr) *record.named = {};
    const Fields rows = record.fields();
    const Fields defaults = record.defaults();
    for (std::size_t i = 0; i < rows.size(); ++i) reset(rows[i], defaults[i]);
}

}  // namespace mote
