// The controls: which text, on which device, and how far to train.
import { byId, setText, whole } from "./dom";
import { onFileDrop } from "./drop";
import { Session } from "./session";
import { Dashboard } from "./views/dashboard";

/** How long typing must pause to count, so that "5" on the way to "5000" does not end a run. */
const TYPING_PAUSE_MS = 800;

const picker = byId<HTMLInputElement>("file");
const gpu = byId<HTMLInputElement>("gpu");
const steps = byId<HTMLInputElement>("steps");
const BAD_TOTAL = `Total steps must be a whole number from 1 to ${whole(Number(steps.max))}.`;
const session = new Session(new Dashboard());

/** Changes of text or device, which wait for the worker's turn. */
const changes: (() => Promise<void>)[] = [];
/** The last text that could be read; without one, Moby-Dick. */
let text: File | undefined;
let busy = false;
/** Whether the user wants training to run. It outlasts a change of text or device. */
let running = false;
let total = steps.valueAsNumber;
let typing: ReturnType<typeof setTimeout> | undefined;

const nameOf = (file: File | undefined) => file?.name ?? "Moby-Dick";

function status(): string {
  if (changes.length) return "Preparing the model…";
  if (busy) return running ? `Training to step ${whole(total)}…` : "Stopping…";
  if (!session.source) return "";
  if (session.steps === 0) return "Ready.";
  if (session.steps < total) return `Paused at step ${whole(session.steps)} of ${whole(total)}.`;
  return `Finished at step ${whole(session.steps)}.`;
}

function show(): void {
  // Writing the same status again would make a screen reader repeat it.
  if (byId("status").textContent !== status()) setText("status", status());
  setText("train", running ? "Stop" : session.source && session.steps ? "Continue" : "Train");
  if (changes.length || !session.source) return;
  setText("text-name", nameOf(session.source.file));
  byId("default-text").hidden = !session.source.file;
  (session.source.gpu ? gpu : byId<HTMLInputElement>("cpu")).checked = true;
}

function report(problem: string): void {
  setText("problem", problem);
  if (problem) byId("problem").scrollIntoView({ block: "nearest" });
}

/** Gives the worker one thing at a time: a change if there is one, then training, then a last evaluation. */
async function work(): Promise<void> {
  if (busy) return show();
  busy = true;
  try {
    for (;;) {
      // A run that is about to end first takes a number that is still being typed.
      if (session.steps >= total && steps.validity.valid) total = steps.valueAsNumber;
      if (!changes.length) running &&= !!session.source && session.steps < total;
      show();
      if (changes.length) await changes[0]().finally(() => changes.shift());
      else if (running) await session.advance(total);
      else if (session.stale) await session.evaluate();
      else break;
    }
  } catch (error) {
    console.error(error);
    [session.source, running] = [undefined, false];
    report("The device failed, and the model was lost. Press Train to start again, on the CPU if need be.");
  }
  busy = false;
  show();
}

/** Queues a change. One that fails leaves the model and its results as they were. */
function change(make: () => Promise<void>, explain: (reason: string) => string): void {
  report("");
  changes.push(() => make().catch((error: Error) => report(explain(error.message))));
  work();
}

function useText(file: File | undefined): void {
  change(
    async () => {
      await session.open({ file, gpu: gpu.checked });
      text = file;
    },
    (reason) =>
      `Cannot train on ${nameOf(file)}: ${reason}.` +
      (session.source ? ` Choose a file again, or go on with ${nameOf(text)}.` : ""),
  );
}

function restart(): void {
  change(
    () => session.open({ file: text, gpu: gpu.checked }),
    (reason) => `Cannot start a model for ${nameOf(text)}: ${reason}.`,
  );
}

function switchDevice(): void {
  change(
    () => session.move({ file: text, gpu: gpu.checked }),
    (reason) => `Cannot switch the device: ${reason}.`,
  );
}

/** Takes the number of steps from its field, or says what is wrong with it. */
function readTotal(): boolean {
  clearTimeout(typing);
  const { valid } = steps.validity;
  if (valid) total = steps.valueAsNumber;
  if (!valid) report(BAD_TOTAL);
  else if (byId("problem").textContent === BAD_TOTAL) report("");
  show();
  return valid;
}

function start(): void {
  if (!readTotal() || running) return;
  if (session.source && !changes.length && session.steps >= total) {
    report(`The model is at step ${whole(session.steps)}. Raise Total steps to go on, or press Restart.`);
    steps.focus();
    return;
  }
  running = true;
  report("");
  if (session.source || changes.length) work();
  else restart();
}

function stop(): void {
  running = false;
  show();
}

// Enter in the field submits the form. That starts a run or changes its length, and never stops it.
byId("controls").onsubmit = (event) => {
  event.preventDefault();
  start();
};
steps.oninput = () => {
  clearTimeout(typing);
  typing = setTimeout(() => steps.value && readTotal(), TYPING_PAUSE_MS);
};
byId("train").onclick = () => (running ? stop() : start());
byId("restart").onclick = () => {
  if (!readTotal()) return;
  running = true;
  restart();
};
byId("device").onchange = switchDevice;
byId("choose").onclick = () => picker.click();
byId("default-text").onclick = () => {
  useText(undefined);
  byId("choose").focus();
};
picker.onchange = () => {
  if (picker.files?.length) useText(picker.files[0]);
  // Otherwise choosing the same file again, once it is mended, would go unnoticed.
  picker.value = "";
};
onFileDrop(useText);

const browser = navigator as { gpu?: { requestAdapter(): Promise<object | null> } };
Promise.resolve(browser.gpu?.requestAdapter())
  .catch(() => null)
  .then((adapter) => {
    gpu.disabled = !adapter;
    byId("no-gpu").hidden = !!adapter;
  });

useText(undefined);
