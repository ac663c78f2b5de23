"""Follows docs/tutorial-fireball.md in the real window, and then rearranges what it made."""

import json
import shutil

from driver import WindowTest, wait_for
from support import ROOT


class Counted:
    """An editor that counts an artist's actions: a key, a click, a drag, a typed value or a choice from a menu."""

    def __init__(self, editor):
        self.editor = editor
        self.actions = 0

    def __getattr__(self, name):
        self.actions += 1
        return getattr(self.editor, name)


class Fireball(WindowTest):
    size = "1440x900"

    def test_a_spell_from_four_presets(self):
        editor = self.start()
        artist = Counted(editor)
        artist.press("ctrl+n")
        artist.enter("/emitters/0/emission/rate", 0)
        artist.click("/emitters/0/emission/bursts/add")
        artist.enter("/emitters/0/emission/bursts/0/time", 0.55)
        artist.enter("/emitters/0/emission/bursts/0/count", 1)
        artist.enter("/emitters/0/velocity/0", 8)
        artist.enter("/emitters/0/gravity", 0.8)
        artist.pick("look/color", "Spark")
        artist.search("trail")
        artist.click("/emitters/0/trail")
        artist.click("Clear the search")

        artist.click("panel/Library")
        artist.enter("search presets", "cast")
        artist.drag_to("preset/Fire cast", "below the emitters")
        artist.click("emitter/emitter", holding="ctrl")
        artist.press("ctrl+g")
        artist.enter("/groups/0/position/1", 1.5)
        for preset, trigger in (("Flame tail", "Carried along"), ("Scorch mark", "On a hit"),
                                ("Explosion", "On a hit")):
            artist.enter("search presets", preset)
            artist.drag_to(f"preset/{preset}", "emitter/emitter")
            artist.click(f"menu/{trigger}")
        artist.click("panel/Timeline")
        artist.enter("time field", 1.05)
        artist.press("f")
        self.picture(editor, "tutorial-fireball")

        artist.pick("Variants", "New variant…")
        artist.type("ice\n")
        artist.click("Whole effect")
        artist.click("section/Grade")
        artist.enter("/grade/hue", 180)
        artist.press("ctrl+s")
        artist.type("spell\n")
        self.assertLess(artist.actions, 40)
        editor.enter("time field", 1.55)
        editor.pick("Variants", "Side by side")
        self.picture(editor, "tutorial-variants")

        path = self.folder / "spell.mote.json"
        saved = json.loads(path.read_text(encoding="utf-8"))
        self.assertEqual(saved["variants"], {"ice": {"/grade/hue": 180}})
        self.assertTrue(saved["emitters"][0]["trail"]["linger"])
        self.assertEqual([nested["path"] for nested in saved["effects"]],
                         [f"{name}.mote.json" for name in ("fire_cast", "flame_tail", "scorch_mark", "explosion")])
        self.assert_timing_is_whole(path)

    def assert_timing_is_whole(self, path):
        def births(preset, time, prefix=""):
            emitters = json.loads(self.succeed("sim", preset, "--time", time))["emitters"]
            return {one["name"].removeprefix(prefix): time - max(particle["age"] for particle in one["particles"])
                    for one in emitters if one["name"].startswith(prefix) and one["particles"]}

        nested = births(path, 1.6, "explosion/")
        hit = min(nested.values())
        alone = births(ROOT / "presets" / "explosion.mote.json", 1.6 - hit)
        self.assertGreater(max(alone.values()), 0.05)
        for name in nested.keys() & alone.keys():
            self.assertAlmostEqual(nested[name] - hit, alone[name], delta=0.02, msg=name)

    def test_nested_effects_are_opened_reloaded_unpacked_and_split_off(self):
        for name in ("fireball", "fire_cast", "flame_tail", "scorch_mark", "explosion"):
            shutil.copy(ROOT / "presets" / f"{name}.mote.json", self.folder)
        path = self.folder / "fireball.mote.json"
        editor = self.start(path)
        editor.enter("time field", 0.1)
        before = editor.notes()["alive"]
        editor.click("effect/cast", times=2)
        self.assertEqual(editor.title(), "fire_cast.mote.json - Mote")
        editor.click("mute/rune")
        editor.press("ctrl+s")
        editor.click("tab/fireball.mote.json")
        wait_for(lambda: editor.notes()["alive"] == before - 1, "the parent to reload")

        editor.drag("bar/effects/1", 40)
        self.assertGreater(self.saved(editor, path)["effects"][1]["start"], 0.1)
        editor.press("ctrl+z", "ctrl+shift+g")
        self.assertEqual((editor.shows("effect/cast"), editor.notes()["alive"]), (False, before - 1))
        editor.pick("menu/Compose", "Save as effect…")
        editor.type("again\n")
        self.assertIn("again.mote.json", [nested["path"] for nested in self.saved(editor, path)["effects"]])
        self.assertEqual(editor.notes()["alive"], before - 1)

    def test_a_missing_one_is_located_and_a_number_is_bound(self):
        self.preset({"emission": {"rate": 10}}, name="moved")
        path = self.preset({"name": "own", "drag": 2}, effects=[{"name": "lost", "path": "gone.mote.json"}])
        editor = self.start(path)
        editor.click("Locate…")
        editor.type("moved.mote.json\n")
        editor.click("emitter/own")
        editor.send("mousemove", "--window", editor.window, *editor.place("/emitters/0/drag"))
        editor.pick("Bind to a parameter", "A new parameter")
        saved = self.saved(editor, path)
        self.assertEqual(saved["effects"][0]["path"], "moved.mote.json")
        self.assertEqual(saved["bindings"], {"/emitters/own/drag": next(iter(saved["parameters"]))})
