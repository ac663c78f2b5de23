"""A Godot 4 project with the add-on in it. scripts/check/godot names the engine and the add-on."""

import json
import os
import re
import shutil
import subprocess
import unittest

import numpy

from driver import WindowTest
from support import ROOT, picture

RENDERERS = {"gl_compatibility": "srgb", "forward_plus": "linear"}
SIDE = 320


def difference(ours, theirs, background=0):
    """As a share of the light of Mote's picture."""
    return abs(ours - theirs)[..., :3].sum() / abs(ours[..., :3] - background).sum()


@unittest.skipUnless("GODOT_ADDONS" in os.environ, "scripts/check/godot runs these")
class GodotProject(WindowTest):
    def setUp(self):
        super().setUp()
        self.project = self.folder / "a project é"
        shutil.copytree(ROOT / "tests" / "programs" / "godot_addon", self.project)
        shutil.copytree(os.environ["GODOT_ADDONS"], self.project / "addons")
        # Godot 4.6 crashes as it quits, if a headless run is the first to find any extension.
        (self.project / ".godot").mkdir()
        (self.project / ".godot" / "extension_list.cfg").write_text("res://addons/mote/mote.gdextension\n")
        self.environment = {**os.environ, "DISPLAY": self.display.name, "HOME": str(self.folder)}

    def add_preset(self, stem, *emitters, **keys):
        path = self.project / f"{stem}.mote.json"
        path.write_text(json.dumps({"version": 1, "emitters": emitters, **keys}), encoding="utf-8")
        return path

    def command(self, *arguments):
        return [os.environ["GODOT4"], "--path", str(self.project), *map(str, arguments)]

    def godot(self, *arguments, expected="^$"):
        """Its output. Any error or warning but the expected ones fails the test."""
        result = subprocess.run(self.command(*arguments), env=self.environment, capture_output=True, text=True,
                                timeout=900, check=False)
        complaints = [line for line in re.findall("^(?:SCRIPT |SHADER )?(?:ERROR|WARNING): .*", result.stderr, re.M)
                      if not re.search(f"V-Sync|{expected}", line)]
        self.assertEqual((result.returncode, complaints[:5]), (0, []), result.stderr[:4000])
        return result.stdout + result.stderr

    def job_for(self, path, **settings):
        """A moment at which the preset is at its best, and a view that holds most of it."""
        preset = json.loads(path.read_text(encoding="utf-8"))
        time = 0.22 if preset.get("loop", True) else round(preset.get("duration", 5) / 9, 3)
        if "effects" in preset:
            time = 1.9
        state = json.loads(self.succeed("sim", path, "--time", time))
        particles = [particle for emitter in state["emitters"] for particle in emitter["particles"]]
        places = numpy.array([particle["position"] for particle in particles])
        low, high = numpy.percentile(places, [2, 98], axis=0)
        extent = max(1.1 * max(high - low), 0.7 * max(max(particle["size"]) for particle in particles), 1) + 1
        return {"preset": f"res://{path.name}", "picture": f"{path.name}.png", "time": time, "seed": preset.get("seed",
                                                                                                                0),
                "center": [round(x, 2) for x in (low + high) / 2], "extent": round(extent, 2), "hash": state["hash"],
                "flat": False, "environment": False, "background": "000000", **settings}

    def shoot(self, jobs, renderer):
        """Yields each job, with Mote's picture and Godot's."""
        (self.project / "jobs.json").write_text(json.dumps(jobs))
        self.godot("--headless", "--import")
        hashes = dict(re.findall("^HASH (.*) (.*)", self.godot("--rendering-method", renderer, "-s", "shots.gd"), re.M))
        for job in jobs:
            self.assertEqual(hashes[job["picture"]], job["hash"], job["preset"])
            self.succeed("render", self.project / job["preset"].removeprefix("res://"), "--time", job["time"],
                         "--size", f"{SIDE}x{SIDE}", "--view", "front" if job["flat"] else "perspective",
                         "--extent", job["extent"], "--center=" + ",".join(map(str, job["center"])),
                         "--background", job["background"], "-o", self.folder / "mote.png")
            yield job, picture(self.folder / "mote.png"), picture(self.project / job["picture"])
