"""Nested effects and variants on the command line."""

import json

from support import FolderTest, mote, picture

CARD = {"name": "card", "emission": {"bursts": [{"count": 1}]}, "life": 9, "color": "#ff0000",
        "texture": {"path": "builtin:square"}}
FIXED = ["--extent", 4, "--center", "0,0,0", "--size", "32x32"]
ELEMENTS = {"ice": {"/grade/hue": 240}, "poison": {"/emitters/card/color": "#00ff00"}}


class Variants(FolderTest):
    def middle(self, name):
        return list(picture(self.folder / name)[16, 16, :3])

    def test_one_is_chosen_by_name(self):
        preset = self.preset(CARD, variants=ELEMENTS)
        self.succeed("render", preset, "--variant", "ice", "--time", 0.1, *FIXED, "-o", self.folder / "ice.png")
        self.assertEqual(self.middle("ice.png"), [0, 0, 255])
        refused = mote("sim", preset, "--time", 1, "--variant", "icy")
        self.assertNotEqual(refused.returncode, 0)
        self.assertIn('"ice"', refused.stderr)

    def test_all_are_baked_at_once(self):
        self.succeed("bake", self.preset(CARD, variants=ELEMENTS), "--all-variants", "--frames", 1, "--fps", 10,
                     *FIXED, "-o", self.folder / "card.gif")
        self.assertEqual([self.middle(f"card{ending}.gif") for ending in ("", "_ice", "_poison")],
                         [[255, 0, 0], [0, 0, 255], [0, 255, 0]])

    def test_formatting_one_never_replaces_the_preset(self):
        preset = self.preset(CARD, variants=ELEMENTS)
        before = preset.read_bytes()
        self.assertNotEqual(mote("fmt", preset, "--variant", "ice").returncode, 0)
        self.assertEqual(preset.read_bytes(), before)


class Nesting(FolderTest):
    def test_sim_lists_nested_emitters_with_all_their_playings_together(self):
        self.preset(CARD, name="child", loop=False)
        shots = {"name": "shots", "emission": {"bursts": [{"count": 3}]}, "life": 0.5, "events": [{"play": "hit"}]}
        parent = self.preset(shots, effects=[{"name": "hit", "path": "child.mote.json"}])
        listed = json.loads(self.succeed("sim", parent, "--time", 1, "--summary"))["emitters"]
        self.assertEqual([(one["name"], one["alive"]) for one in listed], [("shots", 0), ("hit/card", 3)])

    def test_a_cycle_is_refused_by_name(self):
        self.preset(name="b", effects=[{"path": "a.mote.json"}])
        first = self.preset(name="a", effects=[{"path": "b.mote.json"}])
        for command in (["check"], ["sim", "--time", 1], ["export", "--to", "pack", "-o", self.folder]):
            refused = mote(*command, first, timeout=60)
            self.assertNotEqual(refused.returncode, 0)
            self.assertRegex(refused.stderr, "b.mote.json")

    def test_events_that_multiply_past_the_limits_are_refused(self):
        self.preset(CARD, name="4")
        for level in range(4):
            storm = {"emission": {"rate": 1000}, "events": [{"on": "birth", "play": "next"}]}
            self.preset(storm, name=str(level), effects=[{"name": "next", "path": f"{level + 1}.mote.json"}])
        refused = mote("sim", self.folder / "0.mote.json", "--time", 5, timeout=60)
        self.assertNotEqual(refused.returncode, 0)
        self.assertRegex(refused.stderr, r"/effects/0.*limit")
