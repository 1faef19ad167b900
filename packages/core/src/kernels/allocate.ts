import { type DType, newStorage, type Storage, type StorageOf } from "../protocol/dtype";

export interface Arena {
  run<T>(f: () => T): T;
  reset(): void;
  owns(data: Storage): boolean;
}

export const allocate = newStorage;
export const allocateZeros = newStorage;

export function residentStorage<D extends DType>(
  verb: string,
  dtype: D,
  lengths: readonly number[],
): StorageOf[D][] {
  return lengths.map((length) => newStorage(verb, dtype, length));
}

export function createArena(): Arena {
  return { run: (f) => f(), reset() {}, owns: () => false };
}
