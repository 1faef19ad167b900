import { afterEach, expect, test, vi } from "vitest";
import {
  allocate,
  allocateZeros,
  createArena,
  dot,
  gather,
  product,
  residentStorage,
} from "../../src/kernels";
import { heapOf } from "../../src/kernels/heap";
import { SUM, strict } from "../../src/protocol";

afterEach(() => vi.unstubAllGlobals());

function warmArena(length = 10_000) {
  const arena = createArena();
  arena.run(() => allocate("test", "float64", length));
  arena.reset();
  return arena;
}

test("too large a length is refused, in an arena too", () => {
  const message = "test: cannot store 2147483648 elements";
  expect(() => allocate("test", "bool", 2 ** 31)).toThrow(message);
  expect(() => warmArena().run(() => allocateZeros("test", "bool", 2 ** 31))).toThrow(message);
  expect(() => residentStorage("test", "bool", [1, 2 ** 31])).toThrow(message);
});

test("an arena hands out the same memory after each reset, and zeroes it on request", () => {
  const arena = warmArena();
  const first = arena.run(() => allocate("test", "float32", 1000)).fill(7);
  const second = arena.run(() => allocate("test", "float32", 1000)).fill(8);
  expect([arena.owns(first), arena.owns(second.subarray(5, 6)), first[999]]).toEqual([true, true, 7]);
  for (let step = 0; step < 10_000; step++) {
    arena.reset();
    arena.run(() => allocateZeros("test", "float32", 1000));
  }
  expect([first[999], second[0]]).toEqual([0, 8]);
});

test("an arena grows and shrinks without detaching anything", () => {
  const arena = warmArena();
  const old = arena.run(() => allocate("test", "int32", 100)).fill(3);
  const large = () => arena.run(() => allocate("test", "float64", 1e6));
  expect(arena.owns(large())).toBe(false);
  arena.reset();
  const grown = large();
  expect([arena.owns(grown), old[99]]).toEqual([true, 3]);
  for (let step = 0; step < 300; step++) arena.reset();
  expect([arena.owns(grown), grown.length]).toEqual([false, 1e6]);
});

test("runs nest, and end when they throw", () => {
  const [outer, inner] = [warmArena(), warmArena()];
  const make = () => allocate("test", "float32", 100);
  outer.run(() => {
    expect(inner.owns(inner.run(make))).toBe(true);
    expect(() => inner.run(() => allocate("test", "bool", 2 ** 31))).toThrow();
    expect(outer.owns(make())).toBe(true);
  });
  expect(heapOf(make())).toBeUndefined();
});

test("resident arrays share one heap, start at zero and survive a clone", () => {
  const [a, b] = residentStorage("test", "float32", [10_001, 7]);
  expect(heapOf(a)).toBeDefined();
  expect(heapOf(b)).toBe(heapOf(a));
  a.fill(2);
  expect(b).toEqual(new Float32Array(7));
  const clone = structuredClone(a);
  expect([clone.length, clone[10_000], heapOf(clone)]).toEqual([10_001, 2, undefined]);
  expect(heapOf(residentStorage("test", "float32", [100])[0])).toBeUndefined();
});

test("the buffer of a resident array holds no other operand's values", () => {
  const [table] = residentStorage("test", "float32", [1024 * 1024]);
  const secret = new Float32Array(table.length).fill(12345);
  dot(table, secret);
  product(new Float32Array(1024), table, secret.subarray(0, 1024), 1024, 1, 1024, false, false);
  gather(new Float32Array(6400), table, new Int32Array(100).fill(77), 1, 16384, 64);
  expect(new Int32Array(structuredClone(table).buffer).every((word) => word === 0)).toBe(true);
});

test("an inner arena's memory is used again, and it leaves the outer one's alone", () => {
  const outer = warmArena();
  const make = (value: number) => allocate("test", "float32", 100).fill(value);
  const kept = [outer.run(() => make(1))];
  const offsets = [0, 1].map(() => {
    const inner = createArena();
    const { byteOffset } = inner.run(() => make(2));
    inner.reset();
    return byteOffset;
  });
  const inner = createArena();
  inner.run(() => kept.push(make(3) && outer.run(() => make(1))));
  inner.reset();
  inner.run(() => [make(4), make(4)]);
  expect([offsets[1], ...kept.map((x) => x[99])]).toEqual([offsets[0], 1, 1]);
  inner.reset();
  outer.reset();
});

test("memory that runs out is a limit error", () => {
  vi.stubGlobal(
    "Float64Array",
    class {
      constructor() {
        throw new RangeError("Array buffer allocation failed");
      }
    },
  );
  let error: unknown;
  try {
    allocate("test", "float64", 1e9);
  } catch (thrown) {
    error = thrown;
  }
  vi.unstubAllGlobals();
  expect(error).toMatchObject({
    code: "limit",
    message: "test: there is no memory for 1000000000 elements of float64",
  });
});

test("a refused memory is asked for again later, and nothing needs weak references", async () => {
  vi.resetModules();
  const kernels = await import("../../src/kernels");
  vi.stubGlobal("WeakRef", undefined);
  vi.stubGlobal("FinalizationRegistry", undefined);
  const memories = vi.spyOn(WebAssembly, "Memory").mockImplementationOnce(
    class {
      constructor() {
        throw new RangeError("out of memory");
      }
    } as never,
  );
  const x = new Float32Array(1000).fill(2);
  expect([kernels.dot(x, x), kernels.dot(x, x), memories.mock.calls.length]).toEqual([4000, 4000, 1]);
  memories.mockRestore();
  const later = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 2000);
  const arena = kernels.createArena();
  const owned = [0, 1].map(() => {
    const found = arena.owns(arena.run(() => kernels.allocate("test", "float32", 1000)));
    arena.reset();
    return found;
  });
  later.mockRestore();
  expect(owned).toEqual([false, true]);
  expect(heapOf(kernels.residentStorage("test", "float32", [10_000])[0])).toBeDefined();
});

test("thousands of resident arrays leave address space for others", () => {
  const arrays = Array.from({ length: 3000 }, () => residentStorage("test", "bool", [40_000])[0]);
  expect(arrays.every((x) => x.length === 40_000)).toBe(true);
  expect(arrays.filter(heapOf).length).toBeLessThanOrEqual(32);
});

test("all works where there is no WebAssembly", async () => {
  vi.stubGlobal("WebAssembly", undefined);
  vi.resetModules();
  const kernels = await import("../../src/kernels");
  const [x] = kernels.residentStorage("test", "float32", [20_000]);
  const arena = kernels.createArena();
  for (let step = 0; step < 2; step++) {
    const out = arena.run(() => kernels.allocate("test", "float32", x.length));
    kernels.axpy(out.fill(1), x, 2);
    expect([kernels.reduceAll(SUM, out), arena.owns(out)]).toEqual([20_000, false]);
    arena.reset();
  }
});

test("a public function reports an engine's refusal of memory as a limit error, and leaves other errors alone", () => {
  const make = strict("make(length)", (length: number) => new Float64Array(length));
  expect(() => make(2 ** 50)).toThrow("make: there is not enough memory");
  expect(() => make(-1)).toThrow(RangeError);
});
