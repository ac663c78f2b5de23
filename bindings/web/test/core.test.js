import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { CARD, mote, pack, root, site, visit } from "./site.js";

/** A page with `gl`, `mote`, the loaded `effect`, and `frame`, which draws and tells the colour some metres from the middle. */
async function playing(test, emitter, keys = {}, settings = {}) {
  pack("tried", { emitters: [{ ...CARD, name: "card", ...emitter }], ...keys });
  const page = await visit(test, undefined, /404/);
  await page.evaluate(async (settings) => {
    const { createMote } = await import("mote-particles");
    const gl = (window.gl = context(64, settings));
    window.mote = await createMote(gl);
    window.effect = await window.mote.load("tried.motepack");
    window.frame = (x = 0, y = 0) => {
      gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
      window.mote.draw(FRONT);
      return seen(gl, ((x + 2) * gl.drawingBufferWidth) / 4, ((2 - y) * gl.drawingBufferHeight) / 4);
    };
  }, settings);
  return page;
}

test("instances move, take parameters and lights, and are disposed of", async (t) => {
  const keys = { parameters: { tint: "#ff0000" }, world: { lights: [{ type: "ambient" }] } };
  const page = await playing(t, { space: "local", scale_by: { color: "tint" }, material: { lighting: {} } }, keys);
  const shown = await page.evaluate(() => {
    const { mote, effect, frame } = window;
    const card = mote.spawn(effect, { position: [1, 0, 0], parameters: { tint: [1, 1, 0, 1] } });
    mote.step(0.1);
    const shown = [effect.parameters, frame(1), frame(0)];
    card.move([0, 1, 0]);
    card.setParameter("tint", [0, 1, 1, 1]);
    mote.setLights([{ type: "directional", direction: [0, 3 ** 0.5, -1] }]);
    mote.step(0.1);
    shown.push(frame(0, 1));
    effect.dispose();
    card.move([0, 0, 0]);
    mote.step(0.1);
    return [...shown, frame(0, 1), card.finished];
  });
  const unlimited = { label: "", tip: "", min: -Infinity, max: Infinity };
  assert.deepEqual(shown, [
    [{ name: "tint", value: [1, 0, 0, 1], isPlace: false, ...unlimited }],
    "RG",
    "",
    "gb",
    "",
    true,
  ]);
});

test("an instance is of a variant, and has a grade of its own", async (t) => {
  const page = await playing(t, { color: "#ff0000" }, { variants: { ice: { "/grade/hue": 240 } } });
  const shown = await page.evaluate(() => {
    const { mote, effect, frame } = window;
    mote.spawn(effect, { position: [-1.5, 0, 0] });
    mote.spawn(effect, { variant: "ice" });
    mote.spawn(effect.variant("ice"), { position: [1.5, 0, 0] }).setGrade(-120, 1, 0.5);
    mote.step(0.1);
    const shown = [effect.variants, frame(-1.5), frame(0), frame(1.5)];
    try {
      effect.variant("icy");
    } catch (error) {
      shown.push(error.message.includes('"ice"'));
    }
    return shown;
  });
  assert.deepEqual(shown, [["ice"], "R", "B", "g", true]);
});

test("quality and a cap thin what is alive", async (t) => {
  const page = await playing(t, { emission: { bursts: [{ count: 40 }] } });
  const alive = await page.evaluate(() => {
    const { mote, effect } = window;
    mote.setQuality(0.5);
    mote.setParticleCap(25);
    const both = [mote.spawn(effect), mote.spawn(effect)];
    both[0].setImportance(2);
    mote.step(0.1);
    return both.map((instance) => instance.alive);
  });
  assert.deepEqual(alive, [20, 5]);
});

test("events, the end, seeking and seeds", async (t) => {
  const falling = {
    life: 1,
    gravity: 1,
    speed: 0.001,
    position: [0, 1, 0],
    collision: { bounce: 0 },
    events: [{ on: "collision" }],
    light: {},
  };
  const page = await playing(t, falling, { loop: false, world: { colliders: [{ type: "plane" }] } });
  const { events, ends, hashes, lights } = await page.evaluate(() => {
    const { mote, effect } = window;
    const [events, ends] = [[], []];
    const all = [{ seed: 7, keep: true }, {}, {}].map((options) => mote.spawn(effect, options));
    all[2].onEvent = (event) => events.push(event);
    all[2].onFinished = () => ends.push(all[2].finished);
    mote.step(0.25);
    const hashes = all.map((instance) => instance.hash());
    for (let frame = 0; frame < 60; frame++) mote.step(1 / 60);
    all[0].seek(0.25);
    return { events, ends, hashes: [...hashes, all[0].hash()], lights: all[0].lights() };
  });
  const expected = JSON.parse(mote("sim", join(site, "tried.mote.json"), "--time", 0.25, "--seed", 7)).hash;
  assert.deepEqual([hashes[0], hashes[3], new Set(hashes).size, ends], [expected, expected, 3, [true]]);
  assert.deepEqual(
    events.map(({ kind, emitter, normal }) => [kind, emitter, normal]),
    [["collision", "card", [0, 1, 0]]],
  );
  assert.ok(Math.abs(events[0].time - Math.sqrt(2 / 9.81)) < 0.001);
  assert.ok(Math.abs(lights[0].position[1] - (1 - 9.81 / 32)) < 0.001);
});

