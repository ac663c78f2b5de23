#include "bake/saved_exports.h"
#include "editor/model/borrowing.h"
#include "editor/model/catalog.h"
#include "editor/model/library.h"
#include "editor/model/manual_pages.h"
#include "editor/model/search.h"
#include "editor/model/shared_edits.h"
#include "picture/camera.h"
#include "sim/show/survey.h"
#include "support.h"

namespace mote {
namespace {

TEST(Projects, ListWhatMoteCanUseAndPassOverExports) {
    const Folder folder;
    folder.write("spells/ice/nova.mote.json", preset_text("", "'tags': 'cold big'"));
    folder.write("broken.mote.json", "{");
    folder.write("art/a.PNG", "");
    folder.write("curves/dip.curve.json", json("{'start': 1, 'end': 0}"));
    for (const char* unlisted : {".git/x.png", "nova_files/x.png", "notes.json", "nova.mote-export.json"})
        folder.write(unlisted, "");
    const ProjectListing listing = list_project(folder.path);
    EXPECT_THAT(names_of(listing.files), testing::ElementsAre("a", "broken", "dip", "nova"));
    EXPECT_EQ(listing.files[2].track, Track::start_end(Value::number(1), Value::number(0)));
    EXPECT_EQ(listing.files[3].folder + ": " + listing.files[3].tags, "spells/ice: cold big");
}

TEST(Projects, KeepAGradientByNameAndNeverOverAnother) {
    const Folder folder;
    Project project;
    project.follow(folder.path);
    const Track red = Track::start_end(Value::color({1, 0, 0, 1}), Value::color({1, 0, 0, 0}));
    ASSERT_TRUE(project.keep(ProjectFile::Kind::Gradient, "../red", red));
    EXPECT_THAT(project.keep(ProjectFile::Kind::Gradient, "../red", Track::single(red.keys[0].value)).error(),
                HasSubstr("exists"));
    EXPECT_EQ(list_project(folder.path).files.at(0).track, red);
}

TEST(Catalog, EveryTemplateTextureAndMeshShowsSomething) {
    AssetCache assets;
    for (const auto kind : {ProjectFile::Kind::Emitter, ProjectFile::Kind::Texture, ProjectFile::Kind::Mesh}) {
        const std::vector<CatalogItem> items = catalog_of(kind, {});
        EXPECT_GE(items.size(), 9U);
        for (const CatalogItem& item : items)
            EXPECT_FALSE(Playing(effect_of_item(item, "", assets).value()).at(0.4).empty()) << item.name;
    }
}

TEST(Library, HasWhatAStudioNeeds) {
    const auto count = [](std::string_view words) {
        return std::ranges::count_if(library_presets(), [&](const Effect& effect) {
            return write_preset(effect).find(json(std::string(words))) != std::string::npos;
        });
    };
    EXPECT_GE(count("'parameters'"), 55);
    EXPECT_EQ(count("'parameters'"), std::ssize(library_presets()));
    for (const auto& [words, least] :
         {std::pair("'layers'", 15), {"'lighting'", 6}, {"'draw': 'mesh'", 8}, {"'effects'", 4}, {"'variants'", 10}})
        EXPECT_GE(count(words), least) << words;
}

TEST(SharedEdits, ReachTheOthersAndLeaveWhatIsTheirOwn) {
    const Effect before = effect_of(
        "'name': 'a', 'shape': {'type': 'cone'}}, {'name': 'b', 'position': [1, 2, 3], 'velocity': [1, 2, 3], "
        "'updaters': [{'type': 'wind'}]}, {'name': 'c'");
    Effect effect = before;
    Emitter& leader = effect.emitters[0];
    leader.name = "z";
    leader.drag = 4;
    leader.position.y = 9;
    leader.velocity = Value::vector({7, 0, 0});
    std::get<ConeShape>(leader.shape).angle = 5;
    leader.updaters.emplace_back(Turbulence{});
    const std::array<std::size_t, 2> selected = {0, 1};
    spread_edit(effect, before, 0, selected);
    EXPECT_EQ(write_emitter(effect.emitters[1]),
              write_emitter(effect_of("'name': 'b', 'position': [1, 9, 3], 'velocity': [7, 2, 3], 'drag': 4, "
                                      "'updaters': [{'type': 'wind'}, {'type': 'turbulence'}]")
                                .emitters[0]));
    EXPECT_TRUE(effect.emitters[2] == before.emitters[2]);
    EXPECT_THAT(differing_rows(effect, 0, selected),
                testing::ElementsAre("/emitters/0/position", "/emitters/0/shape", "/emitters/0/updaters",
                                     "/emitters/0/velocity"));
    make_alike(effect, "/emitters/0/shape", selected);
    EXPECT_TRUE(effect.emitters[1].shape == leader.shape);
}

TEST(SharedEdits, ReachOnlyListItemsOfTheSameType) {
    const Effect before = effect_of(
        "'name': 'a', 'updaters': [{'type': 'turbulence'}]}, {'name': 'b', 'updaters': [{'type': 'vortex'}]}, "
        "{'name': 'c', 'updaters': [{'type': 'turbulence'}]");
    Effect effect = before;
    std::get<Turbulence>(effect.emitters[0].updaters[0]).strength = Track::single(Value::number(9));
    spread_edit(effect, before, 0, std::array<std::size_t, 3>{0, 1, 2});
    EXPECT_TRUE(effect.emitters[1] == before.emitters[1] && effect.emitters[2].updaters == effect.emitters[0].updaters);
}

TEST(SharedEdits, ASetIsCopiedWithEachChildOnce) {
    const Effect source = effect_of("'name': 'a', 'events': [{'emit': 'b'}]}, {'name': 'b'}, {'name': 'c'");
    Effect effect;
    EXPECT_TRUE(paste_emitters(effect, "", copy_emitters(source, std::array<std::size_t, 3>{0, 1, 2}, ""), {}));
    EXPECT_THAT(names_of(effect.emitters), testing::UnorderedElementsAre("a", "b", "c"));
}

TEST(Search, KnowsOtherToolsWordsAndWhatCouldBeAdded) {
    Emitter emitter;
    const auto found = [&](const char* words) {
        std::vector<std::string_view> keys;
        for (const Field& field : fields(emitter)) {
            if (matches(field, words)) keys.push_back(field.key);
        }
        return keys;
    };
    for (const auto& [words, key] : {std::pair("turbulence", "updaters"),
                                     {"wind", "updaters"},
                                     {"lifetime", "life"},
                                     {"opacity", "alpha"},
                                     {"dissolve", "material"},
                                     {"damping", "drag"},
                                     {"sub emitters", "events"}})
        EXPECT_THAT(found(words), testing::Contains(key)) << words;
    EXPECT_THAT(found("xylophone"), testing::IsEmpty());
    EXPECT_TRUE(emitter == Emitter{});
}

TEST(Framing, ABallJustFitsInPerspective) {
    Camera camera;
    camera.look_from(Viewpoint::Perspective);
    CameraFitter fitter(camera, 1.5);
    fitter.add({3, 4, 5}, 2);
    camera = fitter.camera();
    EXPECT_TRUE(close(camera.center, {3, 4, 5}));
    // The tangent of the ball's half angle, over that of the view's.
    const double distance = 1.5 * camera.extent;
    EXPECT_NEAR(2 / std::sqrt(distance * distance - 4) * 3, 1 / 1.06, 1e-6);
}

TEST(Baking, AHitIsAsLongAsItIsSeen) {
    Context context;
    EXPECT_NEAR(measure_length(context, plan_of(effect_of(burst(5, 0.44), "'loop': false"))), 0.44, 0.01);
}

TEST(SavedExports, ComeBackAndACopyLosesItsOutputs) {
    const Folder folder;
    const Path preset = folder.write("a/fire.mote.json", preset_text(""));
    SavedExports saved{.bake = SavedExports::Bake{{real_path(folder.path) / "out/fire.png", "ice", false}, {}}};
    saved.bake->settings = {
        .frames = 7, .framing = {.size = {30, 40}, .extent = 2, .center = glm::dvec3(1)}, .shades = 4};
    ASSERT_TRUE(write_saved_exports(saved, preset));
    EXPECT_THAT(read_file(saved_exports_file(preset)).value(), HasSubstr("\"../out/fire.png\""));
    const SavedExports::Bake read = read_saved_exports(preset).value().bake.value_or(SavedExports::Bake{});
    EXPECT_TRUE(read.settings == saved.bake->settings && read.path == saved.bake->path && read.variant == "ice");

    folder.write("a/ice.mote-export.json", read_file(saved_exports_file(preset)).value());
    EXPECT_EQ(read_saved_exports(folder.path / "a/ice.mote.json")->last()->path, Path());
    folder.write("a/fire.mote-export.json", json("{'bake': {'frames': 0}}"));
    EXPECT_THAT(read_saved_exports(preset).error(), HasSubstr("fire.mote-export.json: /bake/frames"));
}

TEST(Manual, EveryPageThatIsLinkedToIsThere) {
    std::size_t links = 0;
    for (const std::string_view page : manual_page_names()) {
        for (const PageBlock& block : read_manual_page(page)) {
            for (const TextRun& run : block.runs) {
                const std::string file = run.link.substr(0, run.link.find('#'));
                if (!file.ends_with(".md") || file.starts_with("..")) continue;
                ++links;
                EXPECT_FALSE(manual_file(file).empty()) << page << ": " << file;
            }
        }
    }
    EXPECT_GT(links, 30U);
}

}  // namespace
}  // namespace mote
