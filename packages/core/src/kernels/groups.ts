// The modules in assembly/, which has the parameters of their kernels. Side by side, they gzip better than among code.
import { simd as copy } from "../wasm/copy.gen";
import { simd as grouping } from "../wasm/grouping.gen";
import { simd as maths } from "../wasm/maths.gen";
import { simd as product } from "../wasm/product.gen";
import { simd as reduce } from "../wasm/reduce.gen";
import { simd as rows } from "../wasm/rows.gen";
import { simd as shortRows } from "../wasm/short-rows.gen";
import { simd as sparse } from "../wasm/sparse.gen";
import { simd as sums } from "../wasm/sums.gen";
import { kernelModule } from "./module";

export type ProductKernel = "multiply" | "multiplyItems";
export type ReduceKernel = "reduceRows" | "reduceColumns";
export type ShortRowKernel = "areBelow" | "clearTable" | "addRows" | "packRows";
export type SparseKernel = "sparseTimesDense" | "denseTimesSparse";

export const copyKernels = /* @__PURE__ */ kernelModule<"repeat" | "sameBytes">(copy);
export const groupingKernels = /* @__PURE__ */ kernelModule<"groupByKey" | "longestGroup">(grouping);
export const mathsKernels = /* @__PURE__ */ kernelModule<"softmax" | "subtractStats">(maths);
export const productKernels = /* @__PURE__ */ kernelModule<ProductKernel>(product);
export const reduceKernels = /* @__PURE__ */ kernelModule<ReduceKernel>(reduce);
export const rowKernels = /* @__PURE__ */ kernelModule<"moveRows" | "scatterAdd">(rows);
export const shortRowKernels = /* @__PURE__ */ kernelModule<ShortRowKernel>(shortRows);
export const sparseKernels = /* @__PURE__ */ kernelModule<SparseKernel>(sparse);
export const sumKernels = /* @__PURE__ */ kernelModule<ReduceKernel | "dot">(sums);
