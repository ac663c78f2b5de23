"""Generated shaders, judged by Khronos's own compiler, and a renderer that has only mote.h."""

import json
import os
import pathlib
import re
import subprocess

import numpy

from driver import WindowTest
from support import MOTE, ROOT, FolderTest, mote, picture


class Exported(FolderTest):
    def test_glslang_takes_every_shader_of_the_library_and_the_frozen_presets(self):
        for preset in [*(ROOT / "presets").glob("*.mote.json"), *(ROOT / "tests" / "frozen").glob("*.mote.json")]:
            if "no emitter draws" not in (result := mote("export", preset, "--to", "shaders", "-o",
                                                         self.folder)).stderr:
                self.assertEqual(result.returncode, 0, result.stderr)
        for language, version in (("glsl330", "#version 330 core"), ("essl300", "#version 300 es")):
            pairs = {(vertex.read_text(), vertex.with_suffix(".frag").read_text()): vertex
                     for vertex in (self.folder / language).glob("*.vert")}
            self.assertGreater(len(pairs), 100)
            seen = set()
            for texts, vertex in pairs.items():
                code = tuple(text[:text.rindex("//")] for text in texts)
                if code in seen:
                    continue
                seen.add(code)
                self.assertTrue(texts[0].startswith(version))
                result = subprocess.run(["glslangValidator", "-l", vertex, vertex.with_suffix(".frag")],
                                        capture_output=True, text=True, check=False)
                self.assertEqual(result.returncode, 0, result.stdout)

    def test_they_hold_nothing_from_the_preset_and_replace_only_their_own(self):
        name = "*/ #error\nsecret"
        preset = self.preset({"name": name, "trail": {}, "material": {"intensity": 7.25}}, {"name": name + "?"})
        files = [pathlib.Path(line) for line in self.succeed("export", preset, "--to", "shaders", "-o",
                                                             self.folder).splitlines()]
        self.assertEqual(len(set(files)), 12)
        self.assertEqual([file for file in files if re.search(r"secret|7\.25", file.read_text())], [])
        preset = self.preset({"name": name, "trail": {}, "material": {"soft": 1}})
        self.succeed("export", preset, "--to", "shaders", "-o", self.folder)
        files[0].write_text("mine")
        self.assertEqual(mote("export", preset, "--to", "shaders", "-o", self.folder).returncode, 1)
        self.assertEqual(files[0].read_text(), "mine")


class OwnRenderer(WindowTest):
    def test_it_draws_what_mote_renders(self):
        self.assertLess(len((ROOT / "examples" / "own_renderer.c").read_text().splitlines()), 200)
        for name in ("portal", "fire", "tornado"):
            effect = json.loads((ROOT / "presets" / f"{name}.mote.json").read_text())
            preset = self.folder / "plain.mote.json"
            preset.write_text(json.dumps({key: value for key, value in effect.items() if key not in ("bloom",
                                                                                                     "tone_mapping")}))
            self.succeed("render", preset, "--time", 2, "--size", "512x512", "--extent", 4, "--center", "0,1.5,0",
                         "-o", self.folder / "mote.png")
            subprocess.run([pathlib.Path(MOTE).parent / "examples" / "own_renderer", preset, "2",
                            self.folder / "own.ppm"],
                           env={**os.environ, "DISPLAY": self.display.name}, check=True)
            own, expected = (picture(self.folder / file)[..., :3] for file in ("own.ppm", "mote.png"))
            self.assertGreater(expected.mean(), 2, name)
            # Its framebuffer has eight bits, and the editor's sixteen.
            self.assertLess(numpy.abs(own - expected).sum() / expected.sum(), 0.05, name)
