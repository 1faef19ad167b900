// The benchmark beside other libraries on the CPU. See docs/performance.md for the method.
import { runContest, type Schedule } from "./contest";
import { bundleSizes, coldStart } from "./footprint";
import { isInstalled } from "./libraries/installed";
import { HELP, type Options, parseOptions } from "./options";
import { openNode } from "./processes/launch";
import { describeLibraries, describeMachine } from "./report/machine";
import { publish, type Run } from "./report/page";
import { costLine, missesTarget, rowLine, summary } from "./report/terminal";
import { FORMS, suite } from "./workloads/suite";

/** V8 takes about a second to optimise all the code of a training step. */
const FULL: Schedule = { warmUp: [500, 300, 200], timed: [60, 60, 60, 60, 60] };
const QUICK: Schedule = { warmUp: [], timed: [10] };

async function run({ pattern, chromium, list, ragged, quick, write }: Options): Promise<void> {
  const workloads = suite(ragged).filter(
    ({ name, inChromium }) => pattern.test(name) && (inChromium || !chromium),
  );
  const node = openNode(ragged);
  const footprints = [
    {
      name: "cold-start",
      title: "Time to a first product",
      measure: () => [coldStart(node.firstProduct, quick ? 3 : 21)],
    },
    { name: "bundles", title: "Sizes of typical bundles", measure: bundleSizes },
  ].filter(({ name }) => pattern.test(name) && !chromium);
  const chosen = [...workloads, ...footprints];
  if (chosen.length === 0) throw new Error(`No workload matches ${pattern}. --list prints their names.`);
  if (list) return console.log(chosen.map(({ name, title }) => name.padEnd(28) + title).join("\n"));

  const libraries = describeLibraries(!chromium);
  const runtime = chromium ? await (await import("./processes/chromium")).openChromium(ragged) : node;
  const figures: Run = { machine: `${describeMachine()}, ${runtime.name}`, libraries, rows: {}, costs: {} };
  console.log(`${figures.machine}\n${libraries}`);
  const [failed, missed]: string[][] = [[], []];
  for (const [i, workload] of workloads.entries()) {
    const { name, group } = workload;
    if (group !== workloads[i - 1]?.group) console.log(`\n${group}`);
    const rivals = runtime.entrants(Object.keys(workload.rivals));
    try {
      const result = await runContest(
        workload,
        rivals.filter(isInstalled),
        runtime,
        quick ? QUICK : FULL,
        group === FORMS,
      );
      figures.rows[name] = result;
      // The targets are set for Node.
      const target = quick || chromium ? undefined : workload.target;
      if (missesTarget(result, target)) missed.push(name);
      console.log(
        rowLine(
          name,
          result,
          target,
          rivals.filter((rival) => !isInstalled(rival)),
        ),
      );
    } catch (error) {
      failed.push(name);
      console.error(`  ${name}: FAILED, ${(error as Error).message}`);
    }
  }
  await runtime.close();
  if (footprints.length > 0) console.log("\nStart-up and size");
  for (const { name, measure } of footprints) {
    figures.costs[name] = measure();
    console.log(figures.costs[name].map(costLine).join("\n"));
  }

  if (write)
    console.log(`\nWrote ${publish(chromium ? "chromium" : "node", figures, failed).join(" and ")}.`);
  if (failed.length > 0) throw new Error(`\nFailed: ${failed.join(", ")}.`);
  if (workloads.length > 0) console.log(`\n${summary(missed, quick)}`);
}

try {
  const options = parseOptions(process.argv.slice(2));
  if (options.help) console.log(HELP);
  else await run(options);
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
