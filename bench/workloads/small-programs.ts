// Derivatives of functions of a few numbers, in float64, beside what is written where there is no autodiff.
import {
  add,
  atan2,
  cos,
  get,
  hypot,
  jit,
  mul,
  neg,
  type Operand,
  sin,
  square,
  sub,
  vmap,
} from "@structured-arrays/core";
import { grad, jacobian } from "@structured-arrays/projection/autodiff";
import * as S from "@structured-arrays/static";
import { random, symmetricMatrix } from "./random";
import { count, cycle, ours, type Sizes, several, trial, type Workload, workload } from "./workload";

/** The number of different arguments, which are used in turn. */
const CASES = 8;

/** Each joint turns about z. Its link then twists about x, and reaches along x and z. */
function arm(joints: number): Workload {
  return workload({
    name: "small-arm-jacobian",
    title: `Jacobian of an arm with ${joints} joints`,
    target: 2.5,
    inChromium: true,
    tolerance: 1e-5,
    input: () => {
      const { near } = random();
      const links = several(joints, () => {
        const twist = near(0, 2);
        const [c, s] = [Math.cos(twist), Math.sin(twist)];
        return [1, 0, 0, near(0, 0.4), 0, c, -s, 0, 0, s, c, near(0, 0.2), 0, 0, 0, 1];
      });
      return { links, poses: several(CASES, () => several(joints, () => near(0, 3))) };
    },
    ours(input) {
      const links = input.links.map((elements) => S.sarray(elements, [4, 4]));
      const nextPose = cycle(input.poses.map((angles) => S.svector(angles)));
      function pose(angles: S.SVector) {
        let hand = S.identity(4);
        for (const [joint, link] of links.entries()) {
          const angle = get(angles, [joint]);
          const [c, s] = [cos(angle), sin(angle)];
          const rotation = S.sarray([c, neg(s), 0, 0, s, c, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1], [4, 4]);
          hand = S.matmul(S.matmul(hand, rotation), link);
        }
        return hand;
      }
      const slopes = jit(jacobian(pose));
      return ours(() => slopes(nextPose()));
    },
    rivals: {
      // Forward differences on plain arrays, which hold float64, with nothing allocated in a call.
      async "gl-matrix"(input) {
        const { mat4 } = await import("gl-matrix");
        const matrix = () => several(16, () => 0.5);
        const links = input.links.map((elements) => mat4.transpose(matrix(), elements));
        const [nextPose, step] = [cycle(input.poses), 1e-7];
        const [here, there, slopes] = [matrix(), matrix(), new Float64Array(16 * joints)];
        function reach(hand: number[], angles: number[], moved: number) {
          mat4.identity(hand);
          for (let joint = 0; joint < joints; joint++) {
            mat4.rotateZ(hand, hand, angles[joint] + (joint === moved ? step : 0));
            mat4.multiply(hand, hand, links[joint]);
          }
        }
        const call = () => {
          const angles = nextPose();
          reach(here, angles, -1);
          for (let joint = 0; joint < joints; joint++) {
            reach(there, angles, joint);
            for (let at = 0; at < 16; at++) {
              const rowMajor = 4 * (at & 3) + (at >> 2);
              slopes[rowMajor * joints + joint] = (there[at] - here[at]) * (1 / step);
            }
          }
          return slopes;
        };
        return trial(call, (result) => [result]);
      },
    },
  });
}

/** A state is a position, a heading and a speed. A reading is a range and a bearing. */
interface Estimate {
  state: S.SVector<4>;
  covariance: S.SMatrix<4, 4>;
  reading: S.SVector<2>;
}

const [TIME_STEP, TURN] = [0.1, 0.02];

/** An extended Kalman filter's correction, given the predicted state and reading and the Jacobians of both. */
function correction() {
  const identity = S.identity(4);
  const [motionNoise, sensorNoise] = [S.mul(identity, 0.01), S.mul(S.identity(2), 0.1)];
  return (
    { covariance, reading }: Estimate,
    state: S.SVector<4>,
    expected: S.SVector<2>,
    F: S.SMatrix<4, 4>,
    H: S.SMatrix<2, 4>,
  ) => {
    const predicted = S.add(S.matmul(S.matmul(F, covariance), S.transpose(F)), motionNoise);
    const shared = S.matmul(predicted, S.transpose(H));
    const gain = S.matmul(shared, S.inv(S.add(S.matmul(H, shared), sensorNoise)));
    return [
      S.add(state, S.matmul(gain, S.sub(reading, expected))),
      S.matmul(S.sub(identity, S.matmul(gain, H)), predicted),
    ];
  };
}

