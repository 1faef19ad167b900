// The controls: which text, on which device, and whether to train.
import { byId, setText, whole } from "./dom";
import { onFileDrop } from "./drop";
import { Session } from "./session";
import { Dashboard } from "./views/dashboard";

type Phase = "opening" | "idle" | "training" | "stopping" | "failed";

const form = byId<HTMLFormElement>("controls");
const picker = byId<HTMLInputElement>("file");
const gpu = byId<HTMLInputElement>("gpu");
const steps = byId<HTMLInputElement>("steps");
const dashboard = new Dashboard();

let file: File | undefined;
let session: Session | undefined;
let phase: Phase;
/** Whether the user wants training to run. It outlasts a change of text or device. */
let running = false;

const textName = () => file?.name ?? "Moby-Dick";

function show(next: Phase, problem = ""): void {
  phase = next;
  const done = session?.steps ?? 0;
  const status: Record<Phase, string> = {
    opening: "Preparing the model…",
    idle: done ? `Stopped at step ${whole(done)}.` : "Ready.",
    training: "Training…",
    stopping: "Stopping…",
    failed: "",
  };
  setText("status", status[phase]);
  setText("problem", problem);
  setText("train", running ? "Stop" : done && phase !== "failed" ? "Continue" : "Train");
}

/** Runs work on the session, then goes on training if the user still wants to. */
async function run(during: Phase, work: () => Promise<void>): Promise<void> {
  show(during);
  try {
    await work();
  } catch (error) {
    session?.close();
    running = false;
    return show("failed", `Cannot train on ${textName()}: ${(error as Error).message}.`);
  }
  if (phase === "training") running = false;
  proceed();
}

function proceed(): void {
  running &&= form.reportValidity();
  if (running) run("training", async () => session?.train(steps.valueAsNumber));
  else show("idle");
}

/** Drops the model, and makes an untrained one for the chosen text and device. */
function open(): void {
  session?.close();
  dashboard.clear();
  const fresh = new Session(dashboard);
  session = fresh;
  run("opening", () => fresh.open({ file, gpu: gpu.checked }));
}

function useText(chosen: File | undefined): void {
  file = chosen;
  setText("text-name", textName());
  byId("default-text").hidden = !file;
  open();
}

function toggle(): void {
  running = !running;
  if (phase === "idle") proceed();
  else if (phase === "failed") open();
  else if (phase === "training") {
    session?.stop();
    show("stopping");
  } else show(phase);
}

form.onsubmit = (event) => {
  event.preventDefault();
  toggle();
};
byId("restart").onclick = () => {
  running = true;
  open();
};
byId("device").onchange = open;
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
Promise.resolve(browser.gpu?.requestAdapter()).then((adapter) => {
  gpu.disabled = !adapter;
  byId("no-gpu").hidden = !!adapter;
});

open();
