// Checked by the compiler, and never run.
import "./static-types";
import {
  type AnyArray,
  add,
  argmax,
  type Dense,
  type DeviceArray,
  type Diagonal,
  dense,
  diagonal,
  div,
  dot,
  get,
  greater,
  type HostArray,
  matmul,
  mul,
  type Offset,
  type Operand,
  offset,
  randn,
  type Sparse,
  type Square,
  sign,
  softmaxCrossEntropy,
  sparse,
  sum,
  type Traced,
  take,
  tanh,
  toArray,
  transpose,
  upper,
  where,
} from "@structured-arrays/core";
import { fill, zeros } from "@structured-arrays/fill";
import { lookup, oneHot } from "@structured-arrays/onehot";
import {
  type NoTangent,
  noTangent,
  projectTo,
  type ZeroTangent,
  zeroTangent,
} from "@structured-arrays/projection";
import {
  adam,
  checkGradient,
  clipByGlobalNorm,
  customVjp,
  globalNorm,
  grad,
  stopGradient,
  type TracedTree,
  valueAndGrad,
  vjp,
} from "@structured-arrays/projection/autodiff";
import { fromStatic, toStatic } from "@structured-arrays/projection/static";
import { type SMatrix, type SVector, smatrix, svector } from "@structured-arrays/static";
import { expectTypeOf } from "vitest";

const vector = dense([1, 2]);
const matrix = dense([
  [1, 2],
  [3, 4],
]);
const fixed = svector([1, 2]);
const fixedMatrix = smatrix([
  [1, 2],
  [3, 4],
]);
declare const onGpu: DeviceArray;

// The table of projections.
expectTypeOf(projectTo(fixed)(fixed)).toEqualTypeOf<SVector<2>>();
expectTypeOf(projectTo(vector)(vector)).toEqualTypeOf<Dense>();
expectTypeOf(projectTo(fixed)(vector)).toEqualTypeOf<SVector<2>>();
expectTypeOf(projectTo(fixedMatrix)(diagonal([1, 2]))).toEqualTypeOf<SMatrix<2, 2>>();
expectTypeOf(projectTo(vector)(fixed)).toEqualTypeOf<SVector<2>>();
expectTypeOf(projectTo(diagonal([1, 2]))(fixedMatrix).values.kind).toEqualTypeOf<"static">();
expectTypeOf(projectTo(matrix)(diagonal([1, 2]))).toEqualTypeOf<Diagonal>();
expectTypeOf(projectTo(fill(1, [2]))(vector)).toEqualTypeOf<Dense>();
expectTypeOf(projectTo(upper(matrix))(matrix)).toEqualTypeOf<Square<"upper">>();
expectTypeOf(projectTo(upper(matrix))(diagonal([1, 2]))).toEqualTypeOf<Square<"upper"> | Diagonal>();
expectTypeOf(
  projectTo(sparse({ shape: [1, 1], rows: [], cols: [], values: [] }))(matrix),
).toEqualTypeOf<Sparse>();
expectTypeOf(projectTo(offset(vector, [1]))(vector)).toExtend<Offset>();
expectTypeOf(projectTo(onGpu)(vector)).toEqualTypeOf<DeviceArray>();
expectTypeOf(projectTo(oneHot(0, 2))(vector)).toEqualTypeOf<NoTangent>();
expectTypeOf(projectTo(vector)(zeroTangent)).toEqualTypeOf<ZeroTangent>();
expectTypeOf(projectTo({ a: [fixed], b: 1 })({ a: [vector], b: 2 })).toEqualTypeOf<{
  a: SVector<2>[];
  b: number;
}>();

expectTypeOf(toStatic(matrix, [2, 2])).toEqualTypeOf<SMatrix<2, 2>>();
expectTypeOf(toStatic(fromStatic(fixedMatrix))).toEqualTypeOf<SMatrix<2, 2>>();

