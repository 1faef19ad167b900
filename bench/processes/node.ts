// A process for one contender. It reads a request and prints the answer. Then it reads the length of each turn in
// milliseconds, and prints the seconds of a call.
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import type { Turn } from "../measure";
import { prepare } from "./contender";
import { encode } from "./lines";

/** Waits first for this process's other threads to rest, or they would slow the next library's turn. */
async function reply(message: unknown): Promise<void> {
  for (let tries = 0; tries < 100; tries++) {
    const before = process.cpuUsage();
    await sleep(5);
    const { user, system } = process.cpuUsage(before);
    if (user + system < 1000) break;
  }
  console.log(JSON.stringify(message));
}

let turn: Turn | undefined;
for await (const line of createInterface({ input: process.stdin })) {
  if (turn) await reply(await turn(JSON.parse(line)));
  else {
    const prepared = await prepare(JSON.parse(line));
    turn = prepared.turn;
    await reply(prepared.answer.map(encode));
  }
}
process.exit();
