export { type LoadOptions, load, readMetadata } from "./load";
export { revive } from "./revive";
export { type SaveOptions, save } from "./save";
