import { activations } from "./activations";
import { classification } from "./classes";
import { denseArithmetic } from "./dense";
import { elements } from "./elements";
import { equations } from "./equations";
import { factorisations } from "./factorisations";
import { forms } from "./forms";
import { gaussianProcess } from "./gaussian-process";
import { jacobians } from "./jacobians";
import { lookups } from "./lookup";
import { smallMatrices } from "./small";
import { smallPrograms } from "./small-programs";
import { sparseModels } from "./sparse-models";
import { sparseProducts } from "./sparse-products";
import { training } from "./training";
import { transformer } from "./transformer";
import type { Sizes, Workload } from "./workload";

/** The one group whose rivals are this library's other kinds, and not its peers. */
export const FORMS = "Structured beside sparse and dense";

export type Entry = Workload & { readonly group: string };

/** Every workload, in the order of the report. Listing them makes no large input and loads no peer. */
export function suite(ragged: boolean): Entry[] {
  const size: Sizes = (round, neighbour) => (ragged ? neighbour : round);
  const groups = {
    "Training steps": [...training(size), transformer(size), ...sparseModels(size)],
    "Compiled gradients": [...activations(size), gaussianProcess(size)],
    "Sparse products": sparseProducts(size),
    "Sparse equations": [...equations(size), ...jacobians(size)],
    "Dense linear algebra": factorisations(size),
    "Derivatives of small functions": smallPrograms(size),
    "Embedding tables": lookups(size),
    "Single elements": elements(size),
    Classes: classification(size),
    "Dense arithmetic": denseArithmetic(size),
    "One small matrix": smallMatrices(size, 1),
    "Batches of small matrices": smallMatrices(size, size(10_000, 7919)),
    [FORMS]: forms(size),
  };
  return Object.entries(groups).flatMap(([group, workloads]) =>
    workloads.map((entry) => ({ ...entry, group })),
  );
}
