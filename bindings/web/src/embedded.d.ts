// embed.js writes these when the package is made.

/** The WebAssembly module, gzipped, in base 64. */
export const moduleText: string;
export const screenShader: string;
export const bloomShader: string;
export const finishShader: string;
