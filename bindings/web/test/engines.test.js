// Each effect is a red card, 2 m or 200 pixels across, with the engine's own green before it and blue behind it.
import assert from "node:assert/strict";
import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { PNG } from "pngjs";
import { CARD, mote, pack, root, sheets, site, visit } from "./site.js";

pack("red", { emitters: [{ ...CARD, size: 2, color: "#ff0000", space: "local" }] });
pack("lit", { emitters: [{ ...CARD, size: 2, material: { lighting: {} } }] });
pack("soft", { emitters: [{ ...CARD, size: 2, color: "#ff0000", material: { soft: 2 } }] });
pack("brief", { loop: false, emitters: [{ ...CARD, life: 0.1 }] });
pack("aside", { emitters: [{ ...CARD, size: 0.2, color: "#ffff00", position: [0.5, 0, 0], space: "local" }] });

test("three.js", async (t) => {
  const page = await visit(t);
  const shown = await page.evaluate(async () => {
    const THREE = await import("three");
    const { createThreeMote, MoteObject } = await import("mote-particles/three");
    const renderer = new THREE.WebGLRenderer({ antialias: true });
    renderer.setSize(400, 400);
    const camera = new THREE.OrthographicCamera(-2, 2, 2, -2, -10, 10);
    const scene = new THREE.Scene();
    const add = (parent, child, x, z) => (parent.add(child), child.position.set(x, 0, z), child);
    const map = new THREE.DataTexture(new Uint8Array([255, 255, 255, 255]), 1, 1);
    map.needsUpdate = true;
    const card = (width, keys) =>
      new THREE.Mesh(new THREE.PlaneGeometry(width, 3), new THREE.MeshBasicMaterial({ map, ...keys }));
    add(scene, card(3, { color: "blue" }), 0, -1);
    add(scene, card(0.4, { color: "lime" }), -0.5, 1);
    add(scene, card(0.4, { color: "lime", transparent: true, opacity: 0.5 }), 0.5, 1);
    const mote = await createThreeMote(renderer);
    const parent = add(scene, new THREE.Group(), 0, 0);
    const red = add(parent, new MoteObject(await mote.load("red.motepack")), 0, 0);
    const row = (...xs) => {
      for (let frame = 0; frame < 2; frame++) {
        mote.step(0.1);
        renderer.render(scene, camera);
      }
      return xs.map((x) => seen(renderer.getContext(), 200 + 100 * x, 200)).join(" ");
    };
    const shown = [row(-1.2, -0.5, 0, 0.5)];
    parent.position.x = 1;
    shown.push(row(-0.1, 1.8));
    parent.visible = false;
    shown.push(row(1.2));
    red.dispose();
    const soft = add(scene, new MoteObject(await mote.load("soft.motepack")), 0, 0);
    shown.push(row(0));

    const target = new THREE.WebGLRenderTarget(8, 8, { samples: 4 });
    const pixel = new Uint8Array(4);
    renderer.setRenderTarget(target);
    renderer.render(scene, camera);
    renderer.readRenderTargetPixels(target, 4, 1, 1, 1, pixel);
    shown.push(renderer.getRenderTarget() === target && pixel[2] > 0);
    renderer.setRenderTarget(null);
    soft.dispose();

    add(scene, new MoteObject(await mote.load("lit.motepack")), 0, 0);
    add(scene, new THREE.DirectionalLight("cyan", Math.PI), 0, 5);
    const brief = add(scene, new MoteObject(await mote.load("brief.motepack"), { once: true }), 9, 0);
    return [...shown, row(0), row(0), brief.parent];
  });
  assert.deepEqual(shown, ["B G R rg", "B R", "B", "rb", true, "GB", "GB", null]);
});

test("a three.js group draws its effects in one call", async (t) => {
  const page = await visit(t);
  const shown = await page.evaluate(async () => {
    const THREE = await import("three");
    const { createThreeMote, MoteGroup, MoteObject } = await import("mote-particles/three");
    const renderer = new THREE.WebGLRenderer();
    renderer.setSize(400, 400);
    const gl = renderer.getContext();
    const mote = await createThreeMote(renderer);
    const effect = await mote.load("aside.motepack");
    const group = new MoteGroup();
    for (const x of [-1.5, -0.5, 0.5]) group.add(new MoteObject(effect).translateX(x));
    group.children[1].visible = false;
    let calls = 0;
    const draw = gl.drawElementsInstanced.bind(gl);
    gl.drawElementsInstanced = (...given) => (calls++, draw(...given));
    mote.step(0.1);
    renderer.render(new THREE.Scene().add(group), new THREE.OrthographicCamera(-2, 2, 2, -2, -10, 10));
    return [calls, ...[100, 200, 300].map((x) => seen(gl, x, 200))];
  });
  assert.deepEqual(shown, [1, "RG", "", "RG"]);
});

