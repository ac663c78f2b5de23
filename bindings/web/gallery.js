// node gallery.js MOTE PACKAGE FOLDER PRESET...: writes a static page that shows the presets in a player.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import stripJsonComments from "strip-json-comments";

const [mote, built, folder, ...presets] = process.argv.slice(2);
const run = (...words) => execFileSync(mote, words, { encoding: "utf8" });
const escaped = (text) => text.replace(/[&<>"']/g, (letter) => `&#${letter.charCodeAt(0)};`);

mkdirSync(folder, { recursive: true });
cpSync(built, join(folder, "mote"), { recursive: true, filter: (path) => !/\.(ts|md|json)$/.test(path) });
const cards = presets.map((path) => {
  const pack = basename(run("export", path, "--to", "pack", "-o", folder).trim());
  const stem = pack.replace(/\.motepack$/, "");
  const {
    name = stem,
    tags = "",
    loop = true,
    duration = 5,
  } = JSON.parse(stripJsonComments(new TextDecoder().decode(readFileSync(path))));
  const isFlat = /\b2d\b/.test(tags);
  const time = loop ? 0.22 : duration / 9;
  const view = ["--view", isFlat ? "front" : "perspective", "--size", "240x240", "--background", "16171b"];
  run("render", path, "--time", `${time}`, ...view, "-o", join(folder, `${stem}.png`));
  const address = escaped(encodeURIComponent(stem));
  return `<a href="#${address}"${isFlat ? " data-flat" : ""}><img src="${address}.png" alt="" loading="lazy">${escaped(name)}</a>`;
});
const page = readFileSync(new URL("gallery.html", import.meta.url), "utf8");
writeFileSync(
  join(folder, "index.html"),
  page.replace("<!-- cards -->", () => cards.join("\n")),
);
console.log(join(folder, "index.html"));
