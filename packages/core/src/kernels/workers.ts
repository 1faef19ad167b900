// Starting a worker, in Node and in browsers, with nothing for a bundler to resolve.

interface NodeWorker {
  on(event: "error" | "exit", listener: () => void): unknown;
  unref(): void;
  terminate(): unknown;
}

interface Builtins {
  buffer: {
    Buffer: {
      from(buffer: ArrayBufferLike, start: number, length: number): { fill(bytes: Uint8Array): unknown };
    };
  };
  os: { availableParallelism(): number };
  worker_threads: { Worker: new (url: URL, options: object) => NodeWorker };
}

type Host = { process?: { getBuiltinModule?<Name extends keyof Builtins>(name: Name): Builtins[Name] } };

/** One of Node's modules, where there is such a thing. */
export const builtin = <Name extends keyof Builtins>(name: Name) =>
  (globalThis as Host).process?.getBuiltinModule?.(name);

/** The number of cores, or 0 where workers cannot share memory. */
export function coreCount(): number {
  return (
    builtin("os")?.availableParallelism() ??
    (globalThis.crossOriginIsolated ? navigator.hardwareConcurrency : 0)
  );
}

export interface StartedWorker {
  terminate(): unknown;
}

/** Starts a worker that calls `program`, the text of a function, on `data`. `onEnd` hears when it returns or fails. */
export function startWorker(program: string, data: object, onEnd: (failed: boolean) => void): StartedWorker {
  const node = builtin("worker_threads");
  if (node) {
    const text = `(${program})(process.getBuiltinModule("worker_threads").workerData)`;
    const url = new URL(`data:text/javascript,${encodeURIComponent(text)}`);
    // Without the program's options and environment, the worker does not repeat its preloads.
    const worker = new node.Worker(url, { workerData: data, execArgv: [], env: {} });
    worker.on("error", () => onEnd(true));
    worker.on("exit", () => onEnd(false));
    worker.unref();
    return worker;
  }
  const text = `onmessage = (event) => { (${program})(event.data); postMessage(0); close(); }`;
  const url = URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
  const worker = new Worker(url);
  URL.revokeObjectURL(url);
  worker.onmessage = () => onEnd(false);
  worker.onerror = (event) => {
    event.preventDefault();
    onEnd(true);
  };
  worker.postMessage(data);
  return worker;
}
