// Runs `npm start`'s program as a user does, on the built packages.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { tokenise } from "../language-model/text";
import { exampleCommand } from "./support";

const folder = mkdtempSync(join(tmpdir(), "language-model-"));
afterAll(() => rmSync(folder, { recursive: true }));

const start = (...args) =>
  spawnSync(process.execPath, exampleCommand("language-model/main.ts", ...args), {
    cwd: folder,
    encoding: "utf8",
  });
const file = (name, contents) => {
  writeFileSync(join(folder, name), contents);
  return name;
};
const losses = ({ stdout }) =>
  stdout
    .match(/Held-out loss: ([\d.]+) nats \(unigram baseline: ([\d.]+)/)
    .slice(1)
    .map(Number);
const SMALL = ["--batch", "32", "--hidden", "16", "--rate", "0.02"];
const STORY =
  "The café opens at dawn. A sailor orders tea, then waits.\nNobody else comes in before noon.\n".repeat(30);
const story = file("story.txt", STORY);

test("reaches a held-out loss of 4.6 on Moby-Dick", { timeout: 300_000 }, () => {
  const result = start();
  const [model, unigram] = losses(result);
  expect(model).toBeLessThanOrEqual(4.6);
  expect(unigram).toBeCloseTo(5.24, 1);
  expect(result.stdout).toMatch(/Generated:\n( {2}\S.*\n){4}\nNearest neighbours:\n( {2}\S+: .*\n){6}$/);
  expect(result.stderr).toMatch(/1000\/1000 steps, loss \d\.\d\d, [\d,]+ words\/s/);
});

test("splits words in any script", () => {
  expect(tokenise("Call me  Ishmael—it’s\tЁлка!")).toEqual([
    "call",
    "me",
    "ishmael",
    "—",
    "it’s",
    "ёлка",
    "!",
  ]);
  expect(tokenise("हिन्दी भाषा।")).toEqual(["हिन्दी", "भाषा", "।"]);
  expect(tokenise("我们学习中文。")).toEqual(["我们", "学习", "中文", "。"]);
  expect(tokenise("a\u001b[2Jb").join("")).not.toContain("\u001b");
});

test("learns a text that has no spaces", () => {
  const [model, unigram] = losses(
    start(file("中文.txt", "我们今天学习中文。他们明天去北京看朋友。".repeat(60)), "--steps", "60", ...SMALL),
  );
  expect(model).toBeLessThan(unigram / 4);
});

test("gives the same model however the text was saved", () => {
  const saved = file("windows.txt", `\ufeff${STORY.normalize("NFD").replaceAll("\n", " \r\n")}`);
  const report = (name) => start(name, "--steps", "20", ...SMALL).stdout.split("Held-out")[1];
  expect(report(story)).toContain("Generated");
  expect(report(saved)).toBe(report(story));
});

test("--help lists the options", () => {
  expect(start("--help")).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/--gpu.*--save.*--resume/s),
  });
});

mkdirSync(join(folder, "folder"));
test.each([
  [["missing.txt"], "missing.txt: no such file"],
  [["folder"], "folder: "],
  [[file("empty.txt", " \n")], "empty.txt: the text is empty"],
  [[file("short.txt", "Call me Ishmael.")], "too short: it has 4 words"],
  [[file("latin.txt", Buffer.from(STORY, "latin1"))], "not UTF-8"],
  [[file("wide.txt", Buffer.from("plain words ".repeat(99), "utf16le"))], "not UTF-8"],
  [["--steps", "many"], '--steps is "many"'],
  [["--colour"], "--colour"],
  [["--resume", story], "story.txt: load"],
  [[story, "--save", story], "will not replace it"],
  [[story, "--save", "nowhere/model"], "nowhere/model: no such file"],
])("%j gets one line and a failing exit", (args, message) => {
  const { status, stdout, stderr } = start(...args);
  expect([status, stdout]).toEqual([1, ""]);
  expect(stderr).toMatch(/^error: .*\n$/);
  expect(stderr).toContain(message);
});

describe("saving", () => {
  const bytes = (name) => readFileSync(join(folder, name));

  test("a resumed run ends where an unbroken one does", () => {
    start(story, "--steps", "20", "--save", "whole", ...SMALL);
    start(story, "--steps", "12", "--save", "parts", ...SMALL);
    expect(start(story, "--steps", "8", "--resume", "parts", "--save", "parts").stdout).toContain(
      "from step 12",
    );
    expect(bytes("parts").equals(bytes("whole"))).toBe(true);
  });

  test("a save that is cut short leaves the earlier file whole", () => {
    start(story, "--steps", "1", "--save", "kept", ...SMALL);
    const before = bytes("kept");
    const command = exampleCommand(
      "language-model/main.ts",
      story,
      "--steps",
      "1",
      "--resume",
      "kept",
      "--save",
      "kept",
    );
    // A limit on file size stops the write partway, as a full disk would.
    const cut = spawnSync("sh", ["-c", 'ulimit -f 8; exec "$@"', "sh", process.execPath, ...command], {
      cwd: folder,
      encoding: "utf8",
      env: { ...process.env, TSX_DISABLE_CACHE: "1" },
    });
    expect(cut.stderr).toContain("error: kept: file too large");
    expect(bytes("kept").equals(before)).toBe(true);
    expect(readdirSync(folder).filter((name) => name.startsWith("kept"))).toEqual(["kept"]);
  });
});

test("--gpu names its adapter, gives the CPU's loss, and saves a model that the CPU resumes", ({ skip }) => {
  const onGpu = start(story, "--steps", "20", "--gpu", "--save", "gpu", ...SMALL);
  skip(/^error: openDevice/.test(onGpu.stderr) && !process.env.CI, "no WebGPU adapter");
  expect(onGpu.stdout).toMatch(/classes, on (?!the CPU)\S/);
  expect(losses(onGpu)[0]).toBeCloseTo(losses(start(story, "--steps", "20", ...SMALL))[0], 2);
  const onCpu = losses(start(story, "--steps", "5", "--resume", "gpu"))[0];
  expect(losses(start(story, "--steps", "5", "--resume", "gpu", "--gpu"))[0]).toBeCloseTo(onCpu, 2);
});
