"""No command loses a user's file, and each can be run twice."""

import json
import os
import struct

from PIL import Image

from driver import WindowTest, wait_for
from support import FolderTest, mote, picture

DOT = {"emission": {"bursts": [{"count": 1}]}, "life": 9}
SMALL = ["--fps", 10, "--size", "8x8"]


def textured(path, **more):
    return {**DOT, "texture": {"path": path}, "animation": {"mode": "loop", "fps": 1}, **more}


class WithFiles(FolderTest):
    def paint(self, name, shade="red"):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        Image.new("RGB", (4, 4), shade).save(path)
        return path

    def files(self, below="."):
        root = self.folder / below
        return {str(path.relative_to(root)): path.read_bytes() for path in root.rglob("*") if path.is_file()}

    def refused(self, words, *arguments):
        before = self.files()
        result = mote(*arguments, cwd=self.folder)
        self.assertEqual(result.returncode, 1, arguments)
        self.assertIn(words, result.stderr)
        self.assertEqual(self.files(), before)

    def shade(self, preset, time=0):
        result = mote("render", preset, "--time", time, "--size", "8x8", "-o", self.folder / "seen.png")
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return tuple(picture(self.folder / "seen.png")[4, 4, :3])


class Commands(WithFiles):
    def test_what_a_command_reads_is_never_replaced_however_it_is_spelt(self):
        preset = self.preset(textured("fire.png"), name="fire")
        os.link(self.paint("fire.png"), self.folder / "hard.png")
        (self.folder / "soft.png").symlink_to("fire.png")
        (self.folder / "here").symlink_to(".")
        for output in ("fire.png", "./here/fire.png", "hard.png", "soft.png", self.folder / "fire.png"):
            self.refused("made from", "bake", preset, "--frames", 1, *SMALL, "--force", "-o", output)
            self.refused("made from", "render", preset, "--time", 0, "-o", output)
            self.refused("made from", "fmt", preset, "-o", output)
        self.refused("made from", "render", preset, "--time", 0, "-o", preset.name)
        for folder in (".", "here", "absent/.."):
            for target in ("cocos", "bundle"):
                self.refused("made from", "export", preset, "--to", target, "--force", "-o", folder)

    def test_an_atlas_keeps_its_description_and_its_pages(self):
        self.paint("page.png")
        (self.folder / "sheet.json").write_text(json.dumps(
            {"frames": {"a": {"frame": {"x": 0, "y": 0, "w": 4, "h": 4}}}, "meta": {"image": "page.png"}}))
        for output in ("page.png", "sheet.png"):
            self.refused("made from", "bake", self.preset(textured("sheet.json")), "--frames", 1, *SMALL, "--force",
                         "-o", output)

    def test_a_bake_neither_replaces_nor_joins_the_frames_that_the_effect_plays(self):
        self.paint("frames/f_7.png")
        for path, output in (("frames", "frames/other_%d.png"), ("frames/f_%d.png", "frames/f_%04d.png")):
            self.refused("join", "bake", self.preset(textured(path)), "--frames", 1, *SMALL, "--force", "-o", output)
        self.refused("made from", "bake", self.preset(textured("frames")), "--frames", 8, "--range", "7-7", *SMALL,
                     "--force", "-o", "frames/f_%d.png")

    def test_other_files_need_a_mark_or_force(self):
        preset = self.preset(DOT)
        for theirs, command in (("sheet.json", ["bake", "--frames", 2, *SMALL, "-o", "sheet.png"]),
                                ("f_0001.png", ["bake", "--frames", 2, *SMALL, "-o", "f_%04d.png"]),
                                ("effect.tscn", ["export", "--to", "godot4", "-o", "."]),
                                ("effect.plist", ["export", "--to", "cocos", "-o", "."]),
                                ("out/effect.mote.json", ["export", "--to", "bundle", "-o", "out"])):
            with self.subTest(theirs):
                (self.folder / theirs).parent.mkdir(exist_ok=True)
                (self.folder / theirs).write_text("handmade")
                self.refused(theirs, *command, preset)
                self.succeed(*command, preset, "--force", cwd=self.folder)
                first = self.files()
                self.succeed(*command, preset, cwd=self.folder)
                self.assertEqual(self.files(), first)
                self.succeed(*command, preset, "--set", "/emitters/0/color=[1,0,0]", cwd=self.folder)

    def test_a_mark_holds_only_under_its_own_name(self):
        preset = self.preset(DOT)
        self.succeed("bake", preset, "--frames", 1, *SMALL, "-o", self.folder / "a.png")
        (self.folder / "a.json").rename(self.folder / "b.json")
        self.refused("b.json", "bake", preset, "--frames", 1, *SMALL, "-o", "b.png")

    def test_a_shorter_bake_removes_only_its_own_stale_frames(self):
        def bake(*options):
            return mote("bake", self.preset(DOT), *SMALL, *options, "-o", self.folder / "f_%02d.png")

        bake("--frames", 6)
        self.paint("f_09.png")
        self.assertIn("f_09.png", bake("--frames", 4, "--range", "0-1").stderr)
        self.assertEqual(sorted(path.stem for path in self.folder.glob("f_*")),
                         ["f_00", "f_01", "f_02", "f_03", "f_09"])

    def test_import_refuses_and_even_forced_spares_its_source(self):
        source = self.folder / "a.json"
        source.write_text(json.dumps({"lifetime": {"min": 1, "max": 1}, "frequency": 0.1}))
        texture = self.paint("dot.png")
        for output in (source, texture):
            self.refused("made from", "import", source, "--texture", texture, "--force", "-o", output)


