// What the library costs before it does any work: time to start, and bytes to download.
import { BUNDLES, bundle } from "../scripts/bundle-size.mjs";
import { formatSeconds, median } from "./measure";

const COLD_START_BUDGET = 0.03;

export interface Cost {
  readonly title: string;
  readonly figure: string;
  readonly budget: string;
  readonly fits: boolean;
}

export function coldStart(firstProduct: () => number, processes: number): Cost {
  const seconds = median(Array.from({ length: processes }, firstProduct));
  return {
    title: "Importing core and a first 64×64 product",
    figure: formatSeconds(seconds),
    budget: formatSeconds(COLD_START_BUDGET),
    fits: seconds <= COLD_START_BUDGET,
  };
}

export function bundleSizes(): Cost[] {
  const kilobytes = (bytes: number) => `${(bytes / 1000).toFixed(2)} kB`;
  return BUNDLES.map((program) => {
    const { bytes } = bundle(program);
    return {
      title: `Bundle of ${program.name}`,
      figure: kilobytes(bytes),
      budget: kilobytes(program.budget),
      fits: bytes <= program.budget,
    };
  });
}
