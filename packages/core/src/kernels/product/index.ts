export { batchedProduct } from "./batches";
export { product } from "./dense";
export {
  type CompressedRows,
  denseTimesColumns,
  denseTimesRows,
  sparseTimesDense,
  suitsColumns,
} from "./sparse";
export { triangularProduct } from "./triangular";
