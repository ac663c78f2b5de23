"""What makes fifty effects bearable, in the real window."""

import json
import shutil

from PIL import Image

from driver import WindowTest, wait_for
from support import mote

DOT = {"emission": {"rate": 20}, "speed": 1, "size": 0.2}


class WorkingDay(WindowTest):
    size = "1440x900"

    def test_a_project_of_a_thousand_effects(self):
        project = self.folder / "game"
        for number in range(1000):
            (project / f"level{number % 4}").mkdir(parents=True, exist_ok=True)
            self.preset({**DOT, "seed": number}, name=f"game/level{number % 4}/fx{number:03}", tags=f"set{number % 3}")
        Image.new("RGB", (4, 4), (255, 0, 0)).save(project / "brick.png")
        editor = self.start(project)
        editor.box("preset/fx000")
        thumbnails = self.folder / ".state" / "mote" / "thumbnails"
        wait_for(lambda: len(list(thumbnails.iterdir())) > 7, "thumbnails")
        editor.click("library folders")
        editor.click("game/level1")
        editor.click("set2")
        self.assertEqual((editor.shows("preset/fx005"), editor.shows("preset/fx001")), (True, False))
        editor.enter("search presets", "fx989")
        editor.click("preset/fx989")
        self.assertEqual(editor.title(), "fx989.mote.json - Mote")
        self.assertLess(len(list(thumbnails.iterdir())), 150)

        editor.pick("library kind", "Textures")
        editor.click("texture/brick")
        editor.click("look/color")
        editor.click("menu/Poison")
        editor.click("look/color")
        editor.enter("save in the project", "venom")
        editor.press("Escape")
        editor.pick("menu/Emitter", "Save emitter in the project")
        path = project / "level1" / "fx989.mote.json"
        own = self.saved(editor, path)["emitters"][0]
        self.assertEqual(own["texture"]["path"], "../brick.png")
        self.assertEqual(json.loads((project / "gradients" / "venom.gradient.json").read_text()), own["color"])

        editor.click("Add emitter…")
        editor.click(f"template/{own['name']}")
        editor.click("Add emitter…")
        editor.click("template/Smoke")
        self.assertEqual([one["texture"]["path"] for one in self.saved(editor, path)["emitters"]],
                         ["../brick.png", "../brick.png", "builtin:smoke"])
        editor.search("columns")
        self.assertEqual(editor.notes()["own grid/emitters/2/texture/columns"], 6)

    def test_several_emitters_are_edited_moved_and_copied_as_one(self):
        path = self.preset(*({**DOT, "name": name, "drag": i, "position": [0, i, 0]} for i, name in enumerate("abc")))
        editor = self.start(path)
        editor.click("emitter/b", holding="shift")
        self.assertEqual([editor.shows(f"differs/emitters/0/{key}") for key in ("drag", "gravity")], [True, False])
        editor.enter("/emitters/0/drag", 5)
        editor.drag("gizmo/x", 60)
        a, b, c = self.saved(editor, path)["emitters"]
        self.assertEqual([a["drag"], b["drag"], c["drag"], editor.notes()["history"]], [5, 5, 2, 2])
        self.assertGreater(a["position"][0], 0.1)
        self.assertEqual((b["position"], c["position"]), ([a["position"][0], 1, 0], [0, 2, 0]))
        editor.press("ctrl+a", "ctrl+c", "ctrl+v")
        self.assertEqual((len(self.saved(editor, path)["emitters"]), editor.notes()["history"]), (6, 3))

    def test_a_selection_is_dragged_textured_reverted_and_duplicated_under_a_variant(self):
        path = self.preset({**DOT, "name": "a", "texture": {"path": "builtin:smoke"}}, {**DOT, "name": "b"},
                           {**DOT, "name": "c"}, variants={"ice": {"/emitters/a/drag": 3, "/emitters/b/drag": 3}})
        editor = self.start(path)
        editor.click("emitter/b", holding="shift")
        editor.drag_to("emitter/a", "below the emitters")
        editor.click("look/texture")
        editor.click("builtin:smoke")
        self.assertEqual([(one["name"], "texture" in one) for one in self.saved(editor, path)["emitters"]],
                         [("c", False), ("a", True), ("b", True)])
        editor.click("Variants")
        editor.click("variant/ice")
        editor.press("ctrl+d")
        saved = self.saved(editor, path)
        self.assertEqual(["drag" in one for one in saved["emitters"]], [False] * 5)
        self.assertEqual(len(saved["variants"]["ice"]), 4)
        editor.search("drag")
        editor.send("mousemove", "--window", editor.window,
                    *editor.place(next(name for name in editor.notes() if name.startswith("overridden/"))))
        editor.click("Revert to the original")
        self.assertEqual(sorted(self.saved(editor, path)["variants"]["ice"]), ["/emitters/a/drag", "/emitters/b/drag"])

    def test_search_curves_menus_and_help(self):
        path = self.preset({**DOT, "size": {"start": 0.1, "end": 1}})
        editor = self.start(path)
        editor.search("noise")
        editor.click("offer/turbulence")
        editor.search("bloom")
        editor.click("/bloom")
        editor.search("size")
        editor.click("/emitters/0/size/enlarge")
        editor.drag("curve/handle/0", 0, -60)
        editor.click("curve/track", across=0.6, down=0.9, times=2)
        editor.press("Delete")
        editor.click("curve/key/1")
        editor.enter("curve/value", 0.8)
        editor.enter("curve/time", 75)
        saved = self.saved(editor, path)
        first, last = saved["emitters"][0]["size"]["keys"]
        self.assertEqual((saved["bloom"], saved["emitters"][0]["updaters"], last),
                         ({}, [{"type": "turbulence"}], {"t": 0.75, "value": 0.8}))
        self.assertGreater(first["handles"][0], 0.5)

        editor.click("menu/Help")
        editor.press("Escape")
        self.assertFalse(editor.shows("menu/Manual"))
        editor.pick("menu/Help", "Tutorial: a fireball")
        editor.click("link/tutorial.md")
        editor.box("manual/tutorial.md")

    def test_the_view_and_the_export_are_remembered(self):
        path = self.preset({**DOT, "emission": {"bursts": [{"count": 9}]}, "life": 0.44}, loop=False, name="hit")
        editor = self.start(path)
        editor.drag("viewport", 90, across=0.1)
        editor.press("1", "ctrl+shift+e")
        wait_for(lambda: editor.notes().get("baked") == 14, "a preview of 0.44 s")
        editor.click("bake/Fit all frames")
        editor.click("Export…")
        editor.click("New folder")
        editor.type("out\n")
        editor.type("deep/hit.png\n")
        sheet = self.folder / "out" / "deep" / "hit.png"
        wait_for(lambda: editor.shows("notice/", "Exported"), "the bake")
        first = sheet.read_bytes()
        settings = json.loads((self.folder / "hit.mote-export.json").read_text())["bake"]
        self.assertTrue(0.5 < settings["extent"] < 1.5)
        editor.press("Escape")
        editor.press("ctrl+w")

        shutil.rmtree(self.folder / "out")
        again = self.start(path)
        self.assertEqual(again.notes()["perspective"], 0)
        again.press("F5")
        wait_for(lambda: again.shows("notice/", "Exported"), "the second bake")
        self.assertEqual(sheet.read_bytes(), first)
        shutil.rmtree(self.folder / "out")
        self.succeed("bake", self.folder, "--saved")
        self.assertEqual(sheet.read_bytes(), first)
        self.assertEqual([mote(*words).returncode for words in (["export", path, "--saved"], ["bake", path],
                                                                ["bake", path, "--saved", "--fps", 9])], [1, 2, 2])

    def test_an_export_is_repeated_from_the_command_line(self):
        path = self.preset(DOT)
        editor = self.start(path)
        editor.press("ctrl+shift+e")
        editor.click("For an engine")
        editor.click("target/pack")
        editor.click("Export…")
        editor.type("packs\n")
        shutil.rmtree(self.folder / "packs")
        self.succeed("export", path, "--saved")
        self.succeed("check", self.folder / "packs" / "effect.motepack")
