import json
import os
import subprocess

import numpy
from PIL import Image, ImageSequence

from support import ROOT, FolderTest, mote, picture

SPRAY = {"emission": {"rate": 83.3}, "life": {"min": 0.5, "max": 1.3}, "speed": 1, "size": 0.4,
         "color": {"start": "#ff8030", "end": "#2040ff40"}}
SQUARE = {"emission": {"bursts": [{"count": 1}]}, "life": 9, "texture": {"path": "builtin:square"}}
FIXED = ["--extent", 4, "--center", "0,0,0", "--size", "64x64"]


class Baking(FolderTest):
    def frames(self, preset, count, *options, fps=10):
        for old in self.folder.glob("f_*.png"):
            old.unlink()
        self.succeed("bake", preset, "--frames", count, "--fps", fps, *options, "-o", self.folder / "f_%04d.png")
        return [picture(path) for path in sorted(self.folder.glob("f_*.png"))]

    def render(self, preset, time, *options):
        self.succeed("render", preset, "--time", time, *options, "-o", self.folder / "render.png")
        return picture(self.folder / "render.png")

    def test_a_frame_is_the_render_at_its_time(self):
        preset = self.preset(SPRAY)
        frames = self.frames(preset, 3, "--start", 0.25, *FIXED)
        self.assertTrue((frames[2] == self.render(preset, 0.45, *FIXED)).all())

    def test_the_normal_pass_of_a_round_sprite_is_a_balls(self):
        ball = self.preset({**SQUARE, "size": 4, "angle": 90, "color": "#ff0000", "material": {"lighting": {"roundness": 1}}},
                           color_space="linear", bloom={"threshold": 0})
        normals = self.frames(ball, 1, "--pass", "normal", *FIXED)[0]
        for row, column in ((31, 50), (12, 20)):
            x, y = (column - 31.5) / 32, (31.5 - row) / 32
            expected = numpy.array([x, y, (1 - x * x - y * y) ** 0.5]) * 127.5 + 127.5
            numpy.testing.assert_allclose(normals[row, column, :3], expected, atol=2)

    def test_the_frame_after_a_loops_last_is_its_first(self):
        restless = self.preset(
            {**SPRAY, "name": "a", "trail": {"scroll": 0.7}, "gravity": 0.2, "collision": {},
             "updaters": [{"type": "turbulence"}, {"type": "wind"},
                          {"type": "expression", "code": "velocity.x += random(-1, 1) * sin(time) * 0.1"}],
             "events": [{"on": "collision", "emit": "b", "count": 3, "probability": 0.5}]},
            {"name": "b", "speed": 1, "size": 0.2, "life": 0.4},
            {"name": "c", "max_particles": 9, "size": 0.3, "speed": 1, "emission": {"rate": 100}},
            {"name": "d", "size": 0.2, "speed": 1, "emission": {"per_meter": 3.3, "bursts": [{"time": 3}]},
             "path": {"keys": [{}, {"time": 5, "position": [1, 1, 0]}]}},
            world={"colliders": [{"type": "plane", "point": [0, -0.5, 0]}]})
        library = [ROOT / "presets" / f"{name}.mote.json" for name in ("fire", "tornado", "firework", "meteor_shower")]
        for preset in [restless, *library]:
            with self.subTest(preset.name):
                options = ["--loop", "--size", "96x96", "--extent", 6, "--center", "0,1,0"]
                first = self.frames(preset, 11, *options, fps=14)
                again = self.frames(preset, 11, *options, "--start", 11 / 14, "--range", "0-0", fps=14)
                self.assertLessEqual(abs(again[0] - first[0]).max(), 1)
                steps = [abs(a - b).mean() for a, b in zip(first, first[1:] + first[:1])]
                self.assertGreater(min(steps), 0)
                self.assertLess(steps[-1], 1.3 * max(steps[:-1]))

    def test_additive_light_on_transparent_matches_the_render_over_black(self):
        glow = {**SPRAY, "render": {"blend": "additive"}}
        for keys in ({}, {"color_space": "linear", "bloom": {"threshold": 0.5}}):
            preset = self.preset(glow, **keys)
            on_black = self.render(preset, 1, *FIXED)[..., :3]
            options = ["--start", 1, "--background", "transparent", *FIXED]
            straight = self.frames(preset, 1, *options)[0]
            self.assertLessEqual(abs(straight[..., :3] * straight[..., 3:] / 255 - on_black).max(), 2)
            self.assertEqual(straight[0, 0, 3] < 30, True)
            multiplied = self.frames(preset, 1, *options, "--alpha", "premultiplied")[0]
            self.assertLessEqual(abs(multiplied[..., :3] - on_black).max(), 2)

    def test_clear_pixels_take_the_colour_beside_them(self):
        preset = self.preset({**SQUARE, "color": "#ffc000"})
        for options in ([], ["--supersample", 2], ["--padding", 2], ["--layout", "packed", "--padding", 2]):
            self.succeed("bake", preset, "--frames", 2, "--fps", 1, *FIXED, "--background", "transparent", *options,
                         "-o", self.folder / "sheet.png")
            sheet = picture(self.folder / "sheet.png")
            self.assertEqual({tuple(pixel) for pixel in sheet[sheet[..., 3] == 0]}, {(255, 192, 0, 0)}, options)

    def test_on_transparent_cover_and_shade_blend_as_they_were_drawn(self):
        for space in ("srgb", "linear"):
            for look in ({"color": [1, 1, 1, 0.5]}, {"color": [0, 0, 0, 0.5]},
                         {"color": [0.4, 0.4, 0.4, 0.8], "render": {"blend": "multiply"}}):
                preset = self.preset({**SQUARE, **look}, color_space=space)
                *color, alpha = self.frames(preset, 1, *FIXED, "--background", "transparent")[0][32, 32]
                for name, level in (("000000", 0), ("ffffff", 255)):
                    drawn = self.render(preset, 0, *FIXED, "--background", name)[32, 32, :3]
                    blended = numpy.array(color) * alpha / 255 + level * (1 - alpha / 255)
                    numpy.testing.assert_allclose(blended, drawn, atol=2, err_msg=f"{space} {look}")

    def test_video_says_how_its_colours_are_coded(self):
        preset = self.preset({**SQUARE, "size": 9, "color": "#20c040"})
        for name in ("a.mp4", "a.webm"):
            self.succeed("bake", preset, "--frames", 2, "--fps", 10, *FIXED, "-o", self.folder / name)
            tags = subprocess.run(["ffprobe", "-v", "error", "-of", "json", "-show_streams", self.folder / name],
                                  capture_output=True, check=True).stdout
            self.assertLessEqual({"color_space": "bt709", "color_primaries": "bt709", "color_range": "tv"}.items(),
                                 json.loads(tags)["streams"][0].items())
            planes = subprocess.run(["ffmpeg", "-v", "error", "-i", self.folder / name, "-frames:v", "1",
                                     "-f", "rawvideo", "-pix_fmt", "yuv420p", "-"], capture_output=True, check=True).stdout
            luma = 0.2126 * 32 + 0.7152 * 192 + 0.0722 * 64  # ITU-R BT.709.
            expected = [16 + luma * 219 / 255, 128 + (64 - luma) / 1.8556 * 224 / 255, 128 + (32 - luma) / 1.5748 * 224 / 255]
            numpy.testing.assert_allclose([planes[0], planes[64 * 64], planes[-1]], expected, atol=1.5)

    def test_framing_fits_every_frame_and_a_range_has_the_same_pixels(self):
        preset = self.preset({**SQUARE, "velocity": [5, 2, 0]})
        options = ["--size", "80x48", "--background", "transparent", "--motion-blur", 2, "--supersample", 2]
        frames = self.frames(preset, 8, *options)
        areas = [frame[..., 3].sum() for frame in frames]
        self.assertLess(max(areas), 1.05 * min(areas))
        part = self.frames(preset, 8, *options, "--range", "5-6")
        self.assertEqual([path.name for path in sorted(self.folder.glob("f_*"))], ["f_0005.png", "f_0006.png"])
        self.assertTrue((numpy.array(part) == frames[5:7]).all())

    def test_fitted_frames_have_clear_edges_even_with_bloom(self):
        frame = self.frames(ROOT / "presets" / "portal.mote.json", 1, "--start", 0.7, "--size", "128x128",
                            "--background", "transparent")[0][..., 3]
        self.assertLessEqual(max(frame[[0, -1]].max(), frame[:, [0, -1]].max()), 1)

    def test_supersampling_and_motion_blur_average_what_a_pixel_sees(self):
        Image.new("RGBA", (1, 1), "white").save(self.folder / "white.png")
        solid = {**SQUARE, "texture": {"path": "white.png"}}
        edge = self.frames(self.preset({**solid, "position": [1 / 64, 0, 0]}), 1, *FIXED, "--supersample", 4)[0]
        self.assertAlmostEqual(edge[32, 40, 0], 255 / 4, delta=1)
        # It starts 16 pixels wide, and moves 8 pixels between the four moments.
        smear = self.frames(self.preset({**solid, "velocity": [20, 0, 0]}), 1, *FIXED,
                            "--motion-blur", 4, "--shutter", 1)[0]
        self.assertEqual(list(smear[32, 20:70:8, 0]), [0, 64, 128, 128, 128, 64])

    def test_pixel_art_has_few_shades_and_no_partial_alpha(self):
        frame = self.frames(self.preset(SPRAY), 1, "--start", 1, *FIXED, "--background", "transparent",
                            "--pixel-art", "--shades", 4)[0]
        self.assertEqual(set(frame[..., 3].flat), {0, 255})
        self.assertLessEqual(set(frame[..., :3].flat), {0, 85, 170, 255})

    def test_pixel_art_has_a_whole_scale_and_its_own_colours_or_a_palettes(self):
        browns = [(139, 90, 43), (92, 58, 30)]
        art = Image.new("RGB", (8, 8))
        art.putdata([browns[(i + i // 8) % 2] for i in range(64)])
        art.save(self.folder / "art.png")
        preset = self.preset({**SQUARE, "speed": 0.37, "texture": {"path": "art.png", "filter": "nearest"}})
        options = ["--size", "50x50", "--background", "transparent", "--pixel-art"]
        for frame in self.frames(preset, 3, *options):
            solid = frame[frame[..., 3] > 0][:, :3]
            side = round(len(solid) ** 0.5)
            self.assertEqual((side % 8, {tuple(pixel) for pixel in solid}), (0, set(browns)))
            texels = solid.reshape(8, side // 8, 8, side // 8, 3)
            self.assertTrue((texels == texels[:, :1, :, :1]).all())
        palette = Image.new("RGB", (3, 1))
        palette.putdata([(150, 100, 50), (80, 50, 20), (0, 0, 255)])
        palette.save(self.folder / "palette.png")
        frame = self.frames(preset, 1, *options, "--palette", self.folder / "palette.png")[0]
        self.assertEqual({tuple(pixel) for pixel in frame[frame[..., 3] > 0][:, :3]}, {(150, 100, 50), (80, 50, 20)})

    def test_a_ball_of_sprites_fills_a_perspective_view(self):
        ball = self.preset({**SQUARE, "emission": {"bursts": [{"count": 3000}]}, "shape": {"type": "sphere"}, "size": 0.05})
        seen = self.render(ball, 0, "--view", "perspective", "--size", "100x100")[..., 0] > 0
        self.assertTrue(85 < seen.any(axis=1).sum() < 99)

    def test_a_sheet_loads_back_with_every_frame_as_it_was(self):
        preset = self.preset(SPRAY)
        options = [*FIXED, "--background", "transparent"]
        frames = self.frames(preset, 7, *options)
        sheet = self.folder / 'my "sheet".png'
        for layout, size in ((["--columns", 3, "--padding", 2], [200, 200]),
                             (["--layout", "packed", "--power-of-two", "--alpha", "premultiplied"], None)):
            self.succeed("bake", preset, "--frames", 7, "--fps", 10, *options, *layout, "-o", sheet)
            atlas = json.loads(self.succeed("atlas", sheet.with_suffix(".json")))
            width, height = atlas["pages"][0]["size"]
            if size:
                self.assertEqual([width, height], size)
            else:
                self.assertEqual((width.bit_count(), height.bit_count()), (1, 1))
                self.assertLess(width * height, 7 * 64 * 64 / 2)
            self.assertEqual(atlas["clips"][0]["frames"], list(range(7)))
            self.assertEqual(atlas["frames"][6]["duration"], 0.1)
            player = self.preset({**SQUARE, "size": 4, "texture": {"path": sheet.with_suffix(".json").name},
                                  "animation": {"mode": "once", "fps": 10}}, name="player")
            for number in (0, 6):
                expected = frames[number][..., :3] * frames[number][..., 3:] / 255
                self.assertLessEqual(abs(self.render(player, number / 10, *FIXED)[..., :3] - expected).max(), 2)

    def test_animations_hold_every_frame_under_any_name(self):
        preset = self.preset(SPRAY)
        options = ["--frames", 6, "--fps", 30, "--start", 1, "--size", "63x64", "--extent", 4, "--center", "0,0,0"]
        last = self.frames(preset, 6, *options[4:], fps=30)[5]
        for ending, tolerance in {"gif": 1.5, "apng": 0, "webp": 0, "mp4": 4, "webm": 4}.items():
            with self.subTest(ending):
                name = f"-i $(touch x); 50%.{ending}"
                self.succeed("bake", preset, *options, f"--output={name}", cwd=self.folder)
                if ending in ("mp4", "webm"):
                    raw = subprocess.run(["ffmpeg", "-v", "error", "-i", self.folder / name, "-f", "rawvideo",
                                          "-pix_fmt", "rgba", "-"], capture_output=True, check=True).stdout
                    frames = numpy.frombuffer(raw, numpy.uint8).reshape(6, 64, -1, 4)
                else:
                    with Image.open(self.folder / name) as image:
                        read = [(numpy.array(f.convert("RGBA")), f.info["duration"]) for f in ImageSequence.Iterator(image)]
                    frames = [frame for frame, _ in read]
                    self.assertAlmostEqual(sum(duration for _, duration in read), 200, delta=3)
                self.assertLessEqual(abs(frames[5][:, :63] - last).mean(), tolerance)
        self.assertFalse((self.folder / "x").exists())

    def test_refusals_say_why_and_write_nothing(self):
        preset = self.preset(SPRAY)
        for options, status, words in (
                (["-o", "a.webm"], 1, "needs ffmpeg"), (["-o", "a.jpg"], 2, "must end in"),
                (["-o", "no/a.png"], 1, "folder"), (["-o", "a.png", "--size", "8192x8192"], 1, "limit"),
                (["-o", "effect.mote.png"], 1, "preset's name"), (["-o", "a.png", "--range", "2-4"], 2, "last frame")):
            result = mote("bake", preset, "--frames", 4, "--fps", 10, *options, cwd=self.folder, env={**os.environ, "PATH": "/none"})
            self.assertEqual(result.returncode, status)
            self.assertIn(words, result.stderr)
        self.assertEqual(list(self.folder.iterdir()), [preset])
