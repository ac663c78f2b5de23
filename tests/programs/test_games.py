"""The runtime in other programs: a C client of the installed package, the example game, LÖVE and Mono."""

import json
import os
import pathlib
import shutil
import subprocess

from driver import WindowTest, wait_for
from support import MOTE, ROOT, FolderTest, picture

BUILD = pathlib.Path(MOTE).parent
FIREWORK = ROOT / "presets" / "firework.mote.json"


def run(*arguments, cwd=None, **variables):
    result = subprocess.run(list(map(str, arguments)), cwd=cwd, env={**os.environ, **{k: str(v) for k, v in variables.items()}},
                            capture_output=True, text=True, check=False, timeout=600)
    if result.returncode != 0:
        raise AssertionError(result.stdout + result.stderr)
    return result.stdout


class WithNoDisplay(FolderTest):
    def hash_of(self, preset):
        return json.loads(self.succeed("sim", preset, "--time", 2, "--summary"))["hash"]

    def test_c_programs_built_against_the_installed_package_get_the_same_hashes(self):
        run("cmake", "--install", BUILD, "--prefix", self.folder / "staged")
        prefix = (self.folder / "staged").rename(self.folder / "moved")
        game = shutil.copytree(ROOT / "examples" / "c", self.folder / "game")
        run("cmake", "-S", game, "-B", game, f"-DCMAKE_PREFIX_PATH={prefix}")
        run("cmake", "--build", game)
        library = next(prefix.rglob("libmote.so"))
        flags = run("pkg-config", "--cflags", "--libs", "mote-gl", PKG_CONFIG_PATH=library.parent / "pkgconfig").split()
        run("cc", "-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror", "-include", "mote_gl.h", game / "play.c", *flags, "-o", game / "by_hand")

        presets = sorted((ROOT / "presets").glob("*.mote.json"))
        expected = [self.hash_of(preset) for preset in presets]
        for program in ("play", "play_static", "by_hand"):
            self.assertEqual(run(game / program, *presets, LD_LIBRARY_PATH=library.parent).split(), expected)
        self.assertNotRegex(run("ldd", library), "GL|glfw|imgui|X11|gomp")
        self.assertEqual([line for line in run("nm", "-D", "--defined-only", library).splitlines() if " mote_" not in line], [])

    def test_a_parent_project_needs_none_of_the_editors_dependencies(self):
        run("cmake", "-S", ROOT / "examples" / "c", "-B", self.folder, f"-DMOTE_SOURCE={ROOT}", "-DMOTE_FETCH=OFF")
        self.assertNotRegex((self.folder / "CMakeCache.txt").read_text().lower(), "glfw|imgui|cli11|fontconfig|openmp|egl_")

    def test_csharp_gets_the_same_hash_and_its_trace_is_called(self):
        program = self.folder / "Play.exe"
        run("mcs", "-unsafe", "-warnaserror", "-nowarn:649", f"-out:{program}", ROOT / "examples/csharp/Play.cs", ROOT / "bindings/csharp/Mote.cs")
        self.assertEqual(run("mono", program, FIREWORK, LD_LIBRARY_PATH=BUILD).split()[-1], self.hash_of(FIREWORK))
        ball = self.preset({"name": "bäll", "position": [0, 4.905, 0], "gravity": 1, "life": 9, "collision": {"response": "stick"},
                            "emission": {"bursts": [{"count": 1}]}, "events": [{"on": "collision"}], "render": {"blend": "screen"}})
        self.assertEqual(run("mono", program, ball, "floor", LD_LIBRARY_PATH=BUILD, LC_ALL="C.UTF-8").splitlines()[:2],
                         ["Collision of bäll at 1.00 s", "bäll: 6 vertices, Screen, texture 64 wide"])


class InAWindow(WindowTest):
    def test_love_draws_what_mote_renders(self):
        game = shutil.copytree(ROOT / "tests" / "programs" / "love", self.folder / "game")
        shutil.copy(ROOT / "bindings" / "love" / "mote.lua", game)
        shutil.copy(ROOT / "assets" / "star.png", game)
        spray = {"emission": {"rate": 40}, "speed": 3, "size": [0.5, 0.7], "angle": {"min": 0, "max": 360},
                 "color": {"min": "#ff200080", "max": "#20c0ffff"}, "texture": {"path": "star.png"}}
        looks = {"alpha": {}, "additive": {"render": {"blend": "additive", "pivot": [0.3, 0.1]}},
                 "multiply": {"render": {"blend": "multiply"}}, "screen": {"render": {"blend": "screen", "flip": [0.5, 0.5]}},
                 "streaks": {"render": {"facing": "velocity", "stretch": 0.2, "glow": 0.5}},
                 "tumbling": {"render": {"facing": "fixed", "tilt": [30, 40, 0]}}, "ramp": {"size": 2, "material": {"ramp": {}}},
                 "upright": {"render": {"facing": "axis", "axis": [1, 1, 1]}},
                 "meshes": {"render": {"draw": "mesh", "mesh": "builtin:cone", "facing": "velocity"}},
                 "trails": {"trail": {"tile": 0.5}}}
        for name, look in looks.items():
            self.preset({**spray, **look}, name=f"game/{name}")
        library = ["coins", "confetti", "hearts"]
        for name in library:
            shutil.copy(ROOT / "presets" / f"{name}.mote.json", game)
        run("love", game, *looks, *library, cwd=game, DISPLAY=self.display.name, HOME=self.folder, MOTE_LIBRARY=BUILD / "libmote.so")
        for name in [*looks, *library]:
            with self.subTest(name):
                self.succeed("render", game / f"{name}.mote.json", "--time", 0.4, "--size", "256x256", "--extent", 4,
                             "--center", "0,1,0", "--background", "333333", "-o", game / "mote.png")
                ours, theirs = picture(game / "mote.png")[..., :3], picture(game / f"{name}.love.png")[..., :3]
                self.assertLess(abs(ours - theirs).sum() / abs(ours - 51).sum(), 0.08)

    def test_a_click_in_the_example_game_leaves_a_mark_where_it_aimed(self):
        self.assertLess(len((ROOT / "examples/shooting_gallery/main.cpp").read_text().splitlines()), 150)
        display = {"DISPLAY": self.display.name}
        with subprocess.Popen([BUILD / "examples" / "shooting_gallery"], env={**os.environ, **display}, stdout=subprocess.PIPE, text=True) as game:
            try:
                window = run("xdotool", "search", "--sync", "--onlyvisible", "--name", "Click to fire", **display).split()[0]

                def shot():
                    run("import", "-window", window, f"png24:{self.folder}/shot.png", **display)
                    return picture(self.folder / "shot.png")

                wait_for(lambda: shot()[5, 5, 0] > 90, "the wall")
                run("xdotool", "mousemove", "--window", window, 480, 300, "click", 1, **display)
                self.assertEqual(game.stdout.readline().replace("-0.00", "0.00"), "hit at 0.00 1.50 0.00\n")
                wait_for(lambda: shot()[300, 480, 0] < 40, "the scorch mark")
            finally:
                game.kill()
