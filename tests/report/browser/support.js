// Chromium, on local files only. It is `chromium` on the PATH, or the program that $CHROMIUM names.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

export const isDetected = ({ status }) => ["killed", "timeout", "out-of-memory"].includes(status);
export const isUndetected = ({ status }) => ["survived", "no-coverage"].includes(status);

export function scoreOf(mutants) {
  const detected = mutants.filter(isDetected).length;
  return (100 * detected) / (detected + mutants.filter(isUndetected).length);
}

export const texts = (page, selector) => page.locator(selector).allTextContents();
export const selectedId = (page) => page.evaluate(() => location.hash.slice(1).split("&")[0]);

export const launch = () =>
  chromium.launch({
    executablePath: execFileSync("which", [process.env.CHROMIUM || "chromium"])
      .toString()
      .trim(),
    chromiumSandbox: process.getuid() !== 0,
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      "--no-first-run",
    ],
  });

// Runs the checks in one tab. An error in the page, a dialog or a request for anything but a local
// file fails the check in which it happens.
export async function runChecks(checks) {
  const browser = await launch();
  const page = await browser.newPage({ offline: true });
  const faults = [];
  page.setDefaultTimeout(120_000);
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("dialog", (dialog) => faults.push("a dialog") && dialog.dismiss());
  page.on(
    "request",
    (request) => /^(file|data):/.test(request.url()) || faults.push(request.url()),
  );
  let loads = 0;
  const open = (name, hash = "") => page.goto(`${pathToFileURL(name)}?${loads++}${hash}`);
  for (const [name, check] of Object.entries(checks)) {
    try {
      await page.setViewportSize({ width: 1280, height: 720 });
      await check(page, open);
      assert.deepEqual(faults.splice(0), []);
    } catch (error) {
      console.error(`${name}: ${error.message}`, ...faults.splice(0));
      process.exitCode = 1;
    }
  }
  await browser.close();
}
