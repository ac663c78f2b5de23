import base64
import csv
import gzip
import io
import json
import plistlib
import re
import shutil

from PIL import Image

from driver import WindowTest, wait_for
from support import ROOT, FolderTest, mote, picture

FIXTURES = ROOT / "tests" / "fixtures" / "import"
GRAVITY_MODE = ("speed", "gravity", "radial", "tangential", "sourcePositionVariance")
RADIUS_MODE = ("maxRadius", "minRadius", "rotatePerSecond")


def with_image(data):
    return plistlib.dumps({**plistlib.loads((FIXTURES / "sparks.plist").read_bytes()),
                           "textureImageData": base64.b64encode(data).decode()})


def encoded(shade, kind="png", **options):
    data = io.BytesIO()
    Image.new("RGBA", (4, 4), shade).save(data, kind, **options)
    return data.getvalue()


class Importing(FolderTest):
    def assert_round_trip(self, source, values):
        self.succeed("import", source, "--force", "-o", self.folder / "trip.mote.json")
        self.succeed("export", self.folder / "trip.mote.json", "--to", "cocos", "-o", self.folder / "out")
        again = plistlib.loads((self.folder / "out" / "trip.plist").read_bytes())
        blend = (values["blendFuncSource"], values["blendFuncDestination"])
        unused = ("texture", "configName", "emissionRate", "absolutePosition", "blendAdditive", "sourcePositionx", "sourcePositiony",
                  *(GRAVITY_MODE if values["emitterType"] == 1 else RADIUS_MODE),
                  *(("finishParticleSizeV",) if values["finishParticleSize"] == -1 else ()),
                  *(("blendFunc",) if 772 in blend else ()))
        for key, value in values.items():
            if key.startswith(unused) or (key.endswith("Alpha") and blend[0] != 770 and blend[1] != 771):
                continue
            expected = abs(value) if "Variance" in key else value % 360 if key == "angle" and not values["emitterType"] else value
            self.assertAlmostEqual(again.get(key, 0), expected, delta=1e-3, msg=f"{source.name}: {key}")

    def test_a_plist_keeps_its_values_through_import_and_export(self):
        self.assert_round_trip(FIXTURES / "sparks.plist", plistlib.loads((FIXTURES / "sparks.plist").read_bytes()))
        self.assert_round_trip(FIXTURES / "whirl.json", json.loads((FIXTURES / "whirl.json").read_text()))

    def test_so_does_every_plist_in_the_corpus(self):
        for source in self.shared("corpus/particles/cocos").rglob("*.plist"):
            with self.subTest(source.name):
                text = re.sub(rb"<real>__\w+__", b"<real>0", source.read_bytes().split(b"</plist>")[0] + b"</plist>")
                self.assert_round_trip(source, plistlib.loads(text))

    def test_a_projects_scripts_and_notes_are_no_failures(self):
        (self.folder / "jet.p").write_bytes((FIXTURES / "jet.p").read_bytes())
        (self.folder / "Dot.PNG").write_bytes((ROOT / "assets" / "star.png").read_bytes())
        (self.folder / "Spawner.cs").write_bytes(b"// Spawns jets.\nusing UnityEngine;\n")
        (self.folder / "README.md").write_bytes(b"<h1 align=center>Jets</h1>\n")
        result = mote("import", self.folder, "-o", self.folder)
        self.assertEqual((result.returncode, result.stderr), (0, "1 imported, 0 failed, 3 other files passed over\n"))

    def test_a_folder_goes_on_past_bad_files_and_replaces_nothing(self):
        source = self.folder / "source"
        (source / "more").mkdir(parents=True)
        (source / "a.plist").write_bytes(with_image(gzip.compress(encoded("red"))) + b"left over</string>")
        (source / "a.pex").write_bytes(with_image(encoded("blue", "tiff", compression="tiff_lzw")))
        (source / "a.png").write_bytes(encoded("white"))
        (source / "bomb.plist").write_bytes(with_image(gzip.compress(bytes(65 << 20))))
        (source / "broken.plist").write_text("<plist><dict>")
        (source / "more" / "jet.p").write_bytes(b"\xef\xbb\xbf" + (FIXTURES / "jet.p").read_bytes().replace(b"\n", b"\r\n"))

        first = mote("import", source, "-o", source)
        self.assertEqual(first.returncode, 1)
        for words in ("broken.plist:1:", "limit of 64 MB", "4 imported, 1 failed, 1 other"):
            self.assertIn(words, first.stderr)
        self.succeed("check", *first.stdout.splitlines())
        shades = [picture(source / json.loads((source / name).read_text())["emitters"][0]["texture"]["path"])[0, 0]
                  for name in ("a.mote.json", "a.plist.mote.json")]
        self.assertEqual([list(shade) for shade in shades], [[0, 0, 255, 255], [255, 0, 0, 255]])
        self.assertEqual((source / "a.png").read_bytes(), encoded("white"))

        (source / "a.mote.json").write_text("mine")
        self.assertIn("--force", mote("import", source, "-o", source).stderr)
        self.assertEqual((source / "a.mote.json").read_text(), "mine")
        names = set(source.iterdir())
        self.succeed("import", source / "a.pex", "--force", "-o", source / "a.mote.json")
        self.assertEqual(set(source.iterdir()), names)

    def test_the_corpus_imports_checks_and_draws(self):
        corpus = self.shared("corpus/particles")
        self.succeed("import", corpus, "-o", self.folder)
        with open(corpus / "expected.tsv", encoding="utf-8") as table:
            rows = list(csv.DictReader(table, delimiter="\t"))
        for row in rows:
            with self.subTest(row["file"]):
                path = (self.folder / row["file"]).with_suffix(".mote.json")
                emitters = json.loads(path.read_text())["emitters"]
                self.assertEqual(len(emitters), int(row["emitters"]))
                life = emitters[0].get("life", 1)
                bounds = (life["min"], life["max"]) if isinstance(life, dict) else (life, life)
                self.assertAlmostEqual(bounds[0], float(row["life_min"]), delta=1e-3)
                self.assertAlmostEqual(bounds[1], float(row["life_max"]), delta=1e-3)
                checked = mote("check", path)
                self.assertEqual((checked.returncode, checked.stderr != ""), (0, row["texture"] == "missing"))
                time = emitters[0]["emission"].get("start", 0) + min(bounds[1] * 0.4, 2)
                self.succeed("render", path, "--time", time, "--background", "004080", "-o", self.folder / "a.png")
                self.assertGreater(abs(picture(self.folder / "a.png")[..., :3] - (0, 64, 128)).max(), 8)


class InTheEditor(WindowTest):
    def test_a_dropped_plist_opens_and_its_image_is_saved_beside_it(self):
        editor = self.start()
        editor.drop(FIXTURES / "sparks.plist")
        self.assertEqual(editor.title(), "sparks* - Mote")
        editor.press("ctrl+s")
        editor.type(f"{self.folder}/mine\n")
        wait_for(lambda: editor.title() == "mine.mote.json - Mote", "the save")
        self.assertEqual(json.loads((self.folder / "mine.mote.json").read_text())["emitters"][0]["texture"]["path"], "mine.png")
        self.assertEqual(mote("check", self.folder / "mine.mote.json").stderr, "")

    def test_an_old_pixi_file_asks_for_its_image_and_losses_are_shown(self):
        source = self.folder / "old.json"
        source.write_text((FIXTURES / "pixi_old.json").read_text().replace('"add"', '"overlay"'))
        shutil.copy(ROOT / "assets" / "star.png", self.folder)
        editor = self.start(source)
        editor.click("Choose an image…")
        editor.click("file/star.png", times=2)
        editor.box("emitter/old")
        self.assertTrue(editor.shows("banner/", "overlay"))
        editor.click("Dismiss")
        self.assertFalse(editor.shows("banner/"))
