import { dense, matmul, toArray, transpose } from "@structured-arrays/core";
import { fromGlMatrix, fromThree, toGlMatrix, toThree } from "@structured-arrays/core/interop";
import { eye } from "@structured-arrays/fill";
import { smatrix } from "@structured-arrays/static";
import { mat2, mat2d, mat3, mat4, vec2, vec4 } from "gl-matrix";
import * as three from "three";
import { describe, expect, test } from "vitest";
import { expectError } from "../support/errors";

const numbers = (length: number, seed: number) =>
  Array.from({ length }, (_, i) => ((i + seed) ** 2 % 11) + 1);

describe("gl-matrix", () => {
  test.each([
    [2, mat2],
    [3, mat3],
    [4, mat4],
  ])("products of mat%i agree", (n, mat) => {
    const [a, b] = [1, 2].map((seed) => mat.fromValues(...numbers(n * n, seed)));
    const product = matmul(fromGlMatrix(a, [n, n]), fromGlMatrix(b, [n, n]));
    expect(toGlMatrix(product)).toEqual(mat.multiply(mat.create(), a, b));
  });

  test("a mat2d transforms a point as 2×3", () => {
    const m = mat2d.fromValues(1, 2, 3, 4, 5, 6);
    expect(toGlMatrix(matmul(fromGlMatrix(m), dense([7, 8, 1])))).toEqual(
      vec2.transformMat2d(vec2.create(), [7, 8], m),
    );
    expect(toGlMatrix(fromGlMatrix(m))).toEqual(m);
  });

  test("a matrix is a view, and a list a copy", () => {
    const m = mat4.create();
    const view = fromGlMatrix(m);
    mat4.translate(m, m, [5, 0, 0]);
    expect([view.kind, toArray(view)[0]]).toEqual(["transposed", [1, 0, 0, 5]]);
    expect(toArray(fromGlMatrix([...m]))).toEqual(toArray(view));
  });

  test("out may be the matrix that is read", () => {
    const m = mat2.fromValues(1, 2, 3, 4);
    expect(toGlMatrix(transpose(fromGlMatrix(m, [2, 2])), m)).toBe(m);
    expect([...m]).toEqual([1, 3, 2, 4]);
  });

  test("shapes that are ambiguous or not gl-matrix's are refused", () => {
    expectError(() => fromGlMatrix(vec4.create()), "shape", "[4] or [2, 2]");
    expectError(() => fromGlMatrix(mat3.create(), [4, 4]), "shape", "no type with 9 values");
    expectError(() => toGlMatrix(eye(1e7)), "shape", "[10000000, 10000000]");
    expectError(() => toGlMatrix(eye(3), mat4.create()), "shape", "out has 16");
  });
});

describe("three.js", () => {
  test("a matrix has the rows that its constructor was given", () => {
    const rows = [
      [1, 2, 3],
      [4, 5, 6],
      [7, 8, 9],
    ];
    expect(toArray(fromThree(new three.Matrix3(...rows.flat())))).toEqual(rows);
    expect(toThree(smatrix(rows), new three.Matrix3())).toEqual(new three.Matrix3(...rows.flat()));
    expect(
      toArray(
        fromThree(
          toThree(
            dense([
              [1, 2],
              [3, 4],
            ]),
            new three.Matrix2(),
          ),
        ),
      ),
    ).toEqual([
      [1, 2],
      [3, 4],
    ]);
  });

  test("a transformed vector agrees", () => {
    const m = new three.Matrix4(...numbers(16, 1));
    const v = new three.Vector4(1, 2, 3, 4);
    expect(toThree(matmul(fromThree(m), fromThree(v)), new three.Vector4())).toEqual(v.applyMatrix4(m));
  });

  test("quaternions and colours are vectors", () => {
    expect(toArray(fromThree(new three.Quaternion(1, 2, 3, 4)))).toEqual([1, 2, 3, 4]);
    expect(toArray(fromThree(new three.Color(1, 0.5, 0)))).toEqual([1, 0.5, 0]);
  });

  test("an attribute shares its memory both ways", () => {
    const { position } = new three.BoxGeometry().attributes;
    const x = fromThree(position);
    const attribute = toThree(x, three.BufferAttribute);
    position.setY(2, 99);
    expect([x.shape, toArray(x)[2][1], attribute.getY(2), attribute.count]).toEqual([[24, 3], 99, 99, 24]);
    expect(toThree(dense([[0.1]]), three.BufferAttribute).array).toEqual(Float32Array.of(0.1));
  });

  test("interleaved, normalised and integer attributes read as three.js reads them", () => {
    const buffer = new three.InterleavedBuffer(Uint8Array.from(numbers(10, 1)), 5);
    for (const attribute of [
      new three.InterleavedBufferAttribute(buffer, 2, 3),
      new three.InterleavedBufferAttribute(buffer, 2, 1, true),
      new three.Int16BufferAttribute([-32768, 0, 5, 32767], 2, true),
      new three.Uint16BufferAttribute([0, 1, 2, 65535], 2),
    ]) {
      const expected = [0, 1].map((i) => [attribute.getX(i), attribute.getY(i)].map(Math.fround));
      expect(toArray(fromThree(attribute))).toEqual(expected);
    }
  });

  test("refuses other objects and shapes", () => {
    expectError(() => fromThree(new three.Euler()), "dtype", "expected a three.js matrix");
    expectError(() => toThree(eye(4), three.Matrix4), "dtype", "new Matrix4()");
    expectError(() => toThree(eye(2), new three.Vector4()), "shape", "use [4]");
    expectError(() => toThree(dense([1]), three.BufferAttribute), "shape", "[count, itemSize]");
  });
});
