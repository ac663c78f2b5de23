"""Each particle node of a scene, in the real Godot and as Mote imports it. scripts/check/godot-imports runs these."""

import json
import os
import pathlib
import posixpath
import re
import shutil
import subprocess
import unittest

import numpy
from PIL import Image

from driver import WindowTest
from support import ROOT, mote, picture

TOLERANCE = 0.15
# Nothing that these name is in the comparison, which takes out scripts and animations and waits for a steady state.
HARMLESS = re.compile("an animation changes|sooner than in the engine|a script spawns")


def mean_of(frames, job):
    """In the space in which the engine blends and filters, so that how a speck falls on pixels does not count."""
    shades = numpy.arange(256) / 255
    if not job["flat"]:
        shades = numpy.where(shades > 0.04045, ((shades + 0.055) / 1.055) ** 2.4, shades / 12.92)
    frames = frames.astype(numpy.uint8).reshape(-1, job["side"], job["side"], 3)
    return sum(shades[frame] for frame in frames) / len(frames)


def measures(image):
    """Of the mean frame: its light, where that lies in pixels, how widely, and each channel's share of it."""
    light = image.sum(axis=2)
    axes = numpy.indices(light.shape)
    center = numpy.array([numpy.average(axis, weights=light) for axis in axes])
    spread = numpy.array([numpy.average((axis - at) ** 2, weights=light) ** 0.5 for axis, at in zip(axes, center)])
    return light.sum(), center, spread, image.sum(axis=(0, 1)) / image.sum(axis=(0, 1)).max()


def differences(ours, theirs):
    """As shares of Godot's light, of its spread, and of its strongest channel."""
    if not theirs.any() or not ours.any():
        return {"light": 1.0}
    (light, center, spread, color), (its_light, its_center, its_spread, its_color) = measures(ours), measures(theirs)
    return {"light": abs(light / its_light - 1),
            "centre": numpy.linalg.norm(center - its_center) / numpy.linalg.norm(its_spread),
            "spread": abs(spread / its_spread - 1).max(), "colour": abs(color - its_color).max()}


def particle_nodes(text):
    """The path of each, and of its sub-emitter."""
    for heading, body in re.findall(r"^\[node (.*)\]\n((?:[^\[\n].*\n|\n)*)", text + "\n", re.M):
        if re.search(r'type="([CG]PU)?Particles([23]D)?"', heading):
            parent = re.search(r'parent="(.*?)"', heading)
            path = posixpath.normpath(parent[1] + "/" + re.search(r'name="(.*?)"', heading)[1]) if parent else "."
            child = re.search(r'sub_emitter = NodePath\("(.+)"\)', body)
            yield path, child and posixpath.normpath(f"{path}/{child[1]}")


