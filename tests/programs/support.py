"""Shared by the tests that run the real program."""

import json
import os
import pathlib
import subprocess
import tempfile
import unittest

import numpy
from PIL import Image

ROOT = pathlib.Path(__file__).resolve().parents[2]
MOTE = os.environ.get("MOTE", str(ROOT / "build" / "mote"))
SHARED = ROOT.parent / "shared"


def mote(*arguments, **options):
    return subprocess.run([MOTE, *map(str, arguments)], capture_output=True, text=True, check=False, **options)


def pixels(path):
    """An image's RGB bytes."""
    return subprocess.run(["convert", str(path), "-depth", "8", "rgb:-"], capture_output=True, check=True).stdout


def picture(path):
    """An image as an array of rows of RGBA numbers."""
    with Image.open(path) as image:
        return numpy.array(image.convert("RGBA"), dtype=float)


class FolderTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = pathlib.Path(folder.name)

    def preset(self, *emitters, name="effect", **keys):
        path = self.folder / f"{name}.mote.json"
        path.write_text(json.dumps({"version": 1, "emitters": emitters, **keys}), encoding="utf-8")
        return path

    def succeed(self, *arguments, **options):
        result = mote(*arguments, **options)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout

    def shared(self, name):
        if not SHARED.is_dir():
            self.skipTest("../shared is absent")
        return SHARED / name
