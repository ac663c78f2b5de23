"""Drives the real editor with real input, on a display of its own. It finds controls through MOTE_PROBE."""

import json
import os
import pathlib
import subprocess
import time

from Xlib import X, display as xlib
from Xlib.protocol import event

from support import MOTE, FolderTest

FUNCTION_KEYCODES = {"F2": 68, "F5": 71}


def wait_for(condition, what, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"timed out waiting for {what}")
        time.sleep(0.02)
    return result


class Display:
    def __init__(self, size="1440x900"):
        read, write = os.pipe()
        self.server = subprocess.Popen(
            ["Xvfb", "-displayfd", str(write), "-screen", "0", f"{size}x24", "-nolisten", "tcp", "-noreset"],
            pass_fds=[write], stderr=subprocess.DEVNULL)
        os.close(write)
        with os.fdopen(read) as answer:
            self.name = ":" + answer.readline().strip()

    def close(self):
        self.server.terminate()
        self.server.wait()


class Editor:
    started = 0

    def __init__(self, display, home, *files, program=(MOTE,), variables=None):
        Editor.started += 1
        self.probe = home / f".probe-{Editor.started}.json"
        self.environment = {
            **os.environ, "DISPLAY": display.name, "HOME": str(home), "XDG_CONFIG_HOME": str(home / ".config"),
            "XDG_STATE_HOME": str(home / ".state"), "MOTE_PROBE": str(self.probe), "LANG": "C.UTF-8", **(variables or {})}
        start = time.monotonic()
        self.process = subprocess.Popen([*program, *map(str, files)], env=self.environment, cwd=home)
        wait_for(self.notes, "the first frame")
        self.first_frame = time.monotonic() - start
        wait_for(lambda: self.notes().get("frame", 0) > 3, "the first frames")
        self.window = self.xdotool("search", "--sync", "--pid", self.process.pid, "--onlyvisible").split()[-1]
        self.xdotool("windowfocus", "--sync", self.window)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def xdotool(self, *arguments):
        return subprocess.run(["xdotool", *map(str, arguments)], env=self.environment, capture_output=True,
                              text=True, check=True, timeout=60).stdout

    def notes(self):
        if self.process.poll() is not None:
            raise AssertionError(f"the editor ended with status {self.process.returncode}")
        return json.loads(self.probe.read_text(encoding="utf-8")) if self.probe.exists() else {}

    def settle(self):
        """Waits until the input so far has been acted on and drawn."""
        last = {"frame": None, "quiet": 0, "changed": time.monotonic()}

        def settled():
            notes = self.notes()
            if notes["frame"] != last["frame"]:
                quiet = last["quiet"] + 1 if notes["idle"] else 0
                last.update(frame=notes["frame"], quiet=quiet, changed=time.monotonic())
            # Input that changes nothing, such as a move to where the pointer is, wakes no frame.
            return last["quiet"] > 4 or (notes["idle"] and time.monotonic() - last["changed"] > 8)

        wait_for(settled, "the editor to settle")

    def send(self, *arguments):
        self.xdotool(*arguments)
        self.settle()

    def box(self, name):
        return wait_for(lambda: self.notes().get(name), f"the control {name!r}", 10)

    def place(self, name, across=0.5, down=0.5):
        left, top, right, bottom = self.box(name)
        return round(left + (right - left) * across), round(top + (bottom - top) * down)

    def click(self, name, across=0.5, down=0.5, button=1, times=1, holding=None):
        if holding:
            self.send("keydown", holding)
        self.send("mousemove", "--window", self.window, *self.place(name, across, down),
                  "click", "--repeat", times, "--delay", 1, button)
        if holding:
            self.send("keyup", holding)

    def drag(self, name, right, down=0, across=0.5):
        x, y = self.place(name, across)
        self.send("mousemove", "--window", self.window, x, y, "mousedown", 1)
        for part in (0.5, 1):
            self.send("mousemove", "--window", self.window, *(max(round(at + by * part), 0)
                                                            for at, by in ((x, right), (y, down))))
        self.send("mouseup", 1)

    def drag_to(self, name, target, down=0.5):
        (x, y), (to_x, to_y) = self.place(name), self.place(target, down=down)
        self.drag(name, to_x - x, to_y - y)

    def press(self, *keys):
        # With newer keymaps, xdotool holds Alt for a function key that it is given by name.
        self.send("key", *(FUNCTION_KEYCODES.get(key, key) for key in keys))

    def type(self, text):
        self.xdotool("type", "--delay", 3, "--", text.removesuffix("\n"))
        self.press("Return") if text.endswith("\n") else self.settle()

    def enter(self, name, text):
        self.click(name)
        self.type(f"{text}\n")

    def pick(self, name, item, button=1):
        self.click(name, button=button)
        self.click(f"menu/{item}")

    def search(self, words):
        self.press("ctrl+f")
        self.press("BackSpace")
        self.type(f"{words}\n")

    def drop(self, path):
        """Plays a file manager's part in the XDND protocol."""
        connection = xlib.Display(self.environment["DISPLAY"])
        atom = connection.intern_atom
        source = connection.screen().root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
        target = connection.create_resource_object("window", int(self.window))
        source.set_selection_owner(atom("XdndSelection"), X.CurrentTime)
        for message, data in [("XdndEnter", [5 << 24, atom("text/uri-list"), 0, 0]),
                              ("XdndPosition", [0, 500 << 16 | 300, 0, atom("XdndActionCopy")]), ("XdndDrop", [0] * 4)]:
            target.send_event(event.ClientMessage(window=target, client_type=atom(message), data=(32, [source.id, *data])))
        while (request := connection.next_event()).type != X.SelectionRequest:
            pass
        request.requestor.change_property(request.property, request.target, 8, f"{path.as_uri()}\r\n".encode())
        request.requestor.send_event(event.SelectionNotify(
            time=request.time, requestor=request.requestor, selection=request.selection, target=request.target,
            property=request.property))
        while connection.next_event().client_type != atom("XdndFinished"):
            pass
        connection.close()
        self.settle()

    def title(self):
        return self.xdotool("getwindowname", self.window).strip()

    def shows(self, prefix, part=""):
        return any(name.startswith(prefix) and part in name for name in self.notes())

    def screenshot(self, path, control=None):
        left, top, right, bottom = map(int, self.box(control)) if control else (0, 0, 0, 0)
        crop = ["-crop", f"{right - left}x{bottom - top}+{left}+{top}", "+repage"] if control else []
        subprocess.run(["import", "-window", self.window, *crop, "-strip", str(path)], env=self.environment, check=True)


class WindowTest(FolderTest):
    size = "1280x720"

    def setUp(self):
        super().setUp()
        self.display = Display(self.size)
        self.addCleanup(self.display.close)

    def start(self, *files):
        editor = Editor(self.display, self.folder, *files)
        self.addCleanup(editor.kill)
        return editor

    def picture(self, editor, name):
        if folder := os.environ.get("MOTE_PICTURES"):
            editor.send("mousemove", 700, 8)
            wait_for(lambda: editor.notes().get("settled", 1) and not editor.shows("notice/"), "the picture")
            editor.screenshot(pathlib.Path(folder) / f"{name}.png")

    def saved(self, editor, path):
        editor.press("ctrl+s")
        wait_for(lambda: "*" not in editor.title(), "the save")
        return json.loads(path.read_text(encoding="utf-8"))
