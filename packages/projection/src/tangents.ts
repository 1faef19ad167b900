/** The tangent of something that cannot vary. */
export interface NoTangent {
  readonly kind: "noTangent";
}

/** A tangent that is zero, whatever its primal's shape. */
export interface ZeroTangent {
  readonly kind: "zeroTangent";
}

/**
 * The tangent of something that cannot vary, such as a one-hot array. An optimiser leaves its primal alone.
 * Recognise it by `kind`, which also holds after `postMessage`.
 * @example
 * projectTo("a label")(1).kind; // => "noTangent"
 */
export const noTangent: NoTangent = /* @__PURE__ */ Object.freeze({ kind: "noTangent" });

/**
 * A tangent that is zero, for a primal of any shape or a whole tree of them.
 * @example
 * projectTo([1, 2])(zeroTangent).kind; // => "zeroTangent"
 */
export const zeroTangent: ZeroTangent = /* @__PURE__ */ Object.freeze({ kind: "zeroTangent" });

export function isNoTangent(x: unknown): x is NoTangent {
  return (x as NoTangent | undefined)?.kind === "noTangent";
}
