// embed.js writes these when the package is made.

/** The WebAssembly module, as xz, in base 64. */
export const moduleText: string;
export const XzReadableStream: new (packed: ReadableStream<Uint8Array>) => ReadableStream<Uint8Array>;
export const screenShader: string;
export const bloomShader: string;
export const finishShader: string;
