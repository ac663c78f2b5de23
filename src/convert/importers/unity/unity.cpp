// A Unity prefab or scene: an emitter for each ParticleSystem.
#include <algorithm>

#include "convert/importers/unity/system.h"

namespace mote {
namespace {

class UnityImporter {
public:
    UnityImporter(const Path& file, Import& import)
        : import_(import),
          effect_(import.result.effect),
          assets_(file, import.files()),
          prefab_(file, assets_, import) {}

    void run() {
        effect_.tags.clear();
        if (assets_.is_linear()) effect_.color_space = ColorSpace::Linear;
        for (const UnityObject& object : prefab_.objects()) {
            if (object.kind == UnityClass::System)
                add_system(systems_.emplace_back(object.fields, prefab_, assets_, import_));
        }
        if (systems_.empty())
            throw ImportError(Diagnostic{.message = "this Unity file has no ParticleSystem"},
                              ImportFailure::Kind::Useless);
        link_sub_emitters();
        set_order();
        hide_what_is_not_rendered();
        show_something(cycles_, import_);
        emit_something();
        schedule_emitters(cycles_, import_);
    }

private:
    static void add_burst(const UnitySystem& from, const Tree& given, const Curve& count, double time,
                          Emission& emission) {
        const double chance = std::clamp(given["probability"].number(1), 0.0, 1.0);
        if (emission.bursts.size() == longest_list / 4) return;
        emission.bursts.push_back({std::max(time / from.pace, 0.0),
                                   std::llround(std::clamp(std::ceil(count.mean().x * chance - 0.25), 0.0, 1e6)),
                                   std::max(given["cycleCount"].whole(1), 0)});
        if (emission.bursts.back().cycles != 1)
            emission.bursts.back().interval = std::max(given["repeatInterval"].number() / from.pace, 0.01);
    }

    static Cycle read_emission(const UnitySystem& from, Emitter& emitter) {
        const Tree& own = from.module("Emission");
        Emission& emission = emitter.emission;
        Cycle cycle{from.name, std::clamp(from.fields["lengthInSec"].number(5) / from.pace, 1e-3, longest_time / 2),
                    from.fields["looping"].flag(true)};
        const Curve delay = unity_curve(from.fields["startDelay"]);
        cycle.delay = cycle.loops && from.fields["prewarm"].flag()
                          ? -cycle.length
                          : std::clamp(delay.mean().x / from.pace, 0.0, longest_time / 4);
        // Older files have one rate, which is by time or by distance.
        const bool old_is_by_distance = own["m_Type"].whole() == 1;
        const Curve rate =
            unity_curve(own[own["rate"].exists() && !old_is_by_distance ? "rate" : "rateOverTime"]) * from.pace;
        cycle.rate = Curve([at = rate.at](double t, double /*share*/) { return at(t, 0.5); }, rate.breaks);
        emission.per_meter = std::max(unity_curve(own[old_is_by_distance ? "rate" : "rateOverDistance"]).mean().x, 0.0);

        bool is_random = rate.is_random() || delay.is_random();
        for (int i = 0; i < std::min(own["m_BurstCount"].whole(), 64); ++i) {
            const Tree& burst = own["m_Bursts"].at(static_cast<std::size_t>(i));
            const double least = burst["minCount"].number(own[fmt::format("cnt{}", i)].number());
            const Curve count =
                burst["countCurve"].exists()
                    ? unity_curve(burst["countCurve"])
                    : Curve::range(least, burst["maxCount"].number(own[fmt::format("cntmax{}", i)].number(least)));
            add_burst(from, burst, count, burst["time"].number(own[fmt::format("time{}", i)].number()), emission);
            is_random |= count.is_random() || burst["probability"].number(1) < 1;
        }
        std::erase_if(emission.bursts,
                      [&](const Burst& burst) { return burst.count == 0 || burst.time >= cycle.length; });
        if (is_random) from.note("Emission", "a random delay, rate, count or chance becomes its mean");
        return cycle;
    }

    void add_system(const UnitySystem& from) {
        Emitter& emitter = import_.add_emitter(from.name);
        emitter.enabled = prefab_.is_active(from.transform);
        emitter.max_particles = std::clamp(from.initial["maxNumParticles"].whole(1000), 0, 1000000);
        cycles_.push_back(read_emission(from, emitter));
        read_unity_shape(from, emitter);
        read_unity_motion(from, emitter);
        read_unity_look(from, emitter);
        for (const auto& [key, title] : {std::pair("ExternalForces", "External Forces"),
                                         {"Trigger", "Triggers"},
                                         {"CustomData", "Custom Data"},
                                         {"LifetimeByEmitterSpeed", "Lifetime by Emitter Speed"}}) {
            if (from.module(key).exists()) from.note(title, "Mote has no match for this module, and leaves it out");
        }
        if (from.fields["ringBufferMode"].flag())
            from.note("Ring Buffer Mode", "particles die at the end of their lives");
    }

