// Turns a case's inputs into arrays, and its program into calls.
import * as core from "@structured-arrays/core";
import * as interop from "@structured-arrays/core/interop";
import { indexAt, newStorage, sizeOf } from "@structured-arrays/core/protocol";
import * as lazy from "@structured-arrays/fill";
import * as onehot from "@structured-arrays/onehot";
import * as autodiff from "@structured-arrays/projection/autodiff";
import * as fixed from "@structured-arrays/static";

const EXPORTS = { ...interop, ...autodiff, ...onehot, ...lazy, ...core };
for (const [name, f] of Object.entries(fixed)) EXPORTS[`static.${name}`] = f;

/** Element `i` of the stream that the cases' seeds stand for. It is in [−1, 1), and exact in float32. */
export function seededValue(seed, i) {
  const fold = (bits) => bits ^ (bits >>> 15);
  const hash = fold(
    Math.imul(fold(Math.imul(fold(Math.imul(i, 0x9e3779b1) + seed), 0x2c1b3c6d)), 0x297a2d39),
  );
  return (hash >>> 8) / 2 ** 23 - 1;
}

const KINDS = {
  dense: (values, { shape }) => core.dense(values, shape),
  static: (values, { shape, dtype }) => fixed.sarray([...values], shape, { dtype }),
  batch: (values, { shape }) => fixed.batch(values, shape.slice(1)),
  fill: ([value], { shape, dtype }) => lazy.fill(value, shape, { dtype }),
  diagonal: (values) => core.diagonal(core.dense(values)),
  oneHot: (_, { shape, at }) =>
    onehot.oneHot(
      at.map((position) => indexAt(position, shape)[1]),
      shape[1],
    ),
  sparse: (values, { shape, at, dtype }) =>
    core.sparse({ shape, indices: at.map((position) => indexAt(position, shape)), values }, { dtype }),
};

export function inputOf(input) {
  const { kind = "dense", dtype = "float64", shape, data, seed } = input;
  if (!shape) return structuredClone(input.value);
  const values = newStorage("input", dtype, seed ? sizeOf(shape) : data.length);
  for (const i of values.keys()) values[i] = seed ? seededValue(seed, i) : Number(data[i]);
  return KINDS[kind](values, { ...input, dtype });
}

const isName = (node) => typeof node === "string" && node.startsWith("$");
const FORMS = {
  call: (f, ...args) => f(...args),
  ".": (owner, key) => (typeof owner[key] === "function" ? owner[key].bind(owner) : owner[key]),
};

export function run(node, names) {
  if (isName(node)) return node === "$Infinity" ? Number.POSITIVE_INFINITY : names[node];
  if (typeof node !== "object" || node === null) return node;
  const runAll = (nodes) => nodes.map((part) => run(part, names));
  if (!Array.isArray(node)) {
    return Object.fromEntries(Object.keys(node).map((key) => [key, run(node[key], names)]));
  }
  const [operator, ...parts] = node;
  if (typeof operator !== "string" || isName(operator)) return runAll(node);
  if (operator !== "fn") return (FORMS[operator] ?? EXPORTS[operator])(...runAll(parts));
  const [parameters, body] = parts;
  return (...args) => {
    const inner = Object.create(names);
    for (const [i, name] of parameters.entries()) inner[name] = args[i];
    return run(body, inner);
  };
}
