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

/** A labelled colour well, or a slider for each of its numbers. */
export function controlFor({ name, value: given }: Parameter, changed: (value: number[]) => void): HTMLElement {
  const value = [...given];
  const row = document.createElement("div");
  row.append(Object.assign(document.createElement("span"), { textContent: name }));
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
  const least = value.length > 1 || value[0] < 0 ? -reach : 0;
  value.forEach((start, i) => {
    const slider = { type: "range", min: `${least}`, max: `${reach}`, step: "any", value: `${start}` };
    add(value.length > 1 ? `${name} ${"xyz"[i]}` : name, slider, (text) => (value[i] = Number(text)));
  });
  return row;
}
