import { Effect } from "./effect.js";
import { Instance, type ParticleEvent, type SpawnOptions } from "./instance.js";
import { setLights, type Light } from "./lights.js";
import { MoteError, Native } from "./native.js";
import { Painter } from "./painter.js";
import { Renderer, type Surface } from "./renderer.js";

export interface MoteOptions {
  /** A longer step, as after a hidden tab, counts as this many seconds. The default is 10. */
  longestStep?: number;
}

export interface DrawOptions extends Surface {
  /** Sixteen numbers, by columns. It turns and moves, and does not scale. */
  view: ArrayLike<number>;
  projection: ArrayLike<number>;
  /** Only these, and not all. */
  instances?: readonly Instance[];
}

export interface PaintOptions extends Pick<DrawOptions, "view" | "projection" | "instances"> {
  /** Whose colour space, bloom and tone mapping the picture has. */
  effect: Effect;
  /** sRGB. Black if it is left out. */
  background?: ArrayLike<number>;
}

const EVENT_KINDS = ["birth", "death", "collision", "interval", "arrive"] as const;
const EVENT_BYTES = 72;

/** A world of effects that are drawn with one WebGL2 context. */
export class Mote {
  /** @internal */
  beforeStep: (() => void) | undefined;

  private readonly instances: Instance[] = [];
  private readonly finishing: Instance[] = [];
  private readonly effects = new Set<Effect>();
  private readonly renderer: Renderer;
  private painter: Painter | undefined;

  /** @internal */
  constructor(
    readonly gl: WebGL2RenderingContext,
    private readonly native: Native,
    private readonly longestStep: number,
  ) {
    this.renderer = new Renderer(gl, native);
    gl.canvas.addEventListener("webglcontextlost", this.onContextLost);
  }

  /** Takes a pack's address, or its bytes. `mote export --to pack` makes one. */
  async load(source: string | URL | ArrayBuffer | Uint8Array): Promise<Effect> {
    const isAddress = typeof source === "string" || source instanceof URL;
    const pack = new Uint8Array(isAddress ? await download(source) : source);
    const { native } = this;
    const copy = native.copy(pack);
    const handle = native.c.mote_load_effect_from_memory(native.world, copy, pack.length, 0);
    native.c.free(copy);
    const name = isAddress ? String(source) : "pack";
    if (handle === 0n) throw new MoteError(native.message.replace(/^(pack|preset)/gm, () => name));
    return this.adopt(handle);
  }

  /** Compiles its shaders and uploads its textures now, and not when it is first seen. It changes state as `draw` does. */
  prepare(effect: Effect, surface: Surface = {}): void {
    this.renderer.prepare(effect, surface);
  }

  /** It removes itself when it has finished. Its first particles come with the next step. */
  spawn(effect: Effect, options: SpawnOptions = {}): Instance {
    if (!this.effects.has(effect)) throw new MoteError("the effect has been disposed of, or another Mote loaded it");
    const instance = new Instance(
      options.variant === undefined ? effect : effect.variant(options.variant),
      this.native,
      options,
    );
    this.instances.push(instance);
    return instance;
  }

  /** Plays every instance on. */
  step(seconds: number): void {
    const { native, instances, finishing } = this;
    this.beforeStep?.();
    // Two calls, since a number that is chosen or worked out here would be boxed.
    if (seconds > this.longestStep) native.check(native.c.mote_step(native.world, this.longestStep));
    else native.check(native.c.mote_step(native.world, seconds));
    // Listeners may do anything, so all is read before the first is called.
    const raised = this.readEvents();
    let kept = 0;
    for (let i = 0; i < instances.length; i++) {
      if (instances[i].afterStep()) finishing.push(instances[i]);
      if (!instances[i].isGone) instances[kept++] = instances[i];
    }
    if (kept < instances.length) instances.length = kept;
    raised?.forEach(([instance, event]) => instance.onEvent?.(event));
    while (finishing.length > 0) finishing.shift()?.onFinished?.();
  }

  /**
   * Draws into the bound framebuffer. It changes the program, the vertex array, the blending, culling, depth and unpack
   * settings, and textures 0 to 19. The scissor and the stencil are obeyed.
   */
  draw(options: DrawOptions): void {
    if (this.gl.isContextLost()) return;
    const { native } = this;
    const { c, world, scratch } = native;
    const chosen = options.instances;
    const list = chosen ? native.list(8 * chosen.length) : 0;
    for (let i = 0; chosen && i < chosen.length; i++) {
      native.ints[(list >> 2) + 2 * i] = chosen[i].low;
      native.ints[(list >> 2) + 2 * i + 1] = chosen[i].high;
    }
    native.put(scratch, options.view, 16);
    native.put(scratch + 64, options.projection, 16);
    const batches = chosen
      ? c.mote_fill_batches_of(world, scratch, list, chosen.length, 0, 0)
      : c.mote_fill_batches(world, scratch, 0);
    if (batches === 0) throw new MoteError(native.message);
    this.renderer.draw(scratch, options);
  }

