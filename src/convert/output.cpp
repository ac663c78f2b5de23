#include "convert/output.h"

#include <fmt/core.h>

#include <algorithm>

#include "effect/text.h"
#include "platform/system.h"

namespace mote {

std::string safe_name(std::string_view text) {
    constexpr std::size_t longest = 80;
    std::size_t length = std::min(text.size(), longest);
    while (length > 0 && length < text.size() && (text[length] & 0xc0) == 0x80)
        --length;  // Keeps the last letter whole.
    std::string name(text.substr(0, length));
    const auto unsafe = [](char letter) {
        return static_cast<unsigned char>(letter) < ' ' ||
               std::string_view("\"#$%&'*./:<>?@\\`|\x7f").find(letter) != std::string_view::npos;
    };
    std::ranges::replace_if(name, unsafe, '_');
    return name.empty() ? "_" : name;
}

std::string add_output(OutputFiles& files, std::string_view stem, std::string_view ending, std::string bytes,
                       bool shared) {
    for (const OutputFile& file : files) {
        if (shared && file.name.ends_with(ending) && file.bytes == bytes) return file.name;
    }
    std::string name = fmt::format("{}{}", stem, ending);
    const auto is_taken = [&name](const OutputFile& file) { return lower_case(file.name) == lower_case(name); };
    for (int number = 2; std::ranges::any_of(files, is_taken); ++number)
        name = fmt::format("{}_{}{}", stem, number, ending);
    files.push_back({name, std::move(bytes)});
    return name;
}

Result<void> write_outputs(const OutputFiles& files, const Path& folder, const Path& spared) {
    for (const OutputFile& file : files) {
        if (std::error_code absent; std::filesystem::equivalent(folder / path_from(file.name), spared, absent))
            return failure(text_of(spared) + ": it would be replaced; choose another folder");
    }
    for (const OutputFile& file : files) {
        const Path path = folder / path_from(file.name);
        std::error_code reported_by_the_write;
        std::filesystem::create_directories(path.parent_path(), reported_by_the_write);
        if (const Result<void> written = write_file(path, file.bytes); !written)
            return failure(text_of(path) + ": " + written.error());
    }
    return {};
}

}  // namespace mote
