import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { PNG } from "pngjs";
import { mote, pack, picture, root, sheets, site, visit } from "./site.js";

const SIDE = 256;

/** `method` is paint or draw. */
async function compareLibrary(test, method, change) {
  const page = await visit(test);
  const files = readdirSync(join(root, "presets"));
  const sheet = new PNG({ width: 8 * SIDE, height: Math.ceil(files.length / 4) * SIDE });
  const differences = [];
  for (const [index, file] of files.entries()) {
    const preset = { ...JSON.parse(readFileSync(join(root, "presets", file), "utf8")), ...change };
    for (const nested of preset.effects ?? []) nested.path = join(root, "presets", nested.path);
    const path = pack("shown", preset);
    const early = preset.loop === false ? Math.round((preset.duration ?? 5) * 111) / 1000 : 0.22;
    const time = preset.effects ? 1.9 : early;
    const { hash, pixels, center, extent } = await page.evaluate(
      async ([method, side, time, seed]) => {
        const { createMote } = await import("mote-particles");
        const { Orbit } = await import("/node_modules/mote-particles/orbit.js");
        const mote = (window.mote ??= await createMote(context(side, { antialias: false })));
        const { gl } = mote;
        const effect = await mote.load("shown.motepack");
        const instance = mote.spawn(effect, { seed });
        const orbit = new Orbit(false);
        orbit.frame(instance);
        orbit.update(1);
        for (let frame = 0; frame < 7; frame++) mote.step(time / 7);
        gl.clearColor(0, 0, 0, 1);
        gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
        mote[method]({ effect, view: orbit.view, projection: orbit.projection });
        const result = {
          hash: instance.hash(),
          pixels: gl.canvas.toDataURL(),
          center: orbit.center,
          extent: orbit.extent,
        };
        effect.dispose();
        return result;
      },
      [method, SIDE, time, preset.seed ?? 0],
    );
    assert.equal(hash, JSON.parse(mote("sim", path, "--time", time, "--summary")).hash, file);
    const framing = ["--view", "perspective", "--extent", extent, `--center=${center}`, "--size", `${SIDE}x${SIDE}`];
    mote("render", path, "--time", time, ...framing, "--background", "000000", "-o", join(site, "ours.png"));
    const pair = [picture(join(site, "ours.png")), PNG.sync.read(Buffer.from(pixels.split(",")[1], "base64"))];
    const sum = (of) => pair[0].data.reduce((total, part, i) => total + (i % 4 < 3 ? of(part, pair[1].data[i]) : 0), 0);
    differences.push([sum((ours, theirs) => Math.abs(ours - theirs)) / sum((ours) => ours), file]);
    pair.forEach((one, side) =>
      PNG.bitblt(one, sheet, 0, 0, SIDE, SIDE, ((index % 4) * 2 + side) * SIDE, (index >> 2) * SIDE),
    );
  }
  writeFileSync(join(sheets, `${method}.png`), PNG.sync.write(sheet));
  differences.sort((a, b) => b[0] - a[0]);
  test.diagnostic(
    `median ${differences[files.length >> 1][0].toFixed(3)}; worst ${differences[0][0].toFixed(3)}, ${differences[0][1]}`,
  );
  assert.deepEqual(
    differences.filter(([share]) => !(share < 0.1)),
    [],
  );
}

test("every preset as saved plays and is painted as in the editor", (t) => compareLibrary(t, "paint", {}));

test("every preset in sRGB is drawn straight onto a canvas as in the editor", (t) =>
  compareLibrary(t, "draw", { color_space: "srgb", tone_mapping: "none", bloom: undefined }));

test("the whole package is at most 400 kB to download", (t) => {
  const folder = join(site, "node_modules", "mote-particles");
  const scripts = readdirSync(folder).filter((file) => file.endsWith(".js"));
  const bytes = scripts.reduce((total, file) => total + gzipSync(readFileSync(join(folder, file))).length, 0);
  t.diagnostic(`${bytes} bytes`);
  assert.ok(bytes <= 400_000, `${bytes} bytes`);
});
