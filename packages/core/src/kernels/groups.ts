// The modules in assembly/, which has the parameters of their kernels.
import { simd as copy } from "../wasm/copy.gen";
import { simd as maths } from "../wasm/maths.gen";
import { simd as reduce } from "../wasm/reduce.gen";
import { simd as rows } from "../wasm/rows.gen";
import { kernelModule } from "./module";

export const copyKernels = /* @__PURE__ */ kernelModule<"repeat" | "sameBytes">(copy);
export const mathsKernels = /* @__PURE__ */ kernelModule<"softmax" | "subtractStats">(maths);
export const reduceKernels = /* @__PURE__ */ kernelModule<"reduceRows" | "reduceColumns" | "dot">(reduce);
export const rowKernels = /* @__PURE__ */ kernelModule<"moveRows" | "scatterAdd">(rows);
