"""Frozen presets keep their meaning, and nothing that is too much gets past a refusal."""

import json
import os
import resource
import struct
import zlib

from driver import WindowTest, wait_for
from support import ROOT, FolderTest, mote

FROZEN = ROOT / "tests" / "frozen"
FLOOD = {"emission": {"rate": 1e9}, "max_particles": 100_000_000}


def within_a_gigabyte():
    resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))


def vocabulary(schema, rule, value=None, place=""):
    """The keys and choices that a value uses or, with no value, all that the rule allows. Values and tracks count once."""
    if "$ref" in rule:
        name = rule["$ref"].split("/")[-1]
        return vocabulary(schema, schema["$defs"][name], value, "value" if name.startswith("value") else "track")
    words = {f"{place}={name}" for name in rule.get("enum", []) if value in (None, name) and name != rule.get("default")}
    for option in rule.get("anyOf", []):
        words |= vocabulary(schema, option, value, place)
    if "items" in rule and (value is None or isinstance(value, list)):
        for item in [None] if value is None else value:
            words |= vocabulary(schema, rule["items"], item, place)
    if value is None or isinstance(value, dict):
        for key, inner in rule.get("properties", {}).items():
            if value is None or value.get(key) is not None:
                words |= {f"{place}/{key}"} | vocabulary(schema, inner, value and value[key], f"{place}/{key}")
        for variant in rule.get("allOf", []):
            kind = variant["if"]["properties"]["type"]["const"]
            if value is None or value.get("type", None if "required" in variant["if"] else kind) == kind:
                words |= vocabulary(schema, variant["then"], value, f"{place}:{kind}")
    return words


class Frozen(FolderTest):
    def assert_holds(self, now, then, place=""):
        """Later releases may add keys, and may not change or drop any."""
        if isinstance(then, dict):
            for key, value in then.items():
                self.assert_holds(now[key], value, f"{place}/{key}")
        elif isinstance(then, list):
            self.assertGreaterEqual(len(now), len(then), place)
            for index, value in enumerate(then):
                self.assert_holds(now[index], value, f"{place}/{index}")
        else:
            self.assertEqual(now, then, place)

    def test_together_they_use_every_key_and_choice(self):
        schema = json.loads(self.succeed("schema"))
        unused = vocabulary(schema, schema)
        self.assertGreater(len(unused), 300)
        for path in FROZEN.glob("*.mote.json"):
            unused -= vocabulary(schema, schema, json.loads(path.read_text(encoding="utf-8")))
        self.assertEqual(unused, set(), "freeze a new preset that uses these")

    def test_version_1_presets_open_whole_and_play_the_same(self):
        expected = json.loads((FROZEN / "simulated.json").read_text())
        self.assertEqual(sorted(expected), sorted(path.name for path in FROZEN.glob("*.mote.json")))
        for name, state in expected.items():
            with self.subTest(name):
                self.assertEqual(mote("check", FROZEN / name).stderr, "")
                self.assert_holds(json.loads(self.succeed("sim", FROZEN / name, "--time", state["time"])), state)
                self.succeed("fmt", FROZEN / name, "-o", self.folder / name)
                self.assert_holds(json.loads(self.succeed("sim", self.folder / name, "--time", state["time"])), state)


