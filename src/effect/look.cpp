#include "effect/look.h"

#include <algorithm>

namespace mote {
namespace {

constexpr std::array<std::string_view, 2> filter_names = {"linear", "nearest"};
constexpr std::array<std::string_view, 6> mode_names = {"static", "once", "loop", "reverse", "ping_pong", "random"};
constexpr std::array<std::string_view, 3> timing_names = {"even", "atlas", "curve"};
constexpr std::array<std::string_view, 3> draw_names = {"sprite", "mesh", "none"};
constexpr std::array<std::string_view, 6> blend_names = {"alpha",    "additive", "premultiplied",
                                                         "multiply", "screen",   "opaque"};
constexpr std::array<std::string_view, 6> facing_names = {"camera", "velocity", "axis", "fixed", "surface", "upright"};
constexpr std::array<std::string_view, 2> normals_names = {"file", "flat"};
constexpr std::array<std::string_view, 3> sort_names = {"distance", "newest_on_top", "oldest_on_top"};
constexpr std::array<std::string_view, 4> trail_names = {"behind", "ribbon", "span", "beam"};

constexpr Range any_frame{0, 65535};
constexpr Range any_cell_count{1, 256};
constexpr Range any_pixels{0, 16384};

/// With only those rows relevant that one of the emitter's meshes uses.
Record settings_for(Render& render) {
    static constexpr auto users = std::to_array<std::string_view>(
        {":sphere:dome:cylinder:torus:spiral:slash", ":sphere:dome:cylinder:torus:slash", ":torus:spiral:slash",
         ":cylinder:spiral", ":spiral", ":rock:shard", ":rock:shard"});
    Record settings = record(render.mesh_settings);
    settings.fields = [&render] {
        Fields rows = fields(render.mesh_settings);
        for (std::size_t i = 0; i < rows.size(); ++i) {
            const auto uses = [&](std::string_view path) {
                return path.starts_with("builtin:") &&
                       users[i].find(path.substr(path.find(':'))) != std::string_view::npos;
            };
            rows[i].relevant = uses(render.mesh) || std::ranges::any_of(render.other_meshes, uses, &OtherMesh::path);
        }
        return rows;
    };
    return settings;
}

}  // namespace

Fields fields(Texture& texture) {
    const bool grid = texture.columns * texture.rows > 1;
    return {{.key = "path",
             .value = &texture.path,
             .label = "Image",
             .role = Role::TextureFile,
             .tip = "An image, an atlas file, a GIF, a folder of frames or a numbered sequence (fire_%02d.png). With "
                    "none, a sprite is a soft disc and a mesh is solid. A glTF file gives its base colour.",
             .unset = "Soft disc"},
            {.key = "columns",
             .value = &texture.columns,
             .range = any_cell_count,
             .step = 0.05,
             .tip = "Frames across a plain sheet."},
            {.key = "rows",
             .value = &texture.rows,
             .range = any_cell_count,
             .step = 0.05,
             .tip = "Frames down a plain sheet."},
            {.key = "frames",
             .value = &texture.frames,
             .range = {1, 65536},
             .tip = "How many cells are in use, when the last row is not full.",
             .relevant = grid},
            {.key = "margin",
             .value = &texture.margin,
             .unit = "px",
             .range = any_pixels,
             .step = 0.05,
             .tip = "Between the sheet's edge and its cells.",
             .relevant = grid},
            {.key = "spacing",
             .value = &texture.spacing,
             .unit = "px",
             .range = any_pixels,
             .step = 0.05,
             .tip = "Between one cell and the next.",
             .relevant = grid},
            {.key = "clip",
             .value = &texture.clip,
             .role = Role::ClipName,
             .tip = "The atlas's animation to play. With none, all its frames.",
             .relevant = !grid},
            {.key = "filter", .value = choice(texture.filter, filter_names), .tip = "Nearest keeps pixel art crisp."},
            {.key = "mipmaps",
             .value = &texture.mipmaps,
             .tip = "Keeps small and distant sprites from shimmering.",
             .relevant = texture.filter == Filter::Linear},
            {.key = "alpha_from_brightness",
             .value = &texture.alpha_from_brightness,
             .label = "Black is clear",
             .tip = "Takes alpha from brightness, for sprites painted on black."},
            {.key = "dark_edges",
             .value = &texture.dark_edges,
             .tip = "Multiplies colour by alpha once more: glows get tighter, and smoke gets a dark rim."}};
}

Fields fields(Animation& animation) {
    const bool ranged = animation.mode != AnimationMode::Static;
    const bool plays = ranged && animation.mode != AnimationMode::Random;
    return {
        {.key = "mode", .value = choice(animation.mode, mode_names), .tip = "How a particle goes through the frames."},
        {.key = "first",
         .value = &animation.first,
         .label = "First frame",
         .range = any_frame,
         .tip = "Frames count from 0: through the clip, or row by row from the top left."},
        {.key = "last",
         .value = &animation.last,
         .label = "Last frame",
         .range = any_frame,
         .tip = "Unset, the last that there is.",
         .relevant = ranged,
         .when_set = 15},
        {.key = "timing",
         .value = choice(animation.timing, timing_names),
         .tip = "Frames last equally long, last as the atlas says, or follow a curve.",
         .relevant = plays},
        {.key = "fps",
         .value = &animation.fps,
         .label = "Frame rate",
         .unit = "/s",
         .range = {0, 1e4},
         .step = 0.2,
         .tip = "Unset, the frames span the particle's life once.",
         .relevant = plays && animation.timing == Timing::Even,
         .when_set = 24},
        {.key = "curve",
         .value = &animation.curve,
         .range = {0, 1e3},
         .step = 0.01,
         .tip = "Progress over life: 0 is the first frame's start and 1 the last frame's end.",
         .relevant = plays && animation.timing == Timing::Curve},
        {.key = "speed",
         .value = &animation.speed,
         .unit = "×",
         .range = {0, 1e3},
         .step = 0.01,
         .tip = "Multiplies the pace of the frames.",
         .relevant = plays},
        {.key = "random_start",
         .value = &animation.random_start,
         .tip = "Each particle starts on a frame of its own.",
         .relevant = plays},
        {.key = "random_row",
         .value = &animation.random_row,
         .tip = "Each particle plays one row of the grid; first and last then count within the row."},
        {.key = "blend",
         .value = &animation.blend,
         .label = "Cross-fade",
         .tip = "Fades each frame into the next.",
         .relevant = plays},
        {.key = "motion_vectors",
         .value = &animation.motion_vectors,
         .role = Role::FrameMapFile,
         .tip = "A second sheet, laid out like the first. Red and green say where each pixel goes by the next frame: "
                "0.5 is still, more is right and up.",
         .relevant = plays && animation.blend},
        {.key = "motion_scale",
         .value = &animation.motion_scale,
         .range = {-1, 1},
         .tip = "How far full red or green moves a pixel, as a share of the frame.",
         .relevant = plays && animation.blend && !animation.motion_vectors.empty()}};
}

Fields fields(MeshSettings& settings) {
    return {{.key = "segments",
             .value = &settings.segments,
             .range = {3, 128},
             .step = 0.1,
             .tip = "Of a round mesh, along its way round."},
            {.key = "arc",
             .value = &settings.arc,
             .unit = "°",
             .range = {1, 360},
             .tip = "How far round a sphere, dome, cylinder or torus goes. A slash goes half as far."},
            {.key = "thickness",
             .value = &settings.thickness,
             .range = {0.001, 0.5},
             .tip = "Of a torus's tube, a spiral's band or a slash's blade."},
            {.key = "taper",
             .value = &settings.taper,
             .unit = "×",
             .range = {0, 10},
             .step = 0.01,
             .tip = "A cylinder's or a spiral's width at its top, against its foot."},
            {.key = "turns", .value = &settings.turns, .range = {0.1, 16}, .step = 0.02, .tip = "Of a spiral."},
            {.key = "variety",
             .value = &settings.variety,
             .range = {1, 8},
             .step = 0.05,
             .tip = "How many different rocks or shards there are."},
            {.key = "seed", .value = &settings.seed, .range = {0, 1e6}, .step = 0.05, .tip = "Selects their shapes."}};
}

Fields fields(OtherMesh& mesh) {
    return {{.key = "path",
             .value = &mesh.path,
             .label = "Mesh",
             .role = Role::MeshFile,
             .tip = "An OBJ or glTF file, or a built-in mesh."}};
}

Fields fields(Render& render) {
    const bool drawn = render.draw != Draw::None;
    const bool fixed = drawn && render.facing == Facing::Fixed;
    const bool meshes = render.draw == Draw::Mesh;
    return {{.key = "draw",
             .value = choice(render.draw, draw_names),
             .tip = "With none, particles only lead trails and raise events."},
            {.key = "mesh",
             .value = &render.mesh,
             .role = Role::MeshFile,
             .tip = "An OBJ or glTF file, or a built-in mesh. Width scales x and z, height scales y.",
             .relevant = meshes},
            {.key = "mesh_settings",
             .value = settings_for(render),
             .tip = "They shape built-in meshes.",
             .relevant = meshes},
            {.key = "other_meshes",
             .value = list(render.other_meshes),
             .tip = "Each particle picks one of all the meshes at random.",
             .unset = "another mesh",
             .relevant = meshes},
            {.key = "scale",
             .value = &render.scale,
             .unit = "×",
             .range = {0, 1000},
             .step = 0.01,
             .tip = "Multiplies a mesh's size along its own three axes.",
             .relevant = meshes},
            {.key = "normals",
             .value = choice(render.normals, normals_names),
             .tip = "For light and Fresnel: the mesh's own where it has them, or those of its flat faces.",
             .relevant = meshes},
            {.key = "vertex_colors",
             .value = &render.vertex_colors,
             .tip = "The mesh's own colours multiply the texture.",
             .relevant = meshes},
            {.key = "cull_back",
             .value = &render.cull_back,
             .label = "Hide back faces",
             .tip = "Draws only the faces that are turned to the camera.",
             .relevant = meshes},
            {.key = "blend",
             .value = choice(render.blend, blend_names),
             .tip = "Alpha covers, additive and screen brighten, multiply darkens. Premultiplied is alpha for an image "
                    "whose colours are already multiplied. Opaque hides what is behind it, and is cut at half alpha."},
            {.key = "glow",
             .value = &render.glow,
             .range = zero_to_one,
             .tip = "Mixes alpha blending (0) with additive (1), so that fire can turn into smoke.",
             .relevant = covers(render.blend) && render.blend != Blend::Opaque},
            {.key = "facing",
             .value = choice(render.facing, facing_names),
             .tip = "Toward the camera; with its height along its motion or an axis; fixed in 3D; flat on what it has "
                    "stuck to; or toward the camera and upright however that rolls.",
             .relevant = drawn},
            {.key = "stretch",
             .value = &render.stretch,
             .unit = "s",
             .range = {0, 100},
             .step = 0.001,
             .tip = "Adds the distance covered in this time to the height.",
             .relevant = drawn && render.facing == Facing::Velocity},
            {.key = "axis",
             .value = &render.axis,
             .role = Role::Direction,
             .tip = "The sprite turns about this to face the camera.",
             .relevant = drawn && render.facing == Facing::Axis},
            {.key = "tilt",
             .value = &render.tilt,
             .unit = "°",
             .tip = "Turns it from the xy plane about x, then y, then z.",
             .relevant = fixed},
            {.key = "tumble",
             .value = &render.tumble,
             .unit = "°/s",
             .tip = "Adds to the tilt each second.",
             .relevant = fixed},
            {.key = "pivot",
             .value = &render.pivot,
             .range = {-100, 100},
             .step = 0.005,
             .tip = "The point that sits on the particle and that it turns about, in sprite sizes right of and above "
                    "its centre.",
             .relevant = drawn},
            {.key = "flip",
             .value = &render.flip,
             .label = "Flip chance",
             .range = zero_to_one,
             .tip = "The share of particles mirrored left to right, and top to bottom.",
             .relevant = drawn},
            {.key = "sort",
             .value = choice(render.sort, sort_names),
             .tip = "Which of this emitter's particles cover the others.",
             .relevant = drawn && covers(render.blend)},
            {.key = "order",
             .value = &render.order,
             .label = "Draw order",
             .range = {-1000, 1000},
             .step = 0.05,
             .tip = "Emitters with a higher order are drawn later, on top. Equal ones follow the list."}};
}

Fields fields(Material& material) {
    return {
        {.key = "intensity",
         .value = &material.intensity,
         .unit = "×",
         .range = {0, 1000},
         .step = 0.02,
         .tip = "Multiplies the light. Above 1 it feeds bloom."},
        {.key = "soft",
         .value = &material.soft,
         .label = "Soft depth",
         .unit = "m",
         .range = non_negative,
         .tip = "Fades out this near to the scene behind, which hides hard cuts."},
        {.key = "erosion",
         .value = &material.erosion,
         .range = zero_to_one,
         .tip = "Eats the texture away, thinnest parts first."},
        {.key = "erosion_softness",
         .value = &material.erosion_softness,
         .range = {0.001, 1},
         .tip = "The width of the eroded edge.",
         .relevant = material.erosion.highest().x > 0},
        {.key = "scroll",
         .value = &material.scroll,
         .unit = "/s",
         .range = {-1000, 1000},
         .step = 0.01,
         .tip = "Slides the texture right and up, in sprite sizes, and repeats it."},
        {.key = "mask",
         .value = &material.mask,
         .role = Role::ImageFile,
         .tip = "An image that stays put while the texture scrolls. Its dark or clear parts hide the sprite."},
        {.key = "distortion",
         .value = &material.distortion,
         .unit = "m",
         .range = {0, 100},
         .step = 0.001,
         .tip = "Heat haze: shows what is behind, rippled by this much, in place of a colour."},
        {.key = "occlusion",
         .value = &material.occlusion,
         .label = "Flare radius",
         .unit = "m",
         .range = non_negative,
         .tip = "For lens flares: draws over the scene, and fades as a disc of this radius at its centre is hidden."},
        {.key = "ramp",
         .value = optional_record(material.ramp),
         .label = "Color ramp",
         .tip = "Colours a grey texture through a gradient."},
        mapping_row(material.mapping),
        {.key = "lighting",
         .value = optional_record(material.lighting),
         .tip = "Shades it by the effect's lights, or by a game's."},
        {.key = "layers",
         .value = list(material.layers),
         .role = Role::Layers,
         .tip = "Each changes the colour that those before it give. The particle's own colour multiplies the result."}};
}

Fields fields(Trail& trail) {
    const bool behind = trail.mode == TrailMode::Behind;
    const bool beam = trail.mode == TrailMode::Beam;
    const bool anchored = beam || trail.mode == TrailMode::Span;
    return {
        {.key = "mode",
         .value = choice(trail.mode, trail_names),
         .tip = "A trail behind each particle; one ribbon through them all; a sheet swept by two moving points, such "
                "as hilt and tip; or a beam for each particle."},
        {.key = "length",
         .value = &trail.length,
         .unit = "s",
         .range = {1e-3, 1e3},
         .step = 0.005,
         .tip = "How far back in time the trail reaches.",
         .relevant = behind},
        {.key = "points",
         .value = &trail.points,
         .range = {2, 64},
         .tip = "More follow a curve better, and cost more.",
         .relevant = behind || beam},
        {.key = "from",
         .value = &trail.from,
         .unit = "m",
         .tip = "From the emitter, turning with it, or a parameter that holds a place in the world.",
         .relevant = anchored},
        {.key = "to", .value = &trail.to, .unit = "m", .tip = "The other end, given likewise.", .relevant = anchored},
        {.key = "smoothing",
         .value = &trail.smoothing,
         .range = {1, 16},
         .step = 0.05,
         .tip = "Draws each straight piece as this many, on a curve."},
        {.key = "noise",
         .value = &trail.noise,
         .unit = "m",
         .range = non_negative,
         .tip = "How far the beam strays from a straight line.",
         .relevant = beam},
        {.key = "noise_scale",
         .value = &trail.noise_scale,
         .unit = "m",
         .range = {1e-3, 1e6},
         .tip = "The length of its largest bends.",
         .relevant = beam},
        {.key = "noise_speed",
         .value = &trail.noise_speed,
         .unit = "/s",
         .range = {0, 1000},
         .step = 0.05,
         .tip = "How fast the bends change.",
         .relevant = beam},
        {.key = "width",
         .value = &trail.width,
         .unit = "×",
         .range = non_negative,
         .role = Role::NotRandom,
         .tip = "Multiplies the particle's width, from head to tail."},
        {.key = "color",
         .value = &trail.color,
         .range = zero_to_one,
         .role = Role::NotRandom,
         .tip = "Multiplies the particle's colour, from head to tail."},
        {.key = "texture",
         .value = &trail.texture,
         .role = Role::ImageFile,
         .tip = "Its left edge is the head. With none, a soft line."},
        {.key = "tile",
         .value = &trail.tile,
         .unit = "m",
         .range = non_negative,
         .tip = "The texture repeats after this length. 0 stretches it once."},
        {.key = "scroll",
         .value = &trail.scroll,
         .unit = "/s",
         .range = {-1000, 1000},
         .step = 0.01,
         .tip = "Slides the texture toward the tail, in repeats."}};
}

}  // namespace mote
