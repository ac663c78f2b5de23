#include "runtime/actor.h"

#include <algorithm>
#include <stdexcept>

namespace mote {

void LoadedEffect::take_plan(std::shared_ptr<const Plan> fresh) {
    plan = std::move(fresh);
    other_plans.clear();
    spare.clear();
}

std::shared_ptr<const Plan> LoadedEffect::plan_for(const PlanOptions& options) {
    constexpr std::size_t most_kept = 16;
    if (options == plan->options) return plan;
    auto found = std::ranges::find_if(other_plans, [&](const auto& other) { return other->options == options; });
    if (found == other_plans.end()) {
        Diagnostics diagnostics;
        auto compiled = compile_plan(plan->source, plan->assets, diagnostics, {}, plan.get(), options);
        if (const Diagnostic* error = diagnostics.first_error()) throw std::runtime_error(error->message);
        if (other_plans.size() == most_kept) other_plans.pop_back();
        found = other_plans.insert(other_plans.end(), std::move(compiled));
    }
    std::rotate(other_plans.begin(), found, found + 1);
    return other_plans.front();
}

std::shared_ptr<const Plan> LoadedEffect::compile_variant(std::string_view name, mote_effect owner,
                                                          Diagnostics& diagnostics) const {
    const auto index = static_cast<std::size_t>(find_named(plan->source->variants, name));
    const KnownVariant known = index < variants.size() ? variants[index] : KnownVariant{plan->source, plan->assets};
    return compile_plan(known.effect, known.assets, diagnostics, {}, plan.get(), {.owner = owner});
}

void LoadedEffect::replan(Instance& instance, bool given_looks, bool graded) {
    const PlanOptions& had = instance.plan().options;
    PlanOptions options{.given_looks = given_looks || had.given_looks, .graded = graded || had.graded, .owner = handle};
    const Parameters& own = plan->source->parameters;
    const Parameters& known = instance.plan().source->parameters;
    for (std::size_t i = 0; i < own.size(); ++i) {
        // After a reload the instance may have other parameters than the plan.
        const auto index =
            static_cast<std::size_t>(plan->fixed_parameters[i] ? find_parameter(known, own[i].name) : -1);
        if (index >= known.size() || instance.inputs().parameters[index] == glm::vec4(known[index].value)) continue;
        for (std::size_t k = options.parameters.size(); k < own.size(); ++k) options.parameters.push_back(own[k].value);
        options.parameters[i] = instance.inputs().parameters[index];
    }
    if (std::shared_ptr<const Plan> wanted = plan_for(options); wanted != instance.state().plan)
        instance.set_plan(std::move(wanted));
}

}  // namespace mote
