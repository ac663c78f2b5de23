// A world's frame: troops play on the game's threads, and then what they have to tell is gathered in order.
#include "runtime/calls.h"

using namespace mote;

namespace {

/// A long step, as after a pause, could raise millions of events that no game wants.
constexpr std::size_t most_early_events = 65536;

/// Particles of one instance. More fill blocks of their own.
constexpr std::size_t most_aboard = 4 * block_capacity;

using Chore = mote_world::Chore;

struct Onlooker {
    glm::dvec3 eye;
    Frustum frustum;
};

/// Thins or culls an instance by where the viewer is.
void adapt_to_viewer(Actor& actor, const std::optional<Onlooker>& viewer) {
    const mote_spawn_def& def = actor.def;
    const Pose& pose = actor.instance.state().pose.wanted;
    Inputs& inputs = actor.instance.inputs();
    double density = actor.allowed;
    if (viewer && def.thin_to > 0) {
        const double distance = glm::distance(pose.position, viewer->eye);
        density *= std::clamp((def.thin_to - distance) / std::max(double{def.thin_to} - def.thin_from, 1e-6), 0.0, 1.0);
    }
    if (density != inputs.density) inputs.density = density;  // Memory that is only read is cheaper.

    const bool was_culled = std::exchange(actor.culled, false);
    if (viewer && def.cull_radius > 0) {
        Bounds ball;
        ball.add(pose.position, def.cull_radius);
        actor.culled = !viewer->frustum.cover(ball);
    }
    if (was_culled) actor.instance.teleport(Pose(pose));
}

/// What is going to finish plays on unseen, or it would wait for ever.
bool pauses(const Actor& actor) {
    return actor.culled && actor.instance.plan().effect->loop && actor.instance.state().inputs.emitting;
}

bool leaves(const Actor& actor) {
    return (actor.def.flags & MOTE_KEEP) == 0 && actor.instance.load() == 0 && actor.instance.finished();
}

bool may_board(const Actor& actor) {
    const Instance& instance = actor.instance;
    return !actor.handled && !actor.turned_away && instance.load() > 0 && instance.load() <= most_aboard &&
           instance.state().plan == actor.effect->plan && instance.coasts();
}

void play_convoy(mote_world& world, const Troop& troop, Workspace& workspace, const std::optional<Onlooker>& viewer) {
    const std::span<const Roster::Entry> entries = world.roster.all();
    for_each_seat(troop.seats, [&](std::size_t seat) {
        if (const Roster::Entry& entry = entries[troop.places[seat]]; entry.may_be_culled)
            adapt_to_viewer(*entry.actor, viewer);
    });
    Convoy& convoy = *entries[troop.places[static_cast<std::size_t>(std::countr_zero(troop.seats))]].convoy;
    for_each_seat(convoy.advance(world.last_step, workspace),
                  [&](std::size_t seat) { world.chores[troop.places[seat]] = Chore::Report; });
}

void play_loose(mote_world& world, const Troop& troop, Workspace& workspace, const std::optional<Onlooker>& viewer) {
    const auto actor_at = [&world](std::uint32_t place) -> Actor& { return *world.roster.all()[place].actor; };
    const std::span<const std::uint32_t> all = std::span(troop.places).first(troop.size());
    std::array<Instance*, troop_size> playing;
    std::ranges::transform(all, playing.begin(), [&](std::uint32_t place) { return &actor_at(place).instance; });
    prefetch(std::span(playing).first(all.size()), workspace);
    std::array<std::uint32_t, troop_size> places;
    std::size_t count = 0;
    for (const std::uint32_t place : all) {
        Actor& actor = actor_at(place);
        adapt_to_viewer(actor, viewer);
        const double seconds = world.last_step * actor.def.time_scale;
        if (pauses(actor)) {
            actor.instance.drop_requests();
        } else if (seconds > 1) {
            world.chores[place] = Chore::PlayLongStep;
        } else {
            actor.instance.aim(seconds);
            places[count] = place;
            playing[count++] = &actor.instance;
        }
    }
    if (count > 0) Instance::catch_up(workspace, std::span(playing).first(count));
    for (const std::uint32_t place : std::span(places).first(count)) {
        Actor& actor = actor_at(place);
        const bool has_news = !actor.instance.events().empty() || leaves(actor);
        world.chores[place] = has_news ? Chore::Report : may_board(actor) ? Chore::Board : Chore::None;
        actor.handled = false;
    }
}

void report_events(const Actor& actor, std::vector<mote_event>& events) {
    // The names must outlast the instance's own plan.
    const Plan& plan = *actor.effect->plan;
    for (const Event& event : actor.instance.events()) {
        events.push_back({actor.handle, plan.all_emitters[event.emitter]->emitter->name.c_str(), event.particle,
                          event.time - plan.effect->prewarm, static_cast<mote_event_kind>(event.kind),
                          to_c(event.place()), to_c(event.velocity), to_c(event.normal)});
    }
}

}  // namespace

void mote_world::step(double seconds) {
    const bool had_many = events.size() >= most_early_events && last_step > 1;
    last_step = budget.longest_step > 0 ? std::min(seconds, budget.longest_step) : seconds;
    events.clear();
    if (had_many) events.shrink_to_fit();
    roster.make_room();
    const std::span<const Roster::Entry> all = roster.all();
    chores.resize(all.size());
    std::ranges::fill(chores, Chore::None);

    troops.clear();
    for (std::size_t place = 0; place < all.size(); ++place) {
        if (all[place].actor != nullptr) troops.add(all[place].whereabouts(), place);
    }
    const std::optional<Onlooker> onlooker =
        viewer ? std::optional(Onlooker{viewer->eye(), Frustum(*viewer)}) : std::nullopt;
    const auto play = [&](const Troop& troop, Workspace& workspace) {
        (troop.convoy != nullptr ? play_convoy : play_loose)(*this, troop, workspace, onlooker);
    };
    troops.spread_small(context, play);
    troops.for_each_large(context, play);

    for (std::size_t place = 0; place < all.size(); ++place) {
        if (chores[place] == Chore::None) continue;
        Actor& actor = *all[place].actor;
        if (chores[place] == Chore::Board) {
            roster.board(actor);
            continue;
        }
        if (actor.convoy != nullptr) roster.wake(actor);
        if (chores[place] == Chore::PlayLongStep) {
            actor.instance.limit_early_events(most_early_events - std::min(events.size(), most_early_events));
            actor.instance.advance(last_step * actor.def.time_scale);
        }
        report_events(actor, events);
        if (chores[place] == Chore::PlayLongStep) actor.instance.free_events();
        if (leaves(actor)) kill(actor);
    }
    budget.enforce(roster, onlooker ? std::optional(onlooker->eye) : std::nullopt, last_step);
}
