// For the entries that work without core. Under a peer's name these would stay imports in the built declarations.
export type * from "../../core/src/protocol";
