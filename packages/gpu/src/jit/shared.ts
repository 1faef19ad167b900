// The parts of core's `jit` that a device's compiler is built from. The build inlines them.
export { formulaOf, isElementwise } from "../../../core/src/jit/formulas";
export { type Fusion, fuse, type Kernel } from "../../../core/src/jit/fuse";
export {
  type Compiler,
  type Graph,
  interpret,
  lastUsesOf,
  type Node,
  type Program,
  type Value,
} from "../../../core/src/jit/graph";
export { foldIntoProducts, type Multiplier, type View } from "../../../core/src/jit/views";
