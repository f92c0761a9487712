// Real reports, made by the binary that $TILTYARD names, used as a reader uses them.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { launch, layoutFaults, open } from "./browser.js";

/** @typedef {import("./browser.js").Page} Page */

const PHONE = { viewport: { width: 360, height: 740 } };
const folder = mkdtempSync(join(tmpdir(), "tiltyard-"));
const browser = await launch();
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/**
 * Runs a command with `--out name`, and gives the path of its page.
 * @param {string} name
 * @param {string[]} command
 */
function make(name, ...command) {
  execFileSync(process.env.TILTYARD ?? "tiltyard", [...command, "--out", name], { cwd: folder, stdio: "pipe" });
  return join(folder, name, "index.html");
}

/**
 * The record of a game of the main report's round robin, found by the documented numbering.
 * @param {number} number
 * @returns {{ score: number[], turns: number }}
 */
function recorded(number) {
  const lines = readFileSync(join(folder, "report", "games.jsonl"), "utf8").trim().split("\n");
  const games = lines.slice(1).map((line) => JSON.parse(line));
  /** @type {(game: { board: number, bots: number[] }) => number[]} */
  const key = ({ board, bots }) => [board, Math.min(...bots), Math.max(...bots), bots[0]];
  games.sort((a, b) => key(a).map((part, at) => part - key(b)[at]).find((gap) => gap !== 0) ?? 0);
  return games[number - 1];
}

/** @type {(page: Page) => Promise<string>} */
const status = (page) => page.locator(".replay .status").innerText();

/**
 * The cells drawn as each player's land.
 * @param {Page} page
 */
function land(page) {
  return page.locator(".view").first().locator("path[opacity='.27']").evaluateAll((paths) =>
    paths.map((path) => Array.from(path.getAttribute("d")?.matchAll(/h(\d+)/g) ?? []).reduce((sum, run) => sum + Number(run[1]), 0)),
  );
}

/**
 * Steps from the start to the end by key, and compares what is then said and drawn with the record.
 * @param {Page} page
 * @param {number} number
 */
async function stepThrough(page, number) {
  const { score, turns } = recorded(number);
  await page.locator(".replay").press("Home");
  assert.match(await status(page), /^The start/);
  for (let turn = 0; turn < turns; turn++) await page.keyboard.press("ArrowRight");
  assert.match(await status(page), new RegExp(`^Turn ${turns}:`));
  await page.getByLabel("One step on").click();
  assert.match(await status(page), new RegExp(` ${Math.max(...score)} to ${Math.min(...score)}\\.$`));
  assert.deepEqual((await land(page)).filter(Boolean), score.filter(Boolean));
}

const report = make("report", "report", "--quick");

test("the report, away from its folder, steps a game to its recorded score", async () => {
  copyFileSync(report, join(folder, "alone.html"));
  const { page, trouble } = await open(browser, join(folder, "alone.html"));
  await stepThrough(page, Number((await page.locator("#a-game > p").innerText()).match(/\d+/)));
  assert.deepEqual(trouble, []);
});

test("a linked game steps, plays, scrubs and hides what a player did not know", async () => {
  const { page, trouble } = await open(browser, report);
  const link = page.locator("td a[href]").last();
  const number = Number((await link.textContent())?.match(/\d+/));
  await link.click();
  await stepThrough(page, number);

  await page.getByRole("button", { name: "Play" }).click();
  await page.locator(".status", { hasText: /^Turn/ }).waitFor();
  await page.getByRole("button", { name: "Pause" }).click();
  await page.getByRole("slider").fill("2");
  assert.match(await status(page), /^Turn 2:/);

  await page.getByRole("slider").fill("0");
  await page.getByRole("button", { name: /knew$/ }).first().click();
  const paths = await page.locator(".view:visible path[fill]").evaluateAll((all) => all.map((it) => it.getAttribute("d")));
  assert.equal(paths.join("").match(/M/g)?.length, 1, "at the start a player knows only its own first cell");
  assert.deepEqual(trouble, []);
});

test("without the script the findings and the final board are there", async () => {
  const { page } = await open(browser, report, { javaScriptEnabled: false });
  assert.ok(await page.locator(".findings li").first().isVisible());
  assert.match(await status(page), / \d+ to \d+\.$/);
  assert.equal(await page.locator(".view svg:visible").count(), 3);
  assert.equal(await page.locator("button:visible").count(), 0);
});

test("nothing overlaps or is cut off, with two bots or thirty, and labels stay text", async () => {
  const long = Array.from({ length: 28 }, (_, bot) => `${"Wide name ".repeat(bot % 5)}${bot}=random:budget=${20 + bot}`);
  const odd = ["<script>alert(1)</script>=voronoi", "</text></svg><h1>=voronoi"];
  const pages = [
    report,
    make("duel", "duel", "voronoi", "random"),
    make("two", "tournament", ...odd, "--games", "2"),
    make("thirty", "tournament", ...odd, ...long, "--games", "2"),
  ];
  for (const file of pages) {
    for (const screen of [{}, PHONE]) {
      const { page, trouble } = await open(browser, file, screen);
      assert.ok((await page.locator(".plot").count()) >= 4, file);
      assert.equal(await page.locator("script, h1").count(), 2, file);
      assert.deepEqual([...(await layoutFaults(page)), ...trouble], [], file);
      await page.close();
    }
  }
});
