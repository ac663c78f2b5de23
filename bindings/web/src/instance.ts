import type { Effect } from "./effect.js";
import { particleLights, type PointLight } from "./lights.js";
import { MoteError, type Native } from "./native.js";

export interface SpawnOptions {
  /** With none, each instance differs. */
  seed?: number;
  /** One of the effect's `variants`. */
  variant?: string;
  position?: ArrayLike<number>;
  /** A quaternion: x, y, z and w. */
  rotation?: ArrayLike<number>;
  scale?: number;
  timeScale?: number;
  parameters?: Record<string, number | ArrayLike<number>>;
  /** It stays when it has finished, to be reset or to emit, until it is killed. */
  keep?: boolean;
}

export interface ParticleEvent {
  kind: "birth" | "death" | "collision" | "interval" | "arrive";
  emitter: string;
  particle: number;
  /** The instance's own. */
  time: number;
  position: [number, number, number];
  velocity: [number, number, number];
  /** Of what was hit, or else zeros. */
  normal: [number, number, number];
}

const KEEP = 1;
const OWN_SEED = 2;
const MIRROR_X = 4;
const ORIGIN = [0, 0, 0];
const UNTURNED = [0, 0, 0, 1];

/** One playing of an effect. Once it has gone, steering it does nothing. */
export class Instance {
  /** For each thing that the preset's event rules raise, during `Mote.step`. */
  onEvent: ((event: ParticleEvent) => void) | null = null;
  /** When its last particle has died, and no more will be born. */
  onFinished: (() => void) | null = null;
  /** @internal */
  readonly handle: bigint;
  /** @internal The same in two words, since taking a BigInt apart makes garbage. */
  readonly low: number;
  /** @internal */
  readonly high: number;
  /** @internal */
  isGone = false;

  private readonly keep: boolean;
  private wasFinished = false;
  private lastHash: string | undefined;
  private speed: number;

  /** @internal */
  constructor(
    readonly effect: Effect,
    private readonly native: Native,
    options: SpawnOptions,
  ) {
    const { c, world, scratch } = native;
    const seed = options.seed ?? Math.floor(Math.random() * 2 ** 53);
    if (!Number.isInteger(seed)) throw new MoteError("a seed must be a whole number");
    this.keep = options.keep ?? false;
    this.speed = options.timeScale ?? 1;
    this.pose(options.position ?? ORIGIN, options.rotation);
    native.words[(scratch >> 2) + 7] = KEEP | OWN_SEED;
    native.handles[(scratch >> 3) + 4] = BigInt(seed);
    native.put(scratch + 40, [options.scale ?? 1, this.speed, 0, 0, 0], 5);
    this.handle = c.mote_spawn(world, effect.handle, scratch);
    if (this.handle === 0n) throw new MoteError(native.message);
    this.low = Number(this.handle & 0xffffffffn) | 0;
    this.high = Number(this.handle >> 32n) | 0;
    try {
      for (const [name, value] of Object.entries(options.parameters ?? {})) this.setParameter(name, value);
    } catch (error) {
      c.mote_kill(world, this.handle);
      throw error;
    }
  }

  /** It travels there evenly during the next step, and emits along the way. */
  move(position: ArrayLike<number>, rotation?: ArrayLike<number>): void {
    this.native.check(this.native.c.mote_move(this.native.world, this.handle, this.pose(position, rotation)));
  }

  /** It is there at once, and leaves no streak. */
  teleport(position: ArrayLike<number>, rotation?: ArrayLike<number>): void {
    this.native.check(this.native.c.mote_teleport(this.native.world, this.handle, this.pose(position, rotation)));
  }

  /** Of sizes, distances and speeds alike. `mirrored` flips its x. */
  setScale(scale: number, mirrored = false): void {
    this.native.check(this.native.c.mote_set_scale(this.native.world, this.handle, scale, mirrored ? MIRROR_X : 0));
  }

  /** Moves the centre of one of the preset's colliders during the next step. */
  moveCollider(index: number, position: ArrayLike<number>, rotation?: ArrayLike<number>): void {
    const { native } = this;
    native.check(native.c.mote_move_collider(native.world, this.handle, index, this.pose(position, rotation)));
  }

