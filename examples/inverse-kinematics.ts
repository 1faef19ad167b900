// Finds the joint angles that put a six-joint arm's hand on a target. Only the arm's geometry is written down:
// `jacobian` derives how the hand moves with each joint, and `jit` turns a whole step into straight-line code.
//
//   tsx examples/inverse-kinematics.ts
import { cos, get, jit, neg, reshape, sin } from "@structured-arrays/core";
import { jacobian } from "@structured-arrays/projection/autodiff";
import {
  add,
  dot,
  identity,
  matmul,
  mul,
  norm,
  type SMatrix,
  type SVector,
  smatrix,
  solve,
  sub,
  svector,
  transpose,
  zeros,
} from "@structured-arrays/static";

type Angles = SVector<6>;
/** A rotation and a translation, in homogeneous coordinates. */
type Pose = SMatrix<4, 4>;

/** From one joint to the next, by its Denavit-Hartenberg parameters in metres and radians. */
function link(offset: number, length: number, twist: number): Pose {
  const [c, s] = [Math.cos(twist), Math.sin(twist)];
  return smatrix([
    [1, 0, 0, length],
    [0, c, -s, 0],
    [0, s, c, offset],
    [0, 0, 0, 1],
  ]);
}

const RIGHT_ANGLE = Math.PI / 2;
const links = [
  link(0.1, 0, RIGHT_ANGLE),
  link(0, 0.45, 0),
  link(0, 0.4, 0),
  link(0.1, 0, RIGHT_ANGLE),
  link(0.1, 0, -RIGHT_ANGLE),
  link(0.08, 0, 0),
];

function handPose(angles: Angles): Pose {
  return links.reduce((pose, link, joint) => {
    const angle = get(angles, [joint]);
    const [c, s] = [cos(angle), sin(angle)];
    const turn = smatrix([
      [c, neg(s), 0, 0],
      [s, c, 0, 0],
      [0, 0, 1, 0],
      [0, 0, 0, 1],
    ]);
    return matmul(matmul(pose, turn), link);
  }, identity(4));
}

const miss = (angles: Angles, target: Pose): SVector<16> => reshape(sub(handPose(angles), target), [16]);

/** Damped least squares. The damping shrinks with the miss, so steps are short at first and Newton's at the end. */
const step = jit((angles: Angles, target: Pose): Angles => {
  const error = miss(angles, target);
  const slopes = jacobian(miss)(angles, target); // SMatrix<16, 6>
  const damping = mul(identity(6), dot(error, error));
  const curvature = add(matmul(transpose(slopes), slopes), damping);
  return sub(angles, solve(curvature, matmul(error, slopes)));
});

const target = handPose(svector([0.8, -0.9, 1.2, -0.4, 0.7, 0.3]));
let angles: Angles = zeros([6]);
let steps = 0;
for (; norm(miss(angles, target)) > 1e-10 && steps < 100; steps++) angles = step(angles, target);

console.log(`angles: ${angles.data.map((angle) => angle.toFixed(4)).join(", ")}`);
console.log(`steps:  ${steps}`);
console.log(`miss:   ${norm(miss(angles, target)).toExponential(1)}`);
