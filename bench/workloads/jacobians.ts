// Sparse Jacobians of plain code, in float64. SciPy takes finite differences, and is told the pattern beforehand.
import {
  type AnyArray,
  add,
  cos,
  cross,
  div,
  exp,
  type HostArray,
  matmul,
  mul,
  norm,
  pad,
  reshape,
  sin,
  slice,
  split,
  sub,
  sum,
  take,
  toDense,
} from "@structured-arrays/core";
import { jacobian } from "@structured-arrays/projection/autodiff";
import { random } from "./random";
import { flatten, type Tensor, toArrays, vector } from "./tensor";
import { count, type Sizes, type Trial, trial, type Workload, workload } from "./workload";

const FINITE_DIFFERENCES = 1e-5;

/** A Jacobian is too large to compare as a dense array, so each is multiplied by a random vector. */
function probed(call: () => unknown, probes: Tensor[]): Trial {
  return trial(call, (result) =>
    flatten<HostArray>(result).map((slopes, i) => {
      const probe = toArrays(probes[i]);
      return toDense(matmul(reshape(slopes, [-1, ...probe.shape]), probe)).data;
    }),
  );
}

function stencil(n: number): Workload {
  function residual(state: AnyArray) {
    const u = reshape(state, [n, n]);
    const bordered = pad(u, [
      [1, 1],
      [1, 1],
    ]);
    const neighbour = (down: number, right: number) =>
      slice(slice(bordered, 0, 1 + down, 1 + down + n), 1, 1 + right, 1 + right + n);
    const [left, right] = [neighbour(0, -1), neighbour(0, 1)];
    const around = add(add(neighbour(-1, 0), neighbour(1, 0)), add(left, right));
    const convection = mul(u, sub(right, left));
    return reshape(sub(add(sub(mul(4, u), around), convection), exp(u)), [-1]);
  }
  return workload({
    name: "jacobian-stencil",
    title: `Jacobian of a nonlinear stencil, ${n}×${n} grid`,
    target: 4,
    tolerance: FINITE_DIFFERENCES,
    input: () => {
      const { float64 } = random();
      return { n, state: float64([n * n]), probes: [float64([n * n])] };
    },
    ours(input) {
      const state = toArrays(input.state);
      return probed(() => jacobian(residual)(state), input.probes);
    },
    rivals: { SciPy: "stencil_jacobian" },
  });
}

/** Rodrigues' formula, for each row. The length of a rotation vector is its angle. */
function rotate(points: AnyArray, rotations: AnyArray): AnyArray {
  const angle = norm(rotations, { axis: 1, keepDims: true });
  const [axis, cosine] = [div(rotations, angle), cos(angle)];
  const height = sum(mul(axis, points), 1, { keepDims: true });
  const turned = add(mul(points, cosine), mul(cross(axis, points), sin(angle)));
  return add(turned, mul(axis, mul(height, sub(1, cosine))));
}

function bundleAdjustment([cameras, points, sightings]: number[]): Workload {
  return workload({
    name: "jacobian-cameras",
    title: `Jacobian of bundle adjustment, ${count(sightings)} sightings`,
    target: 2,
    tolerance: FINITE_DIFFERENCES,
    input: () => {
      const { float64, integers } = random();
      // A pose is a rotation and then a translation, which keeps the points well in front of the camera.
      const poses = float64([cameras, 6], 0.6);
      for (let depth = 5; depth < poses.data.length; depth += 6) poses.data[depth] += 10;
      return {
        scene: [poses, float64([points, 3])],
        camera: vector(integers(sightings, cameras)),
        point: vector(integers(sightings, points)),
        pixels: float64([sightings, 2], 0.1),
        probes: [float64([6 * cameras]), float64([3 * points])],
      };
    },
    ours(input) {
      const { scene, camera, point, pixels } = toArrays(input);
      function residual([poses, positions]: AnyArray[]) {
        const [rotations, translations] = split(take(poses, camera), 2, 1);
        const inView = add(rotate(take(positions, point), rotations), translations);
        return sub(div(slice(inView, 1, 0, 2), slice(inView, 1, 2, 3)), pixels);
      }
      return probed(() => jacobian(residual)(scene), input.probes);
    },
    rivals: { SciPy: "bundle_jacobian" },
  });
}

export const jacobians = (size: Sizes): Workload[] => [
  stencil(size(300, 251)),
  bundleAdjustment(size([20, 1000, 5000], [17, 829, 4153])),
];
