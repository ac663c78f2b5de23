// Atlases as their tools' less usual settings write them, and as people then rename them.

#include "support.h"

namespace mote {
namespace {

class ExportedAtlas : public testing::Test {
protected:
    ExportedAtlas() { folder.write("hero.png", encode_png(Image::filled(64, 64))); }

    [[nodiscard]] Result<Atlas> load(const std::string& text, const std::string& name = "hero.json") const {
        return load_atlas(folder.write(name, json(text)));
    }

    /// Each clip's frames, for an Aseprite sheet with these frames and the tags idle (0 to 2) and run (3 to 6).
    [[nodiscard]] std::string clips(const std::vector<std::string>& names, const std::string& version = "1.3.7") const {
        std::string frames;
        for (const std::string& name : names)
            frames += fmt::format("{}'hero {}.aseprite': {}", frames.empty() ? "" : ", ", name, frame);
        const Atlas atlas = load("{'frames': {" + frames + "}, 'meta': {'version': '" + version + "', 'frameTags': [" +
                                 "{'name': 'idle', 'from': 0, 'to': 2}, {'name': 'run', 'from': 3, 'to': 6}]}}")
                                .value();
        std::string text;
        for (const AtlasClip& clip : atlas.clips) {
            text += " " + clip.name + ":";
            for (const std::size_t place : clip.frames) text += std::to_string(place);
        }
        return text;
    }

    const std::string frame = "{'frame': {'x': 0, 'y': 0, 'w': 1, 'h': 1}}";
    Folder folder;
};

TEST_F(ExportedAtlas, AsepritesTagsCountTheSpritesFrames) {
    EXPECT_EQ(clips({"0", "2", "3", "5"}), " idle:01 run:23");
    EXPECT_EQ(clips({"1", "2", "3", "4", "5", "6", "7"}), " idle:01 run:2345");
    EXPECT_EQ(clips({"1", "2", "3", "4", "5", "6", "7"}, "1.2.40"), " idle:012 run:3456");
    EXPECT_EQ(clips({"#run 0", "#run 1", "#run 2", "#run 3"}), " run:0123");
    EXPECT_EQ(clips({"#run 0", "#run 3"}), " run:01");
    EXPECT_EQ(clips({"3", "4", "5", "6"}), " run:0123");
    EXPECT_EQ(clips({"0", "1", "2"}), " idle:012");
}

TEST_F(ExportedAtlas, APageWithAStaleNameOrNoEndingIsFoundWithAWarning) {
    for (const auto& [stated, name] :
         {std::pair("old.png", "hero.json"), {"hero", "other.json"}, {"art/hero.webp", "other.json"}}) {
        const Atlas atlas =
            load(fmt::format("{{'frames': [{}], 'meta': {{'image': '{}'}}}}", frame, stated), name).value();
        EXPECT_THAT(atlas.warnings, testing::ElementsAre(HasSubstr("using \"hero.png\"")));
    }
    // One page cannot stand in for each of several.
    EXPECT_THAT(load("{'textures': [{'image': 'a.png'}, {'image': 'b.png'}]}").error(), HasSubstr("a.png"));
}

TEST_F(ExportedAtlas, GenericXmlGivesSizesAsTheyLieOnThePage) {
    const Atlas atlas = load(
                            "<TextureAtlas imagePath='hero.png'><sprite n='a_1.png' x='2' y='3' w='20' h='10' r='y' "
                            "oX='4' oY='5' oW='30' oH='40' pX='0.25' pY='1'/></TextureAtlas>")
                            .value();
    EXPECT_TRUE(atlas.frames.at(0) == (AtlasFrame{"a_1.png", 0, {2, 3, 20, 10}, 90, {30, 40}, {4, 5}, {0.25, 1}}));
}

TEST_F(ExportedAtlas, AHashHoldsAsManyFramesAsTheLimitSays) {
    std::string frames = "{'frames': {'first': " + frame;
    for (std::size_t i = 1; i < most_frames; ++i) frames += fmt::format(", 'f{}': {}", i, frame);
    EXPECT_EQ(load(frames + "}}").value().frames.size(), most_frames);
    EXPECT_THAT(load(frames + ", 'more': " + frame + "}}").error(), HasSubstr("limit of 65536"));
}

}  // namespace
}  // namespace mote
