export { fromStatic, toStatic } from "./convert";
