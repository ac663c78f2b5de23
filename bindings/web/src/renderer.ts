// Makes mote.h's draws with WebGL2. It is told about its surface, since asking the context stalls a frame.
import type { Effect } from "./effect.js";
import { chooseUnit, type Gl, makeTexture } from "./gl.js";
import { Description, type Look, Looks, Unit } from "./looks.js";
import { MoteError, type Native } from "./native.js";
import { ScreenCopy } from "./screen-copy.js";

/** What is drawn into. */
export interface Surface {
  /** The one that is bound, if that is not the canvas. */
  framebuffer?: WebGLFramebuffer | null;
  /** The one that is set: left, bottom, width and height. If it is left out, it is set to the whole canvas. */
  viewport?: ArrayLike<number>;
  /** Its depth hides and softens particles, and opaque ones write theirs. By default, if the canvas has any. */
  depth?: boolean;
  /** It blends linear light, as a canvas does not. */
  linear?: boolean;
  /** Multiplies the premultiplied colour. */
  tint?: ArrayLike<number>;
}

const ESSL_300 = 1;
const Target = { linear: 1, sceneDepth: 2, sceneColor: 4, keepLook: 64 } as const;
const Flag = { testsDepth: 1, decal: 2, readsDepth: 4, readsColor: 8, opaque: 16, readsBackdrop: 32, lit: 64 } as const;
/** In words, from the start of a mote_draw. */
const Draw = { description: 0, data: 4, rows: 5, range: 6, indices: 10, repeats: 11, size: 12 } as const;
const DATA_WIDTH = 2048;
const UNTINTED = [1, 1, 1, 1];

/** All that is lost with the context. */
class Objects {
  readonly looks: Looks;
  readonly depth: ScreenCopy;
  readonly color: ScreenCopy;
  readonly canvasHasDepth: boolean;
  /** They take turns, so that an upload need not wait for the last draws. */
  readonly data = Array.from({ length: 3 }, () => ({ texture: null as WebGLTexture | null, rows: 0 }));
  uploads = 0;

  constructor(gl: Gl, native: Native) {
    this.looks = new Looks(gl, native);
    this.depth = new ScreenCopy(gl, true);
    this.color = new ScreenCopy(gl, false);
    this.canvasHasDepth = gl.getContextAttributes()?.depth ?? false;
  }
}

export class Renderer {
  private made: Objects | undefined;
  private readonly wholeCanvas = [0, 0, 0, 0];

  constructor(
    private readonly gl: Gl,
    private readonly native: Native,
  ) {}

  takesLight(effect: Effect): boolean {
    return this.descriptions(effect, this.target(0, 0)).some((at) => this.flagsOf(at) & Flag.lit);
  }

  prepare(effect: Effect, surface: Surface): void {
    if (this.gl.isContextLost()) return;
    const made = this.begin();
    for (const at of this.descriptions(effect, this.targetFor(made, surface, 1))) made.looks.find(at);
    this.end();
  }

  forgetUnloaded(): void {
    this.made?.looks.forget(false);
  }

  forgetAll(): void {
    this.made?.looks.forget(true);
    this.made?.depth.dispose();
    this.made?.color.dispose();
    this.made?.data.forEach(({ texture }) => this.gl.deleteTexture(texture));
    this.made = undefined;
  }

  /** The batches last filled, as seen by the mote_camera at that address. */
  draw(camera: number, surface: Surface): void {
    const made = this.begin();
    let { viewport } = surface;
    if (!viewport) {
      viewport = this.wholeCanvas;
      this.wholeCanvas[2] = this.gl.drawingBufferWidth;
      this.wholeCanvas[3] = this.gl.drawingBufferHeight;
      this.gl.viewport(0, 0, viewport[2], viewport[3]);
    }
    try {
      // A copy that fails is not asked for again, so the third try cannot fail.
      while (!this.drawAll(made, camera, surface, viewport));
    } finally {
      this.end();
    }
  }

  private drawAll(made: Objects, camera: number, surface: Surface, viewport: ArrayLike<number>): boolean {
    const { gl, native } = this;
    const counted = native.scratch + 144;
    const first = native.c.mote_get_draws(native.world, this.targetFor(made, surface, viewport[3]), counted) >> 2;
    if (first === 0) throw new MoteError(native.message);
    const end = first + native.words[counted >> 2] * Draw.size;
    const framebuffer = surface.framebuffer ?? null;
    const hasDepth = surface.depth ?? made.canvasHasDepth;

    let needs = 0;
    for (let at = first; at < end; at += Draw.size) needs |= this.flagsOf(native.words[at + Draw.description]);
    if (needs & Flag.readsDepth && !this.copy(made.depth, Unit.sceneDepth, framebuffer, viewport)) return false;
    if (
      needs & (Flag.readsColor | Flag.readsBackdrop) &&
      !this.copy(made.color, Unit.sceneColor, framebuffer, viewport)
    )
      return false;

    let uploaded = 0;
    let isDepthStale = false;
    for (let at = first; at < end; at += Draw.size) {
      const description = native.words[at + Draw.description];
      const flags = this.flagsOf(description);
      const look = made.looks.find(description);
      if (uploaded !== native.words[at + Draw.data])
        this.upload(made, (uploaded = native.words[at + Draw.data]), native.ints[at + Draw.rows]);
      if (flags & Flag.readsDepth && isDepthStale)
        isDepthStale = !this.copy(made.depth, Unit.sceneDepth, framebuffer, viewport);
      if (flags & Flag.readsColor && at > first) this.copy(made.color, Unit.sceneColor, framebuffer, viewport);
      const writesDepth = hasDepth && (flags & Flag.opaque) !== 0;
      isDepthStale ||= writesDepth;
      gl.depthMask(writesDepth);
      this.turn(gl.DEPTH_TEST, hasDepth && (flags & Flag.testsDepth) !== 0);
      this.turn(gl.POLYGON_OFFSET_FILL, (flags & Flag.decal) !== 0);
      const { words } = native;
      const blend = (description >> 2) + Description.blend;
      gl.blendFuncSeparate(words[blend], words[blend + 1], words[blend + 2], words[blend + 3]);
      this.use(look, camera, viewport, surface.tint ?? UNTINTED);
      gl.uniform4iv(look.range, native.ints, at + Draw.range, 4);
      gl.drawElementsInstanced(gl.TRIANGLES, words[at + Draw.indices], gl.UNSIGNED_INT, 0, words[at + Draw.repeats]);
    }
    return true;
  }

