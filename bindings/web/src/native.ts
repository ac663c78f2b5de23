// mote.h as WebAssembly offers it: pointers and sizes are 32 bits, and handles are BigInts.
import { moduleText, XzReadableStream } from "./embedded.js";

type Pointer = number;
type Result = number;

/** cmake/web.cmake keeps the functions that are named here. */
export interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  malloc(bytes: number): Pointer;
  free(memory: Pointer): void;
  mote_create_world(def: Pointer): Pointer;
  mote_last_message(world: Pointer): Pointer;
  mote_step(world: Pointer, seconds: number): Result;
  mote_set_particle_cap(world: Pointer, particles: bigint): Result;
  mote_set_importance(world: Pointer, instance: bigint, importance: number): Result;
  mote_set_quality(world: Pointer, quality: number): Result;
  mote_shift_origin(world: Pointer, origin: Pointer): Result;
  mote_load_effect_from_memory(world: Pointer, bytes: Pointer, size: number, folder: Pointer): bigint;
  mote_unload_effect(world: Pointer, effect: bigint): Result;
  mote_get_variant(world: Pointer, effect: bigint, name: Pointer): bigint;
  mote_variant_name(world: Pointer, effect: bigint, index: number): Pointer;
  mote_get_effect_info(world: Pointer, effect: bigint, info: Pointer): Result;
  mote_pixels_per_meter(world: Pointer, effect: bigint): number;
  mote_emitter_name(world: Pointer, effect: bigint, index: number): Pointer;
  mote_get_parameter(world: Pointer, effect: bigint, index: number, parameter: Pointer): Result;
  mote_describe_parameter(world: Pointer, effect: bigint, index: number, description: Pointer): Result;
  mote_spawn(world: Pointer, effect: bigint, def: Pointer): bigint;
  mote_move(world: Pointer, instance: bigint, pose: Pointer): Result;
  mote_teleport(world: Pointer, instance: bigint, pose: Pointer): Result;
  mote_set_scale(world: Pointer, instance: bigint, scale: number, mirrors: number): Result;
  mote_move_collider(world: Pointer, instance: bigint, index: number, pose: Pointer): Result;
  mote_stop(world: Pointer, instance: bigint): Result;
  mote_resume(world: Pointer, instance: bigint): Result;
  mote_kill(world: Pointer, instance: bigint): Result;
  mote_reset(world: Pointer, instance: bigint): Result;
  mote_seek(world: Pointer, instance: bigint, time: number): Result;
  mote_is_finished(world: Pointer, instance: bigint): number;
  mote_set_parameter(world: Pointer, instance: bigint, name: Pointer, values: Pointer, count: number): Result;
  mote_set_grade(world: Pointer, instance: bigint, hue: number, saturation: number, brightness: number): Result;
  mote_set_time_scale(world: Pointer, instance: bigint, scale: number): Result;
  mote_set_gravity(world: Pointer, instance: bigint, gravity: Pointer): Result;
  mote_set_wind(world: Pointer, instance: bigint, velocity: Pointer): Result;
  mote_emit(world: Pointer, instance: bigint, emitter: Pointer, count: number, pose: Pointer): Result;
  mote_get_status(world: Pointer, instance: bigint, status: Pointer): Result;
  mote_get_hash(world: Pointer, instance: bigint, hash: Pointer): Result;
  mote_get_bounds(world: Pointer, instance: bigint, low: Pointer, high: Pointer): Result;
  mote_get_events(world: Pointer, count: Pointer): Pointer;
  mote_set_lights(world: Pointer, lights: Pointer, count: number): Result;
  mote_get_lights(world: Pointer, instance: bigint, count: Pointer): Pointer;
  mote_fill_batches(world: Pointer, camera: Pointer, count: Pointer): Pointer;
  mote_fill_batches_of(
    world: Pointer,
    camera: Pointer,
    list: Pointer,
    size: number,
    flags: number,
    count: Pointer,
  ): Pointer;
  mote_get_description(world: Pointer, effect: bigint, target: Pointer, index: number): Pointer;
  mote_get_draws(world: Pointer, target: Pointer, count: Pointer): Pointer;
  mote_open_resource(number: bigint, largestSide: number): Pointer;
  mote_close_resource(resource: Pointer): void;
  mote_resource_exists(number: bigint): number;
}

