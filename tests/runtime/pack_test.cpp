#include "asset/pack/pack.h"

#include "asset/pack/byte_reader.h"
#include "asset/pack/packed_assets.h"
#include "convert/export.h"
#include "convert/exporters/pack_coding.h"
#include "effect/text.h"
#include "game.h"

namespace mote {
namespace {

class Packs : public testing::Test {
protected:
    Packs() {
        folder.write("a.png", encode_png(Image::filled(2, 2, {90, 0, 0, 255})));
        folder.write("m.obj", "v 0 0 0\nv 0 1 0\nv 3 0 0\nf 1 2 3\n");
    }

    std::string pack_of(const std::string& keys) {
        const auto written =
            export_effect(*plan_of(effect_of(burst() + keys), folder.path),
                          {folder.path, folder.path, "effect", {ExportTarget::Pack}}, OutputRules(SourceFiles()));
        return read_file(written.value().at(0)).value();
    }

    mote_effect load(std::string_view bytes) {
        return mote_load_effect_from_memory(game.world, bytes.data(), bytes.size(), nullptr);
    }
    [[nodiscard]] std::string message() const { return mote_last_message(game.world); }

    static mote_world_def with_no_files() {
        mote_world_def def{};
        def.read_file = [](void* /*user*/, const char* path, std::size_t* /*size*/) -> const void* {
            ADD_FAILURE() << "it read " << path;
            return nullptr;
        };
        return def;
    }

    Folder folder;
    Game game{with_no_files()};
};

TEST_F(Packs, LoadFromMemoryAndShareATextureUnderAnyName) {
    folder.write("b.png", read_file(folder.path / "a.png").value());
    const mote_effect first = load(pack_of("'texture': {'path': 'a.png'}"));
    mote_unload_effect(game.world, load(pack_of("'size': 3, 'texture': {'path': 'a.png'}")));
    game.spawn(first);
    game.spawn(load(pack_of("'texture': {'path': 'b.png'}, 'render': {'draw': 'mesh', 'mesh': 'm.obj'}") + '\0'));
    EXPECT_EQ(message(), "");
    game.play(0.1);
    ASSERT_EQ(game.batches().size(), 2U);
    EXPECT_EQ(game.batches()[0].texture, game.batches()[1].texture);
    mote_texture texture{};
    mote_get_texture(game.world, 1, &texture);
    EXPECT_EQ(texture.pixels[0], 90);
}

TEST_F(Packs, EveryTruncationAndEveryChangedByteIsRefused) {
    const std::string whole = pack_of("'texture': {'path': 'a.png'}, 'shape': {'type': 'mesh', 'path': 'm.obj'}");
    for (std::size_t i = 1; i < whole.size(); ++i) {
        EXPECT_EQ(load(std::string_view(whole).substr(0, i)), 0U);
        EXPECT_THAT(message(), HasSubstr("truncated")) << i;
        std::string changed = whole;
        changed[i] ^= 0x10;
        EXPECT_EQ(load(changed), 0U) << i;
    }
    std::string newer = whole;
    newer[8] = 2;
    EXPECT_EQ(load(newer), 0U);
    EXPECT_THAT(message(), HasSubstr("version 2 needs a newer Mote"));
    EXPECT_NE(load(whole), 0U);
}

TEST_F(Packs, MayNotNameAFileOutside) {
    ByteWriter body;
    body.bytes("");
    body.deflated(preset_text("'texture': {'path': '../secret.png'}"));
    body.u32(0);
    ByteWriter pack{"MOTEPACK"};
    pack.u32(1);
    pack.u32(24 + body.written.size());
    pack.u64(stable_hash(body.written));
    EXPECT_EQ(load(pack.written + body.written), 0U);
    EXPECT_THAT(message(), HasSubstr("/emitters/0/texture/path: the pack is damaged"));
}

TEST(PackedAssets, AFrameOrAClipOutOfRangeIsRefused) {
    const Atlas good = plain_atlas("", Image::filled(4, 4, Pixel(9)));
    EXPECT_EQ(read_packed_texture(write_packed_texture(good, {})), good);
    std::array<Atlas, 5> bad{good, good, good, good, good};
    bad[0].frames[0].rect.z = 5;
    bad[1].frames[0].page = 1;
    bad[2].frames[0].offset.x = std::numeric_limits<double>::quiet_NaN();
    bad[3].clips.push_back({"c", {1}});
    bad[4].frames.clear();
    for (const Atlas& atlas : bad) EXPECT_THROW(read_packed_texture(write_packed_texture(atlas, {})), PackError);
}

TEST(PackedAssets, TheChecksumIsFnv1a) {
    EXPECT_EQ(stable_hash("foobar"), 0x85944171f73967e8U);  // From its specification's test values.
}

}  // namespace
}  // namespace mote
