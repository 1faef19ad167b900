// Whatever leaves the class axis whole is the same verb on the indices. The rest falls back on the sparse form.

import {
  type Call,
  type Dense,
  type DType,
  type Indices,
  makeDense,
  type OneHotFields,
  type Operand,
  type Rules,
  type Shape,
  sizeOf,
} from "@structured-arrays/core/protocol";
import { isOneHot, type OneHot, type OneHotMaker } from "./types";

type Answer = Operand | undefined;

/** The indices as a dense array with a class axis of length 1, so that the other axes keep their numbers. */
function indicesOf(x: OneHotFields): Dense {
  return makeDense("int32", x.shape.with(x.axis, 1), x.indices);
}

/** The rules receive the functions that make this kind, as those in turn need the rules. */
export function oneHotRules(makeOneHot: OneHotMaker): Rules {
  /** The one-hot array over what a verb made of `indicesOf`. */
  function encoded(shape: Shape, axis: number, indices: Operand): OneHot {
    const { data } = indices as Dense<Int32Array>;
    // Inside `grad` a result is a view of memory that is reused.
    return makeOneHot(shape, axis, data.byteOffset ? data.slice() : data);
  }

  /** It stays one-hot if an axis of its depth has as many elements before and after it as the class axis had. */
  function reshape(x: OneHotFields, shape: Shape): Answer {
    const isClassAxis = (length: number, axis: number) =>
      length === x.shape[x.axis] &&
      sizeOf(shape, 0, axis) === sizeOf(x.shape, 0, x.axis) &&
      sizeOf(shape, axis + 1) === sizeOf(x.shape, x.axis + 1);
    // Several axes may fit when there is one class. A first axis then stays first.
    const axis = x.axis ? shape.findLastIndex(isClassAxis) : shape.findIndex(isClassAxis);
    return axis < 0 ? undefined : makeOneHot(shape, axis, x.indices);
  }

  const rules = {
    reshape,

    transpose(x: OneHotFields, axes: readonly number[], call: Call<"transpose">): Answer {
      const axis = axes.indexOf(x.axis);
      return axes.length < 3
        ? makeOneHot(call.shape, axis, x.indices)
        : encoded(call.shape, axis, call.run(indicesOf(x), axes));
    },

    slice(x: OneHotFields, axis: number, start: number, end: number, call: Call<"slice">): Answer {
      return axis === x.axis
        ? reshape(x, call.shape)
        : encoded(call.shape, x.axis, call.run(indicesOf(x), axis, start, end));
    },

    take(x: OneHotFields, picks: Indices, axis: number, call: Call<"take">): Answer {
      const moved = axis < x.axis ? x.axis + call.shape.length - x.shape.length : x.axis;
      return axis === x.axis ? undefined : encoded(call.shape, moved, call.run(indicesOf(x), picks, axis));
    },

    broadcastTo(x: OneHotFields, shape: Shape, call: Call<"broadcastTo">): Answer {
      const axis = x.axis + call.shape.length - x.shape.length;
      return shape[axis] === x.shape[x.axis]
        ? encoded(call.shape, axis, call.run(indicesOf(x), shape.with(axis, 1)))
        : undefined;
    },

    concat(xs: readonly OneHotFields[], axis: number, call: Call<"concat">): Answer {
      const agree = xs.every((x) => isOneHot(x) && x.axis === xs[0].axis && x.axis !== axis);
      return agree ? encoded(call.shape, xs[0].axis, call.run(xs.map(indicesOf), axis)) : undefined;
    },

    /** Nothing in a one-hot array can be written to, so it serves as its own copy. */
    astype(x: OneHotFields, dtype: DType): Answer {
      return dtype === "bool" ? x : undefined;
    },
  };

  // A rule is asked only when an operand is of its family, so a verb's only array is one-hot.
  return rules as unknown as Rules;
}
