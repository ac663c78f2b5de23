"""For scripts/bench: times the real editor under Xvfb, and prints one line of JSON."""

import json
import pathlib
import statistics
import tempfile
import time

from driver import Display, Editor, wait_for
from support import ROOT


def interface_share(editor):
    time.sleep(0.1)
    notes = editor.notes()
    return notes["interface seconds"] / notes["frame seconds"]


def key_delay(editor, perspective):
    """From sending a key to the end of the frame that shows its effect."""
    start = time.monotonic()
    editor.xdotool("key", "3" if perspective else "1")
    wait_for(lambda: editor.notes()["perspective"] == perspective, "the view")
    return time.monotonic() - start


def measure(display, home):
    figures = {}
    preset = json.loads((ROOT / "bench" / "fountain.mote.json").read_text())
    for particles in (0, 100_000, 1_000_000):
        preset["emitters"][0].update(max_particles=2 * particles, emission={"rate": particles / 2})
        (home / "workload.mote.json").write_text(json.dumps(preset))
        editor = Editor(display, home, *(["workload.mote.json"] if particles else []))
        try:
            wait_for(lambda: editor.notes()["alive"] >= 0.9 * particles, "the particles")
            time.sleep(1)
            if particles == 0:
                figures["first_frame"] = editor.first_frame
            elif particles == 100_000:
                figures["interface"] = statistics.median(interface_share(editor) for _ in range(15))
            else:
                figures["key"] = statistics.median(key_delay(editor, i % 2) for i in range(10))
        finally:
            editor.kill()
    return figures


if __name__ == "__main__":
    screen = Display()
    try:
        with tempfile.TemporaryDirectory() as folder:
            print(json.dumps(measure(screen, pathlib.Path(folder))))
    finally:
        screen.close()
