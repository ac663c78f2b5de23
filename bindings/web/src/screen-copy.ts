// Samples are resolved, and depth is copied, only between images of the same format, and WebGL does not tell a canvas's.
// So formats are tried in turn, once for each framebuffer.
import { type Gl, Target } from "./gl.js";

const NO_FORMAT = 0;

export class ScreenCopy {
  private readonly formats = new WeakMap<object, GLenum>();
  /** One for each format, as big as the largest viewport. */
  private readonly targets = new Map<GLenum, Target>();

  constructor(
    private readonly gl: Gl,
    private readonly isDepth: boolean,
  ) {}

  /** False only once it has been tried, and has failed. */
  mayWorkFor(framebuffer: WebGLFramebuffer | null): boolean {
    return this.formats.get(framebuffer ?? this.gl) !== NO_FORMAT;
  }

  /** Into the active unit. Each pixel keeps its place. */
  copy(framebuffer: WebGLFramebuffer | null, viewport: ArrayLike<number>): boolean {
    const { gl } = this;
    let format = this.formats.get(framebuffer ?? gl);
    if (format === undefined) this.formats.set(framebuffer ?? gl, (format = this.findFormat(framebuffer, viewport)));
    else if (format !== NO_FORMAT) this.blit(format, framebuffer, viewport);
    return format !== NO_FORMAT;
  }

  dispose(): void {
    this.targets.forEach((target) => target.dispose());
  }

  private findFormat(framebuffer: WebGLFramebuffer | null, viewport: ArrayLike<number>): GLenum {
    const { gl } = this;
    const { alpha, stencil } = gl.getContextAttributes() ?? {};
    const plain = [gl.DEPTH_COMPONENT24, gl.DEPTH24_STENCIL8];
    const candidates = this.isDepth
      ? [...(stencil ? plain.reverse() : plain), gl.DEPTH_COMPONENT32F, gl.DEPTH32F_STENCIL8, gl.DEPTH_COMPONENT16]
      : [...(alpha || framebuffer ? [gl.RGBA8, gl.RGB8] : [gl.RGB8, gl.RGBA8]), gl.RGBA16F, gl.SRGB8_ALPHA8];
    for (const format of candidates) {
      for (let earlier = 0; earlier < 8 && gl.getError() !== gl.NO_ERROR; earlier++);
      const isNew = !this.targets.has(format);
      this.blit(format, framebuffer, viewport);
      if (gl.getError() === gl.NO_ERROR) return format;
      if (!isNew) continue;
      this.targets.get(format)?.dispose();
      this.targets.delete(format);
    }
    return NO_FORMAT;
  }

  private blit(format: GLenum, framebuffer: WebGLFramebuffer | null, viewport: ArrayLike<number>): void {
    const { gl } = this;
    const right = Math.max(viewport[0] + viewport[2], 1);
    const top = Math.max(viewport[1] + viewport[3], 1);
    let target = this.targets.get(format);
    if (!target || target.width < right || target.height < top) {
      target?.dispose();
      const hasStencil = format === gl.DEPTH24_STENCIL8 || format === gl.DEPTH32F_STENCIL8;
      const attachment = !this.isDepth
        ? gl.COLOR_ATTACHMENT0
        : hasStencil
          ? gl.DEPTH_STENCIL_ATTACHMENT
          : gl.DEPTH_ATTACHMENT;
      target = new Target(
        gl,
        format,
        Math.max(right, target?.width ?? 0),
        Math.max(top, target?.height ?? 0),
        attachment,
      );
      this.targets.set(format, target);
    }
    gl.bindTexture(gl.TEXTURE_2D, target.texture);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, target.framebuffer);
    const what = this.isDepth ? gl.DEPTH_BUFFER_BIT : gl.COLOR_BUFFER_BIT;
    gl.blitFramebuffer(viewport[0], viewport[1], right, top, viewport[0], viewport[1], right, top, what, gl.NEAREST);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, framebuffer);
  }
}
