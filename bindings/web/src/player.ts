import type { Effect } from "./effect.js";
import type { Instance } from "./instance.js";
import { createMote, type Mote, type PaintOptions } from "./mote.js";
import { Orbit } from "./orbit.js";
import { controlFor, variantMenu } from "./parameter-controls.js";

const INSIDE = `
<style>
  :host { display: block; position: relative; aspect-ratio: 16 / 10; overflow: hidden; border-radius: 8px;
          background: #16171b; color: #e0e2e7; font: 13px system-ui, sans-serif; color-scheme: dark; accent-color: #62a8f5 }
  canvas { position: absolute; width: 100%; height: 100%; cursor: grab; touch-action: pan-y }
  #bar { position: absolute; inset: auto 0 0; display: flex; gap: 10px; align-items: center; padding: 8px 12px; background: #0008 }
  #scrub { flex: 1; min-width: 0 }
  #time { width: 4em; text-align: right; font-variant-numeric: tabular-nums }
  button { width: 5em; padding: 4px; border: 0; border-radius: 4px; background: #ffffff26; color: inherit; font: inherit; cursor: pointer }
  #parameters { position: absolute; top: 8px; right: 8px; max-height: calc(100% - 76px); overflow: auto; padding: 6px 10px; border-radius: 6px; background: #0008 }
  #parameters div { display: flex; gap: 6px; align-items: center; min-height: 26px }
  #parameters span { flex: 1; max-width: 10em; overflow: hidden; text-overflow: ellipsis; margin-right: auto }
  #parameters input { width: 70px }
  #problem { position: absolute; inset: 0; display: grid; place-content: center; padding: 2em; overflow-wrap: anywhere; color: #f58a80 }
  #parameters:empty, #problem:empty { display: none }
</style>
<canvas></canvas><div id="parameters"></div><div id="problem" role="alert"></div>
<div id="bar"><button>Pause</button><input id="scrub" type="range" step="any" value="0" aria-label="Time"><span id="time"></span></div>`;

const LONGEST_FRAME = 0.1;
const PAUSE_BEFORE_A_REPLAY = 0.4;

/** `<mote-player src="fire.motepack">`. It takes `variant`, `flat`, `paused` and `background`, and fires `load` or `error`. */
export class MotePlayer extends HTMLElement {
  static readonly observedAttributes = ["src", "variant", "flat", "paused", "background"];

  /** What is playing, once it has loaded. */
  instance: Instance | undefined;

  private readonly inside = this.attachShadow({ mode: "open" });
  private readonly canvas: HTMLCanvasElement;
  private readonly scrub: HTMLInputElement;
  private readonly watcher = new IntersectionObserver(
    (entries) => (this.isInView = entries.at(-1)?.isIntersecting ?? true),
  );
  private mote: Promise<Mote> | undefined;
  private picture: PaintOptions | undefined;
  private orbit = new Orbit(false);
  private background = [0.086, 0.09, 0.106];
  private loads = 0;
  private request = 0;
  private lastFrame = 0;
  private restedFor = 0;
  private isInView = true;
  private isStale = true;
  private isScrubbing = false;

  constructor() {
    super();
    this.inside.innerHTML = INSIDE;
    this.canvas = this.find("canvas");
    this.scrub = this.find("#scrub");
    this.find("button").addEventListener("click", () => this.toggleAttribute("paused"));
    this.scrub.addEventListener("input", () => this.change(() => this.instance?.seek(this.scrub.valueAsNumber)));
    this.scrub.addEventListener("pointerdown", () => (this.isScrubbing = true));
    for (const end of ["pointerup", "pointercancel"])
      this.scrub.addEventListener(end, () => (this.isScrubbing = false));
    this.canvas.addEventListener("pointerdown", (event) => this.canvas.setPointerCapture(event.pointerId));
    this.canvas.addEventListener("pointermove", ({ buttons, movementX, movementY }) => {
      if (buttons && !this.orbit.isFlat) this.change(() => this.orbit.turn(-0.4 * movementX, 0.4 * movementY));
    });
    // A plain wheel is left to scroll the page. A pinch on a touchpad comes as a wheel with Ctrl.
    this.canvas.addEventListener(
      "wheel",
      (event) => {
        if (!event.ctrlKey) return;
        event.preventDefault();
        this.change(() => (this.orbit.extent *= 1.1 ** Math.sign(event.deltaY)));
      },
      { passive: false },
    );
    this.canvas.addEventListener("webglcontextrestored", () => (this.isStale = true));
  }

  connectedCallback(): void {
    this.watcher.observe(this);
    this.request = requestAnimationFrame(this.onFrame);
    void this.load();
  }

  disconnectedCallback(): void {
    this.watcher.disconnect();
    cancelAnimationFrame(this.request);
    this.request = 0;
    this.unload();
    this.mote?.then(
      (mote) => mote.dispose(),
      () => {},
    );
    this.mote = undefined;
  }