  setParameter(name: string, value: number | ArrayLike<number>): void {
    const { native } = this;
    const text = native.name(name);
    const count = typeof value === "number" ? 1 : value.length;
    if (typeof value === "number") native.floats[native.scratch >> 2] = value;
    else native.put(native.scratch, value, Math.min(count, 4));
    native.check(native.c.mote_set_parameter(native.world, this.handle, text, native.scratch, count));
  }

  /** Recolours it, textures included: a turn of the hue in degrees, and two factors. */
  setGrade(hue: number, saturation = 1, brightness = 1): void {
    this.native.check(this.native.c.mote_set_grade(this.native.world, this.handle, hue, saturation, brightness));
  }

  /** Against the world's cap on particles. It is 1 unless set. */
  setImportance(importance: number): void {
    this.native.check(this.native.c.mote_set_importance(this.native.world, this.handle, importance));
  }

  /** 0 freezes it. */
  get timeScale(): number {
    return this.speed;
  }

  set timeScale(scale: number) {
    this.native.check(this.native.c.mote_set_time_scale(this.native.world, this.handle, scale));
    this.speed = scale;
  }

  /** Ends emission. The living particles play out. */
  stop(): void {
    this.native.c.mote_stop(this.native.world, this.handle);
  }

  resume(): void {
    this.native.c.mote_resume(this.native.world, this.handle);
  }

  /** Back to the start, emitting. */
  reset(): void {
    this.native.c.mote_reset(this.native.world, this.handle);
  }

  /** Plays to a time of its own, with no events. */
  seek(time: number): void {
    this.native.check(this.native.c.mote_seek(this.native.world, this.handle, time));
  }

  /** Has an emitter make particles now, even if it is stopped, as if the instance stood at `position`. */
  emit(emitter: string, count: number, position?: ArrayLike<number>, rotation?: ArrayLike<number>): void {
    const { native } = this;
    if (!(count >= 0)) throw new MoteError("a count must not be negative");
    const text = native.name(emitter);
    native.check(
      native.c.mote_emit(native.world, this.handle, text, count, position ? this.pose(position, rotation) : 0),
    );
  }

  /** Removes it and its particles at once. */
  kill(): void {
    this.native.c.mote_kill(this.native.world, this.handle);
    this.isGone = true;
  }

  get finished(): boolean {
    return this.native.c.mote_is_finished(this.native.world, this.handle) !== 0;
  }

  /** In seconds, or 0 once it has gone. */
  get time(): number {
    return this.readStatus() ? this.native.doubles[this.native.scratch >> 3] : 0;
  }

  /** How many particles are. */
  get alive(): number {
    return this.readStatus() ? this.native.words[(this.native.scratch >> 2) + 2] : 0;
  }

  /** The text that `mote sim` prints for the same seed and time. One that removed itself gives its last. */
  hash(): string {
    const { native } = this;
    if (this.lastHash) return this.lastHash;
    if (native.c.mote_get_hash(native.world, this.handle, native.scratch) !== 0) throw new MoteError(native.message);
    return native.handles[native.scratch >> 3].toString(16).padStart(16, "0");
  }

  /** A box around all that it shows, or null if that is nothing. */
  bounds(): { low: [number, number, number]; high: [number, number, number] } | null {
    const { native } = this;
    if (native.c.mote_get_bounds(native.world, this.handle, native.scratch, native.scratch + 12) !== 0) return null;
    const box = { low: native.vector(native.scratch), high: native.vector(native.scratch + 12) };
    return box.low[0] <= box.high[0] ? box : null;
  }

  /** The point lights that its particles are now. */
  lights(): Required<PointLight>[] {
    return particleLights(this.native, this.handle);
  }

  /** @internal Whether it has just finished. */
  afterStep(): boolean {
    const before = this.wasFinished;
    this.wasFinished = this.finished;
    if (before || !this.wasFinished || this.isGone) return false;
    if (!this.keep) {
      this.lastHash = this.hash();
      this.kill();
    }
    return true;
  }

  private readStatus(): boolean {
    return this.native.c.mote_get_status(this.native.world, this.handle, this.native.scratch) === 0;
  }

  private pose(position: ArrayLike<number>, rotation: ArrayLike<number> = UNTURNED): number {
    this.native.put(this.native.scratch + 12, rotation, 4);
    return this.native.put(this.native.scratch, position, 3);
  }
}
