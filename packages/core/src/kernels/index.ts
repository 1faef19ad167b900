export * from "./allocate";
export * from "./plain/elementwise";
export * from "./plain/move";
export * from "./plain/optimise";
export * from "./plain/reduce";
export * from "./plain/scalar";
export * from "./plain/softmax";
export * from "./product";
export { compileWasm } from "./wasm";
