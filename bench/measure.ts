// The timing loop. Calls are timed in batches, since one call can be far shorter than a tick of the clock.

const BATCH_MS = 8;

/** Holds the latest result, so that the compiler cannot drop the call that made it. */
export let sink: unknown;

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** The milliseconds that some calls take together. */
export function timeBatch(call: () => unknown, calls: number): number {
  let result: unknown;
  const start = performance.now();
  for (let i = 0; i < calls; i++) result = call();
  const ms = performance.now() - start;
  sink = result;
  return ms;
}

async function timeAsyncBatch(call: () => unknown, calls: number): Promise<number> {
  const start = performance.now();
  for (let i = 0; i < calls; i++) sink = await call();
  return performance.now() - start;
}

/** Makes calls for about `ms` milliseconds, and at least once. Gives the seconds of a call in the median batch. */
export type Turn = (ms: number) => Promise<number>;

/** The size of a batch carries over from one turn to the next. */
export function turnsOf(call: () => unknown, isAsync: boolean): Turn {
  let calls = 1;
  return async (ms) => {
    const samples: number[] = [];
    for (let spent = 0; spent < ms; ) {
      const elapsed = isAsync ? await timeAsyncBatch(call, calls) : timeBatch(call, calls);
      spent += elapsed;
      samples.push(elapsed / calls / 1000);
      calls = Math.ceil(calls * Math.min(BATCH_MS / elapsed, 3));
    }
    return median(samples);
  };
}

/** Three significant digits in the unit that suits: "18.2 ns", "1.40 ms". */
export function formatSeconds(seconds: number): string {
  const rounded = Number(seconds.toPrecision(3));
  const units = { s: 1, ms: 1e-3, µs: 1e-6 };
  const [unit, size] = Object.entries(units).find(([, size]) => rounded >= size) ?? ["ns", 1e-9];
  return `${(rounded / size).toPrecision(3)} ${unit}`;
}
