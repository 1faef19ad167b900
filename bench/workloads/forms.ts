// What structure buys within this library: the same call on a structured, a sparse and a dense operand.
import {
  add,
  astype,
  type Dense,
  dense,
  type HostArray,
  matmul,
  sparse,
  toDense,
  transpose,
} from "@structured-arrays/core";
import { oneElement } from "@structured-arrays/fill";
import { oneHot } from "@structured-arrays/onehot";
import { denseElement, ELEMENT } from "./elements";
import { random } from "./random";
import { ours, type Sizes, type Workload } from "./workload";

/** Three ways to make the same array. */
type Forms = Record<"structured" | "sparse" | "dense", () => HostArray>;

function inEachForm(
  name: string,
  title: string,
  forms: Forms,
  prepare: (make: () => HostArray) => () => HostArray,
): Workload {
  const contender = (make: () => HostArray) => () => ours(prepare(make));
  return {
    name: `forms-${name}`,
    title,
    input: () => undefined,
    ours: contender(forms.structured),
    rivals: { sparse: contender(forms.sparse), dense: contender(forms.dense) },
  };
}

function oneHotForms(picks: number, words: number, axis: 0 | 1): Forms {
  const classes = random().integers(picks, words);
  const examples = classes.map((_, i) => i);
  const layout =
    axis === 1
      ? { shape: [picks, words], rows: examples, cols: classes }
      : { shape: [words, picks], rows: classes, cols: examples };
  const structured = () => oneHot(classes, words, { axis });
  return {
    structured,
    sparse: () => sparse({ ...layout, values: new Float32Array(picks).fill(1) }),
    dense: () => astype(toDense(structured()), "float32"),
  };
}

function oneHotProducts(picks: number, words: number, width: number): Workload[] {
  const product = (
    name: string,
    title: string,
    axis: 0 | 1,
    [rows, columns]: number[],
    multiply: (x: HostArray, other: Dense) => HostArray,
  ) =>
    inEachForm(name, title, oneHotForms(picks, words, axis), (make) => {
      const [x, other] = [make(), dense(random().floats(rows * columns), [rows, columns])];
      return () => multiply(x, other);
    });
  const [byRow, byColumn] = [`one-hot ${picks}×${words}`, `one-hot ${words}×${picks}`];
  return [
    product("rows", `${byRow} · ${words}×${width}`, 1, [words, width], (x, table) => matmul(x, table)),
    product("rows-grad", `(${byRow})ᵀ · ${picks}×${width}`, 1, [picks, width], (x, dy) =>
      matmul(transpose(x), dy),
    ),
    product("columns", `${width}×${words} · ${byColumn}`, 0, [width, words], (x, table) => matmul(table, x)),
    product("columns-grad", `${width}×${picks} · (${byColumn})ᵀ`, 0, [width, picks], (x, dy) =>
      matmul(dy, transpose(x)),
    ),
  ];
}

function oneElements(n: number): Workload[] {
  const { value, row, column } = ELEMENT;
  const forms: Forms = {
    structured: () => oneElement(value, [row, column], [n, n]),
    sparse: () => sparse({ shape: [n, n], rows: [row], cols: [column], values: [value] }),
    dense: () => dense(denseElement(n), [n, n]),
  };
  const matrix = () => dense(new Float64Array(random().floats(n * n)), [n, n]);
  return [
    inEachForm("add-element", `${n}×${n} float64 + one element`, forms, (make) => {
      const [x, element] = [matrix(), make()];
      return () => add(x, element);
    }),
    inEachForm("add-element-out", "The same, into `out`", forms, (make) => {
      const [x, element, out] = [matrix(), make(), matrix()];
      return () => add(x, element, out);
    }),
    inEachForm("make-element", `Making the one-element ${n}×${n}`, forms, (make) => make),
  ];
}

export function forms(size: Sizes): Workload[] {
  return [...oneHotProducts(size(512, 601), size(5000, 4099), size(64, 50)), ...oneElements(size(300, 277))];
}
