// Opens pages in Chromium and watches what they do.

import { execFileSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

export function launch() {
  return chromium.launch({
    executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
    // Chromium refuses to start its sandbox as root.
    chromiumSandbox: process.getuid?.() !== 0,
    args: ["--disable-gpu", "--disable-quic"],
  });
}

/**
 * Opens `file`. `trouble` fills with each console message, script error, dialog and further request.
 * @param {import("playwright-core").Browser} browser
 * @param {string} file
 * @param {import("playwright-core").BrowserContextOptions} options
 */
export async function open(browser, file, options = {}) {
  const page = await browser.newPage(options);
  /** @type {string[]} */
  const trouble = [];
  page.on("console", (message) => trouble.push(`console: ${message.text()}`));
  page.on("pageerror", (error) => trouble.push(`error: ${error.message}`));
  page.on("dialog", (dialog) => {
    trouble.push(`dialog: ${dialog.message()}`);
    dialog.dismiss();
  });
  page.on("request", (request) => {
    if (!request.isNavigationRequest()) trouble.push(`request: ${request.url()}`);
  });
  await page.goto(pathToFileURL(file).href);
  return { page, trouble };
}

/**
 * With everything unfolded: each text in a plot that is cut off or overlaps another, and sideways scrolling.
 * @param {Page} page
 */
export function layoutFaults(page) {
  return page.evaluate(() => {
    for (const part of document.querySelectorAll("details")) part.open = true;
    const faults = document.documentElement.scrollWidth > innerWidth ? ["the page scrolls sideways"] : [];
    for (const plot of document.querySelectorAll(".plot svg")) {
      const frame = plot.getBoundingClientRect();
      const texts = Array.from(plot.querySelectorAll("text"), (text) => ({
        words: text.textContent?.trim(),
        box: text.getBoundingClientRect(),
      }));
      texts.forEach(({ words, box }, index) => {
        const out = Math.max(frame.left - box.left, box.right - frame.right, frame.top - box.top, box.bottom - frame.bottom);
        if (out > 1) faults.push(`${texts[0].words}: "${words}" is cut off`);
        for (const other of texts.slice(0, index)) {
          const across = Math.min(box.right, other.box.right) - Math.max(box.left, other.box.left);
          const down = Math.min(box.bottom, other.box.bottom) - Math.max(box.top, other.box.top);
          if (Math.min(across, down) > 1) faults.push(`${texts[0].words}: "${words}" overlaps "${other.words}"`);
        }
      });
    }
    return faults;
  });
}
