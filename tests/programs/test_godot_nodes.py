"""The add-on's nodes in a running game, and in one that is exported."""

import json
import re
import shutil
import subprocess

from PIL import Image

from godot_project import RENDERERS, GodotProject
from support import ROOT

SCENE = """[gd_scene format=3]
[ext_resource type="Script" path="res://addons/mote/mote_effect_3d.gd" id="1"]
[ext_resource type="Resource" path="res://effects/effect.mote.json" id="2"]
[node name="Effect" type="VisualInstance3D"]
script = ExtResource("1")
preset = ExtResource("2")
speed_scale = 0.0
random_seed = false
"""
EXPORTING = """[preset.0]
name="Linux"
platform="Linux"
runnable=true
export_filter="all_resources"
include_filter=""
exclude_filter=""
[preset.0.options]
custom_template/release="{}"
"""


class Nodes(GodotProject):
    def test_they_behave_as_godots_own(self):
        tests = re.findall(r"^func (test_\w+)", (self.project / "behaviour.gd").read_text(), re.M)
        self.godot("--headless", "--import")
        for renderer in RENDERERS:
            with self.subTest(renderer):
                output = self.godot("--rendering-method", renderer, "--fixed-fps", 60, "-s", "behaviour.gd",
                                    expected="/emitters/0/life|damaged.motepack")
                self.assertEqual(re.findall("^RAN (.*)", output, re.M), tests)
                self.assertRegex(output, r"ERROR: res://made_\d+.mote.json: /emitters/0/life")

    def test_an_exported_game_runs_with_its_sources_gone(self):
        Image.new("RGB", (4, 4), (255, 0, 255)).save(self.folder / "art.png")
        preset = self.preset({"emission": {"rate": 30}, "speed": 0.1, "texture": {"path": "art.png"}})
        state = json.loads(self.succeed("sim", preset, "--time", 0.5))
        self.succeed("export", preset, "--to", "godot-project", "-o", self.project / "effects")
        (self.project / "effect.tscn").write_text(SCENE)
        unpacked = ROOT / "build-godot4" / "root" / "usr"
        (self.project / "export_presets.cfg").write_text(EXPORTING.format(unpacked / "bin" / "godot-template-release"))
        game = self.folder / "shipped" / "game.x86_64"
        game.parent.mkdir()
        self.godot("--headless", "--export-release", "Linux", game)
        shutil.rmtree(self.project)
        (self.folder / "art.png").unlink()
        self.assertIn(b"MOTEPACK", game.with_suffix(".pck").read_bytes())

        # The template finds its files by the running program's path, which here is the loader's.
        libraries = unpacked / "lib" / "x86_64-linux-gnu"
        loader = shutil.copy(libraries / "ld-linux-x86-64.so.2", game.with_suffix(".loader"))
        played = subprocess.run([loader, "--library-path", f"{libraries}:{libraries}/pulseaudio", game,
                                 "--audio-driver",
                                 "Dummy", "--rendering-method", "gl_compatibility"],
                                env=self.environment, capture_output=True, text=True, timeout=120, check=False)
        self.assertIn(f"SHOWN {state['hash']} ff00ff", played.stdout, played.stderr)
        self.assertNotIn("ERROR", played.stderr)
