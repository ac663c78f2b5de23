// node compare.js MOTE IMAGE FILE...
// Plays each Pixi configuration in the real emitter and, imported, in Mote. IMAGE stands in for any that is not named
// or not there. Averaged over seeds, five measures must agree within 5% at three times.
const { execFileSync } = require("child_process");
const fs = require("fs");
const os = require("os");
const path = require("path");
const { BaseTexture, Texture } = require("@pixi/core");
const { Container } = require("@pixi/display");
const { Emitter, upgradeConfig } = require("@pixi/particle-emitter");

const [mote, standIn, ...files] = process.argv.slice(2);
const run = (...args) => execFileSync(mote, args.map(String), { maxBuffer: 1 << 30, stdio: "pipe" });

function textureOf(file) {
  const png = fs.readFileSync(file);
  return new Texture(new BaseTexture(null, { width: png.readUInt32BE(16), height: png.readUInt32BE(20) }));
}

function load(file) {
  let usesStandIn = false;
  const find = (name) => {
    const beside = path.join(path.dirname(file), name);
    usesStandIn ||= !fs.existsSync(beside);
    return textureOf(usesStandIn ? standIn : beside);
  };
  const read = JSON.parse(fs.readFileSync(file, "utf8"), (key, value) =>
    key === "texture" ? find(value) : key === "textures" ? value.map(find) : value);
  const config = { ...upgradeConfig(read, textureOf(standIn)), emit: true, autoUpdate: false };
  if (!read.behaviors) usesStandIn = true;
  if (!config.behaviors.some((behavior) => /^(texture|animated)/.test(behavior.type))) {
    config.behaviors.push({ type: "textureSingle", config: { texture: textureOf(standIn) } });
    usesStandIn = true;
  }
  return { config, usesStandIn };
}

// A particle is x and y (up) in pixels, its width and height, and red, green, blue and alpha.
function playInPixi(config, frames, seed) {
  Math.random = () => (seed = (Math.imul(seed, 747796405) + 2891336453) >>> 0) / 2 ** 32;
  const parent = new Container();
  const emitter = new Emitter(parent, config);
  for (let frame = 0; frame < frames; ++frame) emitter.update(1 / 60);
  return parent.children.map((p) =>
    [p.x, -p.y, p.width, p.height, ...[16, 8, 0].map((shift) => ((p.tint >> shift) & 255) / 255), p.alpha]);
}

function playInMote(preset, frames, seed) {
  return JSON.parse(run("sim", preset, "--time", frames / 60, "--seed", seed, "--threads", 1)).emitters[0].particles
    .map((p) => [...p.position.slice(0, 2).map((x) => 100 * x), ...p.size.map((x) => 100 * x), ...p.color]);
}

function measure(play, seeds) {
  const all = Array.from({ length: seeds }, (_, seed) => play(7919 * seed + 1)).flat();
  const mean = (of) => all.reduce((sum, p) => sum + of(p), 0) / Math.max(all.length, 1);
  const means = Array.from({ length: 8 }, (_, i) => mean((p) => p[i]));
  return {
    count: [all.length / seeds],
    centre: means.slice(0, 2),
    spread: [Math.sqrt(mean((p) => (p[0] - means[0]) ** 2 + (p[1] - means[1]) ** 2))],
    size: means.slice(2, 4),
    colour: means.slice(4),
  };
}

// The distance between the two as a share of Pixi's. A centre near the origin is judged against the spread.
function difference(name, theirs, ours) {
  const scale = Math.max(Math.hypot(...theirs[name]), name === "centre" ? theirs.spread[0] : 0, 1e-6);
  return Math.hypot(...theirs[name].map((x, i) => x - ours[name][i])) / scale;
}

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "mote-pixi-"));
for (const file of files) {
  const { config, usesStandIn } = load(file);
  const preset = path.join(folder, "imported.mote.json");
  run("import", file, ...(usesStandIn ? ["--texture", standIn] : []), "--force", "-o", preset);
  const worst = {};
  for (const share of [0.3, 0.65, config.emitterLifetime > 0 ? 0.9 : 1.2]) {
    // An odd number of frames that is no multiple of 3 falls on no birth or death, where rounding would decide.
    const frames = 6 * Math.round((share * Math.max(config.lifetime.min, config.lifetime.max) * 60) / 6) + 1;
    const seeds = Math.min(Math.ceil(12000 / (playInPixi(config, frames, 1).length + 1)), 1200);
    const theirs = measure((seed) => playInPixi(config, frames, seed), 4 * seeds);
    const ours = measure((seed) => playInMote(preset, frames, seed), seeds);
    for (const name in theirs) worst[name] = Math.max(worst[name] ?? 0, difference(name, theirs, ours));
  }
  const agrees = Object.values(worst).every((share) => share <= 0.05);
  const figures = Object.entries(worst).map(([name, share]) => `${name} ${(100 * share).toFixed(1)}%`);
  console.log(agrees ? "ok     " : "DIFFERS", figures.join("  "), path.basename(file));
  if (!agrees) process.exitCode = 1;
}
fs.rmSync(folder, { recursive: true });
