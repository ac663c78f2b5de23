#pragma once

#include "asset/files.h"
#include "mote.h"
#include "runtime/fleet.h"

namespace mote {

struct Actor;

/// A preset that a world has loaded, or one of its variants.
struct LoadedEffect {
    /// It is compiled when a game first asks for it, but its files are read with the preset's.
    struct KnownVariant {
        std::shared_ptr<const Effect> effect;
        Assets assets;
    };

    mote_effect handle = 0;
    std::string path{};  ///< Empty if it came from memory.
    Path folder{};
    std::shared_ptr<const Plan> plan{};
    std::vector<KnownVariant> variants{};
    LoadedEffect* original = nullptr;  ///< With `variant`, set if it is one.
    std::string variant{};
    std::vector<std::shared_ptr<const Plan>> other_plans{};  ///< For other options, the last used first.
    std::vector<std::unique_ptr<Actor>> spare{};             ///< Instances that have gone, kept for their memory.
    Fleet fleet{};                                           ///< For `plan`.

    void take_plan(std::shared_ptr<const Plan> fresh);
    /// Compiles it if need be. Throws if those options take the effect past a limit.
    std::shared_ptr<const Plan> plan_for(const PlanOptions& options);
    /// The plan of one of its variants, or its own if it has none of that name.
    [[nodiscard]] std::shared_ptr<const Plan> compile_variant(std::string_view name, mote_effect owner,
                                                              Diagnostics& diagnostics) const;
    /// Gives one of its instances the plan that suits its parameters, and at least those options.
    void replan(Instance& instance, bool given_looks = false, bool graded = false);
};

}  // namespace mote
