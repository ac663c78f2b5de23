"""Images as other programs save them, against Pillow's reading of the same files."""

import struct

import numpy
from PIL import Image, ImageOps

from support import FolderTest, mote, picture


class Reading(FolderTest):
    def shown(self, name, size, frame=0):
        """Over black, a pixel for each of its own."""
        preset = self.preset({"emission": {"bursts": [{"count": 1}]}, "size": size, "animation": {"first": frame},
                              "texture": {"path": name, "filter": "nearest"}})
        result = mote("render", preset, "--time", 0, "--size", "{}x{}".format(*size), "--extent", size[1],
                      "--center", "0,0,0", "-o", self.folder / "shown.png")
        self.assertEqual(result.stderr, "")
        return picture(self.folder / "shown.png")[..., :3]

    def test_every_exif_orientation_comes_upright(self):
        image = Image.new("RGB", (32, 16), "black")
        image.paste("white", (0, 0, 8, 8))
        for ending in ("jpg", "png"):
            for orientation in range(1, 9):
                exif = Image.Exif()
                exif[0x112] = orientation
                image.save(self.folder / f"a.{ending}", exif=exif)
                with Image.open(self.folder / f"a.{ending}") as saved:
                    upright = ImageOps.exif_transpose(saved)
                numpy.testing.assert_allclose(self.shown(f"a.{ending}", upright.size), numpy.array(upright), atol=8)

    def test_an_apng_plays_its_patches_as_the_specification_says(self):
        frames = [Image.new("RGBA", (8, 8), "red" if i == 0 else (0, 0, 0, 0)) for i in range(4)]
        for i, shade in enumerate(("lime", "blue", "white"), 1):
            frames[i].paste(shade, (i, 2 * i, i + 3, 2 * i + 2))
        # The second frame is undone after it has shown, and the third is cleared.
        patched = [frames[0], *(Image.alpha_composite(frames[0], patch) for patch in frames[1:3]), frames[3]]
        for options, played in (({"disposal": [0, 2, 1, 0], "blend": [0, 1, 1, 0]}, patched),
                                ({"default_image": True}, frames[1:])):
            frames[0].save(self.folder / "a.png", save_all=True, append_images=frames[1:], duration=50, **options)
            for number, frame in enumerate(numpy.array(image, dtype=float) for image in played):
                over_black = frame[..., :3] * frame[..., 3:] / 255
                numpy.testing.assert_allclose(self.shown("a.png", (8, 8), number), over_black, atol=1)
        self.assertIn('"duration": 0.05', self.succeed("atlas", self.folder / "a.png"))
        whole = (self.folder / "a.png").read_bytes()
        (self.folder / "a.png").write_bytes(whole[:-40])
        self.assertIn("APNG", mote("atlas", self.folder / "a.png").stderr)

    def test_a_psd_is_read_rightly_or_refused_by_name(self):
        def write(depth, mode, packed):
            header = b"8BPS" + struct.pack(">H6xHIIHH3IH", 1, 3, 1, 1, depth, mode, 0, 0, 0, packed)
            (self.folder / "a.psd").write_bytes(header + b"\0\0\0\0\xff\xff")
            return mote("atlas", self.folder / "a.psd").stderr

        self.assertIn("16-bit PSD", write(16, 3, 1))
        self.assertIn("32-bit PSD", write(32, 3, 0))
        self.assertIn("not in RGB", write(8, 4, 0))
        self.assertEqual(write(16, 3, 0), "")
        self.assertEqual(self.shown("a.psd", (1, 1)).tolist(), [[[0, 0, 255]]])
