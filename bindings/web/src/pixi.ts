import {
  type Bounds,
  type Container,
  type DestroyOptions,
  Matrix,
  RenderContainer,
  type Renderer,
  type WebGLRenderer,
} from "pixi.js";
import type { Effect } from "./effect.js";
import { FLAT_VIEW, Follower, type PlayOptions, projectFlat, setTint } from "./follower.js";
import type { Instance } from "./instance.js";
import { createMote, type Mote, type MoteOptions } from "./mote.js";

export type { PlayOptions };

/** The renderer must be PixiJS's WebGL one, which is its default. */
export function createPixiMote(renderer: Renderer, options?: MoteOptions): Promise<Mote> {
  return createMote((renderer as WebGLRenderer).gl, options);
}

const matrix = new Matrix();

/** An effect on a PixiJS stage, in pixels. `mote.step` plays it. */
export class MoteContainer extends RenderContainer {
  readonly instance: Instance;
  /** The ancestor in which particles are left as the effect moves. By default it is the parent. */
  space: Container | null = null;

  private readonly follower: Follower;
  private readonly drawing = {
    view: FLAT_VIEW,
    projection: [...FLAT_VIEW],
    viewport: [0, 0, 0, 0],
    tint: [1, 1, 1, 1],
    depth: false,
    framebuffer: null as WebGLFramebuffer | null,
    instances: [] as Instance[],
  };

  constructor(
    readonly effect: Effect,
    options: PlayOptions = {},
  ) {
    super({
      label: "MoteContainer",
      addBounds: (bounds) => {
        const box = this.instance.bounds();
        const scale = effect.pixelsPerMeter;
        if (box)
          (bounds as Bounds).addFrame(
            box.low[0] * scale,
            -box.high[1] * scale,
            box.high[0] * scale,
            -box.low[1] * scale,
            this.toSpace().invert(),
          );
      },
    });
    this.follower = new Follower({ follow: () => this.follow(), expire: () => this.destroy() }, effect, options);
    this.instance = this.follower.instance;
    this.drawing.instances = this.follower.instances;
  }

  /** Call it after a jump in position, so that no particles are left along the way. */
  teleport(): void {
    this.follower.jump();
  }

  override destroy(options?: DestroyOptions): void {
    this.follower.dispose();
    super.destroy(options);
  }

  override render(any: Renderer): void {
    const renderer = any as WebGLRenderer;
    const { drawing } = this;
    const { projectionMatrix, worldTransformMatrix, worldColor, offset } = renderer.globalUniforms.globalUniformData;
    this.toSpace().invert().prepend(this.groupTransform).prepend(worldTransformMatrix);
    const { a, b, c, d, tx, ty } = matrix.translate(-offset.x, -offset.y).prepend(projectionMatrix);
    if (!projectFlat(drawing.projection, this.effect.pixelsPerMeter, a, b, c, d, tx, ty)) return;
    // PixiJS packs these colours with red lowest.
    setTint(drawing.tint, 0xffffff, (this.groupAlpha * (worldColor >>> 24)) / 255);
    for (let i = 0; i < 3; i++)
      drawing.tint[i] *= (((this.groupColor >> (8 * i)) & 255) * ((worldColor >> (8 * i)) & 255)) / 255 ** 2;

    const { renderTarget: target, viewport } = renderer.renderTarget;
    drawing.framebuffer = renderer.renderTarget.getGpuRenderTarget(target).framebuffer;
    drawing.viewport[0] = viewport.x;
    drawing.viewport[1] = target.isRoot ? target.pixelHeight - viewport.height - viewport.y : viewport.y;
    drawing.viewport[2] = viewport.width;
    drawing.viewport[3] = viewport.height;
    try {
      this.effect.mote.draw(drawing);
    } finally {
      // The renderer's own resetState would also forget the masks that are in force.
      renderer.state.resetState();
      renderer.shader.resetState();
      renderer.geometry.resetState();
      renderer.texture.resetState();
    }
  }

  private follow(): void {
    const { a, b, c, d, tx, ty } = this.toSpace();
    this.follower.placeFlat(a, b, c, d, tx, ty);
    this._boundsDirty = true;
  }

  /** From its own coordinates to its space's, in a matrix that lasts until the next call. */
  private toSpace(): Matrix {
    this.updateLocalTransform();
    matrix.copyFrom(this.localTransform);
    for (let above = this.space && this.parent; above && above !== this.space; above = above.parent) {
      above.updateLocalTransform();
      matrix.prepend(above.localTransform);
    }
    return matrix;
  }
}
