#include "output/variant_names.h"

#include "effect/text.h"

#include <fmt/format.h>
#include <map>

namespace mote {

std::string variant_stem(std::string_view stem, std::string_view variant) {
    return variant.empty() ? std::string(stem) : fmt::format("{}_{}", stem, safe_name(variant));
}

Path variant_path(const Path& path, std::string_view variant) {
    const std::string name = text_of(path.filename());
    std::size_t end = std::min(name.find('%'), name.rfind('.'));
    if (end < name.size() && name[end] == '%' && end > 0 && name[end - 1] == '_') --end;
    end = std::min(end, name.size());
    return path.parent_path() / path_from(variant_stem(name.substr(0, end), variant) + name.substr(end));
}

Result<void> check_variant_file_names(const Variants& variants) {
    std::map<std::string, std::string_view> taken;
    for (const EffectVariant& variant : variants) {
        const auto [other, is_new] = taken.try_emplace(lower_case(safe_name(variant.name)), variant.name);
        if (!is_new)
            return failure(
                fmt::format(R"(the variants "{}" and "{}" would have files of one name)", other->second, variant.name));
    }
    return {};
}

}  // namespace mote
