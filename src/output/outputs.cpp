#include "output/outputs.h"

#include <fmt/core.h>

#include <algorithm>

#include "asset/preset_file.h"

namespace mote {
namespace {

namespace fs = std::filesystem;

/// A link that leads nowhere counts too.
bool is_taken(const Path& path) {
    std::error_code absent;
    return fs::exists(fs::symlink_status(real_path(path), absent));
}

Refusal refusal(const Path& file, std::string_view cause, bool may_force = false) {
    return {fmt::format("{}: {}", text_of(file), cause), may_force};
}

}  // namespace

std::optional<Refusal> OutputRules::refusal_of(const Output& output) const {
    const Path& path = output.path;
    if (sources_.has(path)) return refusal(path, "the effect is made from this file; choose another name or folder");
    if (!is_taken(path)) {
        if (!sources_.would_play(path)) return std::nullopt;
        return refusal(path, "it would join the frames that the effect plays; choose another name or folder");
    }
    if (std::error_code absent; fs::is_directory(path, absent)) return refusal(path, "it is a folder");
    if (output.claim != Output::Claim::Own) return std::nullopt;
    const Result<std::string> old = read_file(real_path(path));
    if (old && (*old == output.bytes || (output.mark && output.mark->is_in(*old)))) return std::nullopt;
    return refusal(path, "it exists already, and is not marked as this output of Mote's", true);
}

bool OutputRules::is_free(const Output& output) const {
    const bool is_there_already = output.bytes && read_file(output.path) == *output.bytes;
    return is_there_already || !refusal_of(output);
}

Planned OutputRules::check(std::span<const Output> outputs) const {
    std::optional<Refusal> first;
    std::size_t others = 0;
    std::set<Path> seen;
    for (const Output& output : outputs) {
        std::optional<Refusal> own = refusal_of(output);
        if (!seen.insert(real_path(output.path)).second)
            own = refusal(output.path, "it is a link to another of the outputs");
        if (own && !own->may_force) return tl::unexpected(*own);
        others += own && first ? 1U : 0U;
        if (!first) first = own;
    }
    if (!first || force_) return {};
    if (others > 0) first->message += fmt::format(" (nor {} {} more)", others == 1 ? "is" : "are", others);
    return tl::unexpected(*first);
}

Planned OutputRules::write(std::span<const Output> outputs) const {
    if (Planned allowed = check(outputs); !allowed) return allowed;
    for (const Output& output : outputs) {
        if (!output.bytes || read_file(output.path) == *output.bytes) continue;
        std::error_code reported_by_the_write;
        if (output.claim != Output::Claim::Named)
            fs::create_directories(output.path.parent_path(), reported_by_the_write);
        if (const Result<void> written = write_file(output.path, *output.bytes); !written)
            return tl::unexpected(refusal(output.path, written.error()));
    }
    return {};
}

Result<void> OutputRules::remove_stale(const Path& file) const {
    std::error_code error;
    if (!sources_.has(file)) fs::remove(file, error);
    return error ? failure(fmt::format("{}: it is stale, and cannot be removed: {}", text_of(file), error.message()))
                 : Result<void>();
}

}  // namespace mote
