import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { dense, toArray } from "@structured-arrays/core";
import { load, readMetadata, save } from "@structured-arrays/core/io";
import { expect, test } from "vitest";
import { expectError } from "../support/errors";
import { fixture, tensorNames } from "./files";
import { pythonTest } from "./python-runner";
import { families, plainValues, sampleArrays } from "./samples";

function expectPythonTensors(file: Uint8Array): void {
  const halves = ["float32", [1.5, -0, 2 ** -24, -65280, Infinity, Number.NaN]];
  const loaded = Object.entries(load(file)).map(([name, x]) => [name, [x.dtype, toArray(x)]]);
  expect(Object.fromEntries(loaded)).toEqual({
    "encoder.weight": [
      "float32",
      [
        [0, 1, 2],
        [3, 4, 5],
      ],
    ],
    f64: ["float64", 0.1],
    f16: halves,
    bf16: halves,
    bool: ["bool", [1, 0, 1]],
    empty: ["float32", []],
    u8: ["int32", [0, 255]],
    i8: ["int32", [-128, 127]],
    u16: ["int32", [0, 65535]],
    i16: ["int32", [-32768, 32767]],
    u32: ["float64", [0, 2 ** 32 - 1]],
    i32: ["int32", [-(2 ** 31), 2 ** 31 - 1]],
    i64: ["int32", [-(2 ** 31), 2 ** 31 - 1]],
    "i64.large": ["float64", [-(2 ** 53) + 1, 2 ** 40]],
    u64: ["int32", [0, 7]],
  });
  expect(readMetadata(file)).toEqual({ format: "np" });
}

test("a stored file from Python loads as a flat record", () => {
  expectPythonTensors(fixture("python"));
});

test("its arrays share no memory with the file", () => {
  const file = fixture("python");
  for (const x of Object.values(load(file))) expect(x.data.buffer).not.toBe(file.buffer);
});

test("an integer that no dtype holds is refused", () => {
  expectError(() => load(fixture("python-inexact")), "format", 'tensor "hash" is U64');
});

pythonTest("we read what Python writes", (python, folder) => {
  python(fileURLToPath(new URL("fixtures/write_foreign.py", import.meta.url)), folder);
  expectPythonTensors(readFileSync(join(folder, "python.safetensors")));
});

pythonTest("Python reads what we write, and its copy loads as the same tree", (python, folder) => {
  const tree = { ...sampleArrays(), ...plainValues, __metadata__: dense([1]), "\ud800": dense([2]) };
  const file = save(tree);
  writeFileSync(join(folder, "ours.safetensors"), file);
  const printed = python(
    "-c",
    `
import json
from safetensors import safe_open
from safetensors.numpy import save_file
with safe_open("ours.safetensors", "np") as file:
    tensors = {name: file.get_tensor(name) for name in file.keys()}
    save_file(tensors, "copy.safetensors", metadata=file.metadata())
print(json.dumps({name: [str(x.dtype), x.tolist()] for name, x in tensors.items()}))`,
  );
  const tensors = JSON.parse(printed);
  expect(Object.keys(tensors).sort()).toEqual(tensorNames(file));
  expect(tensors).toMatchObject({
    dense: [
      "float32",
      [
        [1, 2],
        [3, 4],
      ],
    ],
    flags: ["bool", [true, false, true]],
    scalar: ["float64", 0.1],
    "rowSparse.rows": ["int32", [2, 0]],
    "oneHot.indices": ["int32", [2, -1]],
  });
  expect(load(readFileSync(join(folder, "copy.safetensors")), { families })).toEqual(tree);
});

pythonTest("every float16 and bfloat16 widens as in NumPy", (python, folder) => {
  python(
    "-c",
    `
import numpy as np
from ml_dtypes import bfloat16
from safetensors.numpy import save_file
bits = np.arange(2**16, dtype=np.uint16)
halves = {"f16": bits.view(np.float16), "bf16": bits.view(bfloat16)}
save_file(halves | {name + ".wide": x.astype(np.float32) for name, x in halves.items()}, "halves.safetensors")`,
  );
  const tensors = load(readFileSync(join(folder, "halves.safetensors")));
  for (const name of ["f16", "bf16"]) {
    const wide = tensors[`${name}.wide`].data;
    expect(wide).toHaveLength(65536);
    expect(wide.findIndex((value, i) => !Object.is(value, tensors[name].data[i]))).toBe(-1);
  }
});
