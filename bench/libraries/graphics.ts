// gl-matrix and three.js: one column-major object for each 3×3 or 4×4 matrix. Neither has `solve`, so
// they invert and then transform.
import type { Matrix4, Vector4 } from "three";
import type { SmallJob } from "../workloads/small-job";
import { type Trial, trial } from "../workloads/workload";

interface Binding<Item> {
  /** A matrix or a vector, from its column-major elements. */
  make(elements: number[]): Item;
  elementsOf(item: Item): ArrayLike<number>;
  apply(out: Item, a: Item, b: Item): unknown;
}

/** The transpose of a row-major matrix with this many rows. */
function transposed(elements: ArrayLike<number>, rows: number): number[] {
  const columns = elements.length / rows;
  return Array.from(elements, (_, i) => elements[(i % rows) * columns + Math.floor(i / rows)]);
}

function itemByItem<Item>(job: SmallJob, { make, elementsOf, apply }: Binding<Item>): Trial {
  const unpack = (data: Float32Array) => {
    const length = data.length / job.items;
    const item = (i: number) => make(transposed(data.subarray(i * length, (i + 1) * length), job.n));
    return Array.from({ length: job.items }, (_, i) => item(i));
  };
  const [outs, as, bs] = [job.b, job.a, job.b].map(unpack);
  const [[out], [a], [b]] = [outs, as, bs];
  const one = () => apply(out, a, b);
  const all = () => {
    for (let i = 0; i < outs.length; i++) apply(outs[i], as[i], bs[i]);
  };
  return trial(job.items === 1 ? one : all, () => [
    outs.flatMap((item) => transposed(elementsOf(item), job.columns)),
  ]);
}

/** gl-matrix on its default `Float32Array`, or on plain arrays, which spare it converting each element. */
export async function glMatrix(
  job: SmallJob,
  storage: { from(elements: number[]): Float32Array | number[] },
): Promise<Trial> {
  const { mat3, mat4, vec3, vec4 } = await import("gl-matrix");
  const { multiply, invert } = job.n === 3 ? mat3 : mat4;
  const transform = job.n === 3 ? vec3.transformMat3 : vec4.transformMat4;
  const make = (elements: number[]) => storage.from(elements);
  const inverse = make(Array.from(job.a.subarray(0, job.n ** 2)));
  type Item = typeof inverse;
  const solve = (out: Item, a: Item, b: Item) => {
    invert(inverse, a);
    return transform(out, b, inverse);
  };
  const apply = { mul: multiply, inv: invert, solve }[job.operation];
  return itemByItem<Item>(job, { make, elementsOf: (item) => item, apply });
}

export async function three(job: SmallJob): Promise<Trial> {
  const library = await import("three");
  // The two sizes have the same methods, so the types of one stand for both.
  const Matrix = (job.n === 3 ? library.Matrix3 : library.Matrix4) as typeof Matrix4;
  const Vector = (job.n === 3 ? library.Vector3 : library.Vector4) as typeof Vector4;
  const transform = `applyMatrix${job.n}` as "applyMatrix4";
  const inverse = new Matrix();
  type Item = Matrix4 & Vector4;
  const operations = {
    mul: (out: Matrix4, a: Matrix4, b: Matrix4) => out.multiplyMatrices(a, b),
    inv: (out: Matrix4, a: Matrix4) => out.copy(a).invert(),
    solve: (out: Vector4, a: Matrix4, b: Vector4) => out.copy(b)[transform](inverse.copy(a).invert()),
  };
  return itemByItem<Item>(job, {
    make: (elements) => (elements.length === job.n ? new Vector() : new Matrix()).fromArray(elements) as Item,
    elementsOf: (item) => item.toArray(),
    apply: operations[job.operation],
  });
}
