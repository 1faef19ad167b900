export { accumulate } from "./accumulate";
export { eye } from "./eye/array";
export { fillFamily } from "./family";
export { fill, ones, zeros } from "./fill/constructors";
export { type OneElementLike, oneElement, oneElementLike } from "./one-element/constructors";
export type { Eye, Fill, Lazy, OneElement } from "./types";
