import type { AnyArray, DenseData, Device, DeviceArray, HostArray } from "@structured-arrays/core/protocol";

/** A WebGPU `GPUDevice`. It is described by shape, so that these types need no WebGPU typings. */
export interface NativeDevice {
  readonly queue: object;
  readonly limits: object;
  readonly lost: Promise<unknown>;
  destroy(): unknown;
}

export interface OpenOptions {
  /** A device to share with other code. It keeps its own limits, and `close` leaves it open. */
  readonly device?: NativeDevice | undefined;
}

/** What runs the shaders. */
export interface AdapterDescription {
  readonly name: string;
  /** Whether a CPU emulates the GPU. Timings there say nothing about hardware. */
  readonly software: boolean;
}

/** A GPU and the arrays on it. Core's verbs, `grad` and the optimisers take those arrays as they take any other. */
export interface GpuDevice extends Device {
  readonly adapter: AdapterDescription;
  /** How many buffers hold arrays or their indices now. It is flat across steps that leak nothing. */
  readonly liveBuffers: number;

  /**
   * A copy of `x` on the device, with its structure: stored values become kind `gpu`, a one-hot array sends
   * its indices, and lazy kinds send nothing. float64 is rounded to float32. An array that is already here
   * comes back as it is.
   * @example
   * import { oneHot } from "@structured-arrays/onehot";
   * const device = await openDevice();
   * device.upload(dense([1, 2])).kind; // => "gpu"
   * device.upload(oneHot([1, 0], 1e9)).kind; // => "oneHot"
   * await device.close();
   */
  upload(x: AnyArray | DenseData | number): DeviceArray;

  /**
   * The array on the host, in the same kind, as it is at the time of the call. It waits for all earlier work,
   * and rejects with `device` or `limit` if that failed. A host array comes back as it is.
   * @example
   * const device = await openDevice();
   * toArray(await device.download(add(device.upload(dense([1, 2])), 1))); // => [2, 3]
   * await device.close();
   */
  download(x: AnyArray): Promise<HostArray>;

  /**
   * The number in an array of one element, such as a loss. A number comes back as it is.
   * @example
   * const device = await openDevice();
   * await device.read(sum(device.upload(dense([1, 2])))); // => 3
   * await device.close();
   */
  read(x: AnyArray | number): Promise<number>;

  /**
   * Runs a synchronous function, then frees every array that it made, except an optimiser's state and those in
   * its result, which may be any tree of lists, records and maps. The outermost scope submits its work as one.
   * @example
   * const device = await openDevice();
   * const x = device.upload(dense([1, 2]));
   * device.scope(() => exp(neg(add(x, 1))));
   * device.liveBuffers; // => 2
   * await device.close();
   */
  scope<T>(f: () => T): T;

  /** Frees an array, or all in a tree, together with the views that share their buffers. Twice is harmless. */
  free(arrays: unknown): void;

  /** Waits for all work so far, without reading anything back, and rejects as `download` would. */
  finish(): Promise<void>;

  /** Frees everything. Later calls throw at once, reads in progress still succeed, and awaiting is optional. */
  close(): Promise<void>;
}
