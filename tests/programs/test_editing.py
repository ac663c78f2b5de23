import json
import random
import shutil

from driver import WindowTest, wait_for
from support import ROOT, pixels

PUFF = {"name": "puff", "emission": {"rate": 20}, "shape": {"type": "sphere"}, "speed": 1, "life": 2,
        "size": {"keys": [{"t": 0, "value": 0.2}, {"t": 0.5, "value": 0.4}, {"t": 1, "value": 0.1}]}}


class Editing(WindowTest):
    def open(self, **keys):
        self.path = self.preset(PUFF, **keys)
        editor = self.start(self.path)
        editor.press("space")
        return editor

    def emitter(self, editor):
        return self.saved(editor, self.path)["emitters"][0]

    def test_change_save_undo_and_duplicate(self):
        editor = self.open()
        editor.enter("/emitters/0/emission/rate", "2*3,5")
        self.assertEqual(editor.title(), "effect.mote.json* - Mote")
        editor.drag("/emitters/0/speed", 40)
        self.assertEqual(editor.notes()["history"], 2)
        self.assertEqual([self.emitter(editor)[key] for key in ("emission", "speed")], [{"rate": 7}, 1.4])
        editor.press("ctrl+z", "ctrl+z", "ctrl+shift+z", "ctrl+d", "F2")
        editor.type("sparks\n")
        editor.press("ctrl+c", "ctrl+v", "ctrl+Up")
        emitters = self.saved(editor, self.path)["emitters"]
        self.assertEqual([(e["name"], e["speed"], e["emission"]["rate"]) for e in emitters],
                         [("puff", 1, 7), ("sparks 2", 1, 7), ("sparks", 1, 7)])

    def test_saving_takes_in_what_is_being_typed(self):
        editor = self.open()
        editor.click("/emitters/0/speed")
        editor.type("9")
        self.assertEqual(self.emitter(editor)["speed"], 9)

    def test_dragging_a_curve_key_and_a_timeline_bar(self):
        editor = self.open()
        editor.search("size")
        editor.drag("/emitters/0/size/key/1", -40, 25)
        editor.drag("bar/0/end", -(editor.box("ruler")[2] - editor.box("ruler")[0]) / 5)
        editor.drag("bar/0", (editor.box("ruler")[2] - editor.box("ruler")[0]) / 10)
        emitter = self.emitter(editor)
        key = emitter["size"]["keys"][1]
        self.assertTrue(0.2 < key["t"] < 0.35 and 0.15 < key["value"] < 0.3, key)
        self.assertAlmostEqual(emitter["emission"]["duration"], 4, delta=0.02)
        self.assertAlmostEqual(emitter["emission"]["start"], 0.5, delta=0.02)

    def test_gizmo_drags_and_their_undo(self):
        editor = self.open()
        editor.press("1")
        metres = editor.notes()["extent"] / (editor.box("viewport")[3] - editor.box("viewport")[1])
        editor.drag("gizmo/x", 50, 20)
        editor.drag("gizmo/radius", -30)
        editor.press("e")
        (x, y), (grip_x, grip_y) = editor.place("handle/emitters/0"), editor.place("gizmo/z")
        editor.drag("gizmo/z", x + (grip_y - y) - grip_x, y - (grip_x - x) - grip_y)
        emitter = self.emitter(editor)
        self.assertAlmostEqual(emitter["position"][0], 50 * metres, delta=metres)
        self.assertEqual(emitter["position"][1:], [0, 0])
        self.assertAlmostEqual(emitter["shape"]["radius"], 1 + 30 * metres, delta=metres)
        self.assertAlmostEqual(emitter["rotation"][2], 90, delta=2)
        editor.press("ctrl+z", "ctrl+z", "ctrl+z")
        self.assertEqual(self.emitter(editor), PUFF)

    def test_clicks_go_through_the_handles_that_share_a_place(self):
        self.path = self.preset({**PUFF, "updaters": [{"type": "vortex"}]}, world={"colliders": [{"type": "plane"}]})
        editor = self.start(self.path)
        editor.press("space", "1")
        for _ in ("the vortex", "the plane"):
            editor.click("emitter/puff")
            editor.click("handle/emitters/0")
            editor.drag("gizmo/x", 40)
        effect = self.saved(editor, self.path)
        self.assertGreater(effect["emitters"][0]["updaters"][0]["center"][0], 0)
        self.assertGreater(effect["world"]["colliders"][0]["point"][0], 0)
        self.assertNotIn("position", effect["emitters"][0])

    def test_a_scrubbed_and_edited_picture_equals_the_command_lines(self):
        editor = self.open()
        editor.press("1", "g")
        editor.click("ruler", 0.9)
        editor.click("ruler", 0.37)
        editor.enter("/emitters/0/speed", "0.5")
        self.saved(editor, self.path)
        wait_for(lambda: editor.notes()["settled"], "the replay")
        editor.screenshot(self.folder / "editor.png", "viewport")
        notes = editor.notes()
        left, top, right, bottom = notes["viewport"]
        self.succeed("render", self.path, "--time", notes["time"], "--size", f"{right - left:.0f}x{bottom - top:.0f}",
                     "--extent", notes["extent"], "--center", ",".join(str(notes[f"center/{i}"]) for i in range(3)),
                     "--background", "16171b", "-o", self.folder / "render.png")
        above_readout = int((right - left) * (bottom - top - 30)) * 3
        shown, expected = (pixels(self.folder / name)[:above_readout] for name in ("editor.png", "render.png"))
        self.assertGreater(max(expected), 200)
        self.assertLessEqual(max(abs(a - b) for a, b in zip(shown, expected)), 1)

    def test_a_real_sheet_is_loaded_with_its_guessed_grid(self):
        sheet = self.shared("corpus/flipbooks/explosion-short-row.png")
        editor = self.open()
        editor.press("ctrl+t")
        editor.type(f"{sheet}\n")
        editor.click("Use this")
        editor.click("frame/3")
        editor.send("keydown", "shift")
        editor.click("frame/17")
        editor.send("keyup", "shift")
        emitter = self.emitter(editor)
        self.assertEqual((self.folder / emitter["texture"].pop("path")).resolve(), sheet.resolve())
        self.assertEqual(emitter["texture"], {"columns": 5, "rows": 5, "frames": 23})
        self.assertEqual(emitter["animation"], {"mode": "once", "first": 3, "last": 17})

    def test_dropping_a_preset_and_a_folder_of_frames(self):
        frames = self.folder / "кадры 1"
        frames.mkdir()
        for number in (1, 2):
            shutil.copy(ROOT / "assets" / "star.png", frames / f"star_{number}.png")
        self.path = self.preset(PUFF)
        editor = self.start()
        editor.drop(self.path)
        self.assertEqual(editor.title(), "effect.mote.json - Mote")
        editor.drop(frames)
        emitter = self.emitter(editor)
        self.assertEqual((emitter["texture"], emitter["animation"]), ({"path": "кадры 1", "clip": "star"}, {"mode": "once"}))

    def test_a_section_is_copied_to_another_window_and_the_history_undoes_it(self):
        source = self.start(self.preset({"name": "a", "emission": {"rate": 77}}, name="source"))
        source.press("space")
        source.pick("section/Emission", "Copy section", button=3)
        editor = self.open()
        editor.pick("section/Emission", "Paste section", button=3)
        self.assertEqual(self.emitter(editor)["emission"], {"rate": 77})
        editor.click("panel/History")
        editor.box("Paste Emission")
        editor.click("Open")
        self.assertEqual(self.emitter(editor), PUFF)

    def test_the_palette_scales_and_a_variation_is_adopted(self):
        editor = self.open()
        editor.press("ctrl+p")
        editor.type("scale\n")
        editor.enter("scale/size", 3)
        editor.click("Scale")
        self.assertEqual(self.emitter(editor)["speed"], 3)
        editor.press("v")
        editor.click("lock/Shape")
        editor.click("variation/8")
        emitter = self.emitter(editor)
        self.assertNotEqual(emitter["speed"], 3)
        self.assertEqual(emitter["shape"]["radius"], 3)

    def test_random_input_never_crashes_and_is_all_undone(self):
        self.path = self.folder / "sparks.mote.json"
        before = (ROOT / "presets" / self.path.name).read_text(encoding="utf-8")
        self.path.write_text(before, encoding="utf-8")
        editor = self.start(self.path)
        editor.press("space")
        dice = random.Random(7)
        offered = ("/", "section/", "emitter/", "mute/", "solo/", "gizmo/", "bar/", "burst/", "menu/", "ruler",
                   "Whole effect", "Remove", "Move up", "builtin:", "Add ")
        leaves_the_effect = ("menu/File", "menu/Help", "menu/View", "…")
        for _ in range(110):
            names = sorted(name for name, box in editor.notes().items() if isinstance(box, list)
                           and name.startswith(offered) and not name.endswith(leaves_the_effect))
            choices = [name for name in names if name.startswith("menu/") and editor.box(name)[1] > 20]
            name, roll = dice.choice(choices or names), dice.random()
            if roll < 0.5 or choices:
                editor.click(name, button=3 if roll < 0.08 else 1)
            elif roll < 0.7:
                editor.drag(name, dice.randint(-200, 200), dice.randint(-40, 40))
            elif roll < 0.8:
                editor.send("mousemove", 1000, 400, "click", "--repeat", 6, "--delay", 1, dice.choice([4, 5, 5]))
            else:
                editor.press(dice.choice(["ctrl+d", "ctrl+e", "ctrl+z", "Delete", "Return", "minus", "9", "e", "2"]))
        editor.press("Escape")
        editor.click("panel/History")
        editor.click("panel/History")
        self.assertGreater(editor.notes()["history"], 10)
        self.assertNotEqual(self.saved(editor, self.path), json.loads(before))
        editor.press(*["ctrl+z"] * int(editor.notes()["history"]))
        self.saved(editor, self.path)
        self.assertEqual(self.path.read_text(encoding="utf-8"), before)
