// What a game meets over hours: many loads, its own archive, and pauses.

#include "game.h"

namespace mote {
namespace {

struct Archive {
    Archive() {
        def.user = this;
        def.read_file = [](void* user, const char* path, std::size_t* size) -> const void* {
            const auto& all = static_cast<Archive*>(user)->files;
            if (!all.contains(path)) return nullptr;
            *size = all.at(path).size();
            return all.at(path).data();
        };
    }

    void paint(const std::string& name, std::uint8_t red) {
        files[name] = encode_png(Image::filled(2, 2, {red, 0, 0, 255}));
    }

    std::map<std::string, std::string> files;
    mote_world_def def{};
};

std::string using_texture(const std::string& path, const std::string& more = "") {
    return preset_text(burst() + more + "'texture': {'path': '" + path + "'}");
}

TEST(TextureCache, OutlivesWarningsAndUnloadsAndStillSeesChanges) {
    Archive archive;
    archive.paint("a.png", 10);
    Game game(archive.def);
    const auto load = [&](const std::string& more) {
        const std::string text = using_texture("a.png", more);
        const mote_effect effect = mote_load_effect_from_memory(game.world, text.data(), text.size(), nullptr);
        game.spawn(effect);
        game.play(0.1);
        return effect;
    };
    load("'misspelt': 1,");
    mote_unload_effect(game.world, load(""));
    load("'misspelt': 1,");
    ASSERT_EQ(game.batches().size(), 2U);
    EXPECT_EQ(game.batches()[0].texture, game.batches()[1].texture);

    archive.paint("a.png", 200);
    load("");
    ASSERT_EQ(game.batches().size(), 3U);
    mote_texture texture{};
    mote_get_texture(game.world, 2, &texture);
    EXPECT_EQ(texture.pixels[0], 200);
}

TEST(GamesFiles, SequencesAndFoldersLoadFromAnArchive) {
    Archive archive;
    for (const char* name : {"art/f_001.png", "art/f_002.png", "art/f_010.png"}) archive.paint(name, 1);
    const auto frames_of = [&](const std::string& path, mote_folder_lister lister) {
        Game game(archive.def);
        mote_set_folder_lister(game.world, lister);
        const std::string text = using_texture(path);
        game.spawn(mote_load_effect_from_memory(game.world, text.data(), text.size(), nullptr));
        const std::string message = mote_last_message(game.world);
        game.play(0.1);
        mote_texture texture{};
        mote_get_texture(game.world, game.batches().size() - 1, &texture);
        return message.empty() ? std::to_string(texture.frame_count) : message;
    };
    EXPECT_EQ(frames_of("art/f_%03d.png", nullptr), "3");
    EXPECT_EQ(frames_of("art/f_%d.png", nullptr), "3");
    EXPECT_THAT(frames_of("art", nullptr), HasSubstr("mote_set_folder_lister"));
    EXPECT_EQ(frames_of("art",
                        [](void*, const char* folder, std::size_t index) -> const char* {
                            return folder == std::string("art")
                                       ? std::array<const char*, 3>{"f_010.png", "f_001.png"}[index]
                                       : nullptr;
                        }),
              "2");
}

TEST(Pauses, WhatIsAskedOfAPausedInstanceDoesNotPileUp) {
    Game game;
    game.def.cull_radius = 1;
    const mote_instance unseen = game.spawn(game.load("'life': 99"), {100, 0, 0});
    mote_set_viewer(game.world, &game.camera);
    for (int frame = 0; frame < 50; ++frame) {
        mote_emit(game.world, unseen, nullptr, 1, nullptr);
        game.play(1.0 / 60);
    }
    mote_set_viewer(game.world, nullptr);
    mote_emit(game.world, unseen, nullptr, 1, nullptr);
    game.play(0.1);
    EXPECT_EQ(game.particles(unseen).size(), 1U);

    Playing frozen("'max_particles': 10");
    for (int i = 0; i < 100000; ++i) frozen.instance.request({});
    EXPECT_LT(frozen.instance.state().requests.size(), 20000U);
}

TEST(Pauses, ALongStepKeepsFewOfItsEventsButAllOfItsLastSeconds) {
    Game game;
    game.spawn(game.load("'emission': {'rate': 3000}, 'life': 0.1, 'events': [{'on': 'birth'}]"));
    mote_step(game.world, 100);
    std::size_t count = 0;
    const mote_event* events = mote_get_events(game.world, &count);
    EXPECT_LT(count, 70000U);
    EXPECT_NEAR(
        static_cast<double>(std::count_if(events, events + count, [](const mote_event& e) { return e.time > 99; })),
        3000, 1);
}

TEST(NoCamera, InstancesAreSortedAlongMinusZAndBoundsHoldAnyRoll) {
    Game game;
    const mote_instance nearer = game.spawn(game.load(burst() + "'size': 2"), {0, 0, 5});
    game.spawn(game.load(burst()), {0, 0, -5});
    game.play(0.1);
    std::size_t count = 0;
    EXPECT_EQ(mote_fill_batches(game.world, nullptr, &count)[0].sprites[0].position.z, -5);
    mote_vec3 low{};
    mote_vec3 high{};
    mote_get_bounds(game.world, nearer, &low, &high);
    EXPECT_NEAR(high.x, std::sqrt(2), 1e-5);
}

}  // namespace
}  // namespace mote
