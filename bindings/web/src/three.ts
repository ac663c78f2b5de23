import {
  type AmbientLight,
  BufferAttribute,
  BufferGeometry,
  type Camera,
  Color,
  type DirectionalLight,
  type HemisphereLight,
  type Light as ThreeLight,
  Mesh,
  MeshBasicMaterial,
  type Object3D,
  type PointLight,
  Quaternion,
  type Scene,
  SRGBColorSpace,
  Vector3,
  Vector4,
  type WebGLRenderer,
} from "three";
import type { Effect } from "./effect.js";
import { Follower, type PlayOptions } from "./follower.js";
import type { Instance } from "./instance.js";
import type { Light } from "./lights.js";
import { createMote, type DrawOptions, type Mote, type MoteOptions } from "./mote.js";

export type { PlayOptions };

export function createThreeMote(renderer: WebGLRenderer, options?: MoteOptions): Promise<Mote> {
  return createMote(renderer.getContext() as WebGL2RenderingContext, options);
}

const place = new Vector3();
const other = new Vector3();
const turn = new Quaternion();
const color = new Color();
const box = new Vector4();

/** A scene's lights as Mote's, in objects that are kept from frame to frame. */
class SceneLights {
  readonly lights: { type: Light["type"]; color: number[]; direction: number[]; position: number[]; radius: number }[] =
    [];
  count = 0;
  private scene: Scene | undefined;
  private frame = -1;

  gather(scene: Scene, frame: number): void {
    if (scene === this.scene && frame === this.frame) return;
    this.scene = scene;
    this.frame = frame;
    this.count = 0;
    scene.traverseVisible(this.add);
  }

  private readonly add = (object: Object3D): void => {
    if (!(object as ThreeLight).isLight) return;
    const source = object as ThreeLight &
      Partial<
        Pick<AmbientLight, "isAmbientLight"> &
          Pick<DirectionalLight, "isDirectionalLight" | "target"> &
          Pick<HemisphereLight, "groundColor"> &
          Pick<PointLight, "distance" | "decay">
      >;
    const light = (this.lights[this.count] ??= {
      type: "ambient",
      color: [1, 1, 1],
      direction: [0, 0, 0],
      position: [0, 0, 0],
      radius: 0,
    });
    // three.js leaves the 1 / π of a matt surface out of its lights.
    let strength = source.intensity / Math.PI;
    color.copy(source.color);
    place.setFromMatrixPosition(source.matrixWorld);
    if (source.isAmbientLight || source.groundColor) {
      light.type = "ambient";
      if (source.groundColor) color.lerp(source.groundColor, 0.5);
    } else if (source.isDirectionalLight && source.target) {
      light.type = "directional";
      if (other.setFromMatrixPosition(source.target.matrixWorld).sub(place).lengthSq() === 0) return;
      other.toArray(light.direction);
    } else if (source.decay !== undefined) {
      // The two falloffs are made to agree a third of the way out.
      light.type = "point";
      light.radius = source.distance || Math.sqrt(Math.max(strength, 0) * 50);
      strength *= 2.25 / Math.max((light.radius / 3) ** source.decay, 0.01);
      place.toArray(light.position);
    } else {
      return;
    }
    color.multiplyScalar(Math.max(strength, 0)).getRGB(color, SRGBColorSpace);
    color.toArray(light.color);
    this.count++;
  };
}

const sceneLights = new SceneLights();
// three.js sorts and calls only what it would draw, so each effect is a transparent mesh with no triangles.
const nothing = new BufferGeometry().setAttribute("position", new BufferAttribute(new Float32Array(9), 3));
nothing.setDrawRange(0, 0);
const unseen = new MeshBasicMaterial({ transparent: true, depthWrite: false });

const NONE: readonly Instance[] = [];
const isLit = (instance: Instance): boolean => instance.effect.isLit;

/** Draws some instances at its place in three.js's order. */
abstract class Drawn extends Mesh {
  private readonly drawing: DrawOptions & { viewport: number[] } = { view: [], projection: [], viewport: [0, 0, 0, 0] };

