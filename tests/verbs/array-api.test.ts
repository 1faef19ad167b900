// How much of the Python array API standard (2024.12, with its linalg extension) has a function here.
// The names are those of `__all__` in its stubs. The fft extension and the inspection namespace are not counted.
import * as core from "@structured-arrays/core";
import * as fill from "@structured-arrays/fill";
import { expect, test } from "vitest";

const STANDARD = `
  arange asarray empty empty_like eye from_dlpack full full_like linspace meshgrid ones ones_like tril triu zeros zeros_like
  astype can_cast finfo iinfo isdtype result_type
  abs acos acosh add asin asinh atan atan2 atanh bitwise_and bitwise_invert bitwise_left_shift bitwise_or bitwise_right_shift
  bitwise_xor ceil clip conj copysign cos cosh divide equal exp expm1 floor floor_divide greater greater_equal hypot imag
  isfinite isinf isnan less less_equal log log10 log1p log2 logaddexp logical_and logical_not logical_or logical_xor maximum
  minimum multiply negative nextafter not_equal positive pow real reciprocal remainder round sign signbit sin sinh sqrt square
  subtract tan tanh trunc
  take take_along_axis matmul matrix_transpose tensordot vecdot
  broadcast_arrays broadcast_to concat expand_dims flip moveaxis permute_dims repeat reshape roll squeeze stack tile unstack
  argmax argmin count_nonzero nonzero searchsorted where unique_all unique_counts unique_inverse unique_values argsort sort
  cumulative_prod cumulative_sum max mean min prod std sum var all any diff
  linalg.cholesky linalg.cross linalg.det linalg.diagonal linalg.eigh linalg.eigvalsh linalg.inv linalg.matmul
  linalg.matrix_norm linalg.matrix_power linalg.matrix_rank linalg.matrix_transpose linalg.outer linalg.pinv linalg.qr
  linalg.slogdet linalg.solve linalg.svd linalg.svdvals linalg.tensordot linalg.trace linalg.vecdot linalg.vector_norm`
  .trim()
  .split(/\s+/);

/** Every other function has the standard's name, in camel case. */
const RENAMED = {
  asarray: "dense",
  full: "fill",
  full_like: "fillLike",
  divide: "div",
  multiply: "mul",
  negative: "neg",
  subtract: "sub",
  matrix_transpose: "transpose",
  permute_dims: "transpose",
  unique_all: "unique",
  unique_counts: "unique",
  unique_inverse: "unique",
  unique_values: "unique",
  cumulative_prod: "cumprod",
  cumulative_sum: "cumsum",
  var: "variance",
  diagonal: "diag",
  eigvalsh: "eigh",
  svdvals: "svd",
  vector_norm: "norm",
};

const LEFT_OUT = {
  "JavaScript has no uninitialised memory, and zeros takes none": ["empty", "empty_like"],
  "DLPack is a C interface; core/interop exchanges arrays": ["from_dlpack"],
  "there are four dtypes, which are strings in one order": [
    "can_cast",
    "finfo",
    "iinfo",
    "isdtype",
    "result_type",
  ],
  "there are no complex numbers": ["conj", "imag", "real"],
  "it is a copy, which astype makes": ["positive"],
  "a GPU may flush the subnormal numbers that it steps through": ["nextafter"],
  "it is sum(mul(a, b), axis)": ["vecdot", "linalg.vecdot"],
  "norm gives the Frobenius norm, and svd the spectral and nuclear ones": ["linalg.matrix_norm"],
};

test("at least 140 of the standard's 156 functions are here, and each of the rest has a reason", () => {
  const exported = { ...core, ...fill };
  const missing = STANDARD.filter((qualified) => {
    const name = qualified.replace("linalg.", "");
    return (
      typeof exported[RENAMED[name] ?? name.replace(/_(.)/g, (_, letter) => letter.toUpperCase())] !==
      "function"
    );
  });
  expect(new Set(STANDARD).size).toBe(156);
  expect(missing.sort()).toEqual(Object.values(LEFT_OUT).flat().sort());
  expect(STANDARD.length - missing.length).toBeGreaterThanOrEqual(140);
});
