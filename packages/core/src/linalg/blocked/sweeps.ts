// The implicit QR iteration on a diagonal `d` and the one above it, `e`: for the eigenvalues of the symmetric matrix
// that they make, or the singular values of the upper one. Each sweep chases a bulge down a block with rotations.

/** Takes the rotations of the rows of a factor. */
export interface RotationLog {
  /** Starts a sweep, whose rotations follow: of row `first` with the next, of that with the next, and so on. */
  begin(first: number, count: number): void;
  add(cosine: number, sine: number): void;
}

/** A value takes about two sweeps. After this many, all that is below the rounding of the largest counts as 0. */
const SLOW_SWEEPS = 12;
/** The bound is there so that no input can hang. */
const MAX_SWEEPS = 300;
/** Below this, a length has lost digits, and what it is the length of is negligible. */
const SHORTEST = 1e-140;

/** The rotation that was found last. */
const turn = { cosine: 0.5, sine: 0.5 };

/** Finds and logs the rotation that leaves nothing of `y` beside `x`, and gives what `x` becomes. */
function rotateAway(x: number, y: number, log: RotationLog | undefined): number {
  const length = Math.sqrt(x * x + y * y);
  turn.cosine = length > SHORTEST ? x / length : 1;
  turn.sine = length > SHORTEST ? y / length : 0;
  log?.add(turn.cosine, turn.sine);
  return length;
}

/** Calls `sweep` on the last block that `e` still couples, until none is left. It gets what counts as 0. */
function iterate(
  d: Float64Array,
  e: Float64Array,
  n: number,
  sweep: (low: number, high: number, negligible: number) => void,
): void {
  let norm = 0;
  for (let i = 0; i < n; i++) norm = Math.max(norm, Math.abs(d[i]), i ? Math.abs(e[i - 1]) : 0);
  for (let high = n - 1, sweeps = 0; high > 0; sweeps++) {
    const negligible = norm * Number.EPSILON * (sweeps < SLOW_SWEEPS ? Number.EPSILON : 1);
    let low = high;
    for (; low > 0; low--) {
      const beside = Math.abs(d[low - 1]) + Math.abs(d[low]);
      if (Math.abs(e[low - 1]) <= 0.5 * Number.EPSILON * beside + negligible) break;
    }
    if (low > 0) e[low - 1] = 0;
    if (low === high) {
      high--;
      sweeps = -1;
    } else if (sweeps < MAX_SWEEPS) sweep(low, high, negligible);
    else {
      d.fill(NaN, 0, n);
      return;
    }
  }
}

/** Leaves the eigenvalues in `d`. */
export function iterateSymmetric(d: Float64Array, e: Float64Array, n: number, log: RotationLog): void {
  iterate(d, e, n, (low, high) => {
    // Wilkinson's shift: the eigenvalue of the last 2×2 block that is nearer its corner.
    const half = 0.5 * (d[high - 1] - d[high]);
    const square = e[high - 1] * e[high - 1];
    const root = Math.sqrt(half * half + square);
    let x = d[low] - d[high] + square / (half < 0 ? half - root : half + root);
    let bulge = e[low];
    log.begin(low, high - low);
    for (let k = low; k < high; k++) {
      const length = rotateAway(x, bulge, log);
      const { cosine, sine } = turn;
      if (k > low) e[k - 1] = length;
      const change = sine * (d[k + 1] - d[k]) + 2 * cosine * e[k];
      d[k] += sine * change;
      d[k + 1] -= sine * change;
      x = e[k] = cosine * change - e[k];
      if (k + 1 === high) break;
      bulge = sine * e[k + 1];
      e[k + 1] *= cosine;
    }
  });
}

/** Golub and Kahan's sweep, shifted by the lesser singular value of the last 2×2 block. */
function shiftedSweep(
  d: Float64Array,
  e: Float64Array,
  low: number,
  high: number,
  left?: RotationLog,
  right?: RotationLog,
): void {
  const [p, q, r] = [Math.abs(d[high - 1]), e[high - 1], Math.abs(d[high])];
  const shift = (2 * p * r) / (Math.sqrt((p + r) ** 2 + q * q) + Math.sqrt((p - r) ** 2 + q * q));
  let x = ((d[low] - shift) * (d[low] + shift)) / d[low];
  let bulge = e[low];
  for (let k = low; k < high; k++) {
    const length = rotateAway(x, bulge, right);
    let { cosine, sine } = turn;
    if (k > low) e[k - 1] = length;
    x = cosine * d[k] + sine * e[k];
    bulge = sine * d[k + 1];
    const above = cosine * e[k] - sine * d[k];
    const below = cosine * d[k + 1];

    d[k] = rotateAway(x, bulge, left);
    ({ cosine, sine } = turn);
    x = e[k] = cosine * above + sine * below;
    d[k + 1] = cosine * below - sine * above;
    if (k + 1 === high) break;
    bulge = sine * e[k + 1];
    e[k + 1] *= cosine;
  }
}

/** Demmel and Kahan's sweep with no shift, which moves a 0 on the diagonal to the end of the block and splits it off. */
function unshiftedSweep(
  d: Float64Array,
  e: Float64Array,
  low: number,
  high: number,
  left?: RotationLog,
  right?: RotationLog,
): void {
  let cosine = 1;
  let leftCosine = 1;
  let leftSine = 0;
  for (let k = low; k < high; k++) {
    const length = rotateAway(d[k] * cosine, e[k], right);
    cosine = turn.cosine;
    if (k > low) e[k - 1] = leftSine * length;
    d[k] = rotateAway(leftCosine * length, d[k + 1] * turn.sine, left);
    ({ cosine: leftCosine, sine: leftSine } = turn);
  }
  e[high - 1] = d[high] * cosine * leftSine;
  d[high] *= cosine * leftCosine;
}

/** Leaves the singular values in `d`, with either sign. */
export function iterateBidiagonal(
  d: Float64Array,
  e: Float64Array,
  n: number,
  left?: RotationLog,
  right?: RotationLog,
): void {
  iterate(d, e, n, (low, high, negligible) => {
    let sweep = shiftedSweep;
    for (let k = low; k <= high; k++) {
      if (Math.abs(d[k]) > negligible) continue;
      d[k] = 0;
      sweep = unshiftedSweep;
    }
    left?.begin(low, high - low);
    right?.begin(low, high - low);
    sweep(d, e, low, high, left, right);
  });
}
