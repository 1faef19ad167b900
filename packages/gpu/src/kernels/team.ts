// A workgroup is split into teams, and each team reduces one row together.

import type { Runtime } from "../runtime/runtime";
import { DEFAULT_THREADS } from "../runtime/shader";

const LARGEST_TEAM = 256;

export function threadsFor(team: number): number {
  return team === 1 ? DEFAULT_THREADS : LARGEST_TEAM;
}

/** The size of team for rows of this length. Powers of four keep the number of shaders small. */
export function teamFor(gpu: Runtime, length: number, largest = LARGEST_TEAM): number {
  const leastPerThread = gpu.software ? 1024 : 4;
  let team = 1;
  while (team < largest && 4 * team * leastPerThread <= length) team *= 4;
  return team;
}

/**
 * Declares `row` (clamped, since spare teams must still reach the barriers), `isSpare` and `lane`. Teammates
 * are neighbours, or with `interleaved` the teams are, whichever makes neighbours read adjacent memory.
 */
export function joinTeam(team: number, interleaved = false): string {
  const teams = threadsFor(team) / team;
  return `
    let wanted = group * ${teams} + thread ${interleaved ? `% ${teams}` : `/ ${team}`};
    let isSpare = wanted >= p.rows;
    let row = min(wanted, p.rows - 1);
    let lane = thread ${interleaved ? `/ ${teams}` : `% ${team}`};`;
}

/** A function `name(value, thread, lane)` that gives each thread its team's values, folded in a fixed tree. */
export function teamFold(
  name: string,
  type: string,
  combine: string,
  team: number,
  interleaved = false,
): string {
  const signature = `fn ${name}(value: ${type}, thread: u32, lane: u32) -> ${type}`;
  if (team === 1) return `${signature} { return value; }`;
  const step = interleaved ? threadsFor(team) / team : 1;
  return `
var<workgroup> ${name}Tree: array<${type}, ${threadsFor(team)}>;
${signature} {
  ${name}Tree[thread] = value;
  workgroupBarrier();
  for (var reach = ${team / 2}u; reach > 0; reach /= 2) {
    if (lane < reach) {
      let a = ${name}Tree[thread];
      let b = ${name}Tree[thread + reach * ${step}];
      ${name}Tree[thread] = ${combine};
    }
    workgroupBarrier();
  }
  return ${name}Tree[thread - lane * ${step}];
}`;
}

export function groupsFor(rows: number, team: number): number {
  return Math.ceil((rows * team) / threadsFor(team));
}
