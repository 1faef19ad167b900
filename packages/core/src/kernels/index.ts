export { compileWasm } from "./wasm";