/** Something that Mote refused, with its own message. */
export class MoteError extends Error {
  override name = "MoteError";
}

const BAD_HANDLE = 1;
const NOT_SUPPORTED = 52;
const decoder = new TextDecoder();
let compiled: Promise<WebAssembly.Module> | undefined;

async function compile(): Promise<WebAssembly.Module> {
  const packed = Uint8Array.from(atob(moduleText), (letter) => letter.charCodeAt(0));
  const stream = new XzReadableStream(new Blob([packed]).stream());
  return WebAssembly.compile(await new Response(stream).arrayBuffer());
}

/** One world, in a memory of its own. Any call into it may replace the views, so never keep one across a call. */
export class Native {
  readonly world: Pointer;
  /** Room for the arguments and results of one call. */
  readonly scratch: Pointer;
  bytes!: Uint8Array;
  ints!: Int32Array;
  words!: Uint32Array;
  floats!: Float32Array;
  doubles!: Float64Array;
  handles!: BigUint64Array;

  private readonly texts = new Map<string, Pointer>();
  private spare = 0;
  private spareBytes = 0;

  static async create(): Promise<Native> {
    const module = await (compiled ??= compile());
    const made: { native?: Native } = {};
    const offered: Record<string, (...given: number[]) => unknown> = {
      emscripten_notify_memory_growth: () => made.native?.look(),
      environ_sizes_get: () => 0,
      environ_get: () => 0,
    };
    // The C library asks for files, which a runtime that is given its packs never opens.
    const imports: Record<string, WebAssembly.ModuleImports> = {};
    for (const { module: group, name } of WebAssembly.Module.imports(module)) {
      (imports[group] ??= {})[name] = offered[name] ?? (() => (group === "env" ? -NOT_SUPPORTED : NOT_SUPPORTED));
    }
    const instance = await WebAssembly.instantiate(module, imports);
    return (made.native = new Native(instance.exports as unknown as Exports));
  }

  private constructor(readonly c: Exports) {
    c._initialize();
    this.world = c.mote_create_world(0);
    this.scratch = c.malloc(256);
    this.look();
  }

  get message(): string {
    return this.text(this.c.mote_last_message(this.world));
  }

  /** Steering an instance that has gone does nothing. */
  check(result: Result): void {
    if (result > BAD_HANDLE) throw new MoteError(this.message);
  }

  text(at: Pointer): string {
    return decoder.decode(this.bytes.subarray(at, this.bytes.indexOf(0, at)));
  }

  /** Names are few, and a game gives the same ones in each frame. */
  name(text: string): Pointer {
    let at = this.texts.get(text);
    if (at === undefined) this.texts.set(text, (at = this.copy(new TextEncoder().encode(text + "\0"))));
    return at;
  }

  /** The caller frees it. */
  copy(content: Uint8Array): Pointer {
    const at = this.allocate(content.length);
    this.bytes.set(content, at);
    return at;
  }

  /** Room for a list, until the next one. */
  list(bytes: number): Pointer {
    if (bytes > this.spareBytes || this.spare === 0) {
      const grown = this.allocate(2 * bytes);
      this.c.free(this.spare);
      this.spare = grown;
      this.spareBytes = 2 * bytes;
    }
    return this.spare;
  }

  /** What is missing is written as not a number, which Mote refuses by name. */
  put(at: Pointer, numbers: ArrayLike<number>, count: number): Pointer {
    for (let i = 0; i < count; i++) this.floats[(at >> 2) + i] = numbers[i];
    return at;
  }

  vector(at: Pointer): [number, number, number] {
    return [this.floats[at >> 2], this.floats[(at >> 2) + 1], this.floats[(at >> 2) + 2]];
  }

  private allocate(bytes: number): Pointer {
    const at = this.c.malloc(bytes + 8);
    if (at === 0) throw new MoteError("out of memory");
    return at;
  }

  private look(): void {
    const { buffer } = this.c.memory;
    this.bytes = new Uint8Array(buffer);
    this.ints = new Int32Array(buffer);
    this.words = new Uint32Array(buffer);
    this.floats = new Float32Array(buffer);
    this.doubles = new Float64Array(buffer);
    this.handles = new BigUint64Array(buffer);
  }
}
