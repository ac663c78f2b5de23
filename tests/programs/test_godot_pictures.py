"""Every library preset in the real engine, against `mote render`. The sheets go to MOTE_SHEETS, if that is set."""

import json
import os
import statistics

import numpy
from PIL import Image

from godot_project import RENDERERS, GodotProject, difference
from support import ROOT

LIBRARY = sorted((ROOT / "presets").glob("*.mote.json"))


def report(name, differences, pairs):
    worst = sorted(differences, key=differences.get)[::-1]
    print(f"\n{name}: median {statistics.median(differences.values()):.1%};",
          ", ".join(f"{preset} {differences[preset]:.1%}" for preset in worst[:6]))
    if "MOTE_SHEETS" in os.environ:
        pairs += [pairs[0] * 0] * (-len(pairs) % 4)
        sheet = numpy.vstack([numpy.hstack(pairs[i:i + 4]) for i in range(0, len(pairs), 4)])
        Image.fromarray(sheet[..., :3].astype("uint8")).save(f"{os.environ['MOTE_SHEETS']}/{name}.png")


class Pictures(GodotProject):
    def compare(self, name, renderer, presets, **settings):
        paths = [self.add_preset(stem, *preset.pop("emitters", []), **preset) for stem, preset in presets.items()]
        jobs = [self.job_for(path, **settings) for path in paths]
        differences, pairs = {}, []
        for stem, (job, ours, theirs) in zip(presets, self.shoot(jobs, renderer)):
            differences[stem] = difference(ours, theirs, numpy.array(list(bytes.fromhex(job["background"]))))
            pairs.append(numpy.hstack([ours, theirs]))
        report(name, differences, pairs)
        return differences

    def library(self):
        return {path.name.split(".")[0]: json.loads(path.read_text(encoding="utf-8")) for path in LIBRARY}

    def assert_alike(self, name, renderer, space, flat):
        presets = {stem: {**preset, "color_space": space, "tone_mapping": "none"}
                   for stem, preset in self.library().items() if not flat or "2d" in preset["tags"].split()}
        for preset in presets.values():
            preset.pop("bloom", None)
        only_near = {stem for stem, preset in presets.items()
                     if any(word in json.dumps(preset) for word in ('"distortion"', '"screen"'))}
        for stem, found in self.compare(name, renderer, presets, flat=flat).items():
            with self.subTest(stem, renderer=renderer):
                self.assertLess(found, 0.2 if stem in only_near else 0.1)

    def test_3d(self):
        for renderer, space in RENDERERS.items():
            self.assert_alike(f"3d_{renderer}", renderer, space, flat=False)

    def test_2d(self):
        for renderer in RENDERERS:
            self.assert_alike(f"2d_{renderer}", renderer, "srgb", flat=True)

    def test_as_saved_in_forward_plus(self):
        for name, background in (("dark", "16171b"), ("daylight", "8fb0d4")):
            differences = self.compare(f"saved_{name}", "forward_plus", self.library(), environment=True,
                                       background=background)
            self.assertLess(statistics.median(differences.values()), 0.2, "half of what switching the space gives")
