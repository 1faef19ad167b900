export { batchedProduct, denseTimesSparse, product, setThreadCount, sparseTimesDense } from "./loops";
