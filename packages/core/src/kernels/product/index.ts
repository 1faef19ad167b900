export { batchedProduct } from "./batches";
export { product } from "./dense";
export { denseTimesSparse, sparseTimesDense } from "./sparse";
