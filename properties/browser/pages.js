// Opening the pages that a command writes, in headless Chromium.
// With SCREENSHOTS set to a folder, it also leaves pictures there.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, before } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const program = process.env.FLOORPROOF ?? "build/floorproof";
export const folder = fs.mkdtempSync(path.join(os.tmpdir(), "floorproof-pages-"));
export const factory = "examples/circuit-works.floor.json";
let browser;
let pages = 0;

before(async () => {
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
});
after(async () => {
  await browser.close();
  fs.rmSync(folder, { recursive: true });
});

export const floorproof = (...words) =>
  spawnSync(program, words, { encoding: "utf8", maxBuffer: 1 << 28 });

export function saved(name, json) {
  fs.writeFileSync(path.join(folder, name), JSON.stringify(json));
  return path.join(folder, name);
}

/** The page that a command writes, with its size and the command's report. */
export async function open(t, ...words) {
  const file = path.join(folder, `${++pages}.html`);
  const { stdout, stderr } = floorproof(
    ...words,
    "--html",
    file,
    ...(words[0] === "run" ? [] : ["--out", folder]),
  );
  assert.ok(fs.existsSync(file), stderr);
  return Object.assign(await openFile(t, file), { bytes: fs.statSync(file).size, report: stdout });
}

/** Fails the test if the page throws, or asks for anything but itself. */
export async function openFile(t, file) {
  const page = await browser.newPage({ viewport: { width: 1400, height: 800 } });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on(
    "request",
    (request) => request.url().startsWith(pathToFileURL(file).href) || faults.push(request.url()),
  );
  t.after(async () => (await page.close(), assert.deepEqual(faults, [])));
  await page.goto(pathToFileURL(file).href);
  await page.evaluate("started.then((player) => void (window.player = player))");
  return page;
}

export async function picture(page, name) {
  if (!process.env.SCREENSHOTS) return;
  await page
    .locator("#title")
    .evaluate((title) => (title.textContent = title.textContent.split("/").at(-1)));
  await page.screenshot({ path: path.join(process.env.SCREENSHOTS, name) });
}

export async function clickCell(page, at) {
  const box = await page.locator("#floors canvas").first().boundingBox();
  const [x, y] = await page.evaluate(
    ([x, y]) => window.player.scenes[0].toPixels(window.player.view, x + 0.5, y + 0.5),
    at,
  );
  await page.mouse.click(box.x + x, box.y + y);
}
