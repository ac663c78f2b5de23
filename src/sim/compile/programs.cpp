#include "sim/compile/programs.h"

#include <fmt/core.h>
#include <utility>

#include "sim/compile/draws.h"
#include "sim/compile/look.h"
#include "sim/compile/motion.h"
#include "sim/compile/scope.h"

namespace mote {
namespace {

class Compiler {
public:
    Compiler(const Effect& effect, const PlanOptions& options, const Registry& registry, EmitterPlan& plan,
             const std::string& pointer)
        : recipe_{effect,   *plan.emitter, plan.assets,
                  registry, plan.layout,   static_cast<double>(options.repeat_steps) / effect.step_rate},
          plan_(plan),
          pointer_(pointer) {}

    /// A birth must start the columns that later stages write, so a trial run finds them, and any errors, first.
    void try_stages(Diagnostics& diagnostics) {
        const std::size_t shared_before = plan_.shared_vectors;
        diagnostics_ = &diagnostics;
        stages(Phase::Birth);
        stages(Phase::Step);
        diagnostics_ = nullptr;
        plan_.shared_vectors = shared_before;
    }

    void compile() {
        plan_.birth = stages(Phase::Birth);
        plan_.first_step = {single(Phase::FirstStep, fly), stages(Phase::FirstStep),
                            single(Phase::FirstStep, output_fate)};
        plan_.step = {single(Phase::Step, fly), stages(Phase::Step), single(Phase::Step, output_fate)};
        plan_.look = shown(output_look, plan_.trail_draw.get());
        plan_.pack = shown(output_instance, plan_.particle_draw.get());
        const Emitter& emitter = recipe_.emitter;
        if (!emitter.collision && !plan_.updaters_show)
            plan_.pack_ahead = shown(output_instance_ahead, plan_.particle_draw.get());
        const auto may_kill = [](const Stage& stage) {
            return std::holds_alternative<Expression>(stage) || std::holds_alternative<CustomType>(stage) ||
                   std::holds_alternative<Homing>(stage) || std::holds_alternative<KillVolume>(stage);
        };
        plan_.may_die_young = emitter.life.lowest().x < 2 / recipe_.effect.step_rate ||
                              !emitter.life.parameter.empty() || emitter.collision ||
                              std::ranges::any_of(emitter.initializers, may_kill) ||
                              std::ranges::any_of(emitter.updaters, may_kill);
        const bool only_moves =
            plan_.layout.attributes().empty() && !emitter.collision && std::ranges::none_of(emitter.updaters, may_kill);
        plan_.changing_columns = only_moves ? column::life : plan_.layout.width();
        const bool turns = emitter.render.facing == Facing::Fixed || emitter.render.facing == Facing::Axis;
        const bool meets_own_colliders =
            emitter.collision && std::ranges::any_of(recipe_.effect.world.colliders, goes_with_effect);
        plan_.coasts = !reads_place_ && !meets_own_colliders && emitter.space == Space::World && plan_.events.empty() &&
                       !emitter.trail && !emitter.light && !emitter.path && !plan_.carriage.travels();
        plan_.needs_place = reads_place_ || meets_own_colliders || emitter.space == Space::Local || emitter.trail ||
                            turns || emitter.emission.per_meter > 0 || emitter.inherit_velocity != 0;
    }

private:
    static void output_fate(Particle& particle) {
        particle.output(scratch::alive, particle.age_reached() < particle.life());
    }

    static void output_instance_ahead(Particle& particle) {
        fly(particle);
        output_fate(particle);
        output_instance(particle);
    }

    static void output_times(Particle& particle) {
        particle.output(scratch::age, particle.age());
        particle.output(scratch::dt, particle.dt());
    }

    Program finish(Particle& particle) {
        Program program = particle.finish();
        program.shared_begin = std::exchange(plan_.shared_vectors, plan_.shared_vectors + program.shared_places);
        plan_.most_shared = std::max(plan_.most_shared, program.shared_places);
        reads_place_ |= program.graph.reads("emitter") || program.graph.reads("emitter_offset");
        plan_.registers = std::max(plan_.registers, program.registers);
        return program;
    }

    Program single(Phase phase, void (*build)(Particle&)) {
        Particle particle(recipe_, phase);
        build(particle);
        return finish(particle);
    }

    Program shown(void (*build)(Particle&), const DrawPlan* draw) {
        Particle particle(recipe_, Phase::Step);
        build(particle);
        if (draw != nullptr) output_values(particle, *draw);
        particle.forget_writes();
        if (draw == nullptr) return finish(particle);
        // An attribute that a layer reads shows what updaters did to it.
        for (const DrawValue& value : draw->values)
            plan_.updaters_show |= value.kind == DrawValue::Kind::Name && !recipe_.emitter.updaters.empty() &&
                                   plan_.layout.find(value.name) != nullptr;
        return finish(particle);
    }

