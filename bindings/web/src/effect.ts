import type { Mote } from "./mote.js";
import type { Native } from "./native.js";

export interface Parameter {
  name: string;
  /** The preset's own: one number, three for a vector or four for a colour. */
  value: number[];
  /** A force or a trail takes it as a point in the world. */
  isPlace: boolean;
  /** For people. Each may be empty. */
  label: string;
  tip: string;
  /** Each of its numbers is held within these, which may be infinite. */
  min: number;
  max: number;
}

/** A loaded pack, or one of its variants. */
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
  /** The names that `variant` takes. */
  readonly variants: string[] = [];
  /** @internal The pack's own effect. */
  readonly original: Effect;
  /** @internal */
  isLit = false;

  /** @internal */
  constructor(
    readonly mote: Mote,
    native: Native,
    /** @internal */
    readonly handle: bigint,
    original?: Effect,
  ) {
    const { c, world, scratch } = native;
    this.original = original ?? this;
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
    for (let text; (text = c.mote_variant_name(world, this.handle, this.variants.length));) {
      this.variants.push(native.text(text));
    }
    while (c.mote_get_parameter(world, this.handle, this.parameters.length, scratch) === 0) {
      c.mote_describe_parameter(world, this.handle, this.parameters.length, scratch + 32);
      this.parameters.push({
        name: native.text(native.words[at]),
        value: Array.from(native.floats.subarray(at + 3, at + 3 + native.ints[at + 1])),
        isPlace: native.ints[at + 2] !== 0,
        label: native.text(native.words[at + 8]),
        tip: native.text(native.words[at + 9]),
        min: native.floats[at + 10],
        max: native.floats[at + 11],
      });
    }
  }

  /** Another version of it, to spawn. An empty name gives the pack's own. */
  variant(name: string): Effect {
    return this.mote.variantOf(this.original, name);
  }

  /** Frees the pack with all its variants, and kills their instances. */
  dispose(): void {
    this.mote.unload(this.original);
  }
}
