// Instances that are played together, in shared blocks, must each be what they would have been alone.
#include <random>

#include "effect/preset.h"
#include "game.h"
#include "random_effect.h"

namespace mote {
namespace {

/// All that a game can see of an instance without disturbing it.
std::string observed(const Game& game, mote_instance instance, std::span<const mote_batch> batches) {
    std::string bytes;
    const auto add = [&bytes](const auto* items, std::size_t count) {
        if (items != nullptr) bytes.append(reinterpret_cast<const char*>(items), count * sizeof *items);
    };
    const mote_status status = game.status(instance);
    add(&status, 1);
    std::size_t count = 0;
    const mote_event* events = mote_get_events(game.world, &count);
    for (const mote_event& event : std::span(events, count)) {
        if (event.instance == instance)
            bytes += fmt::format("{} {} {} {}", event.emitter, event.particle, event.time, event.position.y);
    }
    for (const mote_batch& batch : batches) {
        add(batch.sprites, batch.count);
        add(batch.extras, batch.count);
        add(batch.strip, batch.count);
    }
    return bytes;
}

std::span<const mote_batch> batches_apart(const Game& game, std::span<const mote_instance> instances) {
    std::size_t count = 0;
    const mote_batch* first =
        mote_fill_batches_of(game.world, nullptr, instances.data(), instances.size(), MOTE_APART, &count);
    return {first, count};
}

/// Plays instances in one world, and each again in a world of its own where it is woken in every frame.
void expect_as_if_alone(const std::function<mote_effect(const Game&)>& load, std::size_t count,
                        const mote_world_def& def = {}) {
    Game together(def);
    const mote_effect effect = load(together);
    ASSERT_NE(effect, 0U) << mote_last_message(together.world);
    std::vector<std::unique_ptr<Game>> alone;
    std::vector<mote_instance> instances;
    std::vector<mote_instance> twins;
    std::mt19937 random(1);  // NOLINT(cert-msc32-c, cert-msc51-cpp)
    for (int frame = 0; frame < 70; ++frame) {
        for (std::size_t i = instances.size();
             i < std::min(count, (static_cast<std::size_t>(frame) + 1) * (count / 20 + 1)); ++i) {
            Game& own = *alone.emplace_back(std::make_unique<Game>());
            own.def.flags = MOTE_OWN_SEED | (i % 2 == 0 ? MOTE_KEEP : 0);
            own.def.seed = static_cast<std::int64_t>(i);
            own.def.scale = i % 5 == 3 ? 2 : 1;
            own.def.time_scale = i % 4 == 1 ? 2.3F : 1;
            together.def = own.def;
            const glm::vec3 place(i == 4 ? 5000 : i % 9, i % 2, 0);
            instances.push_back(together.spawn(effect, place));
            twins.push_back(own.spawn(load(own), place));
        }
        const std::size_t chosen = random() % instances.size();
        const auto meddle = [frame](mote_world* world, mote_instance instance) {
            const mote_pose pose{{1, 2, 3}, {0, 0.6F, 0, 0.8F}};
            if (frame % 8 == 1) mote_move(world, instance, &pose);
            if (frame % 8 == 3) mote_emit(world, instance, nullptr, 2, nullptr);
            if (frame % 16 == 5) mote_set_wind(world, instance, &pose.position);
            if (frame == 38) mote_kill(world, instance);
        };
        meddle(together.world, instances[chosen]);
        meddle(alone[chosen]->world, twins[chosen]);

        const double seconds = frame == 60        ? 1.1
                               : frame % 11 == 10 ? 0
                                                  : static_cast<double>(10 + random() % 15) / 1000;
        ASSERT_EQ(mote_step(together.world, seconds), MOTE_OK);
        std::span<const mote_batch> left = batches_apart(together, instances);
        for (std::size_t i = 0; i < instances.size(); ++i) {
            mote_step(alone[i]->world, seconds);
            const std::uint64_t hash = alone[i]->hash(twins[i]);
            const std::span<const mote_batch> own = batches_apart(*alone[i], {&twins[i], 1});
            ASSERT_GE(left.size(), own.size());
            ASSERT_TRUE(observed(together, instances[i], left.first(own.size())) == observed(*alone[i], twins[i], own))
                << "instance " << i << " in frame " << frame;
            left = left.subspan(own.size());
            if (frame == 69 || (i == chosen && frame % 4 == 0)) {
                ASSERT_EQ(together.hash(instances[i]), hash) << i << " " << frame;
            }
        }
        ASSERT_TRUE(left.empty());
    }
}

TEST(Crowds, LibraryEffectsPlayAsEachWouldAlone) {
    for (const char* name : {"blood_hit", "explosion", "plasma_burst", "confetti", "firework"}) {
        SCOPED_TRACE(name);
        expect_as_if_alone([name](const Game& game) { return game.load_from_library(name); }, 7);
    }
}

TEST(Crowds, RandomEffectsPlayAsEachWouldAlone) {
    for (std::uint32_t seed = 0; seed < 24; ++seed) {
        SCOPED_TRACE(seed);
        Effect effect = random_effect(seed);
        if (seed % 2 == 0) effect.loop = false, effect.duration = 0.1;  // So that it soon coasts.
        const std::string text = write_preset(effect);
        expect_as_if_alone(
            [&](const Game& game) {
                return mote_load_effect_from_memory(game.world, text.data(), text.size(), nullptr);
            },
            6);
    }
}

TEST(Crowds, ThreadsChangeNothingInManyTroops) {
    int calls = 0;
    const auto load = [](const Game& game) {
        return game.load(
            "'emission': {'bursts': [{'count': 70, 'cycles': 2, 'interval': 0.1}]}, 'life': {'min': 0.1, 'max': 0.9}, "
            "'speed': 3, 'gravity': 1, 'collision': {}}, {'name': 'b', 'life': 0.05, 'events': [{'on': 'death'}], "
            "'emission': {'bursts': [{'count': 3}]}",
            "'loop': false, 'world': {'colliders': [{'type': 'plane'}]}");
    };
    expect_as_if_alone(load, 200, with_threads(calls));
    EXPECT_GT(calls, 100);
}

TEST(Crowds, CoastingInstancesFollowAReloadAndAShiftOfTheOrigin) {
    Game game;
    const std::string rising = burst() + "'velocity': [0, 1, 0]";
    const mote_effect effect = game.load(rising, "'loop': false");
    const std::array instances = {game.spawn(effect), game.spawn(effect, {3, 0, 0})};
    game.play(1);
    const std::string wider = preset_text(rising + ", 'render': {'facing': 'velocity'}", "'loop': false");
    ASSERT_EQ(mote_reload_effect(game.world, effect, wider.data(), wider.size()), MOTE_OK);
    game.play(1);
    const mote_vec3 origin{1, 0, 0};
    mote_shift_origin(game.world, &origin);
    game.play(1);
    EXPECT_TRUE(close(vec(game.particles(instances[0]).at(0).position), {-1, 3, 0}, 1e-4));
    EXPECT_TRUE(close(vec(game.particles(instances[1]).at(0).position), {2, 3, 0}, 1e-4));
}

TEST(Crowds, AnInstanceThatIsListedTwiceIsFilledTwice) {
    Game game;
    const mote_instance instance = game.spawn(game.load(burst(3) + "'speed': 1", "'loop': false"));
    game.play(0.1);
    const std::span<const mote_batch> batches = batches_apart(game, std::array{instance, instance});
    ASSERT_EQ(batches.size(), 2U);
    EXPECT_EQ(batches[0].count, 3U);
    EXPECT_EQ(observed(game, instance, batches.first(1)), observed(game, instance, batches.last(1)));
}

}  // namespace
}  // namespace mote