  attributeChangedCallback(name: string, old: string | null, value: string | null): void {
    this.isStale = true;
    if (name === "paused") this.find("button").textContent = value === null ? "Pause" : "Play";
    if (name === "background") {
      this.style.backgroundColor = value ?? "";
      const probe = new OffscreenCanvas(1, 1).getContext("2d") as OffscreenCanvasRenderingContext2D;
      probe.fillStyle = value ?? "#16171b";
      probe.fillRect(0, 0, 1, 1);
      probe
        .getImageData(0, 0, 1, 1)
        .data.slice(0, 3)
        .forEach((part, i) => (this.background[i] = part / 255));
    }
    if ((name === "src" || name === "flat") && old !== value && this.request !== 0) void this.load();
    if (name === "variant" && old !== value && this.instance) {
      try {
        this.play(this.instance.effect);
      } catch (error) {
        this.fail(error);
      }
    } else if (name === "variant" && old !== value && this.request !== 0) void this.load();
  }

  private find<Found extends HTMLElement>(selector: string): Found {
    return this.inside.querySelector(selector) as Found;
  }

  private change(action: () => void): void {
    action();
    this.isStale = true;
  }

  private unload(): void {
    this.loads++;
    this.instance?.effect.dispose();
    this.instance = this.picture = undefined;
    this.find("#parameters").replaceChildren();
    this.find("#problem").textContent = "";
  }

  private async load(): Promise<void> {
    this.unload();
    const [number, source] = [this.loads, this.getAttribute("src")];
    if (!source) return;
    try {
      const gl = this.canvas.getContext("webgl2", {
        alpha: false,
        antialias: false,
        depth: false,
      }) as WebGL2RenderingContext;
      const mote = await (this.mote ??= createMote(gl));
      const effect = await mote.load(source);
      if (number !== this.loads) return effect.dispose();
      this.orbit = new Orbit(this.hasAttribute("flat"));
      this.instance = mote.spawn(effect, { keep: true });
      this.orbit.frame(this.instance);
      this.play(effect);
      this.dispatchEvent(new Event("load"));
    } catch (error) {
      if (number === this.loads) this.fail(error);
    }
  }

  /** Starts the variant that the attribute names. */
  private play(pack: Effect): void {
    const variant = this.getAttribute("variant") ?? "";
    const effect = pack.variant(variant);
    this.instance?.kill();
    const instance = (this.instance = effect.mote.spawn(effect, { keep: true }));
    instance.seek(0);
    this.picture = { effect, view: this.orbit.view, projection: this.orbit.projection, background: this.background };
    this.scrub.max = `${effect.duration}`;
    const controls = effect.parameters.map((parameter) =>
      controlFor(parameter, (value) => this.change(() => instance.setParameter(parameter.name, value))),
    );
    if (effect.variants.length > 0)
      controls.unshift(variantMenu(effect.variants, variant, (name) => this.setAttribute("variant", name)));
    this.find("#parameters").replaceChildren(...controls);
    this.isStale = true;
  }

  private fail(error: unknown): void {
    this.unload();
    this.canvas.width = 0;
    const message = error instanceof Error ? error.message : String(error);
    this.find("#problem").textContent = message;
    this.dispatchEvent(new ErrorEvent("error", { error, message }));
  }

  private readonly onFrame = (now: number): void => {
    this.request = requestAnimationFrame(this.onFrame);
    const seconds = Math.min(Math.max(now - this.lastFrame, 0) / 1000, LONGEST_FRAME);
    this.lastFrame = now;
    if (!this.instance || !this.picture || !this.isInView) return;
    try {
      if (!this.hasAttribute("paused") && !this.isScrubbing) this.advance(this.instance, seconds);
      this.show(this.instance, this.picture);
    } catch (error) {
      this.fail(error);
    }
  };

  private advance(instance: Instance, seconds: number): void {
    this.restedFor = instance.finished ? this.restedFor + seconds : 0;
    if (this.restedFor > PAUSE_BEFORE_A_REPLAY) instance.reset();
    instance.effect.mote.step(instance.finished ? 0 : seconds);
    this.isStale = true;
  }

  private show(instance: Instance, picture: PaintOptions): void {
    const { canvas } = this;
    const width = Math.max(Math.round(canvas.clientWidth * devicePixelRatio), 1);
    const height = Math.max(Math.round(canvas.clientHeight * devicePixelRatio), 1);
    if (canvas.width !== width || canvas.height !== height) this.change(() => Object.assign(canvas, { width, height }));
    if (!this.isStale) return;
    this.isStale = false;
    this.orbit.update(width / height);
    picture.effect.mote.paint(picture);
    const { duration, loops } = picture.effect;
    const time = loops && !this.isScrubbing ? instance.time % duration : instance.time;
    if (!this.isScrubbing) this.scrub.valueAsNumber = time;
    this.find("#time").textContent = `${time.toFixed(2)} s`;
  }
}

if (!customElements.get("mote-player")) customElements.define("mote-player", MotePlayer);
