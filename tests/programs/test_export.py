import json
import plistlib
import re
import shutil

from PIL import Image

from driver import WindowTest, wait_for
from support import ROOT, FolderTest, mote, picture

AWKWARD = '../../"a"\n[node name="x"] </string> 100% \\ é'
SPRAY = {"emission": {"rate": 300}, "life": 1, "speed": {"min": 1, "max": 2}, "size": 0.08,
         "launch": {"direction": [1, 1, 0], "spread": 20, "flat": True}, "gravity": 0.2}


class Exporting(FolderTest):
    def export(self, preset, target, *options):
        result = mote("export", preset, "--to", target, *options, "-o", self.folder / "out" / target)
        self.assertEqual(result.returncode, 0, result.stderr)
        return self.folder / "out" / target, re.findall(r"json: (/\S+): warning", result.stderr)

    def test_it_goes_into_a_godot_project_and_nowhere_else(self):
        preset = self.preset(SPRAY)
        effects = self.folder / "game" / "effects"
        self.assertIn("not in a Godot project", mote("export", preset, "--to", "godot-project", "-o", effects).stderr)
        self.assertFalse(effects.exists())
        effects.parent.mkdir()
        (effects.parent / "project.godot").touch()
        self.succeed("export", preset, "--to", "godot-project", "-o", effects)
        self.succeed("check", effects / preset.name)

    def test_a_bundle_looks_the_same_with_its_sources_gone(self):
        source = self.folder / "source"
        for name, shade in (("a/tex.png", "red"), ("b/tex.png", "blue"), ("c/f_1.png", "green"), ("c/f_2.png", "white")):
            (source / name).parent.mkdir(parents=True, exist_ok=True)
            Image.new("RGB", (4, 4), shade).save(source / name)
        (source / "b" / "atlas.json").write_text(json.dumps(
            {"frames": {"x": {"frame": {"x": 0, "y": 0, "w": 2, "h": 2}}}, "meta": {"image": "../a/tex.png"}}))
        (source / "m.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
        paths = ["a/tex.png", "b/tex.png", "c/f_%d.png", "c", "b/atlas.json", "builtin:star",
                 "builtin:" + next((ROOT / "assets").glob("*.*.png")).name.split(".")[0]]
        preset = self.preset(*({"name": path, "position": [i, 0, 0], "emission": {"rate": 3}, "size": 0.5, "speed": 1,
                                "texture": {"path": path}, "animation": {"mode": "loop"},
                                "shape": {"type": "mesh", "path": "m.obj"}} for i, path in enumerate(paths)),
                             name="source/effect")
        self.succeed("render", preset, "--time", 2, "-o", self.folder / "before.png")
        self.assertEqual(mote("export", preset, "--to", "bundle", "-o", source).returncode, 1)
        folder, _ = self.export(preset, "bundle")
        shutil.rmtree(source)
        moved = folder.rename(self.folder / "elsewhere") / "effect.mote.json"
        self.assertNotIn("builtin:", moved.read_text().replace('"name": "builtin:', ""))
        self.assertEqual(mote("render", moved, "--time", 2, "-o", self.folder / "after.png").stderr, "")
        self.assertTrue((picture(self.folder / "before.png") == picture(self.folder / "after.png")).all())

    def test_a_plist_has_the_effects_values_in_pixels(self):
        folder, losses = self.export(self.preset({
            **SPRAY, "life": {"min": 1, "max": 3}, "shape": {"type": "box", "size": [1, 0.5, 0]}, "spin": 45,
            "color": {"start": "#ff0000", "end": [0, 0, 1, 0]}, "size": {"start": 0.1, "end": 0.3}}), "cocos")
        self.assertEqual(losses, [])
        values = plistlib.loads((folder / "effect.plist").read_bytes())
        for key, value in {"maxParticles": 600, "particleLifespan": 2, "particleLifespanVariance": 1, "duration": -1,
                           "speed": 150, "speedVariance": 50, "angle": 45, "angleVariance": 20, "gravityy": -196.2,
                           "sourcePositionVariancex": 50, "sourcePositionVariancey": 25, "rotationEnd": -90,
                           "startParticleSize": 10, "finishParticleSize": 30, "startColorRed": 1, "finishColorAlpha": 0,
                           "blendFuncSource": 1, "blendFuncDestination": 771}.items():
            self.assertAlmostEqual(values[key], value, msg=key)
        self.assertTrue((folder / values["textureFileName"]).exists())

    def test_what_a_target_lacks_is_listed_by_parameter(self):
        preset = self.preset({**SPRAY, "collision": {}, "trail": {}, "material": {"soft": 1}, "fade_in": 0.1,
                              "updaters": [{"type": "turbulence"}]}, bloom={})
        both = {"/bloom", "/emitters/0/collision", "/emitters/0/trail", "/emitters/0/material/soft", "/emitters/0/updaters/0"}
        self.assertEqual(set(self.export(preset, "godot4")[1]), both)
        self.assertEqual(set(self.export(preset, "cocos")[1]), both | {"/emitters/0/fade_in"})
        self.assertEqual(self.export(preset, "bundle")[1], [])
        self.assertEqual(self.export(self.preset({**SPRAY, "space": "local"}), "cocos")[1], ["/emitters/0/space"])

    def test_a_burst_that_repeats_for_ever_counts_each_firing(self):
        waves = {"life": 1, "emission": {"bursts": [{"count": 10, "cycles": 0, "interval": 0.5}]}}
        preset = self.preset(waves, {**waves, "name": "counted", "emission": {"bursts": [{"count": 10, "cycles": 4, "interval": 0.5}]}}, duration=2)
        endless, counted = (plistlib.loads(path.read_bytes()) for path in self.export(preset, "cocos")[0].glob("*.plist"))
        self.assertEqual(endless["maxParticles"], counted["maxParticles"])
        self.assertEqual(self.export(preset, "godot3")[1], [])

    def test_names_stay_text_and_inside_the_folder(self):
        preset = self.preset({**SPRAY, "name": AWKWARD}, {**SPRAY, "name": AWKWARD.upper(), "texture": {"path": "builtin:star"}})
        for target in ("bundle", "cocos", "godot3", "godot4"):
            self.export(preset, target)
        self.assertEqual({path.name for path in self.folder.iterdir()}, {"out", preset.name})
        self.assertEqual(len(list((self.folder / "out").iterdir())), 4)
        lists = list((self.folder / "out" / "cocos").glob("*.plist"))
        self.assertEqual(len({plistlib.loads(path.read_bytes())["textureFileName"] for path in lists}), 2)
        scene = (self.folder / "out" / "godot4" / "effect.tscn").read_text()
        self.assertEqual(re.findall(r'^\[node name=.*type="(\w+)"', scene, re.M), ["Node3D", "CPUParticles3D", "CPUParticles3D"])


class InTheEditor(WindowTest):
    def test_the_dialog_bakes_cancels_and_exports(self):
        editor = self.start(self.preset({**SPRAY, "collision": {}}))
        editor.press("ctrl+shift+e")
        editor.enter("bake/Frames", 5)
        wait_for(lambda: editor.notes()["baked"] == 5, "the preview")
        (self.folder / "sheet.json").write_text("another tool's")
        editor.click("Export…")
        editor.type("sheet\n")
        editor.box("question/Replace files?")
        self.assertFalse((self.folder / "sheet.png").exists())
        editor.press("Return")
        wait_for(lambda: "frames" in (self.folder / "sheet.json").read_text(), "the sheet")
        self.assertEqual(len(json.loads(self.succeed("atlas", self.folder / "sheet.json"))["frames"]), 5)

        editor.enter("bake/Frames", 900)
        editor.enter("bake/Supersample", 8)
        editor.click("Export…")
        editor.type("long\n")
        editor.click("Cancel")
        editor.click("For an engine")
        editor.click("target/cocos")
        editor.box("loss/emitters/0/collision")
        editor.click("Export…")
        editor.press("Return")
        wait_for((self.folder / "effect_cocos" / "effect.plist").exists, "the export")
        self.assertEqual(list(self.folder.glob("long*")), [])

        editor.search("collision")
        editor.box("marked/emitters/0/collision")
