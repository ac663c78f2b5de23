// A bundle is NAME.mote.json and a folder, NAME_files. Copies cannot be marked, so the preset's mark lists a
// fingerprint of each. A later export replaces or removes only the files that still match theirs, and steps around all
// others.

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "convert/exporters/exporters.h"
#include "convert/exporters/shipped_files.h"
#include "effect/preset.h"
#include "effect/text.h"

namespace mote {
namespace {

/// The files beside a preset, in STEM_files or, where their names would clash, in STEM_files_2 and so on. A nested
/// preset lies among them with a folder of its own.
class BundledFiles : public Shipment {
public:
    explicit BundledFiles(const std::string& stem) : files_(stem + "_files") {}
    virtual ~BundledFiles() = default;

    Result<std::string> add(const BundledAsset& asset, bool /*is_mesh*/) override {
        for (int number = 1;; ++number) {
            const std::string place = number == 1 ? files_ + "/" : fmt::format("{}_{}/", files_, number);
            if (!std::ranges::all_of(asset,
                                     [&](const BundledFile& file) { return fits(place + file.name, file.bytes); }))
                continue;
            for (const BundledFile& file : asset)
                added_.try_emplace(lower_case(place + file.name), BundledFile{place + file.name, file.bytes});
            return place + asset[0].name;
        }
    }

    Result<std::string> add_preset(const std::string& stem, const ShipNested& ship) override {
        BundledFiles inner(stem);
        return ship(inner).and_then([&](const Effect& nested) {
            BundledAsset asset{{stem + ".mote.json", write_preset(nested)}};
            for (auto& [lower, file] : inner.added_) asset.push_back(std::move(file));
            return add(asset, false);
        });
    }

protected:
    /// Whether a file that is not among these may be written there.
    [[nodiscard]] virtual bool is_free(const std::string& /*name*/, const std::string& /*bytes*/) const { return true; }

    std::string files_;
    std::map<std::string, BundledFile> added_;  ///< By their names in lower case.

private:
    [[nodiscard]] bool fits(const std::string& name, const std::string& bytes) const {
        const auto other = added_.find(lower_case(name));
        return other != added_.end() ? other->second.name == name && other->second.bytes == bytes
                                     : is_free(name, bytes);
    }
};

class Bundle final : public BundledFiles {
public:
    Bundle(Path folder, const std::string& stem, const OutputRules& rules)
        : BundledFiles(stem),
          folder_(std::move(folder)),
          preset_(folder_ / path_from(stem + ".mote.json")),
          mark_("bundle " + stem, text_of(preset_.filename())),
          rules_(rules) {
        find_earlier_files();
    }

    Exported write(const Effect& effect) {
        std::vector<Output> outputs;
        std::vector<Path> paths{preset_};
        std::string fingerprints;
        for (auto& [lower, file] : added_) {
            const Path& path = paths.emplace_back(folder_ / path_from(file.name));
            const bool was_own = earlier_.erase(file.name) > 0;
            const bool is_there = read_file(path) == file.bytes;
            // One that was there before any export is the artist's, however alike.
            if (was_own || !is_there) fingerprints += " " + fingerprint(file.name, file.bytes);
            if (!is_there)
                outputs.push_back(
                    {path, was_own ? Output::Claim::Earlier : Output::Claim::Own, {}, std::move(file.bytes)});
        }
        outputs.push_back({preset_, Output::Claim::Own, mark_, mark_.put_in(write_preset(effect), fingerprints)});
        if (const Planned written = rules_.write(outputs); !written) return tl::unexpected(written.error());
        for (const std::string& stale : earlier_) {
            if (const Result<void> removed = rules_.remove_stale(folder_ / path_from(stale)); !removed)
                return tl::unexpected(Refusal{removed.error()});
        }
        return paths;
    }

private:
    void find_earlier_files() {
        const std::string preset = read_file(preset_).value_or("");
        std::set<std::string> listed;
        const std::size_t start = std::min(preset.find(mark_.text()), preset.size());
        std::istringstream words(preset.substr(start, preset.find('"', start) - start));
        for (std::string word; words >> word;) listed.insert(word);
        if (listed.empty()) return;
        for (const std::string& name : list_folder(folder_)) {
            if (!name.starts_with(files_)) continue;
            std::error_code error;
            for (std::filesystem::recursive_directory_iterator entry(folder_ / path_from(name), error), end;
                 !error && entry != end; entry.increment(error)) {
                const std::string file =
                    name + "/" + text_of(entry->path().lexically_relative(folder_ / path_from(name)));
                const Result<std::string> bytes = read_file(entry->path());
                if (bytes && listed.contains(fingerprint(file, *bytes))) earlier_.insert(file);
            }
        }
    }

    [[nodiscard]] bool is_free(const std::string& name, const std::string& bytes) const override {
        return rules_.is_free({folder_ / path_from(name),
                               earlier_.contains(name) ? Output::Claim::Earlier : Output::Claim::Own,
                               {},
                               bytes});
    }

    Path folder_, preset_;
    Mark mark_;
    const OutputRules& rules_;
    std::set<std::string> earlier_;  ///< What the last export wrote, and nobody has changed.
};

}  // namespace

Exported export_bundle(Effect effect, const ExportRequest& request, const OutputRules& rules) {
    Bundle bundle(request.to, safe_name(request.name), rules);
    const Result<void> shipped = ship_files(effect, request, bundle);
    if (!shipped) return tl::unexpected(Refusal{shipped.error()});
    return bundle.write(effect);
}

}  // namespace mote
