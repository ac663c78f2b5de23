"""A pack plays as its source does, with the source gone."""

import json
import shutil

import numpy
from PIL import Image

from driver import WindowTest, wait_for
from support import ROOT, FolderTest, mote, picture

DOTS = {"emission": {"bursts": [{"count": 1}]}, "life": 9, "animation": {"mode": "loop", "fps": 10}}
FROZEN = ROOT / "tests" / "frozen"


class WithPacks(FolderTest):
    def export(self, source, target, folder):
        return self.succeed("export", source, "--to", target, "-o", self.folder / folder).splitlines()[0]

    def playing(self, path, time=0.35):
        result = mote("render", path, "--time", time, "--size", "48x48", "-o", self.folder / "seen.png")
        self.assertEqual(result.returncode, 0, result.stderr)
        state = json.loads(self.succeed("sim", path, "--time", time))
        return state["hash"], picture(self.folder / "seen.png").tobytes()

    def bytes_in(self, folder):
        return sum(path.stat().st_size for path in (self.folder / folder).rglob("*") if path.is_file())


class Packing(WithPacks):
    def assert_packs_well(self, source):
        pack = self.export(source, "pack", "pack")
        self.export(source, "bundle", "bundle")
        self.assertLessEqual(self.bytes_in("pack"), 1.5 * self.bytes_in("bundle"))
        expected = self.playing(source)
        self.assertEqual(self.playing(pack), expected)
        self.assertEqual(self.playing(self.export(pack, "bundle", "unpacked")), expected)
        for folder in ("pack", "bundle", "unpacked"):
            shutil.rmtree(self.folder / folder)

    def test_a_browser_needs_no_decoder_but_png_and_jpeg(self):
        noise = Image.fromarray(numpy.random.default_rng(1).integers(0, 256, (16, 16, 3), dtype="uint8"))
        source = self.folder / "noise.mote.json"
        for name, is_kept in (("a.png", True), ("a.jpg", True), ("a.tga", False), ("a.bmp", False)):
            with self.subTest(name):
                noise.resize((64, 64), Image.BICUBIC).save(self.folder / name)
                source.write_text(json.dumps({"version": 1, "emitters": [{**DOTS, "texture": {"path": name}}]}))
                self.assert_packs_well(source)
                with open(self.export(source, "pack", "kept"), "rb") as pack:
                    self.assertEqual((self.folder / name).read_bytes() in pack.read(), is_kept)

    def test_layers_and_their_maps(self):
        self.assert_packs_well(FROZEN / "every_key_12.mote.json")

    def test_a_gltfs_normals_colours_and_base_texture(self):
        Image.new("RGB", (2, 2), (255, 128, 255)).save(self.folder / "base.png")
        corners, normals, colors = [-1, -1, 0, 1, -1, 0, 0, 1, 0], [0.8, 0, 0.6] * 3, [1, 1, 0] * 3
        (self.folder / "m.bin").write_bytes(numpy.array(corners + normals + colors, "<f4").tobytes())
        (self.folder / "m.gltf").write_text(json.dumps({
            "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "NORMAL": 1, "COLOR_0": 2}, "material": 0}]}],
            "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
            "textures": [{"source": 0}], "images": [{"uri": "base.png"}],
            "accessors": [{"bufferView": 0, "byteOffset": 36 * i, "componentType": 5126, "count": 3, "type": "VEC3"}
                          for i in range(3)],
            "bufferViews": [{"buffer": 0, "byteLength": 108}], "buffers": [{"uri": "m.bin", "byteLength": 108}]}))
        render = {"draw": "mesh", "mesh": "m.gltf", "facing": "fixed", "vertex_colors": True}
        source = self.preset({**DOTS, "texture": {"path": "m.gltf"}, "render": render, "material": {"lighting": {}}},
                             world={"lights": [{"type": "directional", "direction": [0, 0, -1]}]})
        self.playing(source)
        numpy.testing.assert_allclose(picture(self.folder / "seen.png")[24, 24, :3], [0.6 * 255, 0.6 * 128, 0], atol=2)
        self.assert_packs_well(source)

    def test_presets_of_every_key_and_from_the_library(self):
        for path in [*FROZEN.glob("every_key_*.mote.json"),
                     *(ROOT / "presets" / f"{name}.mote.json" for name in ("portal", "elemental_orbs"))]:
            with self.subTest(path.name):
                self.assert_packs_well(path)

    def test_each_kind_of_image_stays_small(self):
        random = numpy.random.default_rng(1)
        photo = Image.fromarray(random.integers(0, 255, (16, 16, 3), dtype="uint8")).resize((128, 128), Image.BICUBIC)
        photo.save(self.folder / "photo.jpg")
        frames = [photo.copy() for _ in range(12)]
        for number, frame in enumerate(frames):
            frame.paste("red", (8 * number, 8, 8 * number + 9, 17))
        frames[0].save(self.folder / "patched.png", save_all=True, append_images=frames[1:])
        frames = [frame.quantize(palette=frames[0].quantize(64), dither=Image.NONE) for frame in frames]
        frames[0].save(self.folder / "patched.gif", save_all=True, append_images=frames[1:])
        noise = [Image.fromarray(random.integers(0, 4, (64, 64), dtype="uint8") * 80) for _ in range(6)]
        noise[0].save(self.folder / "noise.gif", save_all=True, append_images=noise[1:])
        (self.folder / "frames").mkdir()
        for number, frame in enumerate(noise):
            frame.save(self.folder / "frames" / f"f{number}.png")
        for name in ("photo.jpg", "patched.png", "patched.gif", "noise.gif", "frames"):
            with self.subTest(name):
                self.assert_packs_well(self.preset({**DOTS, "texture": {"path": name}}))

    def test_the_same_input_gives_the_same_bytes_and_only_motes_pack_is_replaced(self):
        source = self.preset({**DOTS, "texture": {"path": "builtin:smoke"}})
        for folder in ("a", "b", "b"):
            self.export(source, "pack", folder)
        first, second = (self.folder / folder / "effect.motepack" for folder in "ab")
        self.assertEqual(first.read_bytes(), second.read_bytes())
        self.assertEqual(mote("export", first, "--to", "pack", "-o", first.parent, "--force").returncode, 1)
        self.assertIn("this is a pack", mote("fmt", first).stderr)
        self.assertEqual(first.read_bytes(), second.read_bytes())
        second.write_text("mine")
        self.assertEqual(mote("export", source, "--to", "pack", "-o", second.parent).returncode, 1)
        self.assertIn("effect.motepack: not a Mote pack", mote("check", second).stderr)

    def test_options_change_a_pack_as_they_do_a_preset(self):
        source = self.preset({**DOTS, "speed": 1})
        options = ("--time", 1, "--seed", 5, "--set", "/emitters/0/speed=3")
        self.assertEqual(self.succeed("sim", self.export(source, "pack", "."), *options),
                         self.succeed("sim", source, *options))

    def test_the_frozen_pack_plays_as_its_source(self):
        for time in (0.05, 0.15, 0.25):
            self.assertEqual(self.playing(FROZEN / "pack" / "effect.motepack", time),
                             self.playing(FROZEN / "pack" / "effect.mote.json", time))


class InTheEditor(WithPacks, WindowTest):
    def test_a_pack_opens_and_saves_with_its_files_and_exports_again(self):
        pack = shutil.copy(FROZEN / "pack" / "effect.motepack", self.folder / "sent.motepack")
        editor = self.start(pack)
        editor.press("ctrl+s")
        editor.type(f"{self.folder}/mine\n")
        wait_for(lambda: editor.title() == "mine.mote.json - Mote", "the save")
        editor.press("ctrl+shift+e")
        editor.click("For an engine")
        editor.click("target/pack")
        editor.click("Export…")
        editor.press("Return")
        again = self.folder / "mine_pack" / "mine.motepack"
        wait_for(again.exists, "the pack")
        self.assertEqual(self.playing(again), self.playing(pack))
        moved = self.folder / "elsewhere" / "deeper"
        shutil.copytree(self.folder / "mine_files", moved / "mine_files")
        self.assertEqual(self.playing(shutil.copy(self.folder / "mine.mote.json", moved)), self.playing(pack))
