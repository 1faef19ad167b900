// Times each function beside a plain typed-array loop, at several shapes, and lists the worst ratios first.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { formatSeconds, measure } from "../measure";
import { rearranging, reductions } from "./axes";
import { elementwise } from "./elementwise";
import { products } from "./products";
import { type Setting, settingOf } from "./setting";
import { fills, oneHots, sparse } from "./structured";

const HELP = `Usage: npm run bench -- width [pattern] [options]

  pattern      a regular expression on "group: case"
  --shapes L   some of tiny,square,tall,wide (all)
  --dtypes L   some of float32,float64 (both)
  --size N     elements in the large shapes (300000)
  --rows N     how many rows to list for tiny and for large shapes (25)`;

const GROUPS = { elementwise, reductions, rearranging, products, sparse, oneHots, fills };

interface Row {
  name: string;
  isTiny: boolean;
  ours: number;
  plain: number;
}

const { values: options, positionals } = parseArgs({
  args: process.argv.slice(2).filter((arg, i) => i > 0 || arg !== "width"),
  allowPositionals: true,
  options: {
    shapes: { type: "string", default: "tiny,square,tall,wide" },
    dtypes: { type: "string", default: "float32,float64" },
    size: { type: "string", default: "300000" },
    rows: { type: "string", default: "25" },
    child: { type: "boolean", default: false },
    help: { type: "boolean", default: false },
  },
});
const pattern = positionals[0] ?? "";

function* measureAll(dtype: Setting["dtype"]): Generator<Row> {
  const size = Number(options.size);
  const side = Math.round(Math.sqrt(size)) | 1;
  const long = Math.round(size / 3) | 1;
  const shapes: Record<string, number[]> = {
    tiny: [2, 3],
    square: [side + 2, side],
    tall: [long, 3],
    wide: [3, long],
  };
  const budget = { warmUpMs: 30, sampleMs: 5 };
  for (const shape of options.shapes.split(",")) {
    const [m, n] = shapes[shape];
    for (const [group, cases] of Object.entries(GROUPS)) {
      for (const [name, ours, plain] of cases(settingOf(m, n, dtype))) {
        if (!`${group}: ${name}`.match(pattern)) continue;
        const label = `${name}, ${m} × ${n} ${dtype}`;
        yield {
          name: label,
          isTiny: shape === "tiny",
          ours: measure(ours, budget),
          plain: measure(plain, budget),
        };
      }
    }
  }
}

/** Each dtype has a process of its own, so that the plain loops see one type of array and stay at their fastest. */
function inChild(dtype: string): Row[] {
  const args = [pattern, "--child", "--dtypes", dtype, "--shapes", options.shapes, "--size", options.size];
  const command = [...process.execArgv, fileURLToPath(import.meta.url), ...args];
  return JSON.parse(execFileSync(process.execPath, command, { encoding: "utf8" }));
}

function report(title: string, rows: Row[], cost: (row: Row) => number): void {
  if (rows.length > 0) console.log(`\n${title}`);
  for (const { name, ours, plain } of rows.sort((a, b) => cost(b) - cost(a)).slice(0, Number(options.rows))) {
    const times = [ours, plain].map((seconds) => formatSeconds(seconds).padStart(8));
    console.log(`  ${name.padEnd(48)} ${times[0]}, loop ${times[1]}: ${(plain / ours).toFixed(2)}×`);
  }
}

if (options.help) console.log(HELP);
else if (options.child) console.log(JSON.stringify([...measureAll(options.dtypes as Setting["dtype"])]));
else {
  const rows = options.dtypes.split(",").flatMap(inChild);
  const [tiny, large] = [rows.filter((row) => row.isTiny), rows.filter((row) => !row.isTiny)];
  const count = (list: Row[], test: (row: Row) => boolean) => `${list.filter(test).length} of ${list.length}`;
  report(
    `Tiny arrays: ${count(tiny, (row) => row.ours < 200e-9)} calls take under 200 ns.`,
    tiny,
    (row) => row.ours,
  );
  report(
    `Large arrays: ${count(large, (row) => row.ours <= 1.1 * row.plain)} are within a tenth of the loop, or faster.`,
    large,
    (row) => row.ours / row.plain,
  );
}
