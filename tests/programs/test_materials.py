"""Layers and lights, made in the real editor."""

from driver import WindowTest, wait_for
from support import picture

CARD = {"name": "card", "emission": {"bursts": [{"count": 1}]}, "life": 5, "size": 3, "position": [0, 1.5, 0],
        "texture": {"path": "builtin:square"}}


class Materials(WindowTest):
    size = "1440x900"

    def open(self, emitter, **keys):
        self.path = self.preset(emitter, **keys)
        editor = self.start(self.path)
        editor.press("space")
        return editor

    def color(self, editor):
        """Of the card, clear of its gizmo."""
        editor.screenshot(self.folder / "shot.png", "viewport")
        shot = picture(self.folder / "shot.png")
        return [int(part) for part in shot[len(shot) // 2 - 25, len(shot[0]) // 2 - 40, :3]]

    def test_code_plays_its_last_good_version_and_a_layer_switches_off(self):
        editor = self.open(CARD)
        editor.search("layers")
        layers = "/emitters/0/material/layers"
        editor.pick(f"{layers}/add", "Expression")
        editor.click(f"{layers}/0/code")
        editor.type("color.g = 0")
        wait_for(lambda: self.color(editor) == [255, 0, 255], "the code to play")
        editor.type(" + hot")
        wait_for(lambda: editor.shows("banner/", "line 1, column 15"), "the mistake's place")
        self.assertEqual(self.color(editor), [255, 0, 255])
        editor.click(f"{layers}/0/enabled")
        wait_for(lambda: self.color(editor) == [255, 255, 255], "the layer to go")
        editor.pick(f"{layers}/add", "Intensity")
        editor.pick(f"{layers}/1/amount/form", "Fixed over time")
        editor.click(f"{layers}/1/up")
        saved = self.saved(editor, self.path)["emitters"][0]["material"]["layers"]
        self.assertEqual([(layer["type"], layer.get("enabled")) for layer in saved],
                         [("intensity", None), ("expression", False)])

    def test_a_sun_is_turned_by_its_gizmo_and_the_night_is_only_a_preview(self):
        sun = {"type": "directional", "direction": [0, 0, -1]}
        editor = self.open({**CARD, "render": {"facing": "fixed"}, "material": {"lighting": {}}},
                           world={"lights": [sun]})
        self.assertEqual(self.color(editor), [255, 255, 255])
        editor.pick("Show", "Night")
        self.assertLess(max(self.color(editor)), 80)
        self.assertEqual(editor.notes()["history"], 0)
        editor.click("handle/world/lights/0")
        editor.press("e")
        editor.drag("gizmo/y", 40, 30)
        x, y, z = self.saved(editor, self.path)["world"]["lights"][0]["direction"]
        self.assertGreater(abs(x), 0.1)
        self.assertAlmostEqual(x * x + z * z, 1, delta=0.01)
        self.assertEqual(y, 0)
