import type { Storage } from "../../protocol/dtype";
import type { AdamSettings, SgdSettings } from "../../protocol/verbs";

type Rows = Int32Array | undefined;

function eachElement(
  param: Storage,
  gradient: Storage,
  rows: Rows,
  width: number,
  storedOnly: boolean,
  update: (i: number, g: number) => void,
): void {
  if (!rows) for (let i = 0; i < param.length; i++) update(i, gradient[i]);
  else if (storedOnly)
    for (let i = 0; i < gradient.length; i++)
      update(rows[Math.floor(i / width)] * width + (i % width), gradient[i]);
  else {
    const slots = new Map(Array.from(rows, (row, slot) => [row, slot]));
    for (let row = 0; row * width < param.length; row++) {
      const slot = slots.get(row);
      for (let j = 0; j < width; j++)
        update(row * width + j, slot === undefined ? 0 : gradient[slot * width + j]);
    }
  }
}

export function sgdUpdate(
  param: Storage,
  gradient: Storage,
  rows: Rows,
  width: number,
  velocity: Storage | undefined,
  settings: SgdSettings,
): void {
  const { learningRate, momentum, weightDecay } = settings;
  eachElement(param, gradient, rows, width, !velocity && !weightDecay, (i, stored) => {
    let g = weightDecay ? stored + weightDecay * param[i] : stored;
    if (velocity) g = velocity[i] = momentum * velocity[i] + g;
    param[i] -= learningRate * g;
  });
}

export function adamUpdate(
  param: Storage,
  gradient: Storage,
  rows: Rows,
  width: number,
  mean: Storage,
  variance: Storage,
  settings: AdamSettings,
): void {
  const { learningRate, beta1, beta2, epsilon, weightDecay, step } = settings;
  const [c1, c2] = [1 - beta1 ** step, 1 - beta2 ** step];
  eachElement(param, gradient, rows, width, settings.storedRowsOnly, (i, g) => {
    mean[i] = beta1 * mean[i] + (1 - beta1) * g;
    variance[i] = beta2 * variance[i] + (1 - beta2) * g * g;
    param[i] -=
      learningRate * (mean[i] / c1 / (Math.sqrt(variance[i] / c2) + epsilon) + weightDecay * param[i]);
  });
}
