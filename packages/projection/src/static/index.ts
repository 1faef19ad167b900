export { fromStatic, type SizedDense, toStatic } from "./convert";
