// Following an effect's nested presets, and theirs.

#include "asset/asset_cache.h"
#include "asset/pack/format.h"
#include "effect/variants.h"

#include <fmt/format.h>
#include <algorithm>

namespace mote {

Path folder_of_nested(const std::string& path, const Path& folder) {
    return is_packed(path) ? folder : (folder / path_from(path)).parent_path();
}

class AssetCache::NestLoader {
public:
    NestLoader(AssetCache& cache, Severity unreadable) : cache_(cache), unreadable_(unreadable) {}

    Assets load(const Effect& effect, const Path& folder, Diagnostics& diagnostics) {
        Assets assets = cache_.load_own(effect, folder, diagnostics, unreadable_);
        for (const NestedEffect& nested : effect.effects) {
            const std::string pointer = fmt::format("/effects/{}/", assets.nested.size());
            assets.nested.push_back(refused_ ? nullptr : load_nested(nested, folder, pointer, diagnostics));
        }
        return assets;
    }

private:
    struct Link {
        std::string file;  ///< However the way to it is spelt.
        std::string name;
    };

    std::shared_ptr<const NestedPreset> load_nested(const NestedEffect& nested, const Path& folder,
                                                    const std::string& pointer, Diagnostics& diagnostics) {
        const Path path = folder / path_from(nested.path);
        const auto file = cache_.preset(nested.path, folder);
        if (!file) {
            const bool missing = nested.path.empty() || !cache_.files_.read(path);
            diagnostics.add({missing ? Severity::Warning : Severity::Error, pointer + "path", file.error()});
            return nullptr;
        }
        const Link link{text_of(path.lexically_normal()), text_of(path.filename())};
        if (std::string excess = admit(link, (*file)->effect); !excess.empty()) {
            diagnostics.error(pointer + "path", std::move(excess));
            refused_ = true;
            return nullptr;
        }
        Diagnostics own;
        std::optional<Effect> effect = with_variant((*file)->effect, nested.variant, own);
        if (!effect) {
            diagnostics.add_within(pointer + "variant", own, link.name);
            return nullptr;
        }
        own = (*file)->warnings;
        chain_.push_back(link);
        Assets assets = load(*effect, folder_of_nested(nested.path, folder), own);
        chain_.pop_back();
        diagnostics.add_within(pointer + "path", own, link.name);
        // What lies on the way to a cycle would play a round of it.
        if (refused_) return nullptr;
        return std::make_shared<const NestedPreset>(NestedPreset{*std::move(effect), std::move(assets)});
    }

    /// Counts it in. Returns why it cannot be nested, if there is a reason.
    std::string admit(const Link& link, const Effect& effect) {
        std::string cycle;
        for (auto outer = std::ranges::find(chain_, link.file, &Link::file); outer != chain_.end(); ++outer)
            cycle += outer->name + " -> ";
        if (!cycle.empty()) return "nested effects form a cycle: " + cycle + link.name;
        const auto excess = [&](std::size_t limit, std::string_view what) {
            return fmt::format("with {}, nesting is past the limit of {} {}", link.name, limit, what);
        };
        if (chain_.size() == deepest_nested_effects) return excess(deepest_nested_effects, "levels");
        if (++effects_ > most_nested_effects) return excess(most_nested_effects, "effects in all");
        emitters_ += effect.emitters.size();
        return emitters_ > most_nested_emitters ? excess(most_nested_emitters, "emitters in all") : "";
    }

    AssetCache& cache_;
    Severity unreadable_;
    std::vector<Link> chain_;
    std::size_t effects_ = 0;
    std::size_t emitters_ = 0;
    bool refused_ = false;
};

Assets AssetCache::load(const Effect& effect, const Path& folder, Diagnostics& diagnostics, Severity unreadable) {
    return NestLoader(*this, unreadable).load(effect, folder, diagnostics);
}

}  // namespace mote