  /** Fills the whole canvas with the picture that the editor would show. */
  paint(options: PaintOptions): void {
    if (!this.gl.isContextLost()) (this.painter ??= new Painter(this)).paint(options);
  }

  /** For lit materials, in place of every preset's own. Null brings those back, and an empty list is darkness. */
  setLights(lights: readonly Light[] | null, count = lights?.length ?? 0): void {
    setLights(this.native, lights, count);
  }

  /** For every instance, present and future. */
  setGravity(gravity: ArrayLike<number>): void {
    const { native } = this;
    native.check(native.c.mote_set_gravity(native.world, 0n, native.put(native.scratch, gravity, 3)));
  }

  /** It acts through drag and wind stages. */
  setWind(velocity: ArrayLike<number>): void {
    const { native } = this;
    native.check(native.c.mote_set_wind(native.world, 0n, native.put(native.scratch, velocity, 3)));
  }

  /** The least important instances, and then the oldest, are thinned to stay within it. 0 is any number. */
  setParticleCap(particles: number): void {
    if (!Number.isSafeInteger(particles) || particles < 0) throw new MoteError("a cap must be a whole number from 0");
    this.native.c.mote_set_particle_cap(this.native.world, BigInt(particles));
  }

  /** From 0 to 1. It multiplies emission, but for emitters that opt out. */
  setQuality(quality: number): void {
    this.native.check(this.native.c.mote_set_quality(this.native.world, quality));
  }

  /** For a game that moves its origin: takes `origin` off every place in the world. */
  shiftOrigin(origin: ArrayLike<number>): void {
    const { native } = this;
    native.check(native.c.mote_shift_origin(native.world, native.put(native.scratch, origin, 3)));
  }

  /** Frees every effect, and all that was made in the context. */
  dispose(): void {
    this.effects.forEach((effect) => this.unload(effect));
    this.forgetContext();
    this.gl.canvas.removeEventListener("webglcontextlost", this.onContextLost);
  }

  /** @internal */
  variantOf(original: Effect, name: string): Effect {
    const { native } = this;
    const handle = native.c.mote_get_variant(native.world, original.handle, native.name(name));
    if (handle === 0n) throw new MoteError(native.message.replace(/^preset: /, ""));
    for (const known of this.effects) if (known.handle === handle) return known;
    return this.adopt(handle, original);
  }

  /** @internal */
  unload(effect: Effect): void {
    if (!this.effects.has(effect)) return;
    for (const other of this.effects) if (other.original === effect) this.effects.delete(other);
    for (const instance of this.instances) if (instance.effect.original === effect) instance.kill();
    this.native.c.mote_unload_effect(this.native.world, effect.handle);
    this.renderer.forgetUnloaded();
  }

  private adopt(handle: bigint, original?: Effect): Effect {
    const effect = new Effect(this, this.native, handle, original);
    effect.isLit = this.renderer.takesLight(effect);
    this.effects.add(effect);
    return effect;
  }

  private readonly onContextLost = (event: Event): void => {
    event.preventDefault(); // Without this it is never restored.
    this.forgetContext();
  };

  private forgetContext(): void {
    this.renderer.forgetAll();
    this.painter?.dispose();
    this.painter = undefined;
  }

  private readEvents(): [Instance, ParticleEvent][] | undefined {
    const { native, instances } = this;
    const first = native.c.mote_get_events(native.world, native.scratch);
    const end = first + native.words[native.scratch >> 2] * EVENT_BYTES;
    let raised: [Instance, ParticleEvent][] | undefined;
    // Both lists have the oldest instance first.
    for (let at = first, index = 0; at < end; at += EVENT_BYTES) {
      while (instances[index].isGone || instances[index].low !== native.ints[at >> 2]) index++;
      if (!instances[index].onEvent) continue;
      const event: ParticleEvent = {
        kind: EVENT_KINDS[native.ints[(at >> 2) + 8]],
        emitter: native.text(native.words[(at >> 2) + 2]),
        particle: Number(native.handles[(at >> 3) + 2]),
        time: native.doubles[(at >> 3) + 3],
        position: native.vector(at + 36),
        velocity: native.vector(at + 48),
        normal: native.vector(at + 60),
      };
      (raised ??= []).push([instances[index], event]);
    }
    return raised;
  }
}

async function download(address: string | URL): Promise<ArrayBuffer> {
  const response = await fetch(address).catch((cause: unknown) => {
    throw new MoteError(`${address}: it could not be fetched`, { cause });
  });
  if (!response.ok) throw new MoteError(`${address}: the server answered ${response.status}`);
  return response.arrayBuffer();
}

export async function createMote(gl: WebGL2RenderingContext, options: MoteOptions = {}): Promise<Mote> {
  if (!gl?.texStorage2D) throw new MoteError('Mote needs a context from getContext("webgl2")');
  return new Mote(gl, await Native.create(), options.longestStep ?? 10);
}
