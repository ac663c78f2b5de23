// mote.h's draw descriptions and resources, as WebGL's objects.
import { chooseUnit, type Gl, link, makeTexture } from "./gl.js";
import { MoteError, type Native } from "./native.js";

export const Unit = { data: 0, sceneDepth: 1, sceneColor: 2, firstSampler: 3 } as const;

type Place = WebGLUniformLocation | null;

interface Program {
  program: WebGLProgram;
  view: Place;
  projection: Place;
  viewport: Place;
  range: Place;
  tint: Place;
  uniforms: Place[];
}

export interface Look extends Program {
  /** The low word of its description's. */
  number: number;
  /** Each uniform, widened to four. */
  values: Float32Array;
  widths: number[];
  textures: WebGLTexture[];
  indices: WebGLVertexArrayObject;
}

/** In words, from the start of a mote_draw_description. */
export const Description = {
  emitter: 0,
  flags: 2,
  blend: 3,
  shader: 8,
  vertexShader: 10,
  fragmentShader: 11,
  indices: 12,
  uniformCount: 14,
  uniforms: 15,
  samplerCount: 16,
  samplers: 17,
  number: 18,
} as const;

const PIXELS = 0;
const NEAREST = 1;
const REPEAT = 2;
const MIPMAPS = 4;

/** Engines fade and tint whole objects. */
function tinted(fragment: string): string {
  return `${fragment.replace("void main()", "void mote_main()")}
uniform vec4 mote_tint;
void main() {
    mote_main();
    mote_color *= mote_tint;
}`;
}

export class Looks {
  private readonly looks = new Map<number, Look>();
  private readonly programs = new Map<bigint, Program>();
  private readonly textures = new Map<bigint, WebGLTexture>();
  private readonly indices = new Map<bigint, { array: WebGLVertexArrayObject; buffer: WebGLBuffer }>();
  private readonly largestSide: number;

  constructor(
    private readonly gl: Gl,
    private readonly native: Native,
  ) {
    this.largestSide = gl.getParameter(gl.MAX_TEXTURE_SIZE) ?? 2048;
  }

  /** Making one changes the program, the vertex array and a sampler's texture. */
  find(description: number): Look {
    const known = this.looks.get(description);
    // Another description may come to have the same address.
    return known?.number === this.native.ints[(description >> 2) + Description.number] ? known : this.make(description);
  }

  /** Frees what no effect uses any longer, or all. */
  forget(all: boolean): void {
    const { gl } = this;
    const isDead = (number: bigint) => all || this.native.c.mote_resource_exists(number) === 0;
    this.looks.clear();
    for (const [number, texture] of this.textures) {
      if (isDead(number) && this.textures.delete(number)) gl.deleteTexture(texture);
    }
    for (const [number, { array, buffer }] of this.indices) {
      if (!isDead(number)) continue;
      this.indices.delete(number);
      gl.deleteVertexArray(array);
      gl.deleteBuffer(buffer);
    }
    if (all) this.programs.forEach(({ program }) => gl.deleteProgram(program));
  }

  private make(description: number): Look {
    const { native } = this;
    const field = (word: number) => native.words[(description >> 2) + word];
    const number = (word: number) => native.handles[(description >> 3) + word / 2];
    const records = (count: number, first: number, bytes: number) =>
      Array.from({ length: field(count) }, (_, index) => field(first) + index * bytes);
    const uniforms = records(Description.uniformCount, Description.uniforms, 24);
    const samplers = records(Description.samplerCount, Description.samplers, 16);
    const nameOf = (record: number) => native.text(native.words[record >> 2]);

    let program = this.programs.get(number(Description.shader));
    if (!program) {
      const [emitter, vertex, fragment] = [
        Description.emitter,
        Description.vertexShader,
        Description.fragmentShader,
      ].map((word) => native.text(field(word)));
      program = this.locate(
        link(this.gl, vertex, tinted(fragment), emitter),
        uniforms.map(nameOf),
        samplers.map(nameOf),
      );
      this.programs.set(number(Description.shader), program);
    }
    const look = {
      ...program,
      number: field(Description.number) | 0,
      values: Float32Array.from(uniforms.flatMap((at) => [...native.floats.subarray((at >> 2) + 2, (at >> 2) + 6)])),
      widths: uniforms.map((at) => native.ints[(at >> 2) + 1]),
      textures: samplers.map((at) => this.texture(native.handles[(at >> 3) + 1])),
      indices: this.indexArray(number(Description.indices)),
    };
    this.looks.set(description, look);
    return look;
  }

  private locate(program: WebGLProgram, uniforms: string[], samplers: string[]): Program {
    const { gl } = this;
    const place = (name: string) => gl.getUniformLocation(program, name);
    gl.useProgram(program);
    ["mote_data", "mote_scene_depth", "mote_scene_color", ...samplers].forEach((name, unit) =>
      gl.uniform1i(place(name), unit),
    );
    gl.uniform4f(place("mote_depth_convention"), 2, -1, 1, 1);
    const [view, projection, viewport, range, tint] = ["view", "projection", "viewport", "range", "tint"].map((name) =>
      place(`mote_${name}`),
    );
    return { program, view, projection, viewport, range, tint, uniforms: uniforms.map(place) };
  }

  /** `use` gets a mote_resource's kind, sampling, width, height and content. */
  private open<Made>(number: bigint, use: (...fields: number[]) => Made): Made {
    const { native } = this;
    const resource = native.c.mote_open_resource(number, this.largestSide);
    if (resource === 0) throw new MoteError("out of memory");
    const made = use(...native.words.subarray(resource >> 2, (resource >> 2) + 5));
    native.c.mote_close_resource(resource);
    return made;
  }

  private texture(number: bigint): WebGLTexture {
    const { gl, native } = this;
    return (
      this.textures.get(number) ??
      this.open(number, (kind, sampling, width, height, content) => {
        const levels = sampling & MIPMAPS ? 1 + Math.floor(Math.log2(Math.max(width, height))) : 1;
        chooseUnit(gl, Unit.firstSampler);
        const texture = makeTexture(
          gl,
          kind === PIXELS ? gl.RGBA8 : gl.RGBA32UI,
          width,
          height,
          sampling & NEAREST ? gl.NEAREST : gl.LINEAR,
          levels,
        );
        if (kind === PIXELS)
          gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, native.bytes, content);
        else
          gl.texSubImage2D(
            gl.TEXTURE_2D,
            0,
            0,
            0,
            width,
            height,
            gl.RGBA_INTEGER,
            gl.UNSIGNED_INT,
            native.words,
            content >> 2,
          );
        if (levels > 1) gl.generateMipmap(gl.TEXTURE_2D);
        for (const axis of sampling & REPEAT ? [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T] : [])
          gl.texParameteri(gl.TEXTURE_2D, axis, gl.REPEAT);
        this.textures.set(number, texture);
        return texture;
      })
    );
  }

  private indexArray(number: bigint): WebGLVertexArrayObject {
    const { gl, native } = this;
    return (
      this.indices.get(number)?.array ??
      this.open(number, (_kind, _sampling, count, _height, content) => {
        const [array, buffer] = [gl.createVertexArray(), gl.createBuffer()];
        gl.bindVertexArray(array);
        gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, buffer);
        gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, native.words, gl.STATIC_DRAW, content >> 2, count);
        this.indices.set(number, { array, buffer });
        return array;
      })
    );
  }
}
