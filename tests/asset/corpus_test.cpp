// Real files from other tools, against the counts that come with them.

#include <fstream>
#include <sstream>

#include "asset/grid_guess.h"
#include "support.h"

namespace mote {
namespace {

class Corpus : public testing::Test {
protected:
    void SetUp() override {
        if (!std::filesystem::exists(shared_folder / "corpus")) GTEST_SKIP() << "../shared is absent";
    }

    /// Calls `check` with each file that the folder's table lists, and the rest of its row.
    static void for_each(const char* name, const std::function<void(const Atlas&, std::istream&)>& check) {
        const Path folder = shared_folder / "corpus" / name;
        std::ifstream table(folder / "expected.tsv");
        std::string line;
        ASSERT_TRUE(std::getline(table, line));
        while (std::getline(table, line)) {
            SCOPED_TRACE(line);
            const Result<Atlas> atlas = load_atlas(folder / line.substr(0, line.find('\t')));
            ASSERT_TRUE(atlas) << atlas.error();
            std::istringstream row(line.substr(line.find('\t')));
            check(*atlas, row);
        }
    }
};

int next(std::istream& row) {
    int number = -1;
    row >> number;
    return number;
}

TEST_F(Corpus, AtlasesHaveTheirCounts) {
    for_each("atlases", [](const Atlas& atlas, std::istream& row) {
        std::string format;
        row >> format;
        EXPECT_EQ(std::ssize(atlas.pages), next(row));
        EXPECT_EQ(std::ssize(atlas.frames), next(row));
        EXPECT_EQ(std::ranges::count_if(atlas.frames, [](const AtlasFrame& f) { return f.turn != 0; }), next(row));
        EXPECT_EQ(
            std::ranges::count_if(atlas.frames, [](const AtlasFrame& f) { return f.source_size != f.upright_size(); }),
            next(row));
    });
}

TEST_F(Corpus, ImagesHaveTheirSizes) {
    for_each("images", [](const Atlas& atlas, std::istream& row) {
        EXPECT_EQ(atlas.pages[0].image.width, next(row));
        EXPECT_EQ(atlas.pages[0].image.height, next(row));
    });
}

TEST_F(Corpus, GridsAreGuessed) {
    int right = 0;
    for_each("flipbooks", [&](const Atlas& atlas, std::istream& row) {
        const Grid expected{next(row), next(row), next(row)};
        if (!atlas.plain) return [&] { EXPECT_EQ(std::ssize(atlas.frames), expected.frames); }();
        const Grid guess = guess_grid(atlas.pages[0].image);
        right += guess.columns == expected.columns && guess.rows == expected.rows ? 1 : 0;
        fmt::print("{}: {} by {}, {} frames\n", atlas.pages[0].path, guess.columns, guess.rows, guess.frames);
    });
    EXPECT_GE(right, 8);
}

TEST_F(Corpus, TheSameSpritesComeOutOfThreeFormats) {
    const auto sprites = [](const char* file) {
        const auto atlas = std::make_shared<Atlas>(load_atlas(shared_folder / "corpus/atlases" / file).value());
        const Flipbook book = make_flipbook(atlas, {.clip = atlas->clips.at(0).name}, false).value();
        std::vector<Image> images;
        for (const Sprite& sprite : book.frames) images.push_back(*sprite.image);
        return images;
    };
    const std::vector<Image> expected = sprites("texturepacker-hash/digits/atlas-test.json");
    EXPECT_EQ(expected.size(), 7U);
    EXPECT_TRUE(sprites("sparrow/digits/atlas-test.xml") == expected);
    EXPECT_TRUE(sprites("spine/old-digits/atlas-test-spine.atlas.txt") == expected);
}

}  // namespace
}  // namespace mote
