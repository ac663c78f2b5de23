"""The files that the editor and the command line read and a game does not, against Pillow and their specifications."""

import json
import pathlib
import plistlib
import shutil
import subprocess

import numpy
from PIL import Image

import artwork_files as made
from driver import WindowTest, wait_for
from support import MOTE, ROOT, FolderTest, mote, picture

FIXTURES = ROOT / "tests" / "fixtures"
ONE = {"emission": {"bursts": [{"count": 1}]}, "life": 9}


def noise(*shape):
    return numpy.random.default_rng(7).integers(0, 256, shape, dtype=numpy.uint8)


def over_black(image):
    rgba = numpy.array(image.convert("RGBA"), dtype=float)
    return rgba[..., :3] * rgba[..., 3:] / 255


def srgb(light):
    return 255 * numpy.where(light <= 0.0031308, 12.92 * light, 1.055 * light.clip(0, 1) ** (1 / 2.4) - 0.055)


def layered_sprite():
    red, grey = Image.new("RGBA", (8, 4), "red"), Image.new("RGBA", (4, 4), (128, 128, 128, 255))
    layers = [made.layer(), made.layer(blend=1), made.layer(visible=False, group=True), made.layer(level=1)]
    first = [*layers, made.tags(("swing", 0, 2, 2)), made.cel(0, red), made.cel(1, grey, (6, 0)), made.cel(3, grey)]
    return made.aseprite((8, 4), [(50, first), (200, [made.cel(0, link=0)]), (0, [made.cel(0, grey, (-2, 0))])])


