import { operandWithOrigin } from "../dispatch/operand";
import {
  checkReadable,
  fail,
  type HostArray,
  type Index,
  isKind,
  makeOffset,
  type Offset,
  showList,
  strict,
} from "../protocol";

/**
 * A view of `x` whose axes start at `origin`. Only `get`, `toDense`, `oneElementLike`, `projectTo` and
 * elementwise verbs on equal origins take it.
 * @example
 * get(offset(dense([10, 20, 30]), [-1]), [0]); // => 20
 */
export const offset = /* @__PURE__ */ strict(
  "offset(x, origin)",
  <X extends HostArray>(given: X, origin: Index): Offset<X extends Offset<infer P> ? P : X> => {
    const x = operandWithOrigin("offset", given) as HostArray;
    checkReadable("offset", x);
    if (!Array.isArray(origin) || origin.length !== x.shape.length) {
      fail("shape", "offset", `the origin needs one integer for each axis of ${showList(x.shape)}`);
    }
    if (
      !x.shape.every(
        (length, axis) => Number.isSafeInteger(origin[axis]) && Number.isSafeInteger(origin[axis] + length),
      )
    ) {
      fail("bounds", "offset", `the origin ${showList(origin)} must hold integers`);
    }
    return makeOffset(isKind(x, "offset") ? x.parent : x, origin.slice()) as never;
  },
);
