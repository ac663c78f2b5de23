#include "convert/exporters/export_files.h"

#include <fmt/core.h>

#include "effect/text.h"

namespace mote {

std::string ExportFiles::add(std::string_view stem, std::string_view ending, std::string bytes) {
    std::string name = fmt::format("{}{}", stem, ending);
    for (int number = 2; !taken_.insert(lower_case(name)).second; ++number)
        name = fmt::format("{}_{}{}", stem, number, ending);
    const Mark mark(output_, name);
    outputs.push_back({folder_ / path_from(name), Output::Claim::Own, mark, mark.put_in(std::move(bytes))});
    return name;
}

std::string ExportFiles::add_texture(std::string_view stem, const Image& image) {
    const auto [entry, is_new] = texture_names_.try_emplace(encode_png(image));
    if (is_new) entry->second = add(stem, ".png", entry->first);
    return entry->second;
}

}  // namespace mote
