import { residentStorage } from "@structured-arrays/core/kernels";
import {
  type AnyArray,
  elementsOf,
  fail,
  isArray,
  makeDense,
  type Storage,
  sameShape,
  showList,
  sizeOf,
} from "@structured-arrays/core/protocol";
import { copyOf } from "../operands";
import type { Update } from "./leaves";

/** What an optimiser remembers of one leaf: how often it has moved, and its velocity, its sum of squares or its two moments. */
export interface LeafState {
  step: number;
  moments: AnyArray[];
}

/** An optimiser's memory as a plain tree, with each leaf under its place in the parameters, such as `.layers.0`. */
export interface OptimiserState {
  readonly step: number;
  readonly leaves: Readonly<Record<string, Readonly<LeafState>>>;
}

/** The share of the largest leaf that there is spare room for. */
const SPARE_SHARE = 0.125;

/** A state whose moments are in the optimiser's own lasting memory. */
interface PlacedState extends LeafState {
  /** Room beside the moments in which stored rows take their step. */
  readonly spare: Storage[];
}

function copyLeaves(leaves: Iterable<[string, LeafState]>): [string, LeafState][] {
  return Array.from(leaves, ([path, { step, moments }]) => [path, { step, moments: moments.map(copyOf) }]);
}

/** The moments of every leaf, made when the leaf first moves. */
export class Moments {
  step: number;
  private readonly leaves: Map<string, LeafState>;

  constructor(
    private readonly verb: string,
    private readonly count: number,
    saved: OptimiserState = { step: 0, leaves: {} },
  ) {
    const isCount = (step: number) => Number.isInteger(step) && step >= 0;
    const entries = Object.entries(saved?.leaves ?? [0]) as [string, LeafState][];
    const fits = ([, leaf]: [string, LeafState]) =>
      isCount(leaf?.step) && leaf.moments?.length === count && leaf.moments.every?.(isArray);
    if (!isCount(saved?.step) || !entries.every(fits)) {
      fail("format", verb, "state must come from state() of an optimiser of the same kind");
    }
    this.step = saved.step;
    this.leaves = new Map(copyLeaves(entries));
  }

  save(): OptimiserState {
    return { step: this.step, leaves: Object.fromEntries(copyLeaves(this.leaves)) };
  }

  /** How often the leaf at this path has moved. */
  stepsOf(path: string): number {
    return this.leaves.get(path)?.step ?? 0;
  }

  checkShapes(updates: readonly Update[]): void {
    for (const { path, param } of updates) {
      const misfit = this.leaves.get(path)?.moments.find((moment) => !sameShape(moment.shape, param.shape));
      if (misfit) {
        fail(
          "shape",
          this.verb,
          `params${path} is ${showList(param.shape)}, but its state is ${showList(misfit.shape)}`,
        );
      }
    }
  }

  /** The state for each update. New moments on the host share one resident memory for each dtype. */
  statesFor(updates: readonly Update[]): PlacedState[] {
    const { verb, count, leaves } = this;
    const moving = updates.filter(({ path, param }) => {
      const state = leaves.get(path);
      return (
        !state ||
        !("spare" in state) ||
        state.moments.some((x) => x.dtype !== param.dtype || x.device !== param.device)
      );
    });
    for (const dtype of new Set(moving.map(({ param }) => param.dtype))) {
      const group = moving.filter(({ param }) => param.dtype === dtype);
      const lengths = group.flatMap(({ param }) => Array(count).fill(param.device ? 0 : sizeOf(param.shape)));
      // Pages cost nothing until they are touched.
      const spareLength = Math.floor(lengths.reduce((a, b) => Math.max(a, b), 0) * SPARE_SHARE);
      const storage = residentStorage(verb, dtype, [...lengths, ...Array(count + 1).fill(spareLength)]);
      const spare = storage.slice(lengths.length);
      group.forEach(({ path, param: { shape, device } }, i) => {
        const before = leaves.get(path);
        const moments = storage.slice(i * count, (i + 1) * count).map((data, j) => {
          const old = before?.moments[j];
          if (device) return device.persistent(shape, old);
          if (old) data.set(elementsOf(verb, old).data);
          return makeDense(dtype, shape, data);
        });
        const state = { step: before?.step ?? 0, moments, spare };
        leaves.set(path, state);
        device?.ifUndone?.(() => (before ? leaves.set(path, before) : leaves.delete(path)));
      });
    }
    return updates.map(({ path }) => leaves.get(path) as PlacedState);
  }
}
