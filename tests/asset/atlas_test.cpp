#include "asset/grid_guess.h"
#include "support.h"

namespace mote {
namespace {

const Pixel red(255, 0, 0, 255), green(0, 255, 0, 255), blue(0, 0, 255, 255), white(255);

/// A sprite of 5 by 4. Its 3 by 2 opaque pixels start at (2, 1), with a different colour in each corner.
Image original() {
    Image image = Image::filled(5, 4);
    paste({3, 2, {red, white, green, blue, white, white}}, image, 2, 1);
    return image;
}

/// A page with those pixels at (1, 2), turned a quarter either way.
std::string page(bool clockwise) {
    Image image = Image::filled(8, 8, {9, 9, 9, 255});
    paste(clockwise ? Image{2, 3, {blue, red, white, white, white, green}}
                    : Image{2, 3, {green, white, white, white, red, blue}},
          image, 1, 2);
    return encode_png(image);
}

std::string plist(int format, const std::string& frame) {
    return fmt::format(
        "<plist><dict><key>frames</key><dict><key>a</key><dict>{}</dict></dict><key>metadata</key><dict><key>format</"
        "key><integer>{}</integer>"
        "<key>textureFileName</key><string>page.png</string></dict></dict></plist>",
        frame, format);
}

struct Format {
    std::string text;
    bool clockwise = true;
};

const std::vector<Format> formats = {
    {json("{'frames': {'a': {'frame': {'x': 1, 'y': 2, 'w': 3, 'h': 2}, 'rotated': true, 'trimmed': true, "
          "'spriteSourceSize': {'x': 2, 'y': 1, 'w': 3, 'h': 2}, 'sourceSize': {'w': 5, 'h': 4}}}, 'meta': {'image': "
          "'page.png'}}")},
    {json("{'textures': [{'image': 'page.png', 'frames': [{'filename': 'a', 'frame': {'x': 1, 'y': 2, 'w': 3, 'h': 2}, "
          "'rotated': true, 'spriteSourceSize': {'x': 2, 'y': 1}, 'sourceSize': {'w': 5, 'h': 4}}]}]}")},
    {"<TextureAtlas imagePath='page.png'><SubTexture name='a' x='1' y='2' width='2' height='3' rotated='true' "
     "frameX='-2' frameY='-1' frameWidth='5' frameHeight='4'/></TextureAtlas>"},
    {plist(2,
           "<key>frame</key><string>{{1,2},{3,2}}</string><key>offset</key><string>{1, "
           "0}</string><key>rotated</key><true/><key>sourceSize</key><string>{5,4}</string>")},
    {plist(3,
           "<key>textureRect</key><string>{{1,2},{2,3}}</string><key>spriteSize</key><string>{3,2}</"
           "string><key>spriteOffset</key><string>{1,0}</string><key>textureRotated</key><true/><key>spriteSourceSize</"
           "key><string>{5,4}</string>")},
    {"\npage.png\nsize: 64,64\na\n  rotate: true\n  xy: 1, 2\n  size: 3, 2\n  orig: 5, 4\n  offset: 2, 1\n  index: "
     "-1\n",
     false},
    {"\xef\xbb\xbfpage.png\r\na\r\nbounds:1,2,3,2\r\noffsets:2,1,5,4\r\nrotate:90\r\n", false},
    {"page.png\na\nbounds:1,2,3,2\noffsets:2,1,5,4\nrotate:270\n"}};

TEST(Atlas, EachFormatGivesBackTheUprightUntrimmedOriginal) {
    for (const Format& format : formats) {
        const Folder folder;
        folder.write("ünï/page.png", page(format.clockwise));
        const Result<Atlas> atlas = load_atlas(folder.write("ünï/sheet.dat", format.text));
        ASSERT_TRUE(atlas) << atlas.error();
        EXPECT_TRUE(cut_frame(atlas->pages[0].image, atlas->frames[0]) == original()) << format.text;
    }
}

TEST(Atlas, FormatsThatNeverRotateGiveBackTheOriginalToo) {
    const Folder folder;
    Image sheet = Image::filled(8, 8, {9, 9, 9, 255});
    paste({3, 2, {red, white, green, blue, white, white}}, sheet, 1, 2);
    folder.write("page.png", encode_png(sheet));
    std::string separate_numbers;
    for (const auto& [key, value] : {std::pair("x", 1),
                                     {"y", 2},
                                     {"width", 3},
                                     {"height", 2},
                                     {"offsetX", 1},
                                     {"originalWidth", 5},
                                     {"originalHeight", -4}}) {
        separate_numbers += fmt::format("<key>{}</key><integer>{}</integer>", key, value);
    }
    const std::string padded = json(
        "{'frames': [{'frame': {'x': 0, 'y': 1, 'w': 5, 'h': 4}, 'duration': 9, 'spriteSourceSize': {'x': 2, 'y': 1, "
        "'w': 3, 'h': 2}, 'sourceSize': {'w': 5, 'h': 4}}]}");
    for (const std::string& text : {plist(0, separate_numbers), padded,
                                    plist(1,
                                          "<key>frame</key><string>{{1,2},{3,2}}</string><key>offset</"
                                          "key><string>{0.5,0}</string><key>sourceSize</key><string>{5,4}</string>")}) {
        const Atlas atlas = load_atlas(folder.write("page.dat", text)).value();
        EXPECT_TRUE(cut_frame(atlas.pages[0].image, atlas.frames[0]) == original()) << text;
    }
}

TEST(Atlas, FilesOfAMultipackThatNameEachOtherMakeOneClip) {
    const Folder folder;
    for (const int own : {1, 2}) {
        folder.write(fmt::format("{}.png", own), page(true));
        folder.write(fmt::format("{}.json", own),
                     json(fmt::format("{{'frames': {{'run_{}': {{'frame': {{'x': 0, 'y': 0, 'w': 1, 'h': 1}}}}}}, "
                                      "'meta': {{'related_multi_packs': ['{}.json']}}}}",
                                      own, 3 - own)));
    }
    const Atlas atlas = load_atlas(folder.path / "2.json").value();
    EXPECT_EQ(atlas.pages.size(), 2U);
    EXPECT_EQ(find_clip(atlas, "run").value(), (std::vector<std::size_t>{1, 0}));
}

TEST(Atlas, NoTruncationCrashes) {
    const Folder folder;
    folder.write("page.png", page(true));
    for (const Format& format : formats) {
        Files files;
        for (std::size_t length = 0; length < format.text.size(); ++length) {
            files.read = [&](const Path& path) {
                return path.filename() == "cut" ? format.text.substr(0, length) : read_file(path);
            };
            // The line-based format has no end mark, so it can be cut after a whole region.
            const Result<Atlas> atlas = load_atlas(folder.path / "cut", files);
            if (atlas && format.text.back() == '\n') continue;
            EXPECT_THAT(atlas ? "" : atlas.error(), HasSubstr("cut"));
        }
    }
}

TEST(Atlas, ErrorsNameTheCause) {
    const Folder folder;
    std::string png = page(true);
    folder.write("page.png", png);
    const auto error_of = [&](const std::string& bytes) {
        const Result<Atlas> atlas = load_atlas(folder.write("file", bytes));
        return atlas ? "" : atlas.error();
    };
    EXPECT_THAT(error_of("gone.png\na\nbounds:0,0,1,1\n"), HasSubstr("page \"gone.png\": No such file"));
    EXPECT_THAT(error_of("page.png\na\nbounds:6,0,3,1\n"),
                HasSubstr("frame \"a\": its rectangle (3x1 at 6, 0) is outside the 8x8 page"));
    EXPECT_THAT(error_of(png.substr(0, png.size() / 2)), HasSubstr("truncated"));
    EXPECT_THAT(error_of(std::string("\0\0\2\0\0\0\0\0\0\0\0\0\x40\0\x40\0\x18\0", 18) + std::string(500, 'x')),
                HasSubstr("truncated"));
    png[17] = png[21] = 1;
    EXPECT_THAT(error_of(png), HasSubstr("65544x65544, and the limit is 16384"));
}

TEST(Atlas, APageIsFoundBesideItWithAWarning) {
    const Folder folder;
    folder.write("page.png", page(true));
    const Result<Atlas> atlas = load_atlas(folder.write("a.atlas", "C:\\art\\PAGE.png\na\nbounds:0,0,1,1\n"));
    ASSERT_TRUE(atlas) << atlas.error();
    EXPECT_THAT(atlas->warnings, testing::ElementsAre(HasSubstr("using \"page.png\"")));
}

TEST(Atlas, ClipsComeFromTagsIndicesAndNumberedNames) {
    const Folder folder;
    folder.write("page.png", page(true));
    const auto clip = [&](const std::string& text, const char* name) {
        return find_clip(load_atlas(folder.write("page.txt", text)).value(), name).value();
    };
    using Frames = std::vector<std::size_t>;
    EXPECT_EQ(clip("page.png\nfire_10\nbounds:0,0,1,1\nfire_2\nbounds:0,0,1,1\nice_1\nbounds:0,0,1,1\n", "fire"),
              (Frames{1, 0}));
    EXPECT_EQ(clip("page.png\nrun\nindex:11\nbounds:0,0,1,1\nrun\nindex:9\nbounds:0,0,1,1\n", "run"), (Frames{1, 0}));
    const std::string frame = "{'frame': {'x': 0, 'y': 0, 'w': 1, 'h': 1}, 'duration': 50}";
    for (const auto& [direction, order] :
         {std::pair("reverse", Frames{3, 2, 1}), {"pingpong", {1, 2, 3, 2}}, {"pingpong_reverse", {3, 2, 1, 2}}}) {
        EXPECT_EQ(clip(json(fmt::format("{{'frames': [{0}, {0}, {0}, {0}], 'meta': {{'frameTags': [{{'name': 't', "
                                        "'from': 1, 'to': 3, 'direction': '{1}'}}]}}}}",
                                        frame, direction)),
                       "t"),
                  order);
    }
}

TEST(Atlas, ASequenceIsAFolderOrANumberedName) {
    const Folder folder;
    for (const int number : {10, 2, 1})
        folder.write(fmt::format("fire_{}.png", number), encode_png(Image::filled(number, 1)));
    folder.write("notes.txt", "");
    for (const Path& path : {folder.path, folder.path / "fire_%02d.png"}) {
        const Atlas atlas = load_atlas(path).value();
        ASSERT_EQ(atlas.frames.size(), 3U);
        EXPECT_EQ(atlas.frames[2].source_size.x, 10);
    }
}

TEST(Atlas, AGifIsAClipWithItsDelays) {
    // Two frames of one pixel, written out from the GIF89a specification: red for 0.05 s, then blue for 0.2 s.
    using namespace std::string_literals;
    const std::string patch = "\x2c\0\0\0\0\1\0\1\0\0\2\2"s;
    const std::string gif = "GIF89a\1\0\1\0\x80\0\0\xff\0\0\0\0\xff\x21\xf9\4\0\5\0\0\0"s + patch +
                            "\x44\1\0\x21\xf9\4\0\x14\0\0\0"s + patch + "\x4c\1\0;"s;
    const Folder folder;
    const Atlas atlas = load_atlas(folder.write("a.gif", gif)).value();
    ASSERT_EQ(atlas.frames.size(), 2U);
    EXPECT_EQ(atlas.frames[1].duration, 0.2);
    EXPECT_EQ(atlas.pages[0].image.at(0, 0), red);
    EXPECT_EQ(atlas.pages[1].image.at(0, 0), blue);
    EXPECT_FALSE(load_atlas(folder.write("a.gif", gif.substr(0, gif.size() - 5))));
}

TEST(Grid, TakesMarginSpacingAndAShortLastRow) {
    const auto frames =
        grid_frames(Image::filled(36, 26), {.columns = 3, .rows = 2, .frames = 5, .margin = 2, .spacing = 1}).value();
    ASSERT_EQ(frames.size(), 5U);
    EXPECT_EQ(frames[4].rect, glm::dvec4(13, 13.5, 10, 10.5));
}

TEST(Grid, IsGuessedFromThePixels) {
    Image sheet = Image::filled(200, 96);
    for (int cell = 0; cell < 13; ++cell)
        paste(Image::filled(14 + cell, 20, white), sheet, cell % 5 * 40 + 13 - cell / 2, cell / 5 * 32 + 6);
    EXPECT_EQ(guess_grid(sheet), (Grid{5, 3, 13}));
    EXPECT_EQ(guess_grid(Image::filled(64, 64, {255, 255, 255, 99})), Grid{});
}

TEST(AssetCache, ReloadsAChangedFileButKeepsThePictureWhileItIsHalfWritten) {
    const Folder folder;
    AssetCache cache;
    const auto width = [&] {
        return cache.atlas("a.png", folder.path)
            .map([](const auto& atlas) { return atlas->pages[0].image.width; })
            .value_or(0);
    };
    EXPECT_EQ(width(), 0);
    const std::string wide = encode_png(Image::filled(90, 1));
    for (const auto& [bytes, expected] : {std::pair(page(true), 8), {wide.substr(0, 40), 8}, {wide, 90}}) {
        folder.write("a.png", bytes);
        cache.reload_changed();
        EXPECT_EQ(width(), expected);
    }
    EXPECT_FALSE(cache.reload_changed());
}

}  // namespace
}  // namespace mote