test("PixiJS", async (t) => {
  const page = await visit(t);
  const shown = await page.evaluate(async () => {
    const PIXI = await import("pixi.js");
    const { createPixiMote, MoteContainer } = await import("mote-particles/pixi");
    const app = new PIXI.Application();
    await app.init({ width: 400, height: 400, autoStart: false });
    const mote = await createPixiMote(app.renderer);
    const card = (x, width, tint) => new PIXI.Sprite({ texture: PIXI.Texture.WHITE, x, width, height: 400, tint });
    const red = new MoteContainer(await mote.load("red.motepack"));
    red.position.set(200, 200);
    const world = app.stage.addChild(new PIXI.Container());
    world.addChild(card(50, 300, "blue"), red, card(130, 40, "lime"));
    const row = (y, ...xs) => {
      for (let frame = 0; frame < 2; frame++) {
        mote.step(0.1);
        app.render();
      }
      return xs.map((x) => seen(app.renderer.gl, x, y)).join(" ");
    };
    const shown = [row(200, 80, 150, 200)];
    world.alpha = 0.5;
    world.position.x = 90;
    world.children[0].visible = false;
    shown.push(row(200, 120, 380));
    world.alpha = 1;
    world.position.x = 0;
    world.mask = app.stage.addChild(new PIXI.Graphics().circle(200, 200, 60).fill("white"));
    shown.push(row(200, 120, 160, 200, 280));
    world.mask.visible = false;
    world.mask = null;
    red.destroy();
    const aside = world.addChild(new MoteContainer(await mote.load("aside.motepack")));
    aside.position.set(250, 100);
    aside.angle = 90;
    shown.push(row(150, 250));
    aside.scale.set(0);
    shown.push(row(150, 250));
    aside.scale.set(1);
    world.filters = [new PIXI.AlphaFilter({ alpha: 0.5 })];
    shown.push(row(150, 250));
    const brief = world.addChild(new MoteContainer(await mote.load("brief.motepack"), { once: true }));
    return [...shown, row(0), row(0), brief.destroyed];
  });
  assert.deepEqual(shown, ["B G R", " r", " G R ", "RG", "", "rg", "", "", true]);
});

test("Phaser", async (t) => {
  const page = await visit(t);
  const shown = await page.evaluate(async () => {
    const { default: Phaser } = await import("phaser");
    const { createPhaserMote, MoteGameObject, webgl2Config } = await import("mote-particles/phaser");
    const scene = await new Promise(
      (made) =>
        new Phaser.Game({
          ...webgl2Config(),
          width: 400,
          height: 400,
          scene: {
            create() {
              made(this);
            },
          },
        }),
    );
    const mote = await createPhaserMote(scene);
    const drawn = (read) => new Promise((done) => scene.game.events.once("postrender", () => done(read())));
    const row = async (y, ...xs) => {
      for (let frame = 0; frame < 12; frame++) await drawn(() => {});
      return drawn(() => xs.map((x) => seen(mote.gl, x, y)).join(" "));
    };
    const card = (x, width, tint) => scene.add.image(x, 200, "__WHITE").setDisplaySize(width, 400).setTint(tint);
    const blue = card(200, 300, 0x0000ff);
    const red = new MoteGameObject(scene, 200, 200, await mote.load("red.motepack"));
    card(150, 40, 0x00ff00);
    const shown = [await row(200, 80, 150, 200)];
    red.setAlpha(0.5).setDepth(1);
    scene.cameras.main.scrollX = -90;
    shown.push(await row(200, 160, 240, 380));
    scene.cameras.main.scrollX = 0;
    red.destroy();
    blue.destroy();
    const aside = new MoteGameObject(scene, 0, 0, await mote.load("aside.motepack"));
    scene.add.container(250, 100, [aside]).setAngle(90);
    shown.push(await row(150, 250));
    aside.setScale(0);
    shown.push(await row(150, 250));
    aside.setScale(1);
    scene.cameras.main.filters.internal.addColorMatrix().colorMatrix.negative();
    shown.push(await row(150, 250));
    return shown;
  });
  assert.deepEqual(shown, ["B G R", "B rg rb", "RG", "", "B"]);
});

test("the examples run under Vite, built and served", async (t) => {
  const folder = join(site, "examples");
  cpSync(join(root, "bindings", "web", "examples"), folder, { recursive: true });
  for (const name of ["campfire", "fire", "hit_spark"]) {
    mote("export", join(root, "presets", `${name}.mote.json`), "--to", "pack", "-o", join(folder, "public"));
  }
  const pages = readdirSync(folder).filter((file) => file.endsWith(".html"));
  const vite = await import(pathToFileURL(join(site, "node_modules/vite/dist/node/index.js")));
  const input = pages.map((page) => join(folder, page));
  await vite.build({ root: folder, base: "./", logLevel: "error", build: { rollupOptions: { input } } });
  const served = await (
    await vite.createServer({ root: folder, logLevel: "error", server: { host: "127.0.0.1" } })
  ).listen();
  t.after(() => served.close());
  for (const address of [
    ...pages.map((page) => `examples/dist/${page}`),
    `${served.resolvedUrls.local[0]}three.html`,
  ]) {
    await t.test(address, async (t) => {
      const page = await visit(t, address);
      await page.waitForFunction(() =>
        performance.getEntriesByType("resource").some(({ name }) => name.endsWith("/fire.motepack")),
      );
      await page.waitForTimeout(4000);
      await page.mouse.click(650, 200);
      await page.waitForTimeout(80);
      const { data } = PNG.sync.read(
        await page.screenshot({
          path: join(sheets, `${address.split("/").at(-1)}.png`),
          clip: { x: 0, y: 0, width: 800, height: 450 },
        }),
      );
      assert.ok(data.filter((red, i) => i % 4 === 0 && red > 240 && data[i + 2] < 120).length > 300, "flames");
    });
  }
});
