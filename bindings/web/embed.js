// node embed.js ROOT PACKAGE: writes the manifest and the file that holds the module and two shaders, and minifies.
// A module that is text within a script needs no address, so no bundler or server can lose it.
// With its decoder, xz makes it a fifth smaller than gzip does.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "vite";

const [root, staged] = process.argv.slice(2);
const read = (path) => readFileSync(`${root}/${path}`);
const shader = (name) =>
  read(`shaders/picture/${name}`)
    .toString()
    .replace(/ *\/\/.*/g, "");
const embedded = {
  moduleText: execFileSync("xz", ["--check=crc32", "--lzma2=preset=9e,dict=2MiB,lc=4,pb=0"], {
    input: read("build-web/mote.wasm"),
  }).toString("base64"),
  screenShader: shader("screen.vert"),
  bloomShader: shader("common.glsl") + shader("bloom.frag"),
  finishShader: shader("common.glsl") + shader("finish.frag"),
};
const lines = Object.entries(embedded).map(([name, text]) => `export const ${name} = ${JSON.stringify(text)};\n`);
lines.push(`export const { XzReadableStream } = ((module, exports, require) => {
${read("bindings/web/node_modules/xz-decompress/dist/package/xz-decompress.min.js")}
return module.exports;
})({}, {}, () => globalThis);\n`);
writeFileSync(`${staged}/embedded.js`, lines.join(""));

// Only the entries keep files of their own. What they share is fewer requests, and compresses better together.
const [{ output }] = await build({
  configFile: false,
  logLevel: "error",
  build: {
    write: false,
    lib: {
      entry: ["index", "three", "pixi", "phaser", "player", "orbit"].map((name) => `${staged}/${name}.js`),
      formats: ["es"],
    },
    rolldownOptions: {
      external: ["three", "pixi.js", "phaser"],
      output: { minify: true, entryFileNames: "[name].js", chunkFileNames: "shared-[name].js" },
    },
  },
});
for (const name of readdirSync(staged).filter((name) => name.endsWith(".js"))) rmSync(`${staged}/${name}`);
for (const { fileName, code } of output) writeFileSync(`${staged}/${fileName}`, code);

const manifest = JSON.parse(read("bindings/web/package.json"));
delete manifest.devDependencies;
writeFileSync(`${staged}/package.json`, JSON.stringify(manifest, null, 2));
