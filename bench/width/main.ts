// Times each function beside a plain typed-array loop, at several shapes, and lists the worst ratios first.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { rank3, rearranging, reductions } from "./axes";
import { elementwise, integers } from "./elementwise";
import { fills, labels, oneHots } from "./families";
import { gradients, optimisers } from "./gradients";
import { measureInTurns } from "./pair";
import { linalg, products, squares } from "./products";
import { type Row, reportGrowth, reportRanking, TOLERANCE } from "./report";
import { type Case, type Setting, settingOf } from "./setting";
import { sparse } from "./sparse";
import { batches, statics } from "./static";
import { making, moving, searching, statistics } from "./vocabulary";

const HELP = `Usage: npm run bench -- width [pattern] [options]

  pattern      a regular expression on "group: case"
  --shapes L   some of tiny,square,tall,wide (all), or a number of columns or rows such as x8 or 8x
  --dtypes L   some of float32,float64 (both)
  --size N     elements in the large shapes (300000)
  --rows N     how many rows each list has (25)
  --growth     compare the large shapes with those of a tenth of the size`;

const DENSE = { elementwise, integers, reductions, rearranging, rank3, products, linalg };
const VOCABULARY = { statistics, searching, moving, making };
const GROUPS = {
  ...DENSE,
  ...VOCABULARY,
  squares,
  sparse,
  oneHots,
  labels,
  fills,
  statics,
  batches,
  gradients,
  optimisers,
};

/** Every case gets a glance, and a large one that is then near its limit or past it a longer look, which alone counts. */
const GLANCE_MS = 16;
const LOOK_MS = 90;
const TINY_PASSES = 4;

const { values: options, positionals } = parseArgs({
  args: process.argv.slice(2).filter((arg, i) => i > 0 || arg !== "width"),
  allowPositionals: true,
  options: {
    shapes: { type: "string", default: "tiny,square,tall,wide" },
    dtypes: { type: "string", default: "float32,float64" },
    size: { type: "string", default: "300000" },
    rows: { type: "string", default: "25" },
    growth: { type: "boolean", default: false },
    child: { type: "boolean", default: false },
    help: { type: "boolean", default: false },
  },
});
const pattern = positionals[0] ?? "";
const size = Number(options.size);

function* casesAt(m: number, n: number, dtype: Setting["dtype"]): Generator<[group: string, ...Case]> {
  for (const [group, cases] of Object.entries(GROUPS)) {
    for (const found of cases(settingOf(m, n, dtype)))
      if (`${group}: ${found[0]}`.match(pattern)) yield [group, ...found];
  }
}

/**
 * Tiny calls share code, which is compiled again for each new kind, so a first pass lets that settle. Their target
 * is a time and not a ratio, so each keeps its best of the other passes: a machine has slow spells of seconds.
 */
function measureTiny(dtype: Setting["dtype"]): Row[] {
  return Array.from({ length: 1 + TINY_PASSES }, () =>
    Array.from(casesAt(2, 3, dtype), ([group, name, ...calls]): Row => {
      const [ours, plain] = measureInTurns(calls, GLANCE_MS);
      return { name: `${name}, 2 × 3 ${dtype}`, list: group in DENSE ? "dense" : "structured", ours, plain };
    }),
  )
    .slice(1)
    .reduce((best, pass) => best.map((row, i) => (pass[i].ours < row.ours ? pass[i] : row)));
}

function measureLarge(m: number, n: number, dtype: Setting["dtype"]): Row[] {
  return Array.from(casesAt(m, n, dtype), ([, name, ...calls]) => {
    let [ours, plain] = measureInTurns(calls, GLANCE_MS);
    if (ours > 0.85 * TOLERANCE * plain) [ours, plain] = measureInTurns(calls, LOOK_MS);
    return { name: `${name}, ${m} × ${n} ${dtype}`, list: "large", ours, plain };
  });
}

function measureAll(dtype: Setting["dtype"]): Row[] {
  const side = Math.round(Math.sqrt(size)) | 1;
  const long = Math.round(size / 3) | 1;
  const shapes: Record<string, [number, number]> = {
    square: [side + 2, side],
    tall: [long, 3],
    wide: [3, long],
  };
  const shapeOf = (name: string): [number, number] => {
    const [m, n] = name.split("x").map(Number);
    return shapes[name] ?? [m || Math.round(size / n), n || Math.round(size / m)];
  };
  return options.shapes
    .split(",")
    .flatMap((shape) => (shape === "tiny" ? measureTiny(dtype) : measureLarge(...shapeOf(shape), dtype)));
}

/** Has glibc keep freed memory. Otherwise a result costs nothing or milliseconds of page faults, by chance. */
const env = { MALLOC_TRIM_THRESHOLD_: `${2 ** 30}`, MALLOC_MMAP_THRESHOLD_: `${2 ** 25}`, ...process.env };

/** Each dtype has a process of its own, so that the plain loops see one type of array and stay at their fastest. */
function inChildren(shapes: string, elements: number): Row[] {
  return options.dtypes.split(",").flatMap((dtype) => {
    const args = [pattern, "--child", "--dtypes", dtype, "--shapes", shapes, "--size", `${elements}`];
    const command = [...process.execArgv, fileURLToPath(import.meta.url), ...args];
    return JSON.parse(execFileSync(process.execPath, command, { encoding: "utf8", env }));
  });
}

if (options.help) console.log(HELP);
else if (options.child) console.log(JSON.stringify(measureAll(options.dtypes as Setting["dtype"])));
else if (options.growth) {
  const shapes = options.shapes.split(",").filter((shape) => shape !== "tiny");
  reportGrowth(inChildren(`${shapes}`, size / 10), inChildren(`${shapes}`, size), Number(options.rows));
} else reportRanking(inChildren(options.shapes, size), Number(options.rows));
