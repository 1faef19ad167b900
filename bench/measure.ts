// The timing loop. Calls are timed in batches, since one call can be far shorter than a tick of the clock.

export interface Budget {
  /** Time for the optimising compiler, and for finding the size of a batch. */
  warmUpMs: number;
  /** Time for the batches that count. A slow call overruns it, as `MIN_BATCHES` are always timed. */
  sampleMs: number;
}

const MIN_BATCHES = 3;
const BATCHES_PER_BUDGET = 25;

/** Holds the latest result, so that the compiler cannot drop the call that made it. */
export let sink: unknown;

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** Yields the size of each batch, is told how many milliseconds it took, and returns seconds a call. */
function* schedule({ warmUpMs, sampleMs }: Budget): Generator<number, number, number> {
  let calls = 1;
  for (let spent = 0; spent < warmUpMs; ) {
    const ms = yield calls;
    spent += ms;
    const growth = Math.min(sampleMs / BATCHES_PER_BUDGET / ms, 3);
    calls = Math.ceil(calls * growth);
  }
  const samples: number[] = [];
  for (let spent = 0; spent < sampleMs || samples.length < MIN_BATCHES; ) {
    const ms = yield calls;
    spent += ms;
    samples.push(ms / calls / 1000);
  }
  return median(samples);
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

/** The seconds that one call takes: the median over batches, after a warm-up. */
export function measure(call: () => unknown, budget: Budget): number {
  const batches = schedule(budget);
  let next = batches.next();
  while (!next.done) next = batches.next(timeBatch(call, next.value));
  return next.value;
}

/** As `measure`, for a call whose work is done only when its promise resolves. */
export async function measureAsync(call: () => unknown, budget: Budget): Promise<number> {
  const batches = schedule(budget);
  let next = batches.next();
  while (!next.done) {
    const start = performance.now();
    for (let i = 0; i < next.value; i++) sink = await call();
    next = batches.next(performance.now() - start);
  }
  return next.value;
}

/** Three significant digits in the unit that suits: "18.2 ns", "1.40 ms". */
export function formatSeconds(seconds: number): string {
  const rounded = Number(seconds.toPrecision(3));
  const units = { s: 1, ms: 1e-3, µs: 1e-6 };
  const [unit, size] = Object.entries(units).find(([, size]) => rounded >= size) ?? ["ns", 1e-9];
  return `${(rounded / size).toPrecision(3)} ${unit}`;
}
