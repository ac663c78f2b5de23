"""The Windows zip in dist/, under Wine. scripts/check/windows runs it."""

import json
import os
import re
import shutil
import subprocess
import zipfile

import numpy
from PIL import Image

import artwork_files as made
from driver import Editor, WindowTest, wait_for
from support import ROOT, SHARED, picture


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

    def test_artists_files_read_as_on_linux(self):
        pixels = numpy.random.default_rng(7).integers(0, 256, (8, 8, 4), dtype=numpy.uint8)
        for name, options in [("a.webp", {}), ("a.tif", {"compression": "tiff_lzw"}),
                              ("b.tif", {"compression": "tiff_deflate"})]:
            Image.fromarray(pixels).save(self.inner / name, **options)
        (self.inner / "a.exr").write_bytes(made.exr(pixels / 255))
        for name in ("blocks.dds", "layers.aseprite"):
            shutil.copy(ROOT / "tests/fixtures/atlas" / name, self.inner)
        emitters = [{"emission": {"rate": 9}, "position": [i, 0, 0], "texture": {"path": str(path.relative_to(self.folder))}}
                    for i, path in enumerate(sorted(self.inner.iterdir()))]
        (self.inner / "a.obj").write_text("v 0 0 0\nv 300 0 0\nv 0 200 0\nf 1 2 3\n")
        subprocess.run(["assimp", "export", "a.obj", "a.fbx", "-ffbxa"], cwd=self.inner, check=True, capture_output=True)
        preset = self.preset(*emitters, {"emission": {"rate": 9}, "shape": {"type": "mesh", "path": "Эффекты 火/a.fbx"}})
        options = ["--time", 0.5, "--size", "256x128", "-o"]
        self.assertNotIn("warning", self.run_in_wine(self.program, "render", preset, *options, self.folder / "wine.png"))
        self.succeed("render", preset, *options, self.folder / "linux.png")
        self.assertLessEqual(abs(picture(self.folder / "wine.png") - picture(self.folder / "linux.png")).max(), 2)
        Image.new("RGB", (32, 32)).save(self.inner / "page.png")
        sheet = shutil.copy(ROOT / "tests/fixtures/atlas/cocos.bplist", self.inner)
        self.assertEqual(json.loads(self.run_in_wine(self.program, "atlas", sheet))["frames"],
                         json.loads(self.succeed("atlas", sheet))["frames"])

    def test_scenes_and_prefabs_import_as_on_linux(self):
        sources = [path for ending in ("tscn", "prefab") for path in (ROOT / "tests/fixtures/import").glob(f"*.{ending}")]
        if SHARED.is_dir():
            sources += [path for ending in ("tscn", "prefab")
                        for path in sorted((SHARED / "corpus/engines").rglob(f"*.{ending}"))[:3]]
        else:
            print("Skipped the corpus: ../shared is absent.")
        for index, source in enumerate(sources):
            with self.subTest(source.name):
                shapes, numbers = [], []
                for folder, run in [(self.inner, lambda *given: self.run_in_wine(self.program, *given)),
                                    (self.folder / "linux", self.succeed)]:
                    folder.mkdir(exist_ok=True)
                    run("import", source, "-o", path := folder / f"{index}.mote.json")
                    numbers.append([])
                    shapes.append(json.loads(path.read_text(encoding="utf-8"), parse_float=numbers[-1].append))
                self.assertEqual(*shapes)
                # The two C libraries' powers differ in the last bit, which can round a fourth digit either way.
                numpy.testing.assert_allclose(*numpy.array(numbers, dtype=float), rtol=1e-3, atol=1.1e-4)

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
