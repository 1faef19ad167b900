// The benchmark beside other libraries on the CPU. See docs/performance.md for the method.
import { missesTarget, type Row, runContest } from "./contest";
import { bundleSizes, type Cost, coldStart } from "./footprint";
import type { Budget } from "./measure";
import { HELP, type Options, parseOptions } from "./options";
import { createLauncher } from "./processes/launch";
import { describeMachine } from "./report/machine";
import { writePage } from "./report/page";
import { costLine, rowLine, summary } from "./report/terminal";
import { suite } from "./workloads/suite";

const FULL: Budget = { warmUpMs: 400, sampleMs: 200 };
const QUICK: Budget = { warmUpMs: 10, sampleMs: 10 };
const PUBLISHED_ROUNDS = 3;

async function run({ pattern, list, ragged, quick, write }: Options): Promise<void> {
  const workloads = suite(ragged).filter(({ name }) => pattern.test(name));
  const launcher = createLauncher();
  const footprints = [
    {
      name: "cold-start",
      title: "Time to a first product",
      measure: () => [coldStart(launcher.firstProduct, quick ? 3 : 21)],
    },
    { name: "bundles", title: "Sizes of typical bundles", measure: bundleSizes },
  ].filter(({ name }) => pattern.test(name));
  const chosen = [...workloads, ...footprints];
  if (chosen.length === 0) throw new Error(`No workload matches ${pattern}. --list prints their names.`);
  if (list) return console.log(chosen.map(({ name, title }) => name.padEnd(24) + title).join("\n"));

  console.log(describeMachine());
  const budget = quick ? QUICK : FULL;
  const rows: Row[] = [];
  const failed: string[] = [];
  for (const [i, workload] of workloads.entries()) {
    const { name, group } = workload;
    if (group !== workloads[i - 1]?.group) console.log(`\n${group}`);
    try {
      const row = await runContest(
        workload,
        (rival) => launcher.contender({ workload: name, rival, ragged, budget }),
        write ? PUBLISHED_ROUNDS : 1,
      );
      rows.push(row);
      console.log(rowLine(row, !quick && missesTarget(row)));
    } catch (error) {
      failed.push(name);
      console.error(`  ${name}: FAILED, ${(error as Error).message}`);
    }
  }
  const costs: Cost[] = footprints.flatMap(({ measure }) => measure());
  if (costs.length > 0) console.log(["\nStart-up and size", ...costs.map(costLine)].join("\n"));

  if (failed.length > 0)
    throw new Error(`\nFailed: ${failed.join(", ")}.${write ? " Nothing was written." : ""}`);
  if (rows.length > 0) console.log(`\n${summary(rows, quick)}`);
  if (write) console.log(`Wrote ${writePage(rows, costs).join(" and ")}.`);
}

try {
  const options = parseOptions(process.argv.slice(2));
  if (options.help) console.log(HELP);
  else await run(options);
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
