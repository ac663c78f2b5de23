"""Exported scenes in the real engines. Godot 4 is run by scripts/check/godot, which names it in GODOT4."""

import json
import os
import re
import shutil
import subprocess
import unittest

import numpy
from PIL import Image

from driver import WindowTest
from support import ROOT, picture
from test_export import AWKWARD, SPRAY

ONE = {"emission": {"bursts": [{"count": 1}]}, "life": 3}
DIMENSIONS = ("--2d", "--3d")


def moments(image):
    """The light's total, centre and spread, in pixels."""
    light = image[..., :3].sum(axis=2)
    y, x = numpy.indices(light.shape)
    center = [numpy.average(axis, weights=light) for axis in (x, y)]
    spread = [numpy.average((axis - at) ** 2, weights=light) ** 0.5 for axis, at in zip((x, y), center)]
    return light.sum(), center, spread


class InGodot3(WindowTest):
    target = "godot3"

    def engine(self, dimensions):
        return ["godot3-runner", "--audio-driver", "Dummy"]

    def compare(self, emitter, frames, dimensions, resave=False, **keys):
        """Yields Mote's picture and Godot's, after each number of frames."""
        space = "linear" if dimensions == "--3d" else "srgb"  # As Godot blends.
        preset = self.preset({**emitter, "name": AWKWARD}, pixels_per_meter=50, color_space=space, **keys)
        project = self.folder / "project"
        shutil.copytree(ROOT / "tests" / "programs" / self.target, project, dirs_exist_ok=True)
        self.succeed("export", preset, "--to", self.target, dimensions, "-o", project)
        if resave:
            # Godot's editor plays a one-shot node when the scene opens, and then saves it as not emitting.
            scene = project / "effect.tscn"
            scene.write_text(re.sub("(one_shot = true\n.*\n)emitting = true", r"\1emitting = false", scene.read_text()))
        played = subprocess.run(
            [*self.engine(dimensions), "--path", project, "-s", "play.gd", "--fixed-fps", "60"],
            env={**os.environ, "DISPLAY": self.display.name, "HOME": str(self.folder),
                 "FRAMES": ",".join(map(str, frames))},
            capture_output=True, text=True, timeout=180, check=False)
        names = {json.loads(name) for name in re.findall("^EMITTER (.*)", played.stdout, re.M)}
        self.assertEqual(names, {AWKWARD}, played.stderr)
        for frame in frames:
            self.succeed("render", preset, "--time", frame / 60, "--size", "400x400", "--extent", 8,
                         "--center", "0,0,0", "-o", self.folder / "mote.png")
            yield picture(self.folder / "mote.png"), picture(project / f"shot{frame}.png")

    def assert_alike(self, ours, theirs):
        (light, center, spread), (its_light, its_center, its_spread) = moments(ours), moments(theirs)
        numpy.testing.assert_allclose(its_center, center, atol=3 + 0.1 * max(spread))
        numpy.testing.assert_allclose(its_spread, spread, rtol=0.12, atol=1)
        self.assertAlmostEqual(its_light / light, 1, delta=0.3)

    def assert_same_sprite(self, emitter, frame=80, tolerance=0.08, **keys):
        for dimensions in DIMENSIONS:
            for ours, theirs in self.compare({**ONE, **emitter}, [frame], dimensions, **keys):
                self.assertLess(abs(ours - theirs)[..., :3].sum() / ours[..., :3].sum(), tolerance, dimensions)

    def flipbook(self, red_width=16):
        """Its middle frame is red at the top, from the left."""
        sheet = Image.new("RGB", (48, 16), "white")
        sheet.paste("red", (16, 0, 16 + red_width, 8))
        sheet.save(self.folder / "sheet.png")
        return {"texture": {"path": "sheet.png", "columns": 3}, "animation": {"mode": "once"}}

    def test_particles_are_where_motes_are(self):
        ring = {"position": [-1, 1, 0], "shape": {"type": "circle", "radius": 0.5, "inner_radius": 0.5}, "speed": 2,
                "drag": 1.5, "life": 1.5, "size": {"start": 0.06, "end": 0.15}, "acceleration": [1, 0, 0],
                "emission": {"bursts": [{"time": 0.5, "count": 400}]}}
        spell = {**SPRAY, "emission": {"rate": 600, "start": 0.3, "duration": 0.9}}
        short_spell = {**SPRAY, "emission": {"rate": 600, "start": 0.3, "duration": 0.4}}
        for dimensions in DIMENSIONS:
            samples = [(SPRAY, (57, 100)), (ring, (45, 90, 175)), (spell, (66, 96, 200))]
            # Godot's 3D nodes are not repeatable, and start a little early. A young cloud magnifies both.
            if dimensions == "--2d":
                samples += [(SPRAY, (30,)), (short_spell, (36, 66, 180))]
            for emitter, frames in samples:
                with self.subTest(dimensions=dimensions, frames=frames):
                    for ours, theirs in self.compare(emitter, frames, dimensions, duration=2):
                        self.assert_alike(ours, theirs)

    def test_a_sprite_has_the_same_size_turn_colour_and_frame(self):
        self.assert_same_sprite({**self.flipbook(), "size": [4, 2], "angle": 10, "spin": 20, "color": "#c0ff80"})

    def test_a_flipbook_that_faces_its_velocity_shows_one_frame_head_first(self):
        self.assert_same_sprite({**self.flipbook(12), "size": [2, 4], "velocity": [0.3, 0.1, 0], "color": "#c0ff80",
                                 "render": {"facing": "velocity"}})

    def test_an_opening_burst_survives_a_save_in_godot(self):
        self.assert_same_sprite({"size": 3, "texture": {"path": "builtin:square"}}, 3, resave=True, loop=False)


@unittest.skipUnless("GODOT4" in os.environ, "scripts/check/godot runs Godot 4")
class InGodot4(InGodot3):
    target = "godot4"

    def engine(self, dimensions):
        method = "forward_plus" if dimensions == "--3d" else "gl_compatibility"
        return [os.environ["GODOT4"], "--rendering-method", method]

    def test_nearest_filtering_is_kept(self):
        Image.fromarray(numpy.array([[255, 0], [0, 255]], dtype="uint8")).save(self.folder / "checks.png")
        checks = {"size": 4, "texture": {"path": "checks.png", "filter": "nearest"}}
        self.assert_same_sprite(checks, tolerance=0.03)
        self.assert_same_sprite({**checks, "render": {"facing": "velocity"}, "velocity": [0, 0.01, 0]}, tolerance=0.05)