test("errors are exceptions with Mote's messages", async (t) => {
  const page = await playing(t, {});
  writeFileSync(join(site, "cut.motepack"), readFileSync(join(site, "tried.motepack")).subarray(0, 99));
  const messages = await page.evaluate(() => {
    const { mote, effect } = window;
    const attempts = [
      () => mote.load("cut.motepack"),
      () => mote.load("tried.mote.json"),
      () => mote.load("absent.motepack"),
      () => mote.spawn(effect, { parameters: { power: 1 } }),
      () => mote.spawn(effect).move([0, NaN]),
      () => mote.step(-1),
      () => mote.draw({ view: [], projection: [] }),
    ];
    return Promise.all(
      attempts.map((attempt) =>
        Promise.resolve()
          .then(attempt)
          .then(() => "", String),
      ),
    );
  });
  const expected = [
    /cut.motepack: .*truncated/,
    /tried.mote.json: .*only packs/,
    /absent.motepack: .*404/,
    /no parameter "power"/,
    /not finite/,
    /a step must/,
    /camera/,
  ];
  expected.forEach((words, i) => assert.match(messages[i], new RegExp(`^MoteError: .*${words.source}`)));
});

for (const settings of [{ antialias: false }, { antialias: true, stencil: true, alpha: true }]) {
  test(`soft particles and haze read a canvas with ${JSON.stringify(settings)}`, async (t) => {
    const solid = { ...CARD, size: 4, color: "#0000ff", position: [0, 0, -0.5], render: { blend: "opaque" } };
    const soft = { ...CARD, size: 4, color: "#ff0000", material: { soft: 1 } };
    const page = await playing(
      t,
      {},
      { emitters: [solid, soft, { ...CARD, material: { distortion: 0.1 } }] },
      settings,
    );
    assert.equal(
      await page.evaluate(() => (window.mote.spawn(window.effect), window.mote.step(0.1), window.frame())),
      "rb",
    );
  });
}

test("it survives a resize, an hour away and a lost context", async (t) => {
  const page = await playing(t, { emission: { rate: 10 }, life: 1, color: "#00ff00", material: { soft: 1 } });
  const shown = await page.evaluate(async () => {
    const { mote, effect, gl, frame } = window;
    const stream = mote.spawn(effect);
    mote.step(3600);
    const shown = [stream.time, frame()];
    gl.canvas.width = gl.canvas.height = 200;
    shown.push(frame(0.4));
    const loser = gl.getExtension("WEBGL_lose_context");
    const when = (name) => new Promise((done) => gl.canvas.addEventListener(name, () => setTimeout(done)));
    loser.loseContext();
    await when("webglcontextlost");
    mote.step(0.1);
    mote.draw(FRONT);
    loser.restoreContext();
    await when("webglcontextrestored");
    return [...shown, frame()];
  });
  assert.deepEqual(shown, [10, "G", "G", "G"]);
});

test("a steady frame asks the context nothing, and makes no garbage", async (t) => {
  const preset = JSON.parse(readFileSync(join(root, "presets", "campfire.mote.json"), "utf8"));
  const page = await playing(t, {}, preset);
  const { asked, bytes } = await page.evaluate(() => {
    const { mote, effect, gl } = window;
    const [fire, place] = [mote.spawn(effect), [0.5, 0.5, 0.5]];
    const play = (frames) => {
      for (let i = 0; i < frames; i++) {
        fire.move(place);
        mote.step(1 / 60);
        mote.draw(FRONT);
      }
    };
    gl.enable(gl.RASTERIZER_DISCARD);
    play(3000);
    const asked = [];
    for (const name in gl)
      if (/^(get|is(?!ContextLost)|read|check|finish)/.test(name)) gl[name] = () => asked.push(name);
    play(2000);
    const bytes = Array.from({ length: 9 }, () => {
      const before = performance.memory.usedJSHeapSize;
      play(100);
      return Math.abs(performance.memory.usedJSHeapSize - before) / 100;
    });
    return { asked, bytes: bytes.sort((a, b) => a - b)[4] };
  });
  t.diagnostic(`${bytes} bytes a frame`);
  assert.deepEqual(asked, []);
  assert.ok(bytes < 12, "less than the smallest object");
});
