export { createMote, Mote } from "./mote.js";
export type { DrawOptions, MoteOptions, PaintOptions } from "./mote.js";
export { Effect } from "./effect.js";
export type { Parameter } from "./effect.js";
export { Instance } from "./instance.js";
export type { ParticleEvent, SpawnOptions } from "./instance.js";
export type { Light, PointLight } from "./lights.js";
export { MoteError } from "./native.js";
