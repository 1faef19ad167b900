export { det } from "./det";
export { inv, solve } from "./solve";
