// Each loop here makes the forward pass and then the backward one, as `valueAndGrad` must.
import * as core from "@structured-arrays/core";
import { oneHot } from "@structured-arrays/onehot";
import { projectTo } from "@structured-arrays/projection";
import {
  adam,
  clipByGlobalNorm,
  sgd,
  sparseAdam,
  valueAndGrad,
} from "@structured-arrays/projection/autodiff";
import { multiply } from "./loops";
import { type Case, type Floats, loopOf, type Setting } from "./setting";

function total(x: Floats): number {
  let sum = 0;
  for (let i = 0; i < x.length; i++) sum += x[i];
  return sum;
}

export function* gradients({ m, n, floats, random, indices }: Setting): Generator<Case> {
  const size = m * n;
  const [A, B, bias, W] = [random(m, n), random(m, n), random(n), random(n, 3)];
  const [a, b] = [A.data, B.data];
  const of = (f: (x: core.Traced) => core.Operand, at = A) => {
    const both = valueAndGrad(f);
    return () => both(at);
  };
  const unary = { tanh: ["Math.tanh(x)", "1 - x * x"], relu: ["x > 0 ? x : 0", "x > 0 ? 1 : 0"] };
  for (const [name, texts] of Object.entries(unary)) {
    const [forward, backward] = texts.map(loopOf);
    yield [
      `grad of ${name}`,
      of((x) => core.sum(core[name as "tanh"](x))),
      () => {
        const y = forward(floats(size), a, a);
        return [total(y), backward(y, y, y)];
      },
    ];
  }
  const [difference, square, slope] = ["x - y", "x * x", "2 * x / out.length"].map(loopOf);
  yield [
    "grad of mean square",
    of((x) => core.mean(core.pow(core.sub(x, B), 2))),
    () => {
      const d = difference(floats(size), a, b);
      return [total(square(floats(size), d, d)), slope(d, d, d)];
    },
  ];
  yield [
    "grad of a bias",
    of((x) => core.dot(core.add(A, x), B), bias),
    () => {
      const out = floats(n);
      let sum = 0;
      for (let i = 0, p = 0; i < m; i++)
        for (let j = 0; j < n; j++, p++) {
          sum += (a[p] + bias.data[j]) * b[p];
          out[j] += b[p];
        }
      return [sum, out];
    },
  ];
  const twice = loopOf("2 * x");
  yield [
    "grad of matmul",
    of((w) => core.sum(core.pow(core.matmul(A, w), 2)), W),
    () => {
      const [y, out] = [multiply(floats(3 * m), a, W.data, m, n, 3), floats(3 * n)];
      const sum = total(square(floats(3 * m), y, y));
      twice(y, y, y);
      for (let i = 0, p = 0; i < m; i++)
        for (let k = 0; k < n; k++, p++) for (let j = 0; j < 3; j++) out[3 * k + j] += a[p] * y[3 * i + j];
      return [sum, out];
    },
  ];
  const [classes, rows] = [indices(m, n), indices(m, m)];
  const target = oneHot(classes, n);
  yield [
    "grad of the loss",
    of((x) => core.softmaxCrossEntropy(x, target)),
    () => {
      const out = floats(size);
      let loss = 0;
      for (let i = 0, start = 0; i < m; i++, start += n) {
        let [max, sum] = [Number.NEGATIVE_INFINITY, 0];
        for (let p = start; p < start + n; p++) max = Math.max(max, a[p]);
        for (let p = start; p < start + n; p++) sum += out[p] = Math.exp(a[p] - max);
        for (let p = start; p < start + n; p++) out[p] /= sum * m;
        out[start + classes[i]] -= 1 / m;
        loss += max + Math.log(sum) - a[start + classes[i]];
      }
      return [loss / m, out];
    },
  ];
  yield [
    "grad of take",
    of((x) => core.dot(core.take(x, rows, 0), B)),
    () => {
      const out = floats(size);
      let sum = 0;
      for (let i = 0, p = 0; i < m; i++)
        for (let q = rows[i] * n, end = q + n; q < end; q++, p++) {
          sum += a[q] * b[p];
          out[q] += b[p];
        }
      return [sum, out];
    },
  ];
  const half = n >> 1;
  for (const [name, top] of [
    ["two slices", 0],
    ["two slices of a slice", 1],
  ] as const) {
    yield [
      `grad of ${name}`,
      of((x) => {
        const y = top ? core.slice(core.tanh(x), 0, top) : core.tanh(x);
        return core.dot(core.slice(y, 1, 0, half), core.slice(y, 1, n - half));
      }),
      () => {
        const out = floats(size);
        let sum = 0;
        for (let start = top * n; start < size; start += n)
          for (let p = start, q = start + n - half; p < start + half; p++, q++) {
            const left = Math.tanh(a[p]);
            const right = Math.tanh(a[q]);
            sum += left * right;
            out[p] = right * (1 - left * left);
            out[q] = left * (1 - right * right);
          }
        return [sum, out];
      },
    ];
  }
  yield [
    "grad of max along",
    of((x) => core.sum(core.max(x, 1))),
    () => {
      const out = floats(size);
      let sum = 0;
      for (let start = 0; start < size; start += n) {
        let best = start;
        for (let p = start + 1; p < start + n; p++) if (a[p] > a[best]) best = p;
        sum += a[best];
        out[best] = 1;
      }
      return [sum, out];
    },
  ];

  // The pieces are columns, so each has entries all through a sparse cotangent.
  const pieces = Array.from({ length: Math.ceil(size / 100) }, () => random(100, 1));
  const [count, picks] = [pieces.length, Math.ceil(size / 10)];
  const [at, from] = [indices(picks, 100), indices(picks, count)];
  const S = core.sparse({ shape: [100, count], rows: at, cols: from, values: random(picks).data });
  const joined = valueAndGrad((xs: core.Traced[]) => core.dot(core.concat(xs, 1), S));
  yield [
    "grad of concat under sparse",
    () => joined(pieces),
    () => {
      const [whole, outs] = [floats(100 * count), pieces.map(() => floats(100))];
      for (let j = 0; j < count; j++)
        for (let i = 0, x = pieces[j].data; i < 100; i++) whole[i * count + j] = x[i];
      let sum = 0;
      for (let e = 0; e < S.values.length; e++) {
        const p = S.positions[e];
        sum += whole[p] * S.values[e];
        outs[p % count][Math.floor(p / count)] = S.values[e];
      }
      return [sum, outs];
    },
  ];

  const P = core.sparse({
    shape: [m, n],
    rows: indices(picks, m),
    cols: indices(picks, n),
    values: floats(picks),
  });
  const onPattern = projectTo(P);
  yield [
    "projectTo sparse",
    () => onPattern(A),
    () => {
      const out = floats(P.positions.length);
      for (let e = 0; e < out.length; e++) out[e] = a[P.positions[e]];
      return out;
    },
  ];
  const side = Math.ceil(Math.sqrt(size));
  const M = random(side, side);
  const onSymmetric = projectTo(core.symmetric(M));
  yield [
    "projectTo symmetric",
    () => onSymmetric(M),
    () => {
      const out = floats(side * side);
      for (let i = 0; i < side; i++)
        for (let j = i; j < side; j++)
          out[i * side + j] = out[j * side + i] = (M.data[i * side + j] + M.data[j * side + i]) / 2;
      return out;
    },
  ];
}

