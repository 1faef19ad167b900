import { arrayFrom } from "../create/dense";
import type { BasicVerbs } from "../protocol";
import { add, div, mul, neg, sqrt, sub } from "./arithmetic";
import { assemble } from "./assemble";
import { equal } from "./comparison";
import { astype } from "./convert";
import { exp } from "./exponential";
import { scatterAdd, take } from "./gather";
import { concat } from "./join";
import { broadcastTo, reshape, transpose } from "./layout";
import { matmul } from "./matmul";
import { dot } from "./products";
import { sum, sumTo } from "./reduce";
import { get, sliceRange } from "./select";

/** The verbs that a tracer hands to derivative and batching rules. Only the author of a tracer needs this. */
export const basicVerbs = {
  add,
  sub,
  mul,
  div,
  equal,
  neg,
  exp,
  sqrt,
  astype,
  sum,
  sumTo,
  matmul,
  dot,
  reshape,
  transpose,
  broadcastTo,
  concat,
  slice: sliceRange,
  take,
  scatterAdd,
  get,
  arrayFrom,
  assemble,
} as BasicVerbs;
