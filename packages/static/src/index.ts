export { staticFamily } from "./array";
export { sarray, smatrix, svector } from "./construct";
export type { Batch, Items, SArray, SMatrix, SVector } from "./types";
