// A project outside the checkout, with the package installed, and a browser that visits it.
// scripts/check/web makes the project, and names it in SITE.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";
import sirv from "sirv";

export const { SITE: site, ROOT: root, SHEETS: sheets } = process.env;
export const mote = (...words) =>
  execFileSync(process.env.MOTE, words.map(String), { encoding: "utf8", maxBuffer: 1 << 28 });
export const CARD = { emission: { bursts: [{ count: 1 }] }, life: 99, texture: { path: "builtin:square" } };

/** Writes NAME.mote.json and NAME.motepack in the site, and gives the first. */
export function pack(name, preset) {
  const path = join(site, `${name}.mote.json`);
  writeFileSync(path, JSON.stringify({ version: 1, ...preset }));
  mote("export", path, "--to", "pack", "-o", site, "--force");
  return path;
}

export const picture = (path) => PNG.sync.read(readFileSync(path));

const server = createServer(sirv(site, { dev: true }));
await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
const browser = await chromium.launch({
  executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--enable-precise-memory-info"],
});
after(async () => {
  await browser.close();
  server.close();
});

const IMPORTS = {
  "mote-particles": "mote-particles/index.js",
  ...Object.fromEntries(
    ["three", "pixi", "phaser", "player"].map((part) => [`mote-particles/${part}`, `mote-particles/${part}.js`]),
  ),
  three: "three/build/three.module.js",
  "three.quarks": "three.quarks/dist/three.quarks.esm.js",
  "quarks.core": "quarks.core/dist/quarks.core.esm.js",
  "pixi.js": "pixi.js/dist/pixi.mjs",
  phaser: "phaser/dist/phaser.esm.js",
};
const imports = Object.fromEntries(Object.entries(IMPORTS).map(([name, path]) => [name, `/node_modules/${path}`]));
writeFileSync(
  join(site, "blank.html"),
  `<!doctype html><link rel="icon" href="data:,"><script type="importmap">${JSON.stringify({ imports })}</script><body style="margin: 0"><script>
  const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
  const FRONT = { view: IDENTITY, projection: [0.5, 0, 0, 0, 0, 0.5, 0, 0, 0, 0, -0.1, 0, 0, 0, 0, 1] };
  function context(side, settings) {
    return Object.assign(document.createElement("canvas"), { width: side, height: side }).getContext("webgl2", { alpha: false, ...settings });
  }
  // From the top left, as the first letter of each channel that is nearly full, or a lower one if it is about half.
  function seen(gl, x, y) {
    const pixel = new Uint8Array(4);
    gl.readPixels(x, gl.drawingBufferHeight - 1 - y, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    const error = gl.getError();
    if (error) throw new Error("WebGL error " + error);
    return [0, 1, 2].map((i) => (pixel[i] > 250 ? "RGB"[i] : Math.abs(pixel[i] - 128) < 4 ? "rgb"[i] : pixel[i] < 4 ? "" : pixel[i] + " ")).join("");
  }
  </script>`,
);

/** Anything that the page throws, or logs as an error, fails the test. */
export async function visit(test, path = "blank.html", expected = /^$/) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on(
    "console",
    (message) => message.type() === "error" && !expected.test(message.text()) && errors.push(message.text()),
  );
  const patience = setTimeout(() => page.close(), 180_000);
  test.after(async () => {
    clearTimeout(patience);
    await page.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(new URL(path, `http://127.0.0.1:${server.address().port}`).href);
  return page;
}
