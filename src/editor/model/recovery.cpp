#include "editor/model/recovery.h"

#include <fmt/core.h>

#include <random>

#include "effect/json.h"

namespace mote {
namespace {

namespace fs = std::filesystem;

Path lock_of(const Path& folder) {
    return Path(folder) += ".lock";
}

std::optional<Document> read_recovered(const Path& file) {
    const auto json = parse_json(read_file(file).value_or(""));
    const auto text = [&](const char* key) {
        return json && json->contains(key) && json->at(key).is_string() ? json->at(key).get<std::string>() : "";
    };
    Diagnostics diagnostics;
    const std::optional<Effect> effect = read_preset(text("preset"), diagnostics);
    if (!effect) return std::nullopt;
    const Path path = path_from(text("path"));
    std::optional<Document> document = path.empty() ? std::nullopt : Document::open(path, diagnostics);
    if (!document) {
        document.emplace(*effect, path_from(text("folder")));
        document->keep_own_version();
    }
    document->resume(path, text("base"));
    if (!document->edit(*effect, "Recover unsaved work")) return std::nullopt;
    document->end_gesture();
    return document;
}

}  // namespace

Recovery::Recovery(Path root) : root_(std::move(root)) {
    std::random_device random;
    own_ = root_ / fmt::format("{:08x}{:08x}", random(), random());
    std::error_code reported_by_keep;
    fs::create_directories(root_, reported_by_keep);
    // Locked before it exists, so no other editor ever sees it unclaimed.
    lock_ = FileLock::take(lock_of(own_));
    fs::create_directory(own_, reported_by_keep);
}

Recovery::~Recovery() {
    std::error_code not_empty;
    if (fs::remove(own_, not_empty)) fs::remove(lock_of(own_), not_empty);
}

std::vector<Document> Recovery::take_abandoned() {
    std::vector<Document> documents;
    std::error_code error;
    for (const std::string& name : list_folder(root_)) {
        const Path folder = root_ / path_from(name);
        if (folder == own_ || !fs::is_directory(folder, error)) continue;
        const std::optional<FileLock> claim = FileLock::take(lock_of(folder));
        if (!claim) continue;
        for (const std::string& file : list_folder(folder)) {
            // What cannot be read stays where it is: a newer Mote may have written it.
            std::optional<Document> document =
                file.ends_with(".json") ? read_recovered(folder / path_from(file)) : std::nullopt;
            if (!document) continue;
            const Path adopted = own_ / fmt::format("adopted-{}.json", documents.size());
            fs::rename(folder / path_from(file), adopted, error);
            written_[adopted] = nullptr;
            if (document->unsaved()) documents.push_back(*std::move(document));
        }
        if (fs::remove(folder, error)) fs::remove(lock_of(folder), error);
    }
    return documents;
}

Result<void> Recovery::keep(std::span<const Document* const> documents) {
    std::map<Path, std::shared_ptr<const Effect>> wanted;
    for (const Document* document : documents) {
        if (!document->unsaved()) continue;
        const Path file = own_ / fmt::format("{}.json", wanted.size());
        wanted[file] = document->effect();
        if (written_[file] == document->effect()) continue;
        const Json json = {{"path", text_of(document->path())},
                           {"folder", text_of(document->folder())},
                           {"base", document->base_text()},
                           {"preset", write_preset(*document->effect())}};
        if (Result<void> written = write_file(file, format_json(json)); !written) return written;
        written_[file] = document->effect();
    }
    std::error_code already_gone;
    for (const auto& entry : written_) {
        if (!wanted.contains(entry.first)) fs::remove(entry.first, already_gone);
    }
    written_ = std::move(wanted);
    return {};
}

}  // namespace mote
