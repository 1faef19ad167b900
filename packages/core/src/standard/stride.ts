import { copyStrided } from "../kernels/stride";
import {
  type AnyArray,
  type Call,
  entriesOf,
  type HostArray,
  sparseFromEntries,
  toStandard,
} from "../protocol";
import { elementsIn, resultFor } from "./elements";
import { aroundAxis } from "./positions";
import { isSparse } from "./structure";

export function strideStandard(
  [array]: [AnyArray],
  [axis, start, count, step]: [number, number, number, number],
  call: Call,
): HostArray {
  const { verb, dtype, shape } = call;
  const x = toStandard(verb, array);
  const [outer, length, inner] = aroundAxis(x.shape, axis);
  if (isSparse(x)) {
    const entries = entriesOf(verb, x);
    const positions = new Float64Array(entries.positions.length);
    const values = entries.values.slice();
    let kept = 0;
    for (let i = 0; i < positions.length; i++) {
      const line = Math.floor(entries.positions[i] / inner);
      const block = Math.floor(line / length);
      const index = (line - block * length - start) / step;
      if (index < 0 || index >= count || !Number.isInteger(index)) continue;
      positions[kept] = (block * count + index) * inner + (entries.positions[i] - line * inner);
      values[kept++] = values[i];
    }
    return sparseFromEntries(dtype, shape, positions.subarray(0, kept), values);
  }
  const source = elementsIn(verb, x, dtype);
  const result = resultFor(call);
  copyStrided(result.data, source, [outer, length, inner], [start, count, step]);
  return result;
}
