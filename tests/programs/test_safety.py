import json
import shutil
import time

from driver import WindowTest, wait_for
from support import ROOT

PUFF = {"name": "puff", "emission": {"rate": 20}, "speed": 1}


class NeverLoseWork(WindowTest):
    def test_a_kill_loses_nothing_and_other_editors_keep_off(self):
        path = self.preset(PUFF)
        first = self.start(path)
        first.press("ctrl+d")
        wait_for(lambda: list(self.folder.glob(".state/mote/recovery/*/*.json")), "the recovery file")
        bystander = self.start()
        self.assertEqual(bystander.title(), "Fountain - Mote")
        bystander.kill()
        first.kill()
        for answer in ("Keep", "Discard it"):
            editor = self.start(path)
            self.assertEqual(editor.title(), "effect.mote.json* - Mote")
            editor.box("emitter/puff 2")
            editor.click(answer)
            if answer == "Discard it":
                wait_for(lambda: not list(self.folder.glob(".state/mote/recovery/*/*.json")), "the discard")
                self.assertEqual(editor.title(), "effect.mote.json - Mote")
            editor.kill()

    def test_quitting_asks_first_and_a_failed_save_says_why(self):
        (self.folder / "inner").mkdir()
        editor = self.start(self.preset(PUFF, name="inner/effect"))
        editor.press("ctrl+d", "ctrl+q")
        editor.click("Cancel")
        shutil.rmtree(self.folder / "inner")
        editor.press("ctrl+q")
        editor.click("Save")
        editor.box("question/The effect was not saved")
        editor.click("Save elsewhere…")
        editor.type(f"{self.folder}/rescued")
        editor.xdotool("key", "Return")
        self.assertEqual(editor.process.wait(30), 0)
        self.assertEqual(len(json.loads((self.folder / "rescued.mote.json").read_text())["emitters"]), 2)
        self.assertEqual(list(self.folder.glob(".state/mote/recovery/*")), [])
        self.assertIn("rescued.mote.json", (self.folder / ".config/mote/settings.json").read_text())

    def test_changes_by_other_programs_reload_or_ask(self):
        editor = self.start(self.preset(PUFF))
        self.preset({**PUFF, "name": "theirs", "texture": {"path": "late.png"}})
        editor.box("emitter/theirs")
        editor.box("Locate…")
        shutil.copy(ROOT / "assets" / "star.png", self.folder / "late.png")
        wait_for(lambda: not editor.shows("banner/"), "the texture to load")
        editor.press("ctrl+d")
        self.preset({**PUFF, "name": "newer"})
        editor.box("Keep mine")
        editor.box("emitter/theirs 2")
        editor.click("Reload")
        editor.box("emitter/newer")

    def test_it_draws_nothing_while_paused_and_idle(self):
        editor = self.start(self.preset(PUFF))
        editor.press("space")

        def rests():
            frame = editor.notes()["frame"]
            time.sleep(1)
            return editor.notes()["frame"] == frame

        wait_for(rests, "a second with no frame")
        editor.press("space")
        self.assertTrue(editor.notes()["playing"])
