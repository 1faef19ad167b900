import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { launchChromium, skipChromium } from "../../../../tests/support/chromium";
import { bundleProgram } from "./bundle";

const ISOLATED = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};
const HEADERS: Record<string, object> = {
  isolated: ISOLATED,
  plain: {},
  strict: { ...ISOLATED, "Content-Security-Policy": "worker-src 'self'" },
};

/** Reports whether threads came into use within `patience` milliseconds, and whether the bits stayed. */
const PROBE = `async function probe(patience) {
  p.setThreadCount(1);
  const alone = p.fingerprint();
  p.setThreadCount(3);
  for (const end = Date.now() + patience; !p.isShared() && Date.now() < end; ) await new Promise((done) => setTimeout(done, 10));
  return { same: p.fingerprint() === alone, shared: p.isShared() };
}`;

describe.skipIf(skipChromium)("in Chromium (needs one on PATH)", () => {
  const script = bundleProgram({ format: "iife", globalName: "p" }) + PROBE;
  const server = createServer(({ url = "" }, response) => {
    const isWorker = url.endsWith("worker.js");
    response.writeHead(200, {
      ...HEADERS[url.split("/")[1]],
      "Content-Type": isWorker ? "text/javascript" : "text/html",
    });
    response.end(
      isWorker
        ? `${script}; onmessage = (event) => probe(event.data).then(postMessage)`
        : `<script>${script}</script>`,
    );
  });
  let browser: Browser;

  beforeAll(async () => {
    await new Promise<void>((done) => server.listen(0, "127.0.0.1", done));
    browser = await launchChromium();
  });
  afterAll(async () => {
    await browser?.close();
    server.close();
  });

  const inWorker = (patience: number) => `new Promise((done, fail) => {
    const worker = new Worker("worker.js");
    worker.onmessage = (event) => done(event.data);
    worker.onerror = fail;
    worker.postMessage(${patience});
  })`;

  it.each([
    ["an isolated worker shares products", "isolated", inWorker(20_000), true],
    ["so does an isolated page's main thread", "isolated", "probe(20_000)", true],
    ["a worker that is not isolated works alone", "plain", inWorker(200), false],
    ["a worker that may not start others works alone", "strict", inWorker(200), false],
  ])("%s", async (_, site, code, shared) => {
    const page = await browser.newPage();
    await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/${site}/`);
    expect(await page.evaluate(code)).toEqual({ same: true, shared });
    await page.close();
  });
});
