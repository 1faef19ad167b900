// Compiled, never run: the sizes of static arrays carry through core's verbs and the transformations.
import * as core from "@structured-arrays/core";
import type { Batch, SMatrix, SVector } from "@structured-arrays/static";
import { cross, matmul, norm } from "@structured-arrays/static";
import { grad, hessian, jacobian, jvp, vjp } from "../src/autodiff";

declare const v: SVector<3>;
declare const m: SMatrix<2, 3>;
declare const square: SMatrix<2, 2>;
declare const points: Batch<[3]>;

core.mul(2, core.sin(v)) satisfies SVector<3>;
core.add(m, v) satisfies SMatrix<2, 3>;
core.matmul(m, v) satisfies SVector<2>;
core.matmul(core.transpose(m), m) satisfies SMatrix<3, 3>;
core.solve(core.inv(square), m) satisfies SMatrix<2, 3>;
core.outer(v, core.cross(v, v)) satisfies SMatrix<3, 3>;
core.reshape(m, [6]) satisfies SVector<6>;
core.add(1, 2) satisfies number;
// @ts-expect-error: the product has two elements.
core.matmul(m, v) satisfies SVector<3>;
// @ts-expect-error: beside a dense array the result is not static.
core.add(v, core.dense([1, 2, 3])) satisfies SVector<3>;

const area = (x: SVector<3>) => norm(cross(x, v));
const image = (x: SVector<3>) => matmul(m, x);

grad(area)(v) satisfies SVector<3>;
jvp(image, [v], [v]).tangent satisfies SVector<2>;
vjp((x) => matmul(m, x), v).pullback(image(v))[0] satisfies SVector<3>;
jacobian(image)(v) satisfies SMatrix<2, 3>;
core.vmap(image)(points) satisfies Batch<[2]>;
core.vmap(grad(area))(points) satisfies Batch<[3]>;
grad((all: Batch<[3]>) => core.sum(norm(all)))(points) satisfies Batch<[3]>;
// @ts-expect-error: the function takes vectors of 3.
grad(area)(image(v));

core.jit(jacobian(image))(v) satisfies SMatrix<2, 3>;
core.jit(jacobian((x: core.AnyArray) => core.sin(x)))(core.dense([1])) satisfies core.AnyArray;
core.jit(hessian((x: core.AnyArray) => core.norm(x)))(core.dense([1])) satisfies core.AnyArray;
