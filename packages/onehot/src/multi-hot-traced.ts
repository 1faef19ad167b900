// `multiHot` of traced indices or weights: the sum of each list's weighted one-hot rows.
import {
  type AnyArray,
  type BasicVerbs,
  type DType,
  fail,
  isList,
  type Operand,
  sameShape,
  showList,
  sizeOf,
  type Tracer,
} from "@structured-arrays/core/protocol";
import { oneHot } from "./one-hot";

const verb = "multiHot";

export function tracerIn(x: unknown): Tracer | undefined {
  if (!Array.isArray(x)) return (x as AnyArray | undefined)?.tracer;
  for (const item of x) {
    const tracer = typeof item === "object" ? tracerIn(item) : undefined;
    if (tracer) return tracer;
  }
  return undefined;
}

/** The items of all the lists in one vector, and the length of each list. */
function joined(
  lists: unknown,
  { arrayFrom, concat, reshape }: BasicVerbs,
): { items: AnyArray; lengths: number[] } {
  const parts = (isList(lists) ? Array.from(lists) : [lists]).map((x) => arrayFrom(verb, x, undefined));
  const rank = isList(lists) ? 1 : 2;
  const other = parts.find((x) => x.shape.length !== rank);
  if (other) fail("shape", verb, `expected a list for each row, got the shape ${showList(other.shape)}`);
  const lengths =
    rank === 1 ? parts.map((x) => x.shape[0]) : Array(parts[0].shape[0]).fill(parts[0].shape[1]);
  const items = concat(
    parts.map((x) => reshape(x, [sizeOf(x.shape)])),
    0,
  );
  return { items, lengths };
}

export function multiHotTraced(
  lists: unknown,
  depth: number,
  options: { dtype: DType; weights?: unknown; mean?: boolean | undefined; ignore?: number | undefined },
  verbs: BasicVerbs,
): AnyArray {
  const { add, astype, div, equal, matmul, mul, reshape, scatterAdd, sum, take, transpose } = verbs;
  const { dtype, weights, mean, ignore } = options;
  const { items, lengths } = joined(lists, verbs);
  const rows = lengths.flatMap((length, row) => Array(length).fill(row));
  const chosen = oneHot(items, depth, { ignore });
  let shares: Operand = 1;
  if (weights !== undefined) {
    const given = joined(weights, verbs);
    if (!sameShape(given.lengths, lengths))
      fail("shape", verb, "the weights must have the lengths of the lists");
    shares = given.items;
  }
  if (mean) {
    const counts = take(scatterAdd(sum(chosen, 1), rows, 0, lengths.length), rows, 0);
    shares = div(shares, add(counts, equal(counts, 0)));
  }
  const terms = typeof shares === "number" ? chosen : mul(chosen, reshape(shares, [rows.length, 1]));
  return astype(matmul(transpose(oneHot(rows, lengths.length)), terms), dtype);
}
