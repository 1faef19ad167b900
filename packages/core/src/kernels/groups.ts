// The exports of each module in assembly/, which has their parameters. All are numbers: addresses, sizes and codes.
import { simd as binary } from "../wasm/binary.gen";
import { shareable as maths } from "../wasm/maths.gen";
import { simd as optimise } from "../wasm/optimise.gen";
import { simd as reduce } from "../wasm/reduce.gen";
import { simd as rows } from "../wasm/rows.gen";
import { kernelGroup } from "./workspace";

type Exports<Names extends string> = Record<Names, (...args: number[]) => number>;

export type BinaryKernels = Exports<"binary" | "select" | "repeat" | "sameBytes">;

export const openBinary = /* @__PURE__ */ kernelGroup<BinaryKernels>(binary);
export const openMaths = /* @__PURE__ */ kernelGroup<Exports<"unary" | "softmax" | "subtractStats">>(maths);
export const openOptimise = /* @__PURE__ */ kernelGroup<Exports<"sgd" | "adam">>(optimise);
export const openReduce =
  /* @__PURE__ */ kernelGroup<Exports<"reduceRows" | "reduceColumns" | "dot">>(reduce);
export const openRows = /* @__PURE__ */ kernelGroup<Exports<"moveRows" | "scatterAdd">>(rows);