class Limits(FolderTest):
    def run_capped(self, path):
        return mote("sim", path, "--time", 0.5, "--summary", "--threads", 1, preexec_fn=within_a_gigabyte, timeout=60)

    def test_too_much_is_refused_by_name(self):
        chain = [{"name": str(i), "max_particles": 100_000_000, "emission": {"rate": 9}, "events": [{"on": "birth", "emit": str(i + 1), "count": 1000}]}
                 for i in range(4)] + [{"name": "4"}]
        code = {"type": "expression", "code": "a = 1;" * 2700}
        keys = {"keys": [{"t": 0, "value": 1}] * 256}
        for words, emitters, more in (
                ("rate", [{"emission": {"rate": 1e30}}], {}), ("particles alive", [FLOOD], {}),
                ("limit", chain, {}), ("to play each second", [{**FLOOD, "life": 1e-30}], {}),
                ("GB", [{**FLOOD, "max_particles": 500_000, "trail": {"points": 64, "smoothing": 16}}], {}),
                ("events a second", [{"emission": {"rate": 1e5}, "events": [{"on": "interval", "interval": 0.001}]}], {}),
                ("/prewarm", [{"emission": {"rate": 9}}], {"prewarm": 600, "step_rate": 10000}),
                ("/prewarm", [{**FLOOD, "max_particles": 3_000_000}], {"prewarm": 600}),
                ("firings", [{"emission": {"bursts": [{"cycles": 0, "interval": 0.001}] * 200}}], {}),
                ("256", [{}] * 257, {}), ("characters", [{"updaters": [code] * 200}], {}),
                ("keys", [{"size": keys, "alpha": keys, "spin": keys}] * 100, {}),
                ("keys", [], {str(i): 0 for i in range(300_000)}), ("4 MB", [], {"tags": "x" * (5 << 20)}),
                ("nested", [], {"tags": json.loads("[" * 100 + "]" * 100)})):
            with self.subTest(words):
                result = self.run_capped(self.preset(*emitters, **more))
                self.assertEqual(result.returncode, 1)
                self.assertRegex(result.stderr, f"^.*effect.mote.json.*{words}")

    def test_what_is_only_absurd_plays(self):
        nan = {"type": "expression", "code": "position = vec3(0 / 0, 1 / 0, sqrt(-1)); life = log(-1) + 1 / 0; size = 0 / 0"}
        for emitter in ({"emission": {"rate": 1e9}, "life": 1e-30},
                        {"emission": {"rate": 99}, "initializers": [nan], "updaters": [nan], "collision": {}, "trail": {}, "max_particles": 999}):
            result = self.run_capped(self.preset(emitter, world={"colliders": [{"type": "box"}]}))
            self.assertEqual(result.returncode, 0, result.stderr)
            json.loads(result.stdout)

    def test_a_vast_image_is_refused_from_its_header(self):
        header = b"IHDR" + struct.pack(">IIBBBBB", 16000, 16000, 8, 6, 0, 0, 0)
        (self.folder / "vast.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\x0d" + header + struct.pack(">I", zlib.crc32(header)))
        result = mote("check", self.preset({"texture": {"path": "vast.png"}}), preexec_fn=within_a_gigabyte)
        self.assertRegex(result.stderr, "vast.png.*16000x16000.*limit")

    def test_a_preset_that_is_not_utf8_is_told_so(self):
        text = '{"version": 1,\n"name": "fumée"}'
        for encoding in ("latin-1", "utf-16", "utf-16-be"):
            (self.folder / "a.json").write_text(text, encoding)
            self.assertRegex(mote("check", self.folder / "a.json").stderr, r"a.json:\d+:\d+: .*UTF-8")


class InTheEditor(WindowTest):
    def test_an_effect_past_the_limits_opens_with_a_banner_and_does_not_play(self):
        editor = self.start(self.preset(FLOOD))
        wait_for(lambda: editor.shows("banner/", "particles alive"), "the banner")
        editor.enter("/emitters/0/emission/rate", 50)
        wait_for(lambda: editor.notes()["alive"] > 0, "particles")

    def test_an_old_opengl_gets_a_message(self):
        old = {**os.environ, "DISPLAY": self.display.name, "MESA_GL_VERSION_OVERRIDE": "2.1", "HOME": str(self.folder)}
        for arguments in ([], ["render", self.preset({}), "--time", 0, "-o", self.folder / "a.png"]):
            result = mote(*arguments, env=old, timeout=60)
            self.assertEqual(result.returncode, 1)
            self.assertIn("OpenGL 3.3", result.stderr)
