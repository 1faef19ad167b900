import type { Fault } from "./faults";

export type ScalarType = "f32" | "i32";
export type ParamType = ScalarType | "u32";

/**
 * One compute shader. Its `body` sees the buffers by name, the parameters under `p`, and three indices:
 * `group` (the workgroup), `thread` (within it) and `item` (across the dispatch).
 */
export interface Shader {
  /** The element type of each buffer, by name. */
  readonly reads?: Readonly<Record<string, string>>;
  readonly writes: Readonly<Record<string, string>>;
  readonly params: Readonly<Record<string, ParamType>>;
  /** Threads in a workgroup, for a shader whose threads cooperate. Without it, each has an `item` to itself. */
  readonly threads?: number;
  /** Whether it changes arrays in place. It then does nothing after a failure, so that they keep their values. */
  readonly updates?: boolean;
  /** What it means when the shader calls `refuse()`, having met a value that has no right answer. */
  readonly refuses?: Fault | undefined;
  readonly declarations?: string;
  readonly body: string;
}

/** A shader by name, whose text is only written when its pipeline is first needed. */
export interface Kernel {
  readonly key: string;
  readonly write: () => Shader;
}

/** Every device allows this many threads in a workgroup. */
export const DEFAULT_THREADS = 64;

/** A family of shaders, one for each list of arguments. Sizes are parameters, so they never cause a compile. */
export function kernel<Variant extends { toString(): string }[]>(
  name: string,
  write: (...variant: Variant) => Shader,
): (...variant: Variant) => Kernel {
  return (...variant) => ({ key: `${name}(${variant.join()})`, write: () => write(...variant) });
}

/** One line of WGSL for each number from 0 below `count`. */
export function unroll(count: number, line: (index: number) => string, separator = "\n"): string {
  return Array.from({ length: count }, (_, index) => line(index)).join(separator);
}

/** `type`, or `vec4<type>`. */
export function vectorOf(type: string, lanes: number): string {
  return lanes === 1 ? type : `vec${lanes}<${type}>`;
}

/** How many neighbours a thread can move at once in rows of this width. */
export function lanesFor(width: number): 1 | 4 {
  return width % 4 === 0 ? 4 : 1;
}

/** The parameters of every dispatch. `stamp` numbers an update's submission, or a dispatch that may refuse. */
export const HEADER = ["launched", "firstGroup", "stamp"];

/**
 * The status buffer holds how many submissions have run, and the stamp of the first dispatch that refused. An update
 * reads it as a uniform, which leaves every storage binding for its arrays.
 */
const STATUS = {
  updates: "var<uniform> status: vec2u;",
  refuses: `var<storage, read_write> status: array<atomic<u32>, 2>;
    fn refuse() { if (atomicLoad(&status[1]) == 0) { atomicStore(&status[1], p.stamp); } }`,
};

/** The whole module. Large dispatches are spread over two axes, and the surplus workgroups return at once. */
export function toWgsl(shader: Shader): string {
  const { reads = {}, writes, params, threads, updates, refuses, declarations = "", body } = shader;
  const buffers = [
    ...Object.entries(reads).map(([name, type]) => `var<storage, read> ${name}: array<${type}>;`),
    ...Object.entries(writes).map(([name, type]) => `var<storage, read_write> ${name}: array<${type}>;`),
    ...(updates ? [STATUS.updates] : refuses ? [STATUS.refuses] : []),
  ];
  const fields = [...HEADER.map((name) => [name, "u32"]), ...Object.entries(params)];
  return `
struct Params { ${fields.map(([name, type]) => `${name}: ${type},`).join(" ")} }
@group(0) @binding(0) var<uniform> p: Params;
${buffers.map((buffer, i) => `@group(0) @binding(${i + 1}) ${buffer}`).join("\n")}
${declarations}
@compute @workgroup_size(${threads ?? DEFAULT_THREADS})
fn main(
  @builtin(workgroup_id) place: vec3u,
  @builtin(num_workgroups) grid: vec3u,
  @builtin(local_invocation_index) thread: u32,
) {
  let group = p.firstGroup + place.y * grid.x + place.x;
  let item = group * ${threads ?? DEFAULT_THREADS}u + thread;
  if (${threads ? "group" : "item"} >= p.launched) { return; }
  ${updates ? "if (any(status != vec2u(p.stamp, 0))) { return; }" : ""}
  ${body}
}`;
}
