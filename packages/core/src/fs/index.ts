export type { SaveOptions } from "../io/save";
export { type LoadFileOptions, loadFile } from "./load-file";
export type { FilePath } from "./pieces";
export { saveFile } from "./save-file";
