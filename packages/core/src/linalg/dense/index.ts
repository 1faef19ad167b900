// What the static package shares with core.
export { narrow } from "../scaling";
export { writeCofactors } from "./cofactors";
export { moderate, normOf, SMALLEST_SQUARE } from "./elements";
export { exponential, exponentialAlong, type SquareProduct } from "./expm";
export { determinant, factorise } from "./factors";
export { factorQr, solveRectangular } from "./qr";
export { PlainScratch } from "./scratch";
export { growthLimit } from "./singular";
export { factorEigh, factorSvd } from "./spectral";
export { solveFactored } from "./systems";
export { factorCholesky, factorLu } from "./triangular";
