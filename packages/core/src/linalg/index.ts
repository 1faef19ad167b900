export { cholesky } from "./cholesky";
export { det, slogdet } from "./det";
export { lu } from "./lu";
export { expm, matrixPower } from "./powers";
export { qr } from "./qr";
export { matrixRank, pinv, type RankOptions } from "./rank";
export { inv, solve } from "./solve";
export { eigh, svd } from "./spectral";
