// The steps of the blocked factorisations in src/linalg/blocked, in float64. Addresses and the distances between rows
// are in bytes. `panels` and `thread` are what the product kernel needs for its scratch.
export { bidiagonalise, tridiagonalise } from "./linalg/condense";
export {
  factorPanel,
  factorSymmetricPanel,
  swapStrip,
  updateStrip,
  updateSymmetricStrip,
} from "./linalg/elimination";
export { prepareReflections, reflectRows, triangulatePanel } from "./linalg/reflections";
export { rotateStrip } from "./linalg/rotations";
export { substituteStrip, substituteVector } from "./linalg/substitution";
export { normaliseRows } from "./linalg/vectors";
