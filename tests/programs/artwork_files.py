"""Writers for the formats that no program here saves, each after its specification."""

import struct
import zlib

import numpy


def exr(light, half=True):
    """Uncompressed scan lines of linear RGBA."""
    height, width, _ = light.shape

    def attribute(name, kind, data):
        return f"{name}\0{kind}\0".encode() + struct.pack("<I", len(data)) + data

    window = struct.pack("<4i", 0, 0, width - 1, height - 1)
    channels = b"".join(name.encode() + struct.pack("<xi4x2i", 1 if half else 2, 1, 1) for name in "ABGR") + b"\0"
    header = b"v/1\x01\x02\0\0\0" + b"".join([
        attribute("channels", "chlist", channels), attribute("compression", "compression", b"\0"),
        attribute("dataWindow", "box2i", window), attribute("displayWindow", "box2i", window),
        attribute("lineOrder", "lineOrder", b"\0"), attribute("pixelAspectRatio", "float", struct.pack("<f", 1)),
        attribute("screenWindowCenter", "v2f", bytes(8)),
        attribute("screenWindowWidth", "float", struct.pack("<f", 1))]) + b"\0"
    rows = [row.T[::-1].astype("<f2" if half else "<f4").tobytes() for row in light]
    lines = [struct.pack("<2i", y, len(row)) + row for y, row in enumerate(rows)]
    offsets = len(header) + 8 * height + len(lines[0]) * numpy.arange(height, dtype="<u8")
    return header + offsets.tobytes() + b"".join(lines)


def dds(width, height, code, data, dxgi=None):
    header = struct.pack("<4s7I44x2I4s20xI16x", b"DDS ", 124, 0x1007, height, width, 0, 0, 0, 32, 4, code, 0x1000)
    return header + (struct.pack("<5I", dxgi, 3, 0, 1, 0) if dxgi else b"") + data


def chunk(kind, data):
    return struct.pack("<IH", len(data) + 6, kind) + data


def layer(visible=True, group=False, level=0, blend=0, opacity=255):
    return chunk(0x2004, struct.pack("<3H4xHB3xH", visible, group, level, blend, opacity, 0))


def cel(index, image=None, corner=(0, 0), link=None):
    start = struct.pack("<H2hBH7x", index, *corner, 255, 2 if link is None else 1)
    rest = struct.pack("<2H", *image.size) + zlib.compress(image.tobytes()) if link is None else struct.pack("<H", link)
    return chunk(0x2005, start + rest)


def tags(*spans):
    return chunk(0x2018, struct.pack("<H8x", len(spans)) + b"".join(
        struct.pack("<2HB12xH", first, last, direction, len(name)) + name.encode()
        for name, first, last, direction in spans))


def aseprite(size, frames):
    """Each frame is its milliseconds and its chunks."""
    body = b"".join(struct.pack("<I3H2xI", 16 + sum(map(len, chunks)), 0xF1FA, len(chunks), duration, len(chunks))
                    + b"".join(chunks) for duration, chunks in frames)
    return struct.pack("<I5HIH108x", 128 + len(body), 0xA5E0, len(frames), *size, 32, 1, 100) + body
