"""Real prefabs and scenes, as a user imports them."""

import csv
import json
import os
import pathlib
import shutil

from driver import WindowTest, wait_for
from support import ROOT, FolderTest, mote, picture


class Corpus(FolderTest):
    def test_every_file_imports_as_expected_and_draws(self):
        corpus = self.shared("corpus/engines")
        nested = {"CanopyParticle_Summer": 2, "explosion": 1}
        with open(corpus / "expected.tsv", encoding="utf-8") as table:
            rows = list(csv.DictReader(table, delimiter="\t"))
        for number, row in enumerate(rows):
            with self.subTest(row["file"]):
                source = corpus / row["file"]
                path = self.folder / f"{number}.mote.json"
                self.succeed("import", source, "-o", path)
                self.assertEqual(mote("check", path).stderr, "")
                emitters = json.loads(path.read_text(encoding="utf-8"))["emitters"]
                self.assertEqual(len(emitters), int(row["emitters"]) + nested.get(source.stem, 0))
                life = emitters[0].get("life", 1)
                for end in ("min", "max"):
                    self.assertAlmostEqual(life[end] if isinstance(life, dict) else life, float(row[f"life_{end}"]),
                                           delta=0.006)
                image = (path.parent / emitters[0].get("texture", {}).get("path", "")).resolve()
                self.assertEqual(image.is_relative_to(corpus.resolve()), row["texture"] == "present")
                sheet = pathlib.Path(os.environ.get("MOTE_SHEETS", self.folder)) / f"strip_{number:02}.png"
                self.succeed("bake", path, "--start", 0.12, "--fps", min(3, 6 / float(row["life_max"])), "--frames", 4,
                             "--view", "front" if "2d" in path.read_text() else "perspective", "--columns", 4,
                             "--size", "192x192", "--background", "303030", "--force", "-o", sheet)
                self.assertGreater(abs(picture(sheet)[..., :3] - 0x30).max(), 8)


class InTheEditor(WindowTest):
    def test_a_scene_opens_and_its_generated_files_are_saved_beside_it(self):
        shutil.copy(ROOT / "tests/fixtures/import/godot4_flat.tscn", self.folder / "flat.tscn")
        editor = self.start(self.folder / "flat.tscn")
        editor.press("ctrl+s")
        editor.type(f"{self.folder}/flat\n")
        saved = self.folder / "flat.mote.json"
        wait_for(saved.exists, "the save")
        comb = json.loads(saved.read_text(encoding="utf-8"))["emitters"][2]
        self.assertEqual((comb["texture"]["path"], comb["shape"]["path"]), ("flat.png", "flat.glb"))
        self.assertEqual(mote("check", saved).stderr, "")

    def test_many_losses_are_told_a_few_at_a_time_and_each_once(self):
        nodes = "".join(f'[node name="P{i}" type="GPUParticles2D" parent="."]\nprocess_material = SubResource("m")\n'
                        for i in range(9))
        keys = "".join(f"unknown_{letter} = 1\n" for letter in "abcde")
        (self.folder / "many.tscn").write_text('[gd_scene format=3]\n[sub_resource type="ParticleProcessMaterial" '
                                               f'id="m"]\n{keys}[node name="Top" type="Node2D"]\n{nodes}')
        editor = self.start(self.folder / "many.tscn")

        def told():
            return "".join(name for name in editor.notes() if name.startswith("banner/Not imported"))

        self.assertEqual(told().count("(and 8 more)"), 4)
        self.assertNotIn("unknown_e", told())
        editor.click("Next")
        self.assertEqual((told().count("unknown_e"), told().count("unknown_")), (1, 1))
        editor.click("Dismiss")
        self.assertEqual(told(), "")
