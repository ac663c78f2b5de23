import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";
import { CARD, pack, root, sheets, site, visit } from "./site.js";

const AWKWARD = '<img src=x onerror="throw 1"> $& "é"';

test("a visitor plays, scrubs, orbits and tints an effect in the gallery", async (t) => {
  const card = { ...CARD, life: 4, render: { facing: "fixed" }, scale_by: { color: "tint" } };
  const own = pack("own 'one'", {
    name: AWKWARD,
    duration: 4,
    parameters: { tint: "#ff0000" },
    emitters: [card],
    variants: { ice: { "/grade/hue": 240 } },
  });
  const library = ["energy_shield", "campfire", "hearts"].map((name) => join(root, "presets", `${name}.mote.json`));
  const script = join(root, "bindings", "web", "gallery.js");
  execFileSync("node", [
    script,
    process.env.MOTE,
    join(site, "node_modules", "mote-particles"),
    join(site, "gallery"),
    ...library,
    own,
  ]);
  const page = await visit(t, "gallery/index.html", /404/);
  const playing = (source) =>
    page.waitForFunction((source) => {
      const player = document.querySelector("mote-player");
      return player.getAttribute("src").startsWith(source) && player.instance?.time > 0.2;
    }, source);
  const colorAt = async (x, y) =>
    [...PNG.sync.read(await page.screenshot({ clip: { x, y, width: 1, height: 1 } })).data].slice(0, 3);
  await playing("energy_shield");
  await page.screenshot({ path: join(sheets, "gallery.png") });

  await page.getByRole("link", { name: AWKWARD }).click();
  await playing("own");
  assert.equal(await page.locator("h1").textContent(), AWKWARD);
  assert.deepEqual(await colorAt(480, 380), [255, 0, 0]);
  for (const [variant, color] of [
    ["ice", [0, 0, 255]],
    ["", [255, 0, 0]],
  ]) {
    await page.getByLabel("Variant").selectOption(variant);
    await playing("own");
    assert.deepEqual(await colorAt(480, 380), color);
  }
  await page.getByRole("button", { name: "Pause" }).click();
  await page.getByLabel("Time").fill("3");
  await page.getByText("3.00 s").waitFor();
  await page.getByLabel("tint").fill("#0000ff");
  assert.deepEqual(await colorAt(480, 380), [0, 0, 255]);
  // From 25 degrees to 90, where the card is edge on.
  await page.mouse.move(400, 200);
  await page.mouse.down();
  await page.mouse.move(400 - 162, 200, { steps: 3 });
  await page.mouse.up();
  assert.ok((await colorAt(480, 380))[2] < 40);

  await page.locator("mote-player").evaluate((player) => player.setAttribute("src", "<b>absent.motepack"));
  await page.getByText("<b>absent.motepack: the server answered 404").waitFor();
});
