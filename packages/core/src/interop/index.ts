export { type ArrowOptions, arrowLabels, fromArrow } from "./arrow";
export { type ArrowModule, toArrow } from "./arrow-export";
export type { ArrowVector } from "./arrow-types";
export { fromGlMatrix, toGlMatrix } from "./gl-matrix";
export { fromNdarray, type Ndarray, toNdarray } from "./ndarray";
export { fromNpy, type NpyArray, toNpy } from "./npy";
export { fromOnnx, type OnnxTensor, type OnnxType, toOnnx } from "./onnx";
export { fromTfjs, type TfjsModule, type TfjsTensor, toTfjs } from "./tfjs";
export { fromThree, type ThreeAttribute, type ThreeMath, toThree } from "./three";
