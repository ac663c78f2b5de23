// Small files that ask a decoder for unbounded time or memory.

#include "asset/gif.h"
#include "support.h"

namespace mote {
namespace {

using namespace std::string_literals;

std::string repeated(const std::string& text, int times) {
    std::string all;
    for (int i = 0; i < times; ++i) all += text;
    return all;
}

template <class T>
std::string refusal(const Result<T>& result) {
    return result ? "it was accepted" : result.error();
}

TEST(Hostile, EveryTruncationOfAnHdrWithRunsIsRefused) {
    const std::string header = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 9 +X 8\n";
    const std::string whole =
        header + repeated("\2\2\0\x08"s + repeated("\x88\x80", 3) + "\x08" + repeated("\x81", 8), 9);
    EXPECT_EQ(decode_image(whole).value().at(7, 8), Pixel(255));
    for (std::size_t size = 0; size < whole.size(); ++size) EXPECT_FALSE(decode_image(whole.substr(0, size))) << size;
}

TEST(Hostile, APngMayNotInflatePastItsSize) {
    std::string png = encode_png(Image::filled(1024, 1024));
    EXPECT_TRUE(decode_image(png));
    png.replace(16, 8, "\0\0\0\1\0\0\0\1"s);
    // What lies past its one pixel is broken, which would show if it were inflated.
    png.replace(png.size() / 2, 64, 64, '\xff');
    EXPECT_TRUE(decode_image(png) == Image::filled(1, 1));
}

TEST(Hostile, APngWithAnUnknownKindOfBlockIsRefused) {
    std::string png = encode_png(Image::filled(4, 4));
    png[png.find("IDAT") + 6] = 7;  // RFC 1951 reserves block type 3.
    EXPECT_THAT(refusal(decode_image(png)), HasSubstr("damaged"));
}

TEST(Hostile, AJpegMayNotScanWithoutEnd) {
    const std::string frame = "\xff\xd8\xff\xc2\0\x0b\x08\x20\0\x20\0\1\1\x11\0"s;
    EXPECT_THAT(refusal(decode_image(frame + repeated("\xff\xda\0\x08\1\1\0\0\0\0"s, 1000))), HasSubstr("scans"));
}

TEST(Hostile, AGifsPatchesCountBeforeTheyAreDecoded) {
    const std::string screen = "GIF89a\1\0\1\0\x80\0\0\0\0\0\0\0\0"s;
    EXPECT_THAT(refusal(decode_gif(screen + ",\0\0\0\0\0\x70\0\x70\0\2\2\x44\1\0;"s)), HasSubstr("million pixels"));
    EXPECT_THAT(refusal(decode_gif(screen + repeated(",\0\0\0\0\1\0\1\0\0\2\2\x44\1\0"s, 70000) + ";")),
                HasSubstr("frames"));
}

TEST(Hostile, MeshesAreMeasuredBeforeTheyAreBuilt) {
    const Folder folder;
    const auto refusal_of = [&](const std::string& text) { return refusal(load_mesh(folder.write("mesh", text))); };
    EXPECT_THAT(refusal_of("v 0 0 0\nf" + repeated(" 1", 100000)), HasSubstr("corners"));
    EXPECT_THAT(refusal_of("{\"extras\": " + repeated("[", 200000)), HasSubstr("nested"));

    folder.write("zeros.bin", repeated(std::string(12'000, '\0'), 1000));
    EXPECT_THAT(
        refusal_of(json(
            "{'asset': {'version': '2.0'}, 'buffers': [{'uri': 'zeros.bin', 'byteLength': 12000000}],"
            "'bufferViews': [{'buffer': 0, 'byteLength': 12000000}], 'accessors': [{'bufferView': 0, 'componentType': "
            "5126, 'type': 'VEC3', 'count': 1000000},"
            "{'bufferView': 0, 'componentType': 5125, 'type': 'SCALAR', 'count': 3}], 'meshes': [{'primitives': [" +
            repeated("{'attributes': {'POSITION': 0}, 'indices': 1},", 5000) + "{'attributes': {}}]}]}")),
        HasSubstr("limit"));
}

TEST(Hostile, AnAtlasMayNotMultiplyItsFrames) {
    const Folder folder;
    folder.write("a.png", encode_png(Image::filled(1, 1)));
    const std::string frame = "{'frame': {'x': 0, 'y': 0, 'w': 1, 'h': 1}}";
    const std::string frames = "{'frames': [" + repeated(frame + ",", 999) + frame + "], 'meta': {";
    EXPECT_THAT(refusal(load_atlas(folder.write(
                    "a.json", json(frames + "'frameTags': [" + repeated("{'from': 0, 'to': 999},", 5000) + "{}]}}")))),
                HasSubstr("limit"));
    const Path packs = folder.write("b.json", json(frames + "'image': 'a.png', 'related_multi_packs': [" +
                                                   repeated("'c.json',", 5000) + "'c.json']}}"));
    folder.write("c.json", json(frames + "'image': 'a.png'}}"));
    EXPECT_EQ(load_atlas(packs).value().frames.size(), 2000U);
}

TEST(Hostile, AnAtlasWhosePageIsNamedLikeAPnmHeaderIsAnAtlas) {
    const Folder folder;
    folder.write("P5.png", encode_png(Image::filled(4, 4)));
    EXPECT_EQ(load_atlas(folder.write("a.atlas", "P5.png\nsize: 4, 4\nspark\nbounds: 0, 0, 2, 2\n"))
                  .value()
                  .frames.at(0)
                  .name,
              "spark");
}

}  // namespace
}  // namespace mote
