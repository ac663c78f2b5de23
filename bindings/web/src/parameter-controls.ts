import type { Parameter } from "./effect.js";

function hexOf(color: number[]): string {
  return `#${color
    .slice(0, 3)
    .map((part) =>
      Math.round(Math.min(Math.max(part, 0), 1) * 255)
        .toString(16)
        .padStart(2, "0"),
    )
    .join("")}`;
}

function rowFor(label: string, title = ""): HTMLElement {
  const row = Object.assign(document.createElement("div"), { title });
  row.append(Object.assign(document.createElement("span"), { textContent: label }));
  return row;
}

/** A menu of an effect's variants. The effect as it is has an empty name. */
export function variantMenu(names: string[], current: string, changed: (name: string) => void): HTMLElement {
  const row = rowFor("Variant");
  const menu = row.appendChild(Object.assign(document.createElement("select"), { ariaLabel: "Variant" }));
  menu.append(...["", ...names].map((name) => new Option(name || "Original", name, false, name === current)));
  menu.addEventListener("change", () => changed(menu.value));
  return row;
}

/** A labelled colour well, or a slider for each of its numbers. */
export function controlFor(parameter: Parameter, changed: (value: number[]) => void): HTMLElement {
  const value = [...parameter.value];
  const name = parameter.label || parameter.name;
  const row = rowFor(name, parameter.tip);
  const add = (label: string, settings: Record<string, string>, read: (text: string) => void) => {
    const input = row.appendChild(Object.assign(document.createElement("input"), settings));
    input.ariaLabel = label;
    input.addEventListener("input", () => {
      read(input.value);
      changed(value);
    });
  };
  if (value.length === 4) {
    add(name, { type: "color", value: hexOf(value) }, (text) => {
      for (let i = 0; i < 3; i++) value[i] = parseInt(text.slice(1 + 2 * i, 3 + 2 * i), 16) / 255;
    });
    return row;
  }
  const reach = 2 * Math.max(...value.map(Math.abs)) || 1;
  const least = isFinite(parameter.min) ? parameter.min : value.length > 1 || value[0] < 0 ? -reach : 0;
  const most = isFinite(parameter.max) ? parameter.max : reach;
  value.forEach((start, i) => {
    const slider = { type: "range", min: `${least}`, max: `${most}`, step: "any", value: `${start}` };
    add(value.length > 1 ? `${name} ${"xyz"[i]}` : name, slider, (text) => (value[i] = Number(text)));
  });
  return row;
}
