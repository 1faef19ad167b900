export { accumulate } from "./accumulate";
export { type EyeConstructor, type EyeOptions, eye } from "./eye/array";
export { fillFamily } from "./family";
export { fill, ones, zeros } from "./fill/constructors";
export { fillLike, onesLike, zerosLike } from "./fill/like";
export type { Like } from "./like";
export { type OneElementLike, oneElement, oneElementLike } from "./one-element/constructors";
export type { Eye, Fill, Lazy, OneElement } from "./types";
