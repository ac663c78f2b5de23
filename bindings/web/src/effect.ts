import type { Mote } from "./mote.js";
import { MoteError, type Native } from "./native.js";

export interface Parameter {
  name: string;
  /** The preset's own: one number, three for a vector or four for a colour. */
  value: number[];
  /** A force or a trail takes it as a point in the world. */
  isPlace: boolean;
}

/** A loaded pack. */
export class Effect {
  /** Of one loop, in seconds. */
  readonly duration: number;
  readonly loops: boolean;
  /** It was made for blending in linear light, and not in sRGB. */
  readonly linear: boolean;
  readonly filmic: boolean;
  /** An intensity of 0 is none. */
  readonly bloom: { intensity: number; threshold: number };
  readonly pixelsPerMeter: number;
  readonly emitters: string[] = [];
  readonly parameters: Parameter[] = [];
  /** @internal */
  readonly handle: bigint;
  /** @internal */
  isLit = false;

  /** @internal */
  constructor(
    readonly mote: Mote,
    native: Native,
    pack: Uint8Array,
    name: string,
  ) {
    const { c, world, scratch } = native;
    const copy = native.copy(pack);
    this.handle = c.mote_load_effect_from_memory(world, copy, pack.length, 0);
    c.free(copy);
    if (this.handle === 0n) throw new MoteError(native.message.replace(/^(pack|preset)/gm, () => name));

    c.mote_get_effect_info(world, this.handle, scratch);
    const at = scratch >> 2;
    this.duration = native.doubles[scratch >> 3];
    this.loops = native.ints[at + 2] !== 0;
    this.linear = native.ints[at + 3] !== 0;
    this.filmic = native.ints[at + 4] !== 0;
    this.bloom = { intensity: native.floats[at + 5], threshold: native.floats[at + 6] };
    this.pixelsPerMeter = c.mote_pixels_per_meter(world, this.handle);
    for (let text; (text = c.mote_emitter_name(world, this.handle, this.emitters.length));) {
      this.emitters.push(native.text(text));
    }
    while (c.mote_get_parameter(world, this.handle, this.parameters.length, scratch) === 0) {
      this.parameters.push({
        name: native.text(native.words[at]),
        value: Array.from(native.floats.subarray(at + 3, at + 3 + native.ints[at + 1])),
        isPlace: native.ints[at + 2] !== 0,
      });
    }
  }

  /** Also kills its instances. */
  dispose(): void {
    this.mote.unload(this);
  }
}
