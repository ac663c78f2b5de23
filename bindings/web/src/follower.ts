// What the engines' objects have in common: each owns an instance, and moves it before every step.
import type { Effect } from "./effect.js";
import type { Instance, SpawnOptions } from "./instance.js";
import type { Mote } from "./mote.js";

export interface PlayOptions extends Pick<SpawnOptions, "seed" | "variant" | "timeScale" | "parameters"> {
  /** It plays for one duration, and then destroys itself. */
  once?: boolean;
}

interface Owner {
  /** Calls `Follower.place`. */
  follow(): void;
  expire(): void;
}

const followers = new WeakMap<Mote, Follower[]>();

export class Follower {
  readonly instance: Instance;
  /** The instance alone, to draw. */
  readonly instances: Instance[];
  readonly position = [0, 0, 0];
  readonly rotation = [0, 0, 0, 1];

  private readonly siblings: Follower[];
  private readonly once: boolean;
  private scale = 1;
  private mirrored = false;
  private jumps = true;

  constructor(
    private readonly owner: Owner,
    effect: Effect,
    options: PlayOptions,
  ) {
    this.instance = effect.mote.spawn(effect, {
      seed: options.seed,
      variant: options.variant,
      timeScale: options.timeScale,
      parameters: options.parameters,
      keep: true,
    });
    this.instances = [this.instance];
    this.once = options.once ?? false;
    this.siblings = followers.get(effect.mote) ?? Follower.join(effect.mote);
    this.siblings.push(this);
  }

  private static join(mote: Mote): Follower[] {
    const all: Follower[] = [];
    followers.set(mote, all);
    mote.beforeStep = () => {
      for (let i = all.length - 1; i >= 0; i--) all[i]?.update();
    };
    return all;
  }

  /** At `position` and `rotation`. */
  place(scale: number, mirrored: boolean): void {
    if (this.jumps) this.instance.teleport(this.position, this.rotation);
    else this.instance.move(this.position, this.rotation);
    this.jumps = false;
    const held = Math.min(Math.max(scale, 1e-4), 1e4);
    // A turn's rounding is no change of scale.
    if (Math.abs(held - this.scale) < 1e-5 * held && mirrored === this.mirrored) return;
    this.instance.setScale((this.scale = held), (this.mirrored = mirrored));
  }

  /** From the matrix of a 2D engine, in pixels with y down. */
  placeFlat(a: number, b: number, c: number, d: number, x: number, y: number): void {
    const area = a * d - b * c;
    const halfTurn = Math.atan2(c, d) / 2;
    this.position[0] = x / this.instance.effect.pixelsPerMeter;
    this.position[1] = -y / this.instance.effect.pixelsPerMeter;
    this.rotation[2] = Math.sin(halfTurn);
    this.rotation[3] = Math.cos(halfTurn);
    this.place(Math.sqrt(Math.abs(area)), area < 0);
  }

  /** The next move leaves no streak. */
  jump(): void {
    this.jumps = true;
  }

  dispose(): void {
    this.instance.kill();
    const index = this.siblings.indexOf(this);
    if (index >= 0) this.siblings.splice(index, 1);
  }

  private update(): void {
    const { instance } = this;
    if (this.once && instance.effect.loops && instance.time >= instance.effect.duration) instance.stop();
    if (this.once && instance.finished) this.owner.expire();
    else if (instance.isGone) this.dispose();
    else this.owner.follow();
  }
}

export const FLAT_VIEW = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

/** A projection of metres, from a 2D engine's matrix of pixels to clip space. False if that is scaled to nothing. */
export function projectFlat(
  into: number[],
  pixelsPerMeter: number,
  a: number,
  b: number,
  c: number,
  d: number,
  x: number,
  y: number,
): boolean {
  into[0] = a * pixelsPerMeter;
  into[1] = b * pixelsPerMeter;
  into[4] = -c * pixelsPerMeter;
  into[5] = -d * pixelsPerMeter;
  into[10] = -1e-4;
  into[12] = x;
  into[13] = y;
  return Number.isFinite(a + b + c + d + x + y);
}

/** A colour as 0xRRGGBB and an alpha, premultiplied. */
export function setTint(into: number[], color: number, alpha: number): void {
  for (let i = 0; i < 3; i++) into[i] = (((color >> (16 - 8 * i)) & 255) / 255) * alpha;
  into[3] = alpha;
}
