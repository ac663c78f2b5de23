import { MoteError } from "./native.js";

export type Gl = WebGL2RenderingContext;

export function link(gl: Gl, vertex: string, fragment: string, purpose: string): WebGLProgram {
  const program = gl.createProgram();
  const shaders = [vertex, fragment].map((text, index) => {
    const shader = gl.createShader(index === 0 ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER) as WebGLShader;
    gl.shaderSource(shader, text);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    return shader;
  });
  gl.linkProgram(program);
  const isRefused = !gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost();
  const log = isRefused
    ? shaders.map((shader) => gl.getShaderInfoLog(shader)).join("") + gl.getProgramInfoLog(program)
    : "";
  for (const shader of shaders) gl.deleteShader(shader);
  if (!isRefused) return program;
  gl.deleteProgram(program);
  throw new MoteError(`${purpose}: the graphics driver refused its shaders: ${log}`);
}

/** It is left bound, and clamped. */
export function makeTexture(
  gl: Gl,
  format: GLenum,
  width: number,
  height: number,
  filter: GLenum,
  levels = 1,
): WebGLTexture {
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texStorage2D(gl.TEXTURE_2D, levels, format, width, height);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, levels > 1 ? gl.LINEAR_MIPMAP_LINEAR : filter);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
  return texture;
}

/** An engine's sampler object would override the texture's own settings. */
export function chooseUnit(gl: Gl, unit: number): void {
  gl.activeTexture(gl.TEXTURE0 + unit);
  gl.bindSampler(unit, null);
}

/** A texture that can be drawn into. */
export class Target {
  readonly texture: WebGLTexture;
  readonly framebuffer: WebGLFramebuffer;

  /** It is left bound for drawing. */
  constructor(
    private readonly gl: Gl,
    readonly format: GLenum,
    readonly width: number,
    readonly height: number,
    attachment: GLenum = gl.COLOR_ATTACHMENT0,
  ) {
    this.texture = makeTexture(gl, format, width, height, attachment === gl.COLOR_ATTACHMENT0 ? gl.LINEAR : gl.NEAREST);
    this.framebuffer = gl.createFramebuffer();
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, this.framebuffer);
    gl.framebufferTexture2D(gl.DRAW_FRAMEBUFFER, attachment, gl.TEXTURE_2D, this.texture, 0);
  }

  dispose(): void {
    this.gl.deleteFramebuffer(this.framebuffer);
    this.gl.deleteTexture(this.texture);
  }
}