class Bundles(WithFiles):
    def bundle(self, preset):
        self.succeed("export", preset, "--to", "bundle", "-o", self.folder / "out")
        return self.folder / "out" / preset.name

    def test_two_in_a_folder_keep_their_own_textures(self):
        self.paint("a/particle.png", "red")
        self.paint("b/particle.png", "blue")
        first, second = (self.bundle(self.preset(textured("particle.png"), name=f"{n}/{n}")) for n in "ab")
        self.assertEqual([self.shade(first), self.shade(second)], [(255, 0, 0), (0, 0, 255)])

    def test_a_new_one_leaves_nothing_stale_and_spares_what_was_changed(self):
        frames = [self.paint(f"frames/{i}.png", shade) for i, shade in enumerate(("red", "lime", "blue"))]
        preset = self.preset(textured("frames"))
        self.assertEqual(self.shade(self.bundle(preset), 2.5), (0, 0, 255))
        frames[2].unlink()
        self.assertEqual(self.shade(self.bundle(preset), 2.5), (255, 0, 0))
        self.assertEqual(len(self.files("out")), 4)

        retouched = next((self.folder / "out").rglob("0000.png"))
        Image.new("RGB", (4, 4), "white").save(retouched)
        self.assertEqual(self.shade(self.bundle(preset)), (255, 0, 0))
        self.assertEqual(tuple(picture(retouched)[0, 0, :3]), (255, 255, 255))

    def test_one_that_an_artist_has_saved_is_theirs(self):
        preset = self.preset(DOT)
        self.succeed("fmt", self.bundle(preset), "--seed", 5)
        self.refused("--force", "export", preset, "--to", "bundle", "-o", "out")

    def test_it_holds_only_what_is_drawn(self):
        secret = b"not for anyone else"
        (self.folder / "secret").write_bytes(secret)
        private = self.paint("private.png", "#123456").read_bytes()
        self.paint("page.png", "lime")
        (self.folder / "t.bin").write_bytes(struct.pack("9f", -2, -2, 0, 2, -2, 0, 0, 2, 0))
        (self.folder / "m.gltf").write_text(json.dumps({
            "asset": {"version": "2.0"}, "images": [{"uri": "secret"}, {"uri": "private.png"}],
            "buffers": [{"uri": "t.bin", "byteLength": 36}, {"uri": "secret", "byteLength": len(secret)}],
            "bufferViews": [{"buffer": 0, "byteLength": 36}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}]}))
        (self.folder / "two.atlas").write_text(
            "page.png\nshown\nbounds:0,0,4,4\n\nprivate.png\nother\nbounds:0,0,4,4\n")
        preset = self.preset(
            {**DOT, "name": "a", "texture": {"path": "two.atlas", "clip": "shown"},
             "render": {"draw": "mesh", "mesh": "m.gltf", "facing": "fixed"},
             "animation": {"motion_vectors": "private.png"}},
            textured("private.png", name="off", enabled=False),
            textured("private.png", name="unseen", render={"draw": "none"}))
        bundled = self.bundle(preset)
        self.assertEqual(self.shade(bundled), (0, 255, 0))
        for name, content in self.files("out").items():
            self.assertFalse(secret in content or private in content, name)
        hashes = {json.loads(self.succeed("sim", path, "--time", 1))["hash"] for path in (preset, bundled)}
        self.assertEqual(len(hashes), 1)


class InTheEditor(WithFiles, WindowTest):
    def test_a_sequence_spares_the_effects_own_frames(self):
        frame = self.paint("effect_0000.png")
        before = frame.read_bytes()
        editor = self.start(self.preset(textured("effect_%04d.png")))
        editor.press("ctrl+shift+e")
        editor.pick("bake/Format", "PNG sequence")
        editor.click("Export…")
        editor.press("Return")
        editor.box("question/Nothing was exported")
        self.assertEqual([path.read_bytes() for path in self.folder.glob("*.png")], [before])

    def test_a_save_asks_before_it_replaces_other_work(self):
        path = self.preset(DOT)
        editor = self.start(path)
        marks = '{\n<<<<<<< HEAD\n"version": 1\n=======\n"version": 1, "seed": 2\n>>>>>>> theirs\n}\n'
        path.write_text(marks)
        wait_for(lambda: "*" in editor.title(), "the change to be seen")
        editor.press("ctrl+d", "ctrl+s")
        editor.box("question/Save over other changes?")
        editor.click("Cancel")
        self.assertEqual(path.read_text(), marks)
        editor.press("ctrl+s")
        editor.click("Replace it")
        self.assertEqual(len(json.loads(path.read_text())["emitters"]), 2)
