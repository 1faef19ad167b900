// The batching rules that primitives share. A primitive only names one, so a program without `vmap` bundles none of them.
import {
  type AnyArray,
  type Batch,
  commonDType,
  entriesOf,
  floating,
  isNumberLike,
  listOf,
  makeDense,
  type Results,
  rerun,
  sizeOf,
  untraced,
} from "../protocol";
import { steps } from "../standard/positions";
import { astype } from "../verbs/convert";
import { scatterAdd, take } from "../verbs/gather";
import { stack } from "../verbs/join";
import { reshape } from "../verbs/layout";

/** Lines the batch axes up. A batch of numbers is an array, so it is first given the dtype that a number would take. */
function elementwise({ operands, isBatched, size, call }: Batch): Results {
  const dtype = floating(call.dtype === "bool" ? commonDType(call.operands) : call.dtype);
  const aligned = operands.map((given, i) => {
    if (!isBatched[i]) return given;
    const item = call.operands[i] as AnyArray;
    const x = isNumberLike(item) && item.dtype !== dtype ? astype(given, dtype) : given;
    const missing = call.shape.length - item.shape.length;
    return missing > 0 ? reshape(x, [size, ...Array(missing).fill(1), ...item.shape]) : x;
  });
  return rerun(call, aligned);
}

function alongAxis({ operands: [given], params: [axis, ...rest], size, call }: Batch): Results {
  const x = given as AnyArray;
  return axis === undefined
    ? rerun(call, [reshape(x, [size, sizeOf(x.shape, 1)])], [1, ...rest])
    : rerun(call, [x], [(axis as number) + 1, ...rest]);
}

/** The verb is run on the numbers of one item's elements, which shows where each one goes. */
function gatherMoved({ operands: [given], size, call }: Batch): AnyArray {
  const x = given as AnyArray;
  const length = sizeOf(x.shape, 1);
  const numbers = makeDense("float64", x.shape.slice(1), steps(call.verb, length, 1, 1));
  const { positions, values } = entriesOf(
    call.verb,
    untraced(() => rerun<AnyArray>(call, [numbers])),
  );
  const picked = take(
    reshape(x, [size, length]),
    values.map((number) => number - 1),
    1,
  );
  const placed =
    positions.length === sizeOf(call.shape) ? picked : scatterAdd(picked, positions, 1, sizeOf(call.shape));
  return reshape(placed.dtype === call.dtype ? placed : astype(placed, call.dtype), [size, ...call.shape]);
}

function itemByItem({ operands, isBatched, size, call }: Batch): AnyArray[] {
  const items = Array.from({ length: size }, (_, item) =>
    listOf(
      rerun<Results>(
        call,
        operands.map((x, i) => (isBatched[i] ? take(x as AnyArray, item, 0) : x)),
      ),
    ),
  );
  return (call.layouts ?? [call]).map(({ shape, dtype }, i) => {
    const all =
      size > 0
        ? stack(items.map((results) => results[i]))
        : makeDense("float64", [0, ...shape], new Float64Array());
    return all.dtype === dtype || all.device ? all : astype(all, dtype);
  });
}

export const SHARED_RULES = {
  elementwise,
  stacked: ({ call, operands }: Batch) => rerun<Results>(call, operands),
  axis: alongAxis,
  moves: gatherMoved,
  each: itemByItem,
};
