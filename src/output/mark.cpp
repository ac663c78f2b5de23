#include "output/mark.h"

#include <fmt/core.h>

#include "asset/png_chunks.h"
#include "effect/preset.h"
#include "effect/text.h"

namespace mote {

std::string fingerprint(std::string_view first, std::string_view second) {
    return fmt::format("{:016x}", stable_hash(second, stable_hash({"\0", 1}, stable_hash(first))));
}

Mark::Mark(std::string_view output, std::string_view file) : text_("Made by Mote: " + fingerprint(output, file)) {}

std::string Mark::put_in(std::string bytes, std::string_view note) const {
    const std::string words = text_ + std::string(note);
    if (bytes.starts_with(png_signature)) {
        constexpr std::size_t after_header = 33;
        return bytes.insert(after_header, write_png_chunk({"tEXt", std::string("Comment\0", 8) + words}));
    }
    if (bytes.starts_with("[gd_")) return bytes + "; " + words + "\n";
    if (bytes.starts_with("#version")) return bytes + "// " + words + "\n";
    if (bytes.starts_with("<?xml")) return bytes.insert(bytes.find("<plist"), "<!-- " + words + " -->\n");
    return bytes.insert(bytes.rfind("\n}"), fmt::format(",\n  \"{}\": \"{}\"", output_mark_key, words));
}

}  // namespace mote
