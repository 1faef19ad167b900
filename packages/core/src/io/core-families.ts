import { bandedFamily } from "../linalg/banded/family";
import type { Family } from "../protocol/family";

/** The families of core itself, which `load` and `revive` restore without being given them. */
export const CORE_FAMILIES: readonly Family[] = [bandedFamily];
