export { projectTo } from "./project";
export { type NoTangent, noTangent, type ZeroTangent, zeroTangent } from "./tangents";
export type { Projected, Projector } from "./types";
