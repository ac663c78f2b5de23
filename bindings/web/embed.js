// node embed.js ROOT PACKAGE: writes the package's manifest, and the file that holds the module and two shaders.
// A module that is text within a script needs no address, so no bundler or server can lose it.
import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

const [root, staged] = process.argv.slice(2);
const read = (path) => readFileSync(`${root}/${path}`);
const shader = (name) => read(`shaders/picture/${name}`).toString();
const embedded = {
  moduleText: gzipSync(read("build-web/mote.wasm"), { level: 9 }).toString("base64"),
  screenShader: shader("screen.vert"),
  bloomShader: shader("common.glsl") + shader("bloom.frag"),
  finishShader: shader("common.glsl") + shader("finish.frag"),
};
const lines = Object.entries(embedded).map(([name, text]) => `export const ${name} = ${JSON.stringify(text)};\n`);
writeFileSync(`${staged}/embedded.js`, lines.join(""));

const manifest = JSON.parse(read("bindings/web/package.json"));
delete manifest.devDependencies;
writeFileSync(`${staged}/package.json`, JSON.stringify(manifest, null, 2));
