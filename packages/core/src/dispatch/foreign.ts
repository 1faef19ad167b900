import { fail } from "../protocol/errors";

/** A property that tells each library's objects apart, and its name in the conversion. The last match wins. */
const LIBRARIES = {
  fromArray: "Three",
  itemSize: "Three",
  fortranOrder: "Npy",
  stride: "Ndarray",
  getChildAt: "Arrow",
  dims: "Onnx",
  dataSync: "Tfjs",
};

/** Refuses what is neither an array nor a row-major `{ shape, data }`, and names the conversion to call. */
export function refuseForeign(verb: string, x: unknown): never {
  let advice = Array.isArray(x) || ArrayBuffer.isView(x) ? "dense, or fromGlMatrix for gl-matrix" : "dense";
  for (const [mark, library] of Object.entries(LIBRARIES)) {
    if (mark in Object(x)) advice = `from${library} of core/interop`;
  }
  return fail(
    "dtype",
    verb,
    `expected an array, got ${x == null ? x : (x.constructor?.name ?? "Object")}; make one with ${advice}`,
  );
}
