// Bundled on its own by revive.test.ts, so the worker has a second copy of every package.
import { inspect } from "node:util";
import { parentPort } from "node:worker_threads";
import { add } from "@structured-arrays/core";
import { revive } from "@structured-arrays/core/io";
import { families } from "./samples";

parentPort.on("message", (x) => {
  const revived = revive(x, families);
  parentPort.postMessage({ bare: add(x, x), revived: add(revived, revived), printed: inspect(revived) });
});