const kalmanFilter = workload<Estimate[]>({
  name: "small-filter-step",
  title: "Step of an extended Kalman filter",
  target: 2.5,
  inChromium: true,
  tolerance: 1e-8,
  input: () => {
    const stream = random();
    const { near } = stream;
    return several(CASES, () => ({
      state: S.svector([near(10, 1), near(3, 1), near(0, 3), near(1.5, 0.5)]),
      covariance: S.sarray([...symmetricMatrix(stream, 4, 5).data], [4, 4]),
      reading: S.svector([near(10, 1), near(0.3, 0.1)]),
    }));
  },
  ours(estimates) {
    function advance(state: S.SVector<4>) {
      const [x, y, heading, speed] = several(4, (i) => get(state, [i]));
      const distance = mul(speed, TIME_STEP);
      return S.svector([
        add(x, mul(distance, cos(heading))),
        add(y, mul(distance, sin(heading))),
        add(heading, TURN),
        speed,
      ]);
    }
    function observe(state: S.SVector<4>) {
      const [x, y] = several(2, (i) => get(state, [i]));
      return S.svector([hypot(x, y), atan2(y, x)]);
    }
    const [correct, next] = [correction(), cycle(estimates)];
    const step = jit((estimate: Estimate) => {
      const state = advance(estimate.state);
      return correct(
        estimate,
        state,
        observe(state),
        jacobian(advance)(estimate.state),
        jacobian(observe)(state),
      );
    });
    return ours(() => step(next()));
  },
  rivals: {
    // This library's small matrices without `jit`, and Jacobians worked out on paper.
    "by hand"(estimates) {
      const [correct, next] = [correction(), cycle(estimates)];
      return ours(() => {
        const estimate = next();
        const [oldX, oldY, heading, speed] = estimate.state.data;
        const [dx, dy] = [TIME_STEP * Math.cos(heading), TIME_STEP * Math.sin(heading)];
        const [x, y] = [oldX + speed * dx, oldY + speed * dy];
        const range = Math.sqrt(x * x + y * y);
        const F = S.smatrix([
          [1, 0, -speed * dy, dx],
          [0, 1, speed * dx, dy],
          [0, 0, 1, 0],
          [0, 0, 0, 1],
        ]);
        const H = S.smatrix([
          [x / range, y / range, 0, 0],
          [-y / (range * range), x / (range * range), 0, 0],
        ]);
        return correct(
          estimate,
          S.svector([x, y, heading + TURN, speed]),
          S.svector([range, Math.atan2(y, x)]),
          F,
          H,
        );
      });
    },
  },
});

/** By r, the gradient of (|r| − 1)² / 2 + |m|, where m = r × v, is r − r / |r| + v × m / |m|. */
function forcesByHand(r: Float64Array, v: Float64Array): Float64Array {
  const forces = new Float64Array(r.length);
  for (let x = 0; x < r.length; x += 3) {
    const rx = r[x];
    const ry = r[x + 1];
    const rz = r[x + 2];
    const vx = v[x];
    const vy = v[x + 1];
    const vz = v[x + 2];
    const mx = ry * vz - rz * vy;
    const my = rz * vx - rx * vz;
    const mz = rx * vy - ry * vx;
    const stretch = 1 - 1 / Math.sqrt(rx * rx + ry * ry + rz * rz);
    const perMoment = 1 / Math.sqrt(mx * mx + my * my + mz * mz);
    forces[x] = stretch * rx + perMoment * (vy * mz - vz * my);
    forces[x + 1] = stretch * ry + perMoment * (vz * mx - vx * mz);
    forces[x + 2] = stretch * rz + perMoment * (vx * my - vy * mx);
  }
  return forces;
}

function particles(n: number): Workload {
  return workload({
    name: "small-particles",
    title: `Forces on ${count(n)} particles, from their energy`,
    target: 1.2,
    inChromium: true,
    tolerance: 1e-8,
    input: () => {
      const { float64 } = random();
      return several(2, () => float64([n, 3]).data);
    },
    ours(input) {
      const [positions, velocities] = input.map((data) => S.batch(data, [3]));
      const energy = (r: S.SVector<3>, v: S.SVector<3>): Operand =>
        add(mul(0.5, square(sub(S.norm(r), 1))), S.norm(S.cross(r, v)));
      const forces = jit(vmap(grad(energy)));
      return ours(() => forces(positions, velocities));
    },
    rivals: {
      "by hand": ([r, v]) =>
        trial(
          () => forcesByHand(r, v),
          (forces) => [forces],
        ),
    },
  });
}

export const smallPrograms = (size: Sizes): Workload[] => [
  arm(size(6, 7)),
  kalmanFilter,
  particles(size(10_000, 7919)),
];