class Artwork(FolderTest):
    def write(self, name, content):
        (self.folder / name).write_bytes(content)
        return name

    def shown(self, name, size, texture=None, effect=None, **emitter):
        """Over black, a pixel for each of its own. Its pack and its bundle must look the same, and play in a game."""
        preset = self.preset({**ONE, "size": size, "texture": {"path": name, "filter": "nearest", **(texture or {})},
                              **emitter}, **(effect or {}))
        shutil.rmtree(self.folder / "out", ignore_errors=True)
        shipped = [self.succeed("export", preset, "--to", target, "-o", self.folder / "out").splitlines()[0]
                   for target in ("pack", "bundle")]
        pictures = []
        for source in (preset, *shipped):
            result = mote("render", source, "--time", 0, "--size", "{}x{}".format(*size), "--extent", size[1],
                          "--center", "0,0,0", "-o", self.folder / "shown.png")
            self.assertEqual(result.stderr, "")
            pictures.append(picture(self.folder / "shown.png")[..., :3])
            numpy.testing.assert_array_equal(pictures[-1], pictures[0], str(source))
        for source in shipped:
            self.assertEqual(self.in_a_game(source), "")
        return pictures[0]

    @staticmethod
    def in_a_game(preset):
        """What the runtime alone says of it."""
        game = pathlib.Path(MOTE).parent / "examples" / "play"
        return subprocess.run([game, preset], capture_output=True, text=True, check=False).stderr

    def test_webp_and_tiff_are_as_pillow_reads_them(self):
        rgba = Image.fromarray(noise(6, 10, 4))
        for name, image, options in [
                ("a.webp", rgba, {"lossless": True}), ("b.webp", rgba, {"quality": 60}),
                ("a.tif", rgba, {"compression": "tiff_lzw"}), ("b.tif", rgba.convert("RGB"), {}),
                ("c.tif", rgba.convert("LA"), {"compression": "tiff_deflate"}),
                ("d.tif", rgba.convert("RGB").convert("P"), {"compression": "packbits"}), ("a.dds", rgba, {})]:
            with self.subTest(name):
                image.save(self.folder / name, **options)
                with Image.open(self.folder / name) as saved:
                    numpy.testing.assert_allclose(self.shown(name, (10, 6)), over_black(saved), atol=1.5)
                self.assertIn("export a pack", self.in_a_game(self.folder / "effect.mote.json"))

    def test_an_animated_webp_is_a_clip(self):
        frames = [Image.new("RGB", (4, 4), shade) for shade in ("red", "blue")]
        frames[0].save(self.folder / "a.webp", save_all=True, append_images=frames[1:], duration=[40, 90],
                       lossless=True)
        atlas = json.loads(self.succeed("atlas", self.folder / "a.webp"))
        self.assertEqual([frame["duration"] for frame in atlas["frames"]], [0.04, 0.09])
        numpy.testing.assert_array_equal(self.shown("a.webp", (4, 4), animation={"first": 1}), frames[1])

    def test_dds_blocks_are_as_pillow_reads_them(self):
        for code, dxgi, size in [(b"DXT1", None, 8), (b"DXT3", None, 16), (b"DXT5", None, 16), (b"ATI1", None, 8),
                                 (b"DX10", 83, 16)]:
            with self.subTest(code), Image.open(
                    self.folder / self.write("a.dds", made.dds(10, 6, code, noise(6 * size).tobytes(), dxgi))) as saved:
                channels = 2 if dxgi else 3
                numpy.testing.assert_allclose(self.shown("a.dds", (10, 6))[..., :channels],
                                              over_black(saved)[..., :channels], atol=2.5)

    def test_hdr_images_keep_their_light_only_with_the_key(self):
        light = numpy.ones((2, 8, 4))
        light[..., :3] = numpy.geomspace(0.5, 16, 8)[:, None] * [1, 0.5, 0.25]
        exponents = numpy.floor(numpy.log2(light[..., :1])) + 1
        rgbe = numpy.dstack([light[..., :3] * 256 / 2 ** exponents, exponents + 128]).astype(numpy.uint8)
        dimmed = {"material": {"intensity": 1 / 16}, "effect": {"color_space": "linear"}}
        for name, content in [("a.exr", made.exr(light)), ("b.exr", made.exr(light, half=False)),
                              ("a.dds", made.dds(8, 2, b"DX10", light.astype("<f2").tobytes(), 10)),
                              ("a.hdr", b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 8\n" + rgbe.tobytes())]:
            with self.subTest(name):
                self.write(name, content)
                numpy.testing.assert_allclose(self.shown(name, (8, 2), {"hdr": True}, **dimmed),
                                              srgb(light[..., :3] / 16), atol=3)
                self.assertAlmostEqual(self.shown(name, (8, 2), **dimmed).max(), srgb(numpy.array(1 / 16)), delta=1)

    def test_a_wide_radiance_file_without_runs_keeps_every_row(self):
        rgbe = numpy.dstack([noise(3, 300, 3) | 128, numpy.full((3, 300), 128, dtype=numpy.uint8)])
        self.write("a.hdr", b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 3 +X 300\n" + rgbe.tobytes())
        numpy.testing.assert_allclose(self.shown("a.hdr", (300, 3), {"hdr": True}), srgb(rgbe[..., :3] / 256), atol=2)

    def test_sixteen_bits_keep_their_steps_only_with_the_key(self):
        steps = numpy.arange(16, dtype=numpy.uint16).reshape(1, 16) * 16
        for name in ("a.png", "a.tif"):
            with self.subTest(name):
                Image.fromarray(steps).save(self.folder / name)
                bright = {"material": {"intensity": 200}}
                numpy.testing.assert_allclose(self.shown(name, (16, 1), {"hdr": True}, **bright)[..., 0],
                                              steps / 257 * 200, atol=2)
                self.assertLessEqual(len(numpy.unique(self.shown(name, (16, 1), **bright))), 2)

    def test_an_aseprite_file_flattens_its_layers_and_keeps_its_tags(self):
        self.write("a.aseprite", layered_sprite())
        atlas = json.loads(self.succeed("atlas", self.folder / "a.aseprite"))
        self.assertEqual([frame["duration"] for frame in atlas["frames"]], [0.05, 0.2, 0.1])
        self.assertEqual(atlas["clips"], [{"name": "swing", "frames": [0, 1, 2, 1]}])
        rows = [self.shown("a.aseprite", (8, 4), animation={"first": frame})[0] for frame in range(3)]
        numpy.testing.assert_array_equal(rows[0], [(255, 0, 0)] * 6 + [(128, 0, 0)] * 2)
        numpy.testing.assert_array_equal(rows[1], [(255, 0, 0)] * 8)
        numpy.testing.assert_array_equal(rows[2], [(128, 128, 128)] * 2 + [(0, 0, 0)] * 6)

    def test_unitys_slices_and_godots_frames_are_cut_from_their_image(self):
        sheet = noise(32, 32, 3)
        Image.fromarray(sheet).save(self.folder / "sheet.png")
        for name in ("sheet.png.meta", "frames.tres"):
            shutil.copy(FIXTURES / "atlas" / name, self.folder)
        slices = json.loads(self.succeed("atlas", self.folder / "sheet.png.meta"))
        self.assertEqual([(frame["rect"], frame["pivot"]) for frame in slices["frames"]],
                         [([0, 0, 8, 8], [0.5, 1]), ([8, 26, 4, 6], [0.25, 0.25])])
        numpy.testing.assert_array_equal(self.shown("sheet.png.meta", (8, 8), render={"pivot": [0, 0.5]}),
                                         sheet[:8, :8])
        frames = json.loads(self.succeed("atlas", self.folder / "frames.tres"))
        self.assertEqual([frame["duration"] for frame in frames["frames"]], [0.1, 0.3, 0.2])
        second = self.shown("frames.tres", (8, 6), {"clip": "burn"}, animation={"first": 1})
        numpy.testing.assert_array_equal(second, numpy.pad(sheet[2:6, 8:12], ((2, 0), (1, 3), (0, 0))))

    def test_binary_property_lists_read_as_their_xml_does(self):
        for source, command in [("atlas/cocos.plist", "atlas"), ("import/sparks.plist", "import")]:
            content = plistlib.loads((FIXTURES / source).read_bytes().lstrip(), fmt=plistlib.FMT_XML)
            Image.new("RGB", (32, 32)).save(self.folder / "a.png")
            results = []
            for form in (plistlib.FMT_XML, plistlib.FMT_BINARY):
                path = self.folder / self.write("a.plist", plistlib.dumps(content, fmt=form))
                output = self.folder / "a.mote.json"
                printed = self.succeed(command, path, *(["-o", output, "--force"] if command == "import" else []))
                results.append(output.read_text() if command == "import" else printed)
            self.assertEqual(*results)

    def test_a_small_property_list_may_not_stand_for_a_vast_one(self):
        shared = ["x"]
        for _ in range(40):
            shared = [shared, shared]
        self.write("a.plist", plistlib.dumps(shared, fmt=plistlib.FMT_BINARY))
        self.assertIn("more than the limit", mote("atlas", self.folder / "a.plist", timeout=30).stderr)

    def test_fbx_is_in_metres_with_y_up(self):
        self.write("a.obj", b"v 100 0 0\nv 300 0 0\nv 100 0 -50\nf 1 2 3\n")  # Assimp saves these as centimetres.
        subprocess.run(["assimp", "export", "a.obj", "a.fbx", "-ffbxa"], cwd=self.folder, check=True,
                       capture_output=True)
        self.assert_births_and_rise([5 / 3, 0, -1 / 6], [0, 1, 0])
        text = (self.folder / "a.fbx").read_text()
        for key, old, new in [("UpAxis", 1, 2), ("FrontAxis", 2, 1), ("FrontAxisSign", 1, -1)]:
            text = text.replace(f'"{key}", "int", "Integer", "", {old}', f'"{key}", "int", "Integer", "", {new}')
        self.write("a.fbx", text.encode())
        self.assert_births_and_rise([5 / 3, -1 / 6, 0], [0, 0, -1])

    def assert_births_and_rise(self, middle, normal):
        preset = self.preset({"emission": {"bursts": [{"count": 2000}]}, "speed": 1,
                              "shape": {"type": "mesh", "path": "a.fbx"}})
        particles = json.loads(self.succeed("sim", preset, "--time", 0))["emitters"][0]["particles"]
        numpy.testing.assert_allclose(numpy.mean([one["position"] for one in particles], axis=0), middle, atol=0.04)
        numpy.testing.assert_allclose(particles[0]["velocity"], normal, atol=1e-5)
        self.assertIn("export a pack", self.in_a_game(preset))
        for target in ("pack", "bundle"):
            shipped = self.succeed("export", preset, "--to", target, "-o", self.folder / "out").splitlines()[0]
            self.assertEqual(self.in_a_game(shipped), "")

    def test_what_is_not_read_is_named_with_what_to_do(self):
        for content, words in [(b"\xabKTX 20\xbb\r\n\x1a\n", "KTX2 texture, which Mote does not read; save it as PNG"),
                               (made.dds(4, 4, b"DX10", bytes(16), 98), "has BC7, which Mote does not read; save"),
                               (b'<?xml version="1.0"?>\n<svg width="8"/>', "SVG drawing, which Mote does not read"),
                               (b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
                               (made.dds(16384, 4096, b"DXT1", bytes(8)), "truncated"),
                               (made.dds(1 << 20, 4, b"DXT1", b""), "the limit is 16384"),
                               (made.aseprite((8192, 8192), [(1, [])] * 9), "more than 67 million pixels"),
                               (layered_sprite()[:-9], "Aseprite file is truncated"),
                               (made.exr(numpy.ones((4, 4, 4)))[:-9], "EXR image cannot be read")]:
            self.assertIn(words, mote("atlas", self.folder / self.write("a.png", content)).stderr)


class InTheEditor(WindowTest):
    def test_an_aseprite_file_reloads_as_it_is_saved(self):
        def save(shade):
            cel = made.cel(0, Image.new("RGBA", (4, 4), shade))
            (self.folder / "a.aseprite").write_bytes(made.aseprite((4, 4), [(100, [made.layer(), cel])]))

        def shows(shade):
            editor.screenshot(self.folder / "window.png")
            return (picture(self.folder / "window.png")[..., :3] == shade).all(axis=2).sum() > 5000

        save((250, 0, 250, 255))
        editor = self.start(self.preset({"emission": {"rate": 20}, "texture": {"path": "a.aseprite"}}))
        wait_for(lambda: shows((250, 0, 250)), "the first colour")
        save((0, 250, 250, 255))
        wait_for(lambda: shows((0, 250, 250)), "the saved colour")