@unittest.skipUnless("GODOT4" in os.environ, "scripts/check/godot-imports runs these")
class AgainstGodot(WindowTest):
    def stage(self, scene):
        """A copy of its project that the engine can load without what the corpus leaves out. One-shots repeat."""
        source = next((folder for folder in scene.parents if (folder / "project.godot").exists()), scene.parent)
        project = self.folder / "project"
        shutil.rmtree(project, ignore_errors=True)
        shutil.copytree(source, project, ignore=shutil.ignore_patterns("*.import", "*.tscn", "*.exr"),
                        copy_function=shutil.copyfile)
        text = scene.read_text(encoding="utf-8").replace("one_shot = true\n", "")
        for line, path, name in re.findall(r'^(\[ext_resource .*path="res://(.*?)".* id="?(\w+)"?\])', text, re.M):
            if not (project / path).exists():
                text = re.sub(rf'ExtResource\( ?"?{name}"? ?\)', "null", text.replace(line, ""))
        is_old = "format=2" in text.partition("\n")[0]
        text = re.sub(r' uid="uid://\w+"', "", text)
        text = text.replace('type="GradientTexture2D"', 'type="GradientTexture"') if is_old else text
        (project / "scene.tscn").write_text(text, encoding="utf-8")
        nearest = any("default_texture_filter=0" in path.read_text() for path in source.glob("project.godot"))
        (project / "project.godot").write_text(
            f"config_version={4 if is_old else 5}\n[display]\nwindow/size/width=16\nwindow/size/height=16\n"
            "window/size/viewport_width=16\nwindow/size/viewport_height=16\n[rendering]\n"
            "environment/default_clear_color=Color(0, 0, 0, 1)\n"
            "environment/defaults/default_clear_color=Color(0, 0, 0, 1)\n"
            f"textures/canvas_textures/default_texture_filter={0 if nearest else 1}\n")
        shutil.copy(ROOT / "tests/programs/godot_import" / f"average{3 if is_old else 4}.gd", project / "average.gd")
        return project, is_old, text

    def job_for(self, preset, path, family, nodes):
        """A preset of just that node and its sub-emitters, a view that holds them, and whole lives to average over."""
        emitters = [preset["emitters"][nodes.index(name)] for name in family]
        lives = [life["max"] if isinstance(life := emitter.get("life", 1), dict) else life for emitter in emitters]
        lights = [{"type": "ambient"}]
        path.write_text(json.dumps({**preset, "prewarm": 0, "emitters": emitters,
                                    "world": {**preset.get("world", {}), "lights": lights}}), encoding="utf-8")
        first = round(60 * min(sum(lives), 12)) + 6
        states = [json.loads(self.succeed("sim", path, "--time", first / 60 + lives[0] * i / 5)) for i in range(5)]
        particles = [one for state in states for emitter in state["emitters"] for one in emitter["particles"]]
        low, high = numpy.percentile([one["position"] for one in particles], [1, 99], axis=0)
        flat = "2d" in preset.get("tags", "")
        extent = 1.15 * max((high - low)[:2 if flat else 3]) + 1.3 * max(max(one["size"]) for one in particles)
        if emitters[0].get("render", {}).get("draw") == "mesh":
            extent += 0.5
        center = (low + high) / 2
        if flat and "collision" in emitters[0]:
            # Godot finds a 2D collider in the pixels of the view, so the view has to be close.
            extent, center = 3.2, numpy.array(emitters[0].get("position", [0, 0, 0])) + [0, -0.8, 0]
            center[1] += 1.6 * (emitters[0].get("launch", {}).get("direction", [0, 0])[1] > 0)
        born = max(len(states[2]["emitters"][0]["particles"]), 1)
        span = round(60 * lives[0] * max(numpy.ceil(2 / lives[0]), min(numpy.ceil(300 / born), 6 // lives[0])))
        stride = next(step for step in (7, 11, 13, 17) if round(60 * lives[0]) % step)
        # Godot's 3D mipmaps lose light, and light above white is clipped by the pixel. So specks need a larger view.
        is_bright = emitters[0].get("material", {}).get("intensity", 1) > 1
        are_specks = not flat and numpy.median([min(one["size"]) for one in particles]) < extent / 80
        side = (640 if is_bright else 320) if are_specks else 160
        return {"side": side, "nodes": family, "first": first, "stride": stride, "count": span // stride,
                "copies": int(min(numpy.ceil(600 * 60 * lives[0] / span / born), 8)),
                "flat": flat, "extent": round(extent, 3), "center": [round(x, 3) for x in center]}

    def mean_in_mote(self, path, job):
        seeds = 2 * job["copies"]
        total = 0
        for seed in range(seeds):
            self.succeed("bake", path, "--seed", seed, "--start", job["first"] / 60, "--fps", 60 / job["stride"],
                         "--frames", job["count"], "--columns", 4, "--size", "{side}x{side}".format(**job), "--force",
                         "--view", "front" if job["flat"] else "perspective", "--extent", job["extent"],
                         "--center=" + ",".join(map(str, job["center"])), "-o", self.folder / "mote.png")
            cells = picture(self.folder / "mote.png")[..., :3].reshape(-1, job["side"], 4, job["side"], 3)
            total += mean_of(numpy.concatenate(cells.swapaxes(1, 2))[:job["count"]], job)
        return total / seeds

    def play_in_godot(self, project, is_old, jobs):
        images = [f"res://{path.relative_to(project)}" for path in project.rglob("*.png")]
        (project / "jobs.json").write_text(json.dumps({"scene": "res://scene.tscn", "jobs": jobs, "images": images}))
        engine = ["godot3-runner", "--audio-driver", "Dummy"] if is_old else [os.environ["GODOT4"]]
        for arguments in [["--headless", "--import"]] * (not is_old) + [["-s", "average.gd", "--fixed-fps", "60"]]:
            result = subprocess.run([*engine, "--path", project, *arguments], capture_output=True, text=True,
                                    env={**os.environ, "DISPLAY": self.display.name, "HOME": str(self.folder)},
                                    timeout=1500, check=False)
            self.assertNotIn("SCRIPT ERROR", result.stderr)
        for job in jobs:
            yield mean_of(numpy.fromfile(project / f"{job['index']}.rgb", dtype=numpy.uint8), job)

    def compare(self, scene):
        project, is_old, text = self.stage(scene)
        result = mote("import", project / "scene.tscn", "-o", project / "all.mote.json")
        self.assertEqual(result.returncode, 0, result.stderr)
        preset = json.loads((project / "all.mote.json").read_text(encoding="utf-8"))
        children = dict(particle_nodes(text))
        nodes = list(children)
        jobs = []
        for node in nodes:
            family = [node]
            while children[family[-1]]:
                family.append(children[family[-1]])
            if node not in children.values() and re.search(os.environ.get("MOTE_NODES", ""), node):
                path = project / f"{len(jobs)}.mote.json"
                jobs.append({"index": len(jobs), **self.job_for(preset, path, family, nodes)})
        root = re.search(r'\[node name="(.*?)"', text)[1]
        for job, theirs in zip(jobs, self.play_in_godot(project, is_old, jobs)):
            ours = self.mean_in_mote(project / f"{job['index']}.mote.json", job)
            found = differences(ours, theirs)
            places = [root if node == "." else node for node in job["nodes"]]
            # A collider that is left out is named by itself, and lies beside the particles that it stops.
            beside = rf"{re.escape(posixpath.dirname(places[0]))}/[^/:]*: (?:warning: )?a collider"
            lost = [line for line in result.stderr.splitlines() if not HARMLESS.search(line)
                    and (any(f": {place}: " in line for place in places) or re.search(beside, line))]
            name = f"{scene.parent.name}/{scene.stem}/{places[0]}"
            print(f"{name}:", *(f"{key} {share:.0%}" for key, share in found.items()), "(a loss is named)" * bool(lost),
                  flush=True)
            if folder := os.environ.get("MOTE_SHEETS"):
                both = numpy.hstack([theirs, ours])
                Image.fromarray((255 * (both / both.max()) ** 0.6).astype(numpy.uint8)).save(
                    pathlib.Path(folder) / f"{3 if is_old else 4}_{name.replace('/', '_')}.png")
            with self.subTest(name):
                self.assertTrue(lost or max(found.values()) <= TOLERANCE, found)

    def test_the_projects_own_scenes(self):
        for scene in sorted((ROOT / "tests/fixtures/import").glob("*.tscn")):
            self.compare(scene)

    def test_the_corpus(self):
        folder = self.shared("corpus/engines/godot")
        for scene in sorted(folder.rglob("*.tscn")):
            if re.search(os.environ.get("MOTE_SCENES", ""), str(scene)):
                self.compare(scene)
