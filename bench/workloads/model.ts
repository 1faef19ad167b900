// What the compiled training steps share. A step gives its loss and then the parameters.
import { type AnyArray, add, jit, matmul, type Operand } from "@structured-arrays/core";
import { type adam, valueAndGrad } from "@structured-arrays/projection/autodiff";
import type { Random } from "./random";
import { flatten, type Mapped, type Tensor, toResident } from "./tensor";
import { type Answer, ours, type Trial } from "./workload";

/** The number of different batches, which are used in turn. */
export const BATCHES = 8;

export const denseLayer = ({ float32 }: Random, inputs: number, outputs: number) => ({
  weight: float32([inputs, outputs], 1 / Math.sqrt(inputs)),
  bias: float32([outputs], 0.02),
});

export type Layer<T> = Record<"weight" | "bias", T>;

export const affine = (x: AnyArray, { weight, bias }: Layer<AnyArray>) => add(matmul(x, weight), bias);

export function trainingStep<Params, Batch>(
  initial: Params,
  optimiser: Pick<ReturnType<typeof adam>, "step">,
  nextBatch: () => Batch,
  loss: (params: Mapped<Params, AnyArray>, batch: Batch) => Operand,
): Trial {
  // The optimiser's types cannot follow a tree whose type is itself a parameter.
  const params = toResident(initial) as never;
  const gradient = jit(valueAndGrad(loss as (params: AnyArray[], batch: Batch) => Operand));
  return ours(() => {
    const { value, grad } = gradient(params, nextBatch());
    return [value, optimiser.step(params, grad as never)];
  });
}

/**
 * The parameters barely move, so their changes are what must agree. Adam and Adagrad divide by a gradient's size,
 * which magnifies the rounding of those near zero.
 */
export const BY_CHANGES = {
  tolerance: 1e-2,
  essence: ([loss, ...trained]: Answer, { params }: { params: unknown }): Answer => [
    loss,
    ...flatten<Tensor>(params).map(({ data }, i) => data.map((was, j) => trained[i][j] - was)),
  ],
};
