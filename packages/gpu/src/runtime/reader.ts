import { MAP_READ, READBACK_USAGE } from "./constants";
import type { Faults } from "./faults";

const LONGEST_PAUSE_MS = 16;

/**
 * Waits for the device. Firefox only looks for finished work every 100 ms or when something is submitted, so
 * this submits nothing at growing intervals.
 */
export async function waitFor<T>({ queue }: GPUDevice, work: Promise<T>): Promise<T> {
  let pause = 0;
  const poll = () => {
    queue.submit([]);
    pause = Math.min(pause + 0.25, LONGEST_PAUSE_MS);
    timer = setTimeout(poll, pause);
  };
  let timer = setTimeout(poll);
  try {
    return await work;
  } finally {
    clearTimeout(timer);
  }
}

/** The first bytes of a buffer after all that has been submitted. */
export async function readBuffer(
  device: GPUDevice,
  faults: Faults,
  source: GPUBuffer,
  size: number,
): Promise<ArrayBuffer> {
  // A submission fails whole, so this one is apart from the work: a read that fails spoils no array.
  const [staging, mapped] = faults.watch(["validation", "out-of-memory"], () => {
    const buffer = device.createBuffer({ size, usage: READBACK_USAGE });
    const encoder = device.createCommandEncoder();
    encoder.copyBufferToBuffer(source, 0, buffer, 0, size);
    device.queue.submit([encoder.finish()]);
    return [buffer, buffer.mapAsync(MAP_READ)] as const;
  });
  try {
    await mapped;
    return staging.getMappedRange().slice(0);
  } finally {
    staging.destroy();
  }
}
