// The algorithms that this package shares with core. The build inlines them, and they run here on plain arrays.
import { PlainScratch } from "../../../core/src/linalg/dense";
import { newData } from "../data";

export * from "../../../core/src/linalg/dense";

/** Clear it for each matrix. */
export const scratch = /* @__PURE__ */ new PlainScratch((size) => newData("static", size));
