import { type AnyArray, type HostArray, resident } from "@structured-arrays/core";
import { openDevice } from "@structured-arrays/gpu";

/** Where a model's arrays live. This is all that differs between training on the CPU and on a GPU. */
export interface Backend {
  readonly name: string;
  place(x: HostArray): AnyArray;
  fetch(x: AnyArray): Promise<HostArray>;
  /** Runs `f` and frees what it made, apart from its result. */
  scope<T>(f: () => T): T;
  free(tree: unknown): void;
  close(): Promise<void>;
}

export const cpu: Backend = {
  name: "the CPU",
  place: resident,
  fetch: async (x) => x as HostArray,
  scope: (f) => f(),
  // CPU arrays are garbage-collected.
  free() {},
  async close() {},
};

export async function openGpu(): Promise<Backend> {
  const device = await openDevice();
  return {
    name: `${device.adapter.name}${device.adapter.software ? " (a software adapter)" : ""}`,
    place: (x) => device.upload(x),
    fetch: (x) => device.download(x),
    scope: (f) => device.scope(f),
    free: (tree) => device.free(tree),
    close: () => device.close(),
  };
}
