// A finished picture, with the editor's own shaders for bloom and tone mapping. It follows src/picture/canvas.cpp.
import { bloomShader, finishShader, screenShader } from "./embedded.js";
import { chooseUnit, type Gl, link, Target } from "./gl.js";
import type { DrawOptions, Mote, PaintOptions } from "./mote.js";

interface Pass {
  program: WebGLProgram;
  places: Record<string, WebGLUniformLocation | null>;
}

const BLACK = [0, 0, 0];
const BLOOM_PASS = -1;
const FEATURES = ["LINEAR", "FILMIC", "BLOOM"];

function toLinear(srgb: number): number {
  return srgb <= 0.04045 ? srgb / 12.92 : ((srgb + 0.055) / 1.055) ** 2.4;
}

export class Painter {
  private readonly gl: Gl;
  private readonly format: GLenum;
  private readonly passes = new Map<number, Pass>();
  /** The picture, and then its bloom at each half of the size. */
  private targets: Target[] = [];
  private depth: WebGLRenderbuffer | null = null;
  private readonly options: DrawOptions & { viewport: number[] } = {
    view: [],
    projection: [],
    viewport: [0, 0, 0, 0],
    depth: true,
  };

  constructor(private readonly mote: Mote) {
    const gl = (this.gl = mote.gl);
    const hasFloats = gl.getExtension("EXT_color_buffer_float") ?? gl.getExtension("EXT_color_buffer_half_float");
    this.format = hasFloats ? gl.RGBA16F : gl.RGBA8;
  }

  paint({ effect, view, projection, instances, background = BLACK }: PaintOptions): void {
    const { gl, options } = this;
    const { linear, bloom } = effect;
    gl.disable(gl.SCISSOR_TEST);
    this.resize(gl.drawingBufferWidth, gl.drawingBufferHeight);
    this.aim(this.targets[0]);
    if (linear) gl.clearColor(toLinear(background[0]), toLinear(background[1]), toLinear(background[2]), 1);
    else gl.clearColor(background[0], background[1], background[2], 1);
    gl.depthMask(true);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    options.view = view;
    options.projection = projection;
    options.instances = instances;
    options.linear = linear;
    this.mote.draw(options);

    gl.disable(gl.BLEND);
    gl.disable(gl.DEPTH_TEST);
    if (bloom.intensity > 0) this.spreadBloom(bloom.threshold);
    const { places } = this.use((linear ? 1 : 0) | (effect.filmic ? 2 : 0) | (bloom.intensity > 0 ? 4 : 0));
    gl.uniform1f(places.bloom_intensity, bloom.intensity);
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.viewport(0, 0, options.viewport[2], options.viewport[3]);
    this.read(1, this.targets[1]);
    this.read(0, this.targets[0]);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }

  dispose(): void {
    this.freeTargets();
    this.passes.forEach(({ program }) => this.gl.deleteProgram(program));
  }

  private spreadBloom(threshold: number): void {
    const { gl } = this;
    const levels = this.targets.length - 1;
    const pass = this.use(BLOOM_PASS);
    this.blur(pass, 0, 1, threshold, 1 / levels);
    for (let level = 2; level <= levels; level++) this.blur(pass, level - 1, level, 0, 1);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE);
    for (let level = levels - 1; level > 0; level--) this.blur(pass, level + 1, level, 0, 1);
    gl.disable(gl.BLEND);
  }

  private blur({ places }: Pass, from: number, to: number, threshold: number, gain: number): void {
    this.aim(this.targets[to]);
    this.read(0, this.targets[from]);
    this.gl.uniform1f(places.threshold, threshold);
    this.gl.uniform1f(places.gain, gain);
    this.gl.drawArrays(this.gl.TRIANGLES, 0, 3);
  }

  private aim(target: Target): void {
    this.gl.bindFramebuffer(this.gl.FRAMEBUFFER, target.framebuffer);
    this.gl.viewport(0, 0, target.width, target.height);
  }

  private read(unit: number, target: Target): void {
    chooseUnit(this.gl, unit);
    this.gl.bindTexture(this.gl.TEXTURE_2D, target.texture);
  }

  /** `features` has a bit for each of the finishing pass's, or is BLOOM_PASS. */
  private use(features: number): Pass {
    const pass = this.passes.get(features) ?? this.compile(features);
    this.gl.useProgram(pass.program);
    return pass;
  }

  private compile(features: number): Pass {
    const { gl } = this;
    const defines = FEATURES.filter((_, bit) => features > 0 && features & (1 << bit)).map(
      (name) => `#define ${name}\n`,
    );
    const head = `#version 300 es\nprecision highp float;\nprecision highp sampler2D;\n${defines.join("")}`;
    const program = link(
      gl,
      head + screenShader,
      head + (features === BLOOM_PASS ? bloomShader : finishShader),
      "bloom",
    );
    const names = ["threshold", "gain", "bloom", "bloom_intensity", "bloom_edge"];
    const pass = {
      program,
      places: Object.fromEntries(names.map((name) => [name, gl.getUniformLocation(program, name)])),
    };
    gl.useProgram(program);
    gl.uniform1i(pass.places.bloom, 1);
    gl.uniform1f(pass.places.bloom_edge, 1e-6);
    this.passes.set(features, pass);
    return pass;
  }

  private resize(width: number, height: number): void {
    const { gl, options } = this;
    if (options.viewport[2] === width && options.viewport[3] === height) return;
    this.freeTargets();
    const levels = Math.min(Math.max(Math.round(Math.log2(height)) - 3, 2), 9);
    for (let level = 0; level <= levels; level++) {
      this.targets.push(new Target(gl, this.format, Math.max(width >> level, 1), Math.max(height >> level, 1)));
    }
    this.depth = gl.createRenderbuffer();
    gl.bindRenderbuffer(gl.RENDERBUFFER, this.depth);
    gl.renderbufferStorage(gl.RENDERBUFFER, gl.DEPTH_COMPONENT24, width, height);
    this.aim(this.targets[0]);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.RENDERBUFFER, this.depth);
    options.viewport = [0, 0, width, height];
    options.framebuffer = this.targets[0].framebuffer;
  }

  private freeTargets(): void {
    for (const target of this.targets) target.dispose();
    this.targets = [];
    this.gl.deleteRenderbuffer(this.depth);
  }
}