    /// A sub-emitter's own emission runs from each event: at a birth for as long as the parent lives, and else as its
    /// bursts.
    void link(std::size_t parent, const Tree& reference, EventKind on, const Tree& settings) {
        enum { color = 1, size = 2, others = 4 | 8 | 16 };
        const auto found = std::ranges::find(systems_, &prefab_.at(reference),
                                             [](const UnitySystem& system) { return &system.fields; });
        const UnitySystem& from = systems_[parent];
        const auto child = static_cast<std::size_t>(found - systems_.begin());
        if (reference["fileID"].id() == 0 || child == parent) return;
        if (found == systems_.end()) return from.note("Sub Emitters", "one of them is not in this prefab");
        sub_emitters_.insert(child);
        const Emitter& emitter = effect_.emitters[child];
        const Cycle& cycle = cycles_[child];
        const int inherits = settings["properties"].whole();
        const EventRule rule{.on = on,
                             .emit = emitter.name,
                             .probability = std::clamp(settings["emitProbability"].number(1), 0.0, 1.0),
                             .inherit_velocity = emitter.inherit_velocity,
                             .inherit_color = (inherits & color) != 0,
                             .inherit_size = (inherits & size) != 0};
        std::vector<EventRule>& events = effect_.emitters[parent].events;
        for (const Burst& burst : emitter.emission.bursts) {
            if (events.size() + 1 >= longest_list) break;
            EventRule& once = events.emplace_back(rule);
            once.count = burst.count;
            once.delay = std::min(burst.time + std::max(cycle.delay, 0.0), 600.0);
            if (burst.cycles != 1) found->note("Emission", "as a sub-emitter, each burst fires once");
        }
        const double rate =
            cycle.rate.mean().x + emitter.emission.per_meter * std::abs(effect_.emitters[parent].speed.middle().x);
        if (on == EventKind::Birth && rate > 0 && events.size() < longest_list) {
            EventRule& steady = events.emplace_back(rule);
            steady.on = EventKind::Interval;
            steady.count = std::llround(std::min(std::ceil(rate / 120), 1e6));
            steady.interval = std::clamp(static_cast<double>(steady.count) / rate, 1e-3, longest_time);
            if (cycle.rate.changes() || emitter.emission.per_meter > 0 ||
                (!cycle.loops && cycle.length < effect_.emitters[parent].life.highest().x))
                found->note("Emission", "as a sub-emitter, it emits at one steady rate for all of its parent's life");
        }
        if ((inherits & others) != 0)
            from.note("Sub Emitters", fmt::format("{} inherits neither rotation, lifetime nor duration", emitter.name));
    }

    void link_sub_emitters() {
        constexpr std::array kinds = {EventKind::Birth, EventKind::Collision, EventKind::Death};
        for (std::size_t i = 0; i < systems_.size(); ++i) {
            const Tree& module = systems_[i].module("Sub");
            for (const Tree& entry : std::span(module["subEmitters"].items)
                                         .first(std::min(module["subEmitters"].items.size(), longest_list))) {
                const auto kind = static_cast<std::size_t>(entry["type"].whole());
                kind < kinds.size()
                    ? link(i, entry["emitter"], kinds[kind], entry)
                    : systems_[i].note("Sub Emitters", "one that a trigger or a script sets off plays by itself");
            }
            for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
                for (const char* number : {"", "1"})
                    link(i,
                         module[fmt::format("subEmitter{}{}", std::array{"Birth", "Collision", "Death"}[kind], number)],
                         kinds[kind], {});
            }
        }
        for (const std::size_t child : sub_emitters_) {
            effect_.emitters[child].emission = {};
            effect_.emitters[child].inherit_velocity = 0;
            cycles_[child].rate = 0;
        }
    }

    /// A lower fudge is nearer.
    void set_order() {
        const auto rank = [](const UnitySystem& system) {
            return std::pair(system.renderer["m_SortingOrder"].number(), -system.renderer["m_SortingFudge"].number());
        };
        std::set<std::pair<double, double>> ranks;
        for (const UnitySystem& system : systems_) ranks.insert(rank(system));
        for (std::size_t i = 0; i < systems_.size(); ++i)
            effect_.emitters[i].render.order = std::distance(ranks.begin(), ranks.find(rank(systems_[i])));
    }

    /// Unless nothing would be left: a script for UI draws such systems itself.
    void hide_what_is_not_rendered() {
        const auto is_rendered = [](const UnitySystem& system) { return system.renderer["m_Enabled"].flag(); };
        const bool any_is = std::ranges::any_of(systems_, is_rendered);
        for (std::size_t i = 0; i < systems_.size(); ++i) {
            if (is_rendered(systems_[i])) continue;
            if (!any_is) {
                systems_[i].note("Renderer",
                                 "it is off, as it is when a script draws the particles, and is imported drawing");
                continue;
            }
            effect_.emitters[i].render.draw = Draw::None;
            effect_.emitters[i].trail.reset();
        }
    }

    void emit_something() {
        constexpr double usual_rate = 10;
        const auto is_idle = [](const Emitter& emitter) { return emitter.emission.bursts.empty(); };
        if (!std::ranges::all_of(effect_.emitters, is_idle) ||
            !std::ranges::all_of(cycles_, [](const Cycle& cycle) { return cycle.rate.is(0); }))
            return;
        for (std::size_t i = 0; i < systems_.size(); ++i) {
            if (sub_emitters_.contains(i)) continue;
            if (effect_.emitters[i].emission.per_meter > 0) {
                systems_[i].note("Emission", "it emits only while the effect moves");
                continue;
            }
            cycles_[i].rate = usual_rate;
            systems_[i].note(
                "Emission",
                fmt::format("nothing emits but by a script, so it is given {} particles a second", usual_rate));
        }
    }

    Import& import_;
    Effect& effect_;
    UnityAssets assets_;
    Prefab prefab_;
    std::deque<UnitySystem> systems_;
    std::vector<Cycle> cycles_;
    std::set<std::size_t> sub_emitters_;
};

}  // namespace

void import_unity(const Path& file, Import& import) {
    // Materials, animations and settings start alike, and a project has thousands.
    const std::string ending = lower_case(text_of(file.extension()));
    if (ending == ".mat" || ending == ".asset" || ending == ".anim" || ending == ".controller")
        throw ImportError(Diagnostic{.message = "this Unity file is not a prefab; import one that uses it"},
                          ImportFailure::Kind::Useless);
    UnityImporter(file, import).run();
}

}  // namespace mote