  private use(look: Look, camera: number, viewport: ArrayLike<number>, tint: ArrayLike<number>): void {
    const { gl, native } = this;
    gl.useProgram(look.program);
    gl.bindVertexArray(look.indices);
    gl.uniformMatrix4fv(look.view, false, native.floats, camera >> 2, 16);
    gl.uniformMatrix4fv(look.projection, false, native.floats, (camera >> 2) + 16, 16);
    gl.uniform4f(look.viewport, viewport[0], viewport[1], viewport[2], viewport[3]);
    gl.uniform4f(look.tint, tint[0], tint[1], tint[2], tint[3]);
    for (let i = 0; i < look.widths.length; i++) {
      const width = look.widths[i];
      if (width === 1) gl.uniform1fv(look.uniforms[i], look.values, 4 * i, 1);
      else if (width === 2) gl.uniform2fv(look.uniforms[i], look.values, 4 * i, 2);
      else if (width === 3) gl.uniform3fv(look.uniforms[i], look.values, 4 * i, 3);
      else gl.uniform4fv(look.uniforms[i], look.values, 4 * i, 4);
    }
    for (let i = 0; i < look.textures.length; i++) {
      chooseUnit(gl, Unit.firstSampler + i);
      gl.bindTexture(gl.TEXTURE_2D, look.textures[i]);
    }
  }

  private upload(made: Objects, content: number, rows: number): void {
    const { gl } = this;
    made.uploads = (made.uploads + 1) % made.data.length;
    const data = made.data[made.uploads];
    chooseUnit(gl, Unit.data);
    if (data.rows < rows) {
      gl.deleteTexture(data.texture);
      data.rows = 2 ** Math.ceil(Math.log2(rows));
      data.texture = makeTexture(gl, gl.RGBA32UI, DATA_WIDTH, data.rows, gl.NEAREST);
    }
    gl.bindTexture(gl.TEXTURE_2D, data.texture);
    gl.texSubImage2D(
      gl.TEXTURE_2D,
      0,
      0,
      0,
      DATA_WIDTH,
      rows,
      gl.RGBA_INTEGER,
      gl.UNSIGNED_INT,
      this.native.words,
      content >> 2,
    );
  }

  private copy(
    copy: ScreenCopy,
    unit: number,
    framebuffer: WebGLFramebuffer | null,
    viewport: ArrayLike<number>,
  ): boolean {
    chooseUnit(this.gl, unit);
    return copy.copy(framebuffer, viewport);
  }

  private begin(): Objects {
    const { gl } = this;
    gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, false);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
    gl.pixelStorei(gl.UNPACK_ALIGNMENT, 4);
    gl.pixelStorei(gl.UNPACK_ROW_LENGTH, 0);
    gl.enable(gl.BLEND);
    gl.blendEquation(gl.FUNC_ADD);
    gl.disable(gl.CULL_FACE);
    gl.depthFunc(gl.LEQUAL);
    gl.polygonOffset(-1, -4);
    return (this.made ??= new Objects(gl, this.native));
  }

  /** What would break a caller's next clear or draw goes back to WebGL's defaults. */
  private end(): void {
    const { gl } = this;
    gl.depthMask(true);
    gl.disable(gl.POLYGON_OFFSET_FILL);
    gl.bindVertexArray(null);
    gl.activeTexture(gl.TEXTURE0);
    gl.bindTexture(gl.TEXTURE_2D, null);
  }

  private turn(feature: GLenum, on: boolean): void {
    if (on) this.gl.enable(feature);
    else this.gl.disable(feature);
  }

  private flagsOf(description: number): number {
    return this.native.words[(description >> 2) + Description.flags];
  }

  private targetFor(made: Objects, surface: Surface, height: number): number {
    const framebuffer = surface.framebuffer ?? null;
    let flags: number = Target.keepLook;
    if (surface.linear) flags |= Target.linear;
    if ((surface.depth ?? made.canvasHasDepth) && made.depth.mayWorkFor(framebuffer)) flags |= Target.sceneDepth;
    if (made.color.mayWorkFor(framebuffer)) flags |= Target.sceneColor;
    return this.target(flags, height);
  }

  private target(flags: number, height: number): number {
    const at = this.native.scratch + 128;
    this.native.ints[at >> 2] = ESSL_300;
    this.native.ints[(at >> 2) + 1] = flags;
    this.native.ints[(at >> 2) + 2] = height;
    return at;
  }

  private descriptions(effect: Effect, target: number): number[] {
    const { c, world } = this.native;
    const all: number[] = [];
    for (let at; (at = c.mote_get_description(world, effect.handle, target, all.length));) all.push(at);
    return all;
  }
}