// The gradient is typed like the parameters, however the function is written.
expectTypeOf(grad((x) => sum(x))(vector)).toEqualTypeOf<HostArray>();
expectTypeOf(grad((x) => mul(x, x))(3)).toEqualTypeOf<number>();
expectTypeOf(grad((x) => dot(x, x))(fixed)).toEqualTypeOf<SVector<2>>();
expectTypeOf(grad((p: { w: Traced }) => sum(p.w))({ w: diagonal([1]) })).toEqualTypeOf<{ w: Diagonal }>();
expectTypeOf(grad((p: AnyArray[]) => sum(p[0]))([vector])).toEqualTypeOf<HostArray[]>();
// @ts-expect-error A leaf is missing.
grad((p: { w: Traced; b: Traced }) => dot(p.w, p.b))({ w: vector });
// @ts-expect-error A traced scalar is no number.
grad((x) => sum(x) / 3);

// Verbs with no derivative give plain values.
grad((x) => {
  expectTypeOf(argmax(x)).toEqualTypeOf<number>();
  expectTypeOf([greater(x, 0), sign(x)]).toEqualTypeOf<HostArray[]>();
  return where(greater(sum(x), 0), sum(take(x, argmax(x, 1))), 0);
});
expectTypeOf(toArray<number[][]>(take(vector, [[0], [1]]))[0][0]).toEqualTypeOf<number>();
lookup(transpose(oneHot([0], 2, { axis: 0 })), matrix);

interface Model {
  w: AnyArray;
  b: AnyArray;
}
const loss = ({ w, b }: Model, x: AnyArray, y: AnyArray) =>
  softmaxCrossEntropy(tanh(add(matmul(x, w), b)), y);
let model: Model = { w: matrix, b: zeros([2]) };
const optimiser = adam();
model = optimiser.step(model, clipByGlobalNorm(grad(loss)(model, matrix, oneHot([0, 1], 2)), 1));

const params = { w: matrix, b: zeros([2]), gain: 1, name: "net" };
const result = valueAndGrad((p: TracedTree<typeof params>) => mul(loss(p, matrix, matrix), p.gain))(params);
expectTypeOf(result).toEqualTypeOf<{
  value: number;
  grad: { w: HostArray; b: HostArray; gain: number; name: NoTangent };
}>();
expectTypeOf(optimiser.step(params, result.grad)).toEqualTypeOf<{
  w: Dense;
  b: Dense;
  gain: number;
  name: string;
}>();
let inferred = { w: matrix, b: zeros([2]) };
inferred = optimiser.step(inferred, grad(loss)(inferred, matrix, matrix));
expectTypeOf(randn([2], { dtype: "float32" }).data).toEqualTypeOf<Float32Array>();
expectTypeOf(randn([2]).data).toEqualTypeOf<Float64Array>();
expectTypeOf(globalNorm(result.grad)).toEqualTypeOf<number>();
optimiser.step(params, { ...result.grad, w: noTangent });
// @ts-expect-error A gradient is missing.
optimiser.step(params, { w: matrix });
grad((p: typeof params) => sum(p.w))(params);

const gpuResult = valueAndGrad(loss)({ w: onGpu, b: onGpu }, onGpu, onGpu);
expectTypeOf(gpuResult).toEqualTypeOf<{ value: DeviceArray; grad: { w: DeviceArray; b: DeviceArray } }>();

const { value, pullback } = vjp((a, p) => mul(a, p.gain), fixed, { gain: 2 });
expectTypeOf(sum(value)).toEqualTypeOf<number>();
expectTypeOf(pullback(vector)).toEqualTypeOf<[SVector<2>, { gain: number }]>();
vjp(matmul, matrix, matrix).pullback(matrix);

const half = customVjp(
  (x: Operand) => div(x, 2),
  (x) => ({ value: div(x, 2), pullback: (dy) => [div(dy, 2)] }),
);
grad((x) => sum(half(matmul(x, stopGradient(x)))))(matrix);
checkGradient((x) => get(x, [0]), vector);
checkGradient((p: Model) => loss(p, matrix, matrix), model);
