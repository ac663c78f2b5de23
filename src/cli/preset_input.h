#pragma once

#include "asset/preset_file.h"
#include "sim/plan.h"

namespace mote {

/// --seed and --set.
struct Changes {
    std::optional<Integer> seed{};
    std::vector<std::string> settings{};  ///< Each is POINTER=JSON.

    [[nodiscard]] std::vector<Override> overrides() const;
};

/// These report what is wrong, and return nothing if that includes an error.
std::optional<Effect> load_effect(const std::string& file, const Changes& changes);
std::shared_ptr<const Plan> load_plan(const std::string& file, const Changes& changes,
                                      Severity faulty_texture = Severity::Warning);
std::shared_ptr<const Plan> plan_effect(const std::string& file, Effect effect,
                                        Severity faulty_texture = Severity::Warning);

}  // namespace mote