export function* optimisers({ m, n, floats, random }: Setting): Generator<Case> {
  const [P, G] = [random(m, n), random(m, n)];
  const [p, g, mean, variance] = [P.data, G.data, floats(m * n), floats(m * n)];
  const rows = Int32Array.from({ length: m >> 1 }, (_, i) => 2 * i);
  const R = core.rowSparse({ shape: [m, n], rows, values: g.slice(0, rows.length * n) });
  const learningRate = 1e-6;
  const stepOf = (optimiser: ReturnType<typeof sgd>, gradient: core.AnyArray) => () =>
    optimiser.step(P, gradient);
  const [descend, scale] = ["x - 1e-6 * y", "x * 0.5"].map(loopOf);
  yield ["sgd", stepOf(sgd({ learningRate }), G), () => descend(p, p, g)];
  yield [
    "sgd with momentum",
    stepOf(sgd({ learningRate, momentum: 0.9 }), G),
    () => {
      for (let i = 0; i < p.length; i++) {
        const velocity = 0.9 * mean[i] + g[i];
        mean[i] = velocity;
        p[i] -= learningRate * velocity;
      }
    },
  ];
  const adamOn = (start: number, from: number, length: number) => {
    for (let i = start, q = from; i < start + length; i++, q++) {
      const first = 0.9 * mean[i] + 0.1 * g[q];
      const second = 0.999 * variance[i] + 0.001 * g[q] * g[q];
      mean[i] = first;
      variance[i] = second;
      p[i] -= (learningRate * first) / (Math.sqrt(second) + 1e-8);
    }
  };
  yield ["adam", stepOf(adam({ learningRate }), G), () => adamOn(0, 0, p.length)];
  yield [
    "sparseAdam",
    stepOf(sparseAdam({ learningRate }), R),
    () => {
      for (let i = 0; i < rows.length; i++) adamOn(rows[i] * n, i * n, n);
    },
  ];
  yield [
    "clipByGlobalNorm",
    () => clipByGlobalNorm(G, 0.1),
    () => {
      let squares = 0;
      for (let i = 0; i < g.length; i++) squares += g[i] * g[i];
      return [squares, scale(floats(g.length), g, g)];
    },
  ];
}
