// How much memory a world takes, and when.
#include "allocations.h"
#include "game.h"

namespace mote {
namespace {

struct Ledger {
    std::size_t calls = 0, held = 0, limit = ~std::size_t{0};

    mote_world_def def() {
        mote_world_def result{};
        result.user = this;
        result.allocate = [](void* user, std::size_t bytes, std::size_t alignment) -> void* {
            Ledger& own = *static_cast<Ledger*>(user);
            if (own.held + bytes > own.limit) return nullptr;
            ++own.calls;
            own.held += bytes;
            return std::aligned_alloc(alignment, (bytes / alignment + 1) * alignment);
        };
        result.release = [](void* user, void* memory, std::size_t bytes) {
            static_cast<Ledger*>(user)->held -= bytes;
            std::free(memory);
        };
        return result;
    }
};

TEST(GameMemory, ParticlesComeFromItAndRunningOutIsAnError) {
    Ledger ledger;
    {
        Game game(ledger.def());
        const mote_effect effect = game.load(burst(10000) + "'speed': 1");
        game.spawn(effect);
        game.play(0.1);
        EXPECT_EQ(game.batches().size(), 1U);
        EXPECT_GE(ledger.held, 10000U * (40 + 32));
        ledger.limit = ledger.held + 50000;
        const mote_instance starved = game.spawn(effect);
        EXPECT_EQ(mote_step(game.world, 0.1), MOTE_FAILED);
        EXPECT_EQ(mote_kill(game.world, starved), MOTE_OK);
        game.play(0.1);
    }
    EXPECT_EQ(ledger.held, 0U);
}

TEST(GameMemory, PuffsAllocateNothingOnceWarm) {
    Ledger ledger;
    Game game(ledger.def());
    const mote_effect puff = game.load(burst(5, 0.2) + "'speed': 1, 'size': 0.1, 'events': [{'on': 'death'}]",
                                       "'loop': false, 'parameters': {'a': 1}");
    const auto frames = [&] {
        std::size_t sprites = 0;
        for (int frame = 0; frame < 120; ++frame) {
            for (int i = 0; i < 7; ++i) game.spawn(puff, {i, 0, frame % 3});
            mote_step(game.world, 0.0125);
            for (const mote_batch& batch : game.batches()) sprites += batch.count;
        }
        return sprites;
    };
    frames();
    const std::size_t before = heap_allocations() + ledger.calls;
    const std::size_t sprites = frames();
    EXPECT_EQ(heap_allocations() + ledger.calls, before);
    EXPECT_EQ(sprites, 120U * 7 * 5 * 15);
}

TEST(OutOfMemory, ParticlesCanStillBeFreed) {
    Playing playing(burst(1000));
    playing.at(0);
    exhaust_heap(true);
    playing.instance.reset();
    exhaust_heap(false);
    EXPECT_EQ(playing.context.store.bytes(), 0U);
}

TEST(GameMemory, TrailsAllocateNothingOnceWarm) {
    for (const char* mode : {"behind", "ribbon", "beam"}) {
        Ledger ledger;
        Game game(ledger.def());
        game.spawn(game.load(
            fmt::format("'emission': {{'rate': 40}}, 'life': 0.5, 'speed': 2, 'trail': {{'mode': '{}'}}", mode)));
        const auto frames = [&] {
            std::size_t vertices = 0;
            for (int frame = 0; frame < 160; ++frame) {
                mote_step(game.world, 0.0125);
                for (const mote_batch& batch : game.batches()) vertices += batch.kind == MOTE_STRIP ? batch.count : 0;
            }
            return vertices;
        };
        frames();
        const std::size_t before = heap_allocations() + ledger.calls;
        const std::size_t vertices = frames();
        EXPECT_EQ(heap_allocations() + ledger.calls, before) << mode;
        EXPECT_GT(vertices, 160U * 20) << mode;
    }
}

TEST(GameMemory, FollowsWhatIsAliveAndTrimmingGivesTheRestBack) {
    Ledger ledger;
    Game game(ledger.def());
    std::vector<mote_effect> effects;
    for (const char* name : {"hit_spark", "smoke_puff", "impact", "muzzle_flash"})
        effects.push_back(game.load_from_library(name));
    game.camera.projection[0] = game.camera.projection[5] = 0.02F;
    std::vector<mote_instance> instances(500);
    std::uint64_t most_sprites = 0;
    for (int frame = 0; frame < 300; ++frame) {
        for (std::size_t i = static_cast<std::size_t>(frame) % 20; i < instances.size(); i += 20) {
            if (mote_is_finished(game.world, instances[i]) != 0)
                instances[i] = game.spawn(effects[i / 20 % 4], {i % 23 * 2, i % 19 * 2, i % 7});
        }
        mote_step(game.world, 0.0171);
        std::ignore = game.batches();
        most_sprites = std::max(most_sprites, game.statistics().sprites);
    }
    EXPECT_GT(most_sprites, 8000U);
    EXPECT_LT(ledger.held, 500U * 20000);  // 2,000 of them are to take under 40 MB.
    EXPECT_GE(game.statistics().bytes, ledger.held);

    const std::uint64_t hash = game.hash(instances[7]);
    for (const mote_instance instance : instances) {
        if (instance != instances[7]) mote_kill(game.world, instance);
    }
    ASSERT_EQ(mote_trim(game.world), MOTE_OK);
    EXPECT_LT(ledger.held, 20000U);
    EXPECT_EQ(game.hash(instances[7]), hash);
    EXPECT_EQ(game.statistics().batches, 0U);
    mote_kill(game.world, instances[7]);
    mote_trim(game.world);
    EXPECT_EQ(ledger.held, 0U);
}

TEST(GameMemory, RunningOutAtAnyPointLosesNoOtherInstance) {
    for (std::size_t room = 0; room < 12000; room += 500) {
        Ledger ledger;
        Game game(ledger.def());
        const mote_effect effect = game.load(burst(40) + "'speed': 1}, {" + burst(3) + "'name': 'b'", "'loop': false");
        const mote_instance first = game.spawn(effect);
        mote_step(game.world, 0);
        ledger.limit = ledger.held + room;
        for (int frame = 0; frame < 3; ++frame) mote_step(game.world, 1.0 / 60);
        mote_trim(game.world);
        ledger.limit = ~std::size_t{0};
        game.play(0.1);
        EXPECT_EQ(game.status(first).alive, 43U) << room;
        EXPECT_EQ(game.particles(first).size(), 40U) << room;
    }
}

TEST(TextureNumbers, DieWithTheLastEffectThatUsesThem) {
    Game game;
    const auto number_of = [&](mote_effect effect) {
        const mote_instance instance = game.spawn(effect);
        game.play(0.1);
        const std::uint64_t number = game.batches()[0].texture;
        mote_kill(game.world, instance);
        return number;
    };
    const std::string star = burst() + "'texture': {'path': 'builtin:star'}";
    const std::array effects = {game.load(star), game.load(star), game.load(star + ", 'material': {'ramp': {}}")};
    const std::array numbers = {number_of(effects[0]), number_of(effects[1]), number_of(effects[2])};
    ASSERT_EQ(numbers[0], numbers[1]);
    ASSERT_NE(numbers[0], numbers[2]);
    const auto living = [&] {
        return std::pair(mote_texture_exists(game.world, numbers[0]), mote_texture_exists(game.world, numbers[2]));
    };
    mote_unload_effect(game.world, effects[0]);
    EXPECT_EQ(living(), std::pair(1, 1));
    mote_unload_effect(game.world, effects[2]);
    EXPECT_EQ(living(), std::pair(1, 0));
    const std::string other = preset_text(burst() + "'texture': {'path': 'builtin:square'}");
    mote_reload_effect(game.world, effects[1], other.data(), other.size());
    EXPECT_EQ(living(), std::pair(0, 0));
    EXPECT_NE(number_of(game.load(star)), numbers[0]);
}

}  // namespace
}  // namespace mote
