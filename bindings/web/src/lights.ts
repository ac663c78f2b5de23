import type { Native } from "./native.js";

interface Shining {
  /** sRGB. White if it is left out. */
  color?: ArrayLike<number>;
  intensity?: number;
}

/** It falls off as (1 - distance / radius) squared. */
export interface PointLight extends Shining {
  type: "point";
  position: ArrayLike<number>;
  radius: number;
}

export type Light =
  | (Shining & { type: "ambient" })
  | (Shining & { type: "directional"; /** The way that its light travels. */ direction: ArrayLike<number> })
  | PointLight;

const KINDS = ["ambient", "directional", "point"];
const LIGHT_BYTES = 48;
const WHITE = [1, 1, 1];

export function setLights(native: Native, lights: readonly Light[] | null, count: number): void {
  const first = lights ? native.list(count * LIGHT_BYTES) : 0;
  for (let i = 0; lights && i < count; i++) {
    const light = lights[i];
    const at = first + i * LIGHT_BYTES;
    native.ints[at >> 2] = KINDS.indexOf(light.type);
    native.put(at + 4, light.color ?? WHITE, 3);
    native.floats[(at >> 2) + 4] = light.intensity ?? 1;
    if (light.type === "directional") native.put(at + 20, light.direction, 3);
    if (light.type === "point") native.put(at + 32, light.position, 3);
    native.floats[(at >> 2) + 11] = light.type === "point" ? light.radius : 0;
  }
  native.check(native.c.mote_set_lights(native.world, first, count));
}

export function particleLights(native: Native, instance: bigint): Required<PointLight>[] {
  const first = native.c.mote_get_lights(native.world, instance, native.scratch);
  return Array.from({ length: native.words[native.scratch >> 2] }, (_, index) => {
    const at = first + index * LIGHT_BYTES;
    return {
      type: "point",
      color: native.vector(at + 4),
      intensity: native.floats[(at >> 2) + 4],
      position: native.vector(at + 32),
      radius: native.floats[(at >> 2) + 11],
    };
  });
}
