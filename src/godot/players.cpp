// Playing, steering and stepping. A method that is about one player takes its number first.
#include <fmt/core.h>

#include <glm/gtc/quaternion.hpp>

#include "godot/host.h"

namespace mote::godot {
namespace {

Variant add_player(Host& host, Arguments /*in*/) {
    const std::uint64_t id = ++host.last_id;
    host.players.emplace(id, Player{id});
    return id;
}

Variant clear(Host& host, Arguments in) {
    Player& player = host.player(*in[0]);
    host.owners.erase(player.instance);
    if (player.instance != 0) mote_kill(host.world, std::exchange(player.instance, 0));
    return {};
}

Variant remove_player(Host& host, Arguments in) {
    clear(host, in);
    host.release_slots(host.player(*in[0]));
    host.players.erase(in[0]->whole());
    return {};
}

/// (stage, or 0 to hide it) Its slots are forgotten.
Variant set_stage(Host& host, Arguments in) {
    Player& player = host.player(*in[0]);
    host.release_slots(player);
    player.stage = in[1]->whole();
    return {};
}

/// (Transform3D, whether it jumps there) An uneven scale counts as its mean.
Variant place(Host& host, Arguments in) {
    Player& player = host.player(*in[0]);
    const glm::mat4x3 transform = in[1]->transform();
    mote_spawn_def& def = player.def;
    def.pose.position = std::bit_cast<mote_vec3>(transform[3]);
    glm::mat3 basis(transform);
    const float volume = glm::determinant(basis);
    float scale = std::clamp(std::cbrt(std::abs(volume)), 1e-4F, 1e4F);
    // A turn's rounding is no change of scale.
    if (std::abs(scale - def.scale) < 1e-5F * scale) scale = def.scale;
    if (std::isnormal(volume)) {
        const glm::vec3 y = glm::normalize(basis[1]);
        const glm::vec3 x = glm::normalize(glm::cross(y, basis[2]));
        const glm::quat turn = glm::quat_cast(glm::mat3(x, y, glm::cross(x, y)));
        def.pose.rotation = {turn.x, turn.y, turn.z, turn.w};
    }
    const std::uint32_t flags = MOTE_KEEP | MOTE_OWN_SEED | (volume < 0 ? MOTE_MIRROR_X : 0);
    const bool rescales = (std::exchange(def.scale, scale) != scale) + (std::exchange(def.flags, flags) != flags) > 0;
    if (player.instance == 0) return {};
    host.check(
        (in[2]->truth() || !player.has_begun ? mote_teleport : mote_move)(host.world, player.instance, &def.pose));
    if (rescales) host.check(mote_set_scale(host.world, player.instance, scale, flags));
    return {};
}

void connect_tracer(Host& host, Player& player) {
    mote_set_trace_user(host.world, player.instance, player.tracer.is_nil() ? nullptr : &player);
}

/// (effect, seed)
Variant play(Host& host, Arguments in) {
    clear(host, in);
    Player& player = host.player(*in[0]);
    player.def.seed = static_cast<std::int64_t>(in[2]->whole());
    player.instance = mote_spawn(host.world, in[1]->whole(), &player.def);
    if (player.instance == 0) host.check(MOTE_FAILED);
    player.has_begun = player.has_finished = false;
    host.owners[player.instance] = &player;
    connect_tracer(host, player);
    return {};
}

Variant set_emitting(Host& host, Arguments in) {
    host.check((in[1]->truth() ? mote_resume : mote_stop)(host.world, host.player(*in[0]).instance));
    return {};
}

Variant seek(Host& host, Arguments in) {
    Player& player = host.player(*in[0]);
    host.check(mote_seek(host.world, player.instance, in[1]->number()));
    player.has_finished = false;
    return {};
}

Variant set_speed(Host& host, Arguments in) {
    Player& player = host.player(*in[0]);
    player.def.time_scale = std::clamp(static_cast<float>(in[1]->number()), 0.0F, 1000.0F);
    host.check(mote_set_time_scale(host.world, player.instance, player.def.time_scale));
    return {};
}

/// (name, Vector4, how many of its parts)
Variant set_parameter(Host& host, Arguments in) {
    const glm::vec4 value = in[2]->vector();
    host.check(
        mote_set_parameter(host.world, host.player(*in[0]).instance, in[1]->text().c_str(), &value.x, in[3]->whole()));
    return {};
}

/// (hue, saturation and brightness, as a Vector4)
Variant set_grade(Host& host, Arguments in) {
    const glm::vec4 grade = in[1]->vector();
    host.check(mote_set_grade(host.world, host.player(*in[0]).instance, grade.x, grade.y, grade.z));
    return {};
}

/// (a Callable from mote_rays to mote_hits, both as bytes, or null)
Variant set_tracer(Host& host, Arguments in) {
    Player& player = host.player(*in[0]);
    player.tracer = *in[1];
    connect_tracer(host, player);
    return {};
}

/// (a Callable, or null) Scripts would take ten times as long to ask each node in each frame.
Variant watch(Host& host, Arguments in) {
    host.player(*in[0]).watched = *in[1];
    return {};
}

/// The players whose watched answers have changed.
Variant changed_players(Host& host, Arguments /*in*/) {
    static const Name call("call");
    std::vector<Variant> changed;
    for (auto& [id, player] : host.players) {
        if (player.watched.is_nil()) continue;
        if (std::exchange(player.last_seen, player.watched.call(call)) != player.last_seen) changed.emplace_back(id);
    }
    return Variant::array(changed);
}

Variant state_hash(Host& host, Arguments in) {
    std::uint64_t hash = 0;
    return mote_get_hash(host.world, host.player(*in[0]).instance, &hash) == MOTE_OK ? fmt::format("{:016x}", hash)
                                                                                     : "";
}

/// The time, and how many particles are alive.
Variant status(Host& host, Arguments in) {
    mote_status now{};
    mote_get_status(host.world, host.player(*in[0]).instance, &now);
    return Variant::array({now.time, now.alive});
}

Variant events(Host& host, Arguments in) {
    constexpr std::array kinds = {"birth", "death", "collision", "interval", "arrive"};
    const mote_instance instance = host.player(*in[0]).instance;
    std::size_t count = 0;
    const mote_event* all = mote_get_events(host.world, &count);
    std::vector<Variant> own;
    for (const mote_event& event : std::span(all, count)) {
        if (event.instance != instance) continue;
        own.push_back(Variant::dictionary({{"kind", kinds.at(event.kind)},
                                           {"emitter", event.emitter},
                                           {"particle", event.particle},
                                           {"time", event.time},
                                           {"position", vec(event.position)},
                                           {"velocity", vec(event.velocity)},
                                           {"normal", vec(event.normal)}}));
    }
    return Variant::array(own);
}

/// (seconds) The players that raised events, and those that have just finished.
Variant step(Host& host, Arguments in) {
    host.check(mote_step(host.world, in[0]->number()));
    std::vector<Variant> raised;
    std::size_t count = 0;
    const mote_event* all = mote_get_events(host.world, &count);
    for (std::size_t i = 0; i < count; ++i) {
        if (i == 0 || all[i].instance != all[i - 1].instance) raised.emplace_back(host.owners.at(all[i].instance)->id);
    }
    std::vector<Variant> finished;
    for (auto& [id, player] : host.players) {
        player.has_begun |= player.def.time_scale > 0;
        if (player.instance == 0 || player.has_finished || mote_is_finished(host.world, player.instance) == 0) continue;
        player.has_finished = true;
        finished.emplace_back(id);
    }
    return Variant::array({Variant::array(raised), Variant::array(finished)});
}

}  // namespace

std::span<const Method> player_methods() {
    static constexpr auto methods = std::to_array<Method>({{"add_player", 0, add_player},
                                                           {"remove_player", 1, remove_player},
                                                           {"set_stage", 2, set_stage},
                                                           {"place", 3, place},
                                                           {"play", 3, play},
                                                           {"clear", 1, clear},
                                                           {"set_emitting", 2, set_emitting},
                                                           {"seek", 2, seek},
                                                           {"set_speed", 2, set_speed},
                                                           {"set_parameter", 4, set_parameter},
                                                           {"set_grade", 2, set_grade},
                                                           {"set_tracer", 2, set_tracer},
                                                           {"watch", 2, watch},
                                                           {"changed_players", 0, changed_players},
                                                           {"state_hash", 1, state_hash},
                                                           {"status", 1, status},
                                                           {"events", 1, events},
                                                           {"step", 1, step}});
    return methods;
}

}  // namespace mote::godot
