import Phaser from "phaser";
import type { Effect } from "./effect.js";
import { FLAT_VIEW, Follower, type PlayOptions, projectFlat, setTint } from "./follower.js";
import type { Instance } from "./instance.js";
import { createMote, type Mote, type MoteOptions } from "./mote.js";

export type { PlayOptions };

/** Spread it into a game's configuration. Phaser would otherwise make a WebGL 1 context. */
export function webgl2Config(canvas = document.createElement("canvas")): Phaser.Types.Core.GameConfig {
  const context = canvas.getContext("webgl2", { alpha: false, antialias: false, stencil: true });
  return { type: Phaser.WEBGL, canvas, context: context as unknown as CanvasRenderingContext2D };
}

/** A world that steps with the scene, pauses with it, and is disposed of when it shuts down. */
export async function createPhaserMote(scene: Phaser.Scene, options?: MoteOptions): Promise<Mote> {
  const { gl } = scene.renderer as Phaser.Renderer.WebGL.WebGLRenderer;
  const step = (_time: number, delta: number) => mote.step((delta / 1000) * scene.time.timeScale);
  const mote = await createMote(gl as unknown as WebGL2RenderingContext, options);
  scene.events.on(Phaser.Scenes.Events.POST_UPDATE, step);
  scene.events.once(Phaser.Scenes.Events.SHUTDOWN, () => {
    scene.events.off(Phaser.Scenes.Events.POST_UPDATE, step);
    mote.dispose();
  });
  return mote;
}

type Matrix = Phaser.GameObjects.Components.TransformMatrix;
const own = new Phaser.GameObjects.Components.TransformMatrix();
const spare = new Phaser.GameObjects.Components.TransformMatrix();

/** An effect in a Phaser scene, in pixels. It adds itself to the scene. */
export class MoteGameObject extends Phaser.GameObjects.Extern {
  readonly instance: Instance;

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
    scene: Phaser.Scene,
    x: number,
    y: number,
    readonly effect: Effect,
    options: PlayOptions = {},
  ) {
    super(scene);
    this.follower = new Follower({ follow: () => this.follow(), expire: () => this.destroy() }, effect, options);
    this.instance = this.follower.instance;
    this.drawing.instances = this.follower.instances;
    this.setPosition(x, y);
    scene.add.existing(this);
  }

  /** Call it after a jump in position, so that no particles are left along the way. */
  teleport(): void {
    this.follower.jump();
  }

  override destroy(fromScene?: boolean): void {
    this.follower.dispose();
    super.destroy(fromScene);
  }

  /** Phaser calls it, with the matrix from this object to the camera's pixels, and then restores its own state. */
  override render(_renderer: unknown, context: Phaser.Renderer.WebGL.DrawingContext, toCamera: Matrix): void {
    const { drawing } = this;
    const { width, height } = context;
    toCamera.multiply(this.getWorldTransformMatrix(own, spare).invert(), spare);
    const { a, b, c, d, e, f } = spare;
    const canBeSeen = projectFlat(
      drawing.projection,
      this.effect.pixelsPerMeter,
      (2 * a) / width,
      (-2 * b) / height,
      (2 * c) / width,
      (-2 * d) / height,
      (2 * e) / width - 1,
      1 - (2 * f) / height,
    );
    if (!canBeSeen) return;
    setTint(drawing.tint, this.tintTopLeft, this.alpha);
    context.beginDraw();
    drawing.framebuffer = context.framebuffer?.webGLFramebuffer ?? null;
    drawing.viewport[2] = width;
    drawing.viewport[3] = height;
    this.effect.mote.draw(drawing);
  }

  private follow(): void {
    const { a, b, c, d, e, f } = this.getWorldTransformMatrix(own, spare);
    this.follower.placeFlat(a, b, c, d, e, f);
  }
}
