"""The Windows zip in dist/, under Wine. scripts/check/windows runs it."""

import json
import os
import re
import shutil
import subprocess
import zipfile

from driver import Editor, WindowTest, wait_for
from support import ROOT, picture


class UnderWine(WindowTest):
    def setUp(self):
        super().setUp()
        with zipfile.ZipFile(next((ROOT / "dist").glob("mote-*-windows-*.zip"))) as package:
            package.extractall(self.folder / "package")
        self.unpacked = next((self.folder / "package").iterdir())
        self.program = shutil.copy(self.unpacked / "mote.exe", self.folder)
        self.prefix = ROOT / "build-windows" / "wine"
        self.variables = {"WINEPREFIX": str(self.prefix), "WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree,mshtml=",
                          "DISPLAY": self.display.name, "LANG": "C.UTF-8", "LC_ALL": "C.UTF-8"}
        self.run_in_wine("wineboot")
        self.addCleanup(subprocess.run, ["wineserver", "-k"], env={**os.environ, **self.variables}, check=False)
        self.inner = self.folder / "Эффекты 火"
        self.inner.mkdir()

    def run_in_wine(self, *arguments):
        # Wine's helpers outlive a program, and would hold a pipe open.
        with open(self.folder / "output", "w+", encoding="utf-8") as output:
            status = subprocess.run(["wine", *map(str, arguments)], env={**os.environ, **self.variables}, stdout=output,
                                    stderr=output, timeout=300, check=False).returncode
            output.seek(0)
            self.assertEqual(status, 0, text := output.read())
            return text

    def test_it_is_a_windows_program_that_needs_only_the_system(self):
        for binary in ("mote.exe", "libmote.dll"):
            headers = subprocess.run(["x86_64-w64-mingw32-objdump", "-p", self.unpacked / binary], capture_output=True, text=True, check=True).stdout
            self.assertLessEqual({name.lower() for name in re.findall(r"DLL Name: (\S+)\.dll", headers)},
                                 {"kernel32", "msvcrt", "user32", "gdi32", "shell32", "advapi32"})
            self.assertIn("(Windows GUI)" if binary == "mote.exe" else "mote_create_world", headers)
        self.assertTrue((self.unpacked / "include" / "mote.h").exists())

    def test_a_shell_waits_for_a_subcommand_and_gets_its_status(self):
        (self.unpacked / "use.bat").write_text('cd /d "%~dp0"\nmote check absent.json\necho status %errorlevel%\nexit 0\n')
        self.assertRegex(self.run_in_wine("cmd", "/c", self.unpacked / "use.bat"), r"(?s)absent.json: No such file.*status 1")

    def test_every_preset_has_the_same_hash(self):
        presets = sorted((ROOT / "presets").glob("*.mote.json"))
        expected = [json.loads(self.succeed("sim", preset, "--time", 2, "--summary"))["hash"] for preset in presets]
        self.assertEqual([re.search('"hash": "(.*?)"', self.run_in_wine(self.program, "sim", preset, "--time", 2, "--summary"))[1]
                          for preset in presets], expected)
        client = self.unpacked / "play.exe"
        subprocess.run(["x86_64-w64-mingw32-gcc-posix", ROOT / "examples/c/play.c", f"-I{self.unpacked}/include",
                        self.unpacked / "libmote.dll", "-o", client], check=True)
        self.assertEqual(self.run_in_wine(client, *presets).split()[-len(presets):], expected)

    def test_bake_writes_the_same_sheet(self):
        preset = shutil.copy(ROOT / "presets" / "fire.mote.json", self.inner / "огонь.mote.json")
        options = ["--frames", 4, "--fps", 10, "--size", "64x64", "-o"]
        self.run_in_wine(self.program, "bake", preset, *options, self.inner / "лист.png")
        self.succeed("bake", preset, *options, self.folder / "linux.png")
        self.assertLessEqual(abs(picture(self.inner / "лист.png") - picture(self.folder / "linux.png")).max(), 2)
        self.assertEqual(len(json.loads(self.succeed("atlas", self.inner / "лист.json"))["frames"]), 4)

    def test_the_editor_opens_edits_saves_and_watches(self):
        path = self.inner / "огонь.mote.json"
        shutil.copy(ROOT / "presets" / "fire.mote.json", path)
        editor = Editor(self.display, self.folder, path, program=["wine", self.program], variables=self.variables)
        self.addCleanup(editor.kill)
        editor.enter("/emitters/0/emission/rate", 77)
        editor.screenshot(ROOT / "build-windows" / "editor.png")
        self.assertEqual(self.saved(editor, path)["emitters"][0]["emission"]["rate"], 77)
        self.assertEqual(list(self.inner.iterdir()), [path])
        path.write_text(json.dumps({"version": 1, "emitters": [{"name": "theirs"}]}))
        editor.box("emitter/theirs")
        wait_for(lambda: any(self.folder.name in settings.read_text() for settings in self.prefix.glob("drive_c/users/*/AppData/Roaming/Mote/settings.json")),
                 "the settings")