    /// The initializers or the updaters. Each registered stage ends one pass.
    Passes stages(Phase phase) {
        const bool birth = phase == Phase::Birth;
        const std::vector<Stage>& list = birth ? recipe_.emitter.initializers : recipe_.emitter.updaters;
        Scope scope(recipe_.emitter, plan_.layout);
        Passes passes;
        auto particle = std::make_unique<Particle>(recipe_, phase);
        if (birth) be_born(*particle);
        Num arrived = 0;
        std::map<std::size_t, int> seen;
        for (std::size_t i = 0; i < list.size(); ++i) {
            const std::string pointer = fmt::format("{}/{}/{}", pointer_, birth ? "initializers" : "updaters", i);
            if (const auto* expression = std::get_if<Expression>(&list[i])) {
                apply(*expression, *particle, scope, pointer + "/code");
            } else if (const auto* custom = std::get_if<CustomType>(&list[i])) {
                CustomStage stage = make_stage(*custom, pointer + "/type");
                if (!stage.run) continue;
                output_times(*particle);
                particle->output(scratch::arrived, arrived);
                passes.push_back({end_stages(*particle, passes.empty()), std::move(stage.run)});
                particle = std::make_unique<Particle>(recipe_, phase);
                arrived = particle->input(scratch::arrived);
                plan_.updaters_move |= !birth;
            } else {
                arrived =
                    max(arrived,
                        apply_force(*particle, list[i],
                                    fmt::format("stage {} {} {}", birth, list[i].index(), seen[list[i].index()]++)));
            }
        }
        if (birth) {
            if (const auto history = particle->stored(attribute::history))
                particle->set(*history, particle->position());
            if (const auto whole = particle->stored(attribute::whole_life)) particle->set(*whole, particle->life());
        } else {
            output_fate(*particle);
            if (!plan_.events.empty() || recipe_.emitter.collision) output_times(*particle);
            if (plan_.raises(EventKind::Arrive)) particle->output(scratch::arrived, arrived);
        }
        passes.push_back({end_stages(*particle, passes.empty())});
        plan_.updaters_show |= plan_.updaters_move || scope.wrote_visible();
        plan_.writes_life = scope.assigns("life");
        return passes;
    }

    /// Keeps stuck particles where they are, and notes how hard the updaters pushed and how fast they carried.
    Program end_stages(Particle& particle, bool first_pass) {
        if (particle.phase == Phase::Birth) return finish(particle);
        plan_.updaters_move |= particle.wrote_vector(column::position);
        const auto before = [&](std::uint32_t first) { return particle.load_vector(first); };
        if (const auto stuck = particle.stored(attribute::stuck)) {
            for (const std::uint32_t vector : {column::position, column::velocity})
                particle.set(vector, select(particle.get(*stuck), before(vector), particle.get_vector(vector)));
        }
        if (const auto push = particle.stored(attribute::push)) {
            particle.set(*push, (first_pass ? Vec() : particle.get_vector(*push)) +
                                    (particle.velocity() - before(column::velocity)) * recipe_.effect.step_rate);
        }
        if (const auto carried = particle.stored(attribute::carried)) {
            particle.set(*carried, (first_pass ? Vec() : particle.get_vector(*carried)) +
                                       (particle.position() - before(column::position)) * reciprocal(particle.dt()));
        }
        return finish(particle);
    }

    void apply(const Expression& expression, Particle& particle, Scope& scope, const std::string& pointer) {
        if (broken_.contains(&expression)) return;
        const Result<void> applied = scope.apply(expression.code, particle);
        if (applied) return;
        broken_.insert(&expression);
        if (diagnostics_ != nullptr) diagnostics_->error(pointer, applied.error());
    }

    CustomStage make_stage(const CustomType& custom, const std::string& pointer) {
        const auto found = recipe_.registry.stages.find(custom.name);
        if (found == recipe_.registry.stages.end()) {
            Stage any;
            const std::span<const std::string_view> names = record(any).type.value_or(Choice{}).names;
            if (diagnostics_ != nullptr)
                diagnostics_->error(
                    pointer, fmt::format("\"{}\" is not a built-in type, and this program has not registered it{}",
                                         custom.name, suggestion(custom.name, names)));
            return {};
        }
        CustomStage stage = found->second(custom);
        for (const std::string& name : stage.attributes) {
            const bool overrides = name.find('.') != std::string::npos;
            plan_.layout.add(name, 1, overrides ? 1 : 0, !overrides);
        }
        return stage;
    }

    Recipe recipe_;
    EmitterPlan& plan_;
    const std::string& pointer_;
    Diagnostics* diagnostics_ = nullptr;
    std::set<const Expression*> broken_;
    bool reads_place_ = false;
};

}  // namespace

void compile_programs(const Effect& effect, const PlanOptions& options, const Registry& registry, EmitterPlan& plan,
                      const std::string& pointer, const Plan* previous, Diagnostics& diagnostics) {
    Compiler compiler(effect, options, registry, plan, pointer);
    compiler.try_stages(diagnostics);
    compile_draws(effect, options, plan, pointer, previous, diagnostics);
    compiler.compile();
}

}  // namespace mote
