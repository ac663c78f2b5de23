import type { Instance } from "./instance.js";

/** From the camera to its centre, in heights of the view, as in the editor. */
const STANDOFF = 1.5;

/** A camera that circles an effect, or looks straight at a flat one. */
export class Orbit {
  readonly view = new Float32Array(16);
  readonly projection = new Float32Array(16);
  center = [0, 1, 0];
  /** The height that it shows there, in metres. */
  extent = 4;
  yaw = 0;
  pitch = 0;

  constructor(readonly isFlat: boolean) {
    if (!isFlat) this.turn(25, 16);
  }

  /** In degrees. */
  turn(yaw: number, pitch: number): void {
    this.yaw += yaw;
    this.pitch = Math.min(Math.max(this.pitch + pitch, -89), 89);
  }

  /** Around what it shows for most of the time. It is left at its start. */
  frame(instance: Instance): void {
    const { duration, loops } = instance.effect;
    const boxes: NonNullable<ReturnType<Instance["bounds"]>>[] = [];
    for (let i = 1; i <= 12; i++) {
      instance.seek((Math.min(duration, 6) * i) / (loops ? 12 : 30));
      const box = instance.bounds();
      if (box) boxes.push(box);
    }
    instance.reset();
    if (boxes.length === 0) return;
    const typical = (numbers: number[], share: number) =>
      numbers.sort((a, b) => a - b)[Math.round(share * (numbers.length - 1))];
    const low = [0, 1, 2].map((axis) =>
      typical(
        boxes.map((box) => box.low[axis]),
        0.3,
      ),
    );
    const high = [0, 1, 2].map((axis) =>
      typical(
        boxes.map((box) => box.high[axis]),
        0.7,
      ),
    );
    this.center = low.map((least, axis) => (least + high[axis]) / 2);
    this.extent = Math.max(high[1] - low[1], 0.75 * (high[0] - low[0]), 0.01);
  }

  update(aspect: number): void {
    const { view, projection, center } = this;
    const extent = this.extent / Math.min(aspect, 1);
    const cy = Math.cos((this.yaw * Math.PI) / 180);
    const sy = Math.sin((this.yaw * Math.PI) / 180);
    const cp = Math.cos((this.pitch * Math.PI) / 180);
    const sp = Math.sin((this.pitch * Math.PI) / 180);
    view[0] = cy;
    view[1] = -sy * sp;
    view[2] = sy * cp;
    view[5] = cp;
    view[6] = sp;
    view[8] = -sy;
    view[9] = -cy * sp;
    view[10] = cy * cp;
    for (let row = 0; row < 3; row++)
      view[12 + row] = -(view[row] * center[0] + view[4 + row] * center[1] + view[8 + row] * center[2]);
    view[14] -= STANDOFF * extent;
    view[15] = 1;

    const near = 0.03 * extent;
    const far = 300 * extent;
    projection[5] = this.isFlat ? 2 / extent : 2 * STANDOFF;
    projection[0] = projection[5] / aspect;
    projection[10] = this.isFlat ? -1 / far : (far + near) / (near - far);
    projection[11] = this.isFlat ? 0 : -1;
    projection[14] = this.isFlat ? 0 : (2 * far * near) / (near - far);
    projection[15] = this.isFlat ? 1 : 0;
  }
}