  constructor() {
    super(nothing, unseen);
    this.frustumCulled = false;
  }

  protected abstract chosen(camera: Camera): readonly Instance[];

  override raycast(): void {}

  override onBeforeRender(renderer: WebGLRenderer, scene: Scene, camera: Camera): void {
    const instances = this.chosen(camera);
    if (scene.overrideMaterial || instances.length === 0) return;
    const { mote } = instances[0].effect;
    const { drawing } = this;
    drawing.instances = instances;
    const target = renderer.getRenderTarget();
    const face = renderer.getActiveCubeFace();
    const level = renderer.getActiveMipmapLevel();
    const held = (target && renderer.properties.get(target)) as Record<
      string,
      WebGLFramebuffer | WebGLFramebuffer[] | undefined
    > | null;
    const framebuffer = held && (held.__webglMultisampledFramebuffer ?? held.__webglFramebuffer);
    drawing.framebuffer = Array.isArray(framebuffer) ? framebuffer[face] : framebuffer;
    drawing.depth = target?.depthBuffer;
    drawing.linear = target !== null && !("isXRRenderTarget" in target && target.isXRRenderTarget);
    drawing.view = camera.matrixWorldInverse.elements;
    drawing.projection = camera.projectionMatrix.elements;
    const { viewport } = camera as Camera & { viewport?: Vector4 };
    (viewport ? box.copy(viewport) : renderer.getCurrentViewport(box)).toArray(drawing.viewport);
    if (instances.some(isLit)) {
      sceneLights.gather(scene, renderer.info.render.frame);
      mote.setLights(sceneLights.count > 0 ? (sceneLights.lights as Light[]) : null, sceneLights.count);
    }
    renderer.state.buffers.color.setMask(true);
    renderer.state.buffers.stencil.setTest(false);
    try {
      mote.draw(drawing);
    } finally {
      renderer.resetState();
      renderer.setRenderTarget(target, face, level);
      renderer.state.viewport(box);
    }
  }
}

/**
 * Draws the MoteObjects that are its own children all at once, in shared batches, which is far quicker for many.
 * They are sorted among themselves, but among the scene's other transparent things as one.
 */
export class MoteGroup extends Drawn {
  private readonly instances: Instance[] = [];

  protected override chosen(camera: Camera): readonly Instance[] {
    const { children, instances } = this;
    let count = 0;
    for (let i = 0; i < children.length; i++) {
      const child = children[i];
      if (child instanceof MoteObject && child.visible && child.layers.test(camera.layers))
        instances[count++] = child.instance;
    }
    if (count < instances.length) instances.length = count;
    return instances;
  }
}

/** An effect in a three.js scene. `mote.step` plays it, and `renderer.render` draws it. */
export class MoteObject extends Drawn {
  readonly instance: Instance;

  private readonly follower: Follower;

  constructor(
    readonly effect: Effect,
    private readonly options: PlayOptions = {},
  ) {
    super();
    this.follower = new Follower({ follow: () => this.follow(), expire: () => this.dispose() }, effect, options);
    this.instance = this.follower.instance;
  }

  /** Call it after a jump in position, so that no particles are left along the way. */
  teleport(): void {
    this.follower.jump();
  }

  /** Kills its particles, and leaves the scene. */
  override dispose(): void {
    this.follower.dispose();
    this.removeFromParent();
  }

  override clone(recursive?: boolean): this {
    return new MoteObject(this.effect, this.options).copy(this, recursive) as this;
  }

  protected override chosen(): readonly Instance[] {
    return this.parent instanceof MoteGroup ? NONE : this.follower.instances;
  }

  private follow(): void {
    this.updateWorldMatrix(true, false);
    this.matrixWorld.decompose(place, turn, other);
    const volume = other.x * other.y * other.z;
    place.toArray(this.follower.position);
    if (volume !== 0) turn.toArray(this.follower.rotation);
    this.follower.place(Math.cbrt(Math.abs(volume)), volume < 0);
  }
}
