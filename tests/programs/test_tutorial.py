"""Follows docs/tutorial.md in the real window. With MOTE_PICTURES set to a folder, it also takes the manual's pictures."""

import json

from driver import WindowTest


class Tutorial(WindowTest):
    size = "1440x900"

    def test_a_campfire_from_a_blank_effect(self):
        editor = self.start()
        self.assertTrue(editor.notes()["playing"] and editor.shows("preset/Fire"))
        editor.enter("time field", 3)
        editor.click("panel/Library")
        self.picture(editor, "editor")

        editor.press("ctrl+n")
        editor.enter("time field", 4)
        editor.press("F2")
        editor.type("flames\n")
        editor.search("image")
        editor.click("/emitters/0/texture/path/choose")
        editor.click("builtin:fire")
        editor.search("size")
        editor.enter("/emitters/0/size/max", 0.9)
        editor.enter("/emitters/0/size/min", 0.6)
        editor.pick("/emitters/0/size/form", "Start to end")
        editor.enter("/emitters/0/size/end/min", 0.2)
        editor.enter("/emitters/0/size/end/max", 0.4)
        editor.search("color")
        editor.pick("/emitters/0/color/track", "Fire", button=3)
        editor.enter("/emitters/0/alpha", 0.6)
        self.picture(editor, "tutorial-flames")

        editor.press("ctrl+e", "F2")
        editor.type("embers\n")
        editor.pick("/emitters/1/color/track", "Spark", button=3)
        editor.search("size")
        editor.enter("/emitters/1/size/min", 0.02)
        editor.enter("/emitters/1/size/max", 0.05)
        editor.search("forces")
        editor.pick("/emitters/1/updaters/add", "Turbulence")
        editor.enter("/emitters/1/updaters/0/strength", 4)
        self.picture(editor, "tutorial-embers")

        editor.click("Clear the search")
        editor.press("ctrl+l")
        editor.pick("borrow/Fire", "smoke")
        editor.press("ctrl+Up", "ctrl+Up", "f", "ctrl+s")
        editor.type("campfire\n")
        self.picture(editor, "tutorial-smoke")

        path = self.folder / "campfire.mote.json"
        self.assertEqual(editor.title(), "campfire.mote.json - Mote")
        smoke, flames, embers = json.loads(path.read_text())["emitters"]
        self.assertEqual((smoke["name"], flames["texture"], flames["size"]["end"], embers["updaters"]),
                         ("smoke", {"path": "builtin:fire"}, {"min": 0.2, "max": 0.4},
                          [{"type": "turbulence", "strength": 4}]))
        for emitter in json.loads(self.succeed("sim", path, "--time", 3, "--summary"))["emitters"]:
            self.assertGreater(emitter["alive"], 5)
