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
import { type Row, reportGrowth, reportRanking, TINY_SECONDS, TOLERANCE } from "./report";
import { type Case, type Setting, settingOf } from "./setting";
import { sparse } from "./sparse";
import { batches, statics } from "./static";

const HELP = `Usage: npm run bench -- width [pattern] [options]

  pattern      a regular expression on "group: case"
  --shapes L   some of tiny,square,tall,wide (all)
  --dtypes L   some of float32,float64 (both)
  --size N     elements in the large shapes (300000)
  --rows N     how many rows each list has (25)
  --growth     compare the large shapes with those of a tenth of the size`;

const DENSE = { elementwise, integers, reductions, rearranging, rank3, products, linalg };
const GROUPS = { ...DENSE, squares, sparse, oneHots, labels, fills, statics, batches, gradients, optimisers };

/** Every case gets a glance, and one that is then near its limit or past it a longer look, which alone counts. */
const GLANCE_MS = 16;
const LOOK_MS = 90;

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

function* measureAll(dtype: Setting["dtype"]): Generator<Row> {
  const side = Math.round(Math.sqrt(size)) | 1;
  const long = Math.round(size / 3) | 1;
  const shapes: Record<string, number[]> = {
    tiny: [2, 3],
    square: [side + 2, side],
    tall: [long, 3],
    wide: [3, long],
  };
  // Tiny calls share code, which is compiled again for each new kind. A rehearsal lets that settle.
  for (const [, , ours] of options.shapes.includes("tiny") ? casesAt(2, 3, dtype) : [])
    measureInTurns([ours], GLANCE_MS);
  for (const shape of options.shapes.split(",")) {
    const [m, n] = shapes[shape];
    const isTiny = shape === "tiny";
    for (const [group, name, ...calls] of casesAt(m, n, dtype)) {
      const list = !isTiny ? "large" : group in DENSE ? "dense" : "structured";
      let [ours, plain] = measureInTurns(calls, GLANCE_MS);
      if (ours > 0.85 * (isTiny ? TINY_SECONDS : TOLERANCE * plain))
        [ours, plain] = measureInTurns(calls, LOOK_MS);
      yield { name: `${name}, ${m} × ${n} ${dtype}`, list, ours, plain };
    }
  }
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
else if (options.child) console.log(JSON.stringify([...measureAll(options.dtypes as Setting["dtype"])]));
else if (options.growth) {
  const shapes = options.shapes.split(",").filter((shape) => shape !== "tiny");
  reportGrowth(inChildren(`${shapes}`, size / 10), inChildren(`${shapes}`, size), Number(options.rows));
} else reportRanking(inChildren(options.shapes, size), Number(options.rows));
