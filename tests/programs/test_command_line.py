import json
import os
import resource
import shutil
import subprocess

import jsonschema

from support import MOTE, ROOT, FolderTest, mote, pixels

ONE = {"name": "one", "emission": {"bursts": [{"count": 1}]}, "life": 9}
PRESETS = sorted((ROOT / "presets").glob("*.mote.json"))


class CommandLine(FolderTest):
    def test_exit_statuses(self):
        good, bad = self.preset(ONE), self.preset({"life": {"min": 2, "max": 1}}, name="bad")
        for status, arguments in [
                (0, ["--help"]), (0, ["--version"]), (0, ["check", good]), (1, ["check", bad, good]),
                (1, ["sim", "gone.json", "--time", 1]), (1, ["atlas", good]), (2, ["sim", good]), (2, ["chek", good]),
                (2, ["sim", good, "--time", "nan"]), (2, ["sim", good, "--time", 1, "--dt", 0]),
                (2, ["sim", good, "--time", 1, "--simd", "abacus"]), (2, ["check", good, "--set", "/seed"]),
                (2, ["render", good, "--time", 0, "-o", self.folder / "a.png", "--size", "0x9"]),
                (1, ["render", good, "--time", 0, "-o", self.folder / "no" / "a.png"])]:
            with self.subTest(arguments):
                self.assertEqual(mote(*arguments).returncode, status)
        self.assertEqual(mote("check", bad).stderr, f"{bad}: /emitters/0/life: min (2) is above max (1)\n")

    def test_with_no_display_it_names_the_commands_that_need_none(self):
        result = mote(env={"HOME": str(self.folder)})
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stderr, r"(?s)no display.*render")

    def test_sim_prints_the_state_with_changes_and_motion(self):
        path = self.preset({**ONE, "name": 'a "b"', "space": "local",
                            "initializers": [{"type": "expression", "code": "fade = 1 / life"}]})
        state = json.loads(self.succeed("sim", path, "--time", 2, "--dt", 0.3, "--move", "-1,0,3",
                                        "--set", "/emitters/0/life=4", "--set", "/emitters/0/size=[2,3]"))
        self.assertEqual(state["emitters"], [{"name": 'a "b"', "alive": 1, "spawned": 1, "dropped": 0, "particles": [
            {"id": 0, "age": 2, "life": 4, "position": [-2, 0, 6], "velocity": [0, 0, 0], "color": [1, 1, 1, 1],
             "size": [2, 3], "angle": 0, "frame": 0, "custom": {"fade": 0.25}}]}])

    def test_the_hash_follows_the_seed_and_nothing_else(self):
        def hashed(*options):
            path = ROOT / "bench" / "fountain.mote.json"
            return json.loads(self.succeed("sim", path, "--time", 0.5, "--summary", *options))["hash"]

        self.assertEqual(hashed("--threads", 3, "--dt", 0.007), hashed("--threads", 1, "--simd", "scalar"))
        self.assertNotEqual(hashed(), hashed("--seed", 2))

    def test_every_preset_is_valid_and_in_its_saved_form_in_any_locale(self):
        validator = jsonschema.Draft7Validator(json.loads(self.succeed("schema")))
        self.assertFalse(validator.is_valid({"version": 1, "emitters": [{"life": "long"}]}))
        self.assertEqual(mote("check", *PRESETS).stderr, "")
        for path in PRESETS:
            with self.subTest(path.name):
                validator.validate(json.loads(path.read_text(encoding="utf-8")))
                copy = shutil.copy(path, self.folder)
                self.succeed("fmt", copy, "-o", self.folder / "out.json", env={**os.environ, "LC_ALL": "de_DE.UTF-8"})
                self.assertEqual((self.folder / "out.json").read_bytes(), path.read_bytes())

    def test_the_reference_page_is_current(self):
        self.assertEqual(self.succeed("schema", "--markdown"), (ROOT / "docs/reference.md").read_text(encoding="utf-8"))

    def test_a_failed_write_leaves_the_old_file_whole(self):
        path = self.preset(ONE)
        before = path.read_bytes()
        result = mote("fmt", path, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20)))
        self.assertEqual((result.returncode, result.stderr), (1, f"{path}: File too large\n"))
        self.assertEqual((path.read_bytes(), list(self.folder.iterdir())), (before, [path]))

    def test_a_missing_texture_warns_shows_a_placeholder_and_is_kept(self):
        path, picture = self.preset({**ONE, "texture": {"path": "gone.png"}}), self.folder / "a.png"
        result = mote("render", path, "--time", 0, "--size", "32x32", "-o", picture)
        self.assertEqual(result.returncode, 0)
        self.assertIn("gone.png", result.stderr)
        self.assertIn(b"\xff\x00\xff", pixels(picture))
        self.succeed("fmt", path)
        self.assertIn("gone.png", path.read_text())
        self.succeed("check", path)
        (self.folder / "gone.png").write_bytes(picture.read_bytes()[:40])
        self.assertEqual(mote("check", path).returncode, 1)

    def test_each_view_puts_a_point_where_geometry_does(self):
        path = self.preset({**ONE, "position": [1.5, 0.5, -2.5], "texture": {"path": "builtin:square"}})
        for view, (column, row) in {"front": (4, 3), "top": (4, 1), "side": (6, 3)}.items():
            self.succeed("render", path, "--time", 0, "--view", view, "--size", "8x8", "--extent", 8,
                         "--center", "1,0,0", "--background", "000080", "-o", self.folder / "a.png")
            expected = b"".join(b"\xff\xff\xff" if i == row * 8 + column else b"\0\0\x80" for i in range(64))
            self.assertEqual(pixels(self.folder / "a.png"), expected, view)

    def test_atlas_prints_the_worked_example(self):
        atlas = json.loads(self.succeed("atlas", self.shared("corpus/atlases/cocos/2-explosion/explosion.plist")))
        frame = next(frame for frame in atlas["frames"] if frame["name"] == "explosion_01.png")
        self.assertEqual([frame[key] for key in ("rect", "turn", "source_size", "offset", "duration")],
                         [[158, 348, 24, 18], 90, [128, 128], [57, 48], None])

    def test_bench_runs_the_workload_asked_for(self):
        result = json.loads(self.succeed("bench", "--particles", 5000, "--simd", "scalar", "--json"))
        self.assertAlmostEqual(result["particles"], 5000, delta=100)
        self.assertEqual((result["threads"], result["simd"]), (1, "scalar"))

    def test_a_full_standard_output_is_an_error(self):
        with open("/dev/full", "w", encoding="utf-8") as full:
            self.assertEqual(subprocess.run([MOTE, "--version"], stdout=full, check=False).returncode, 1)
