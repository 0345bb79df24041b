// A visitor to the page, in Chromium. `.ci/web` sets PAGE and CHROMIUM.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { chromium } from "playwright-core";

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

export const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
});

/** Opens the page in a new profile, and runs `steps`. An uncaught error in the page fails them. */
export async function visit(options, steps) {
  const context = await browser.newContext({ reducedMotion: "reduce", ...options });
  context.setDefaultTimeout(120_000);
  // The page draws the computer's seed from this, so each run plays the same games.
  await context.addInitScript(() => (Math.random = () => 0.5));
  const [page, errors] = [await context.newPage(), []];
  page.on("pageerror", (error) => errors.push(error));
  try {
    await page.goto(process.env.PAGE);
    await page.locator("#board svg").waitFor();
    await steps(new Visitor(page, options.hasTouch ? "tap" : "click"));
    assert.deepEqual(errors, []);
  } finally {
    await context.close();
  }
}

class Visitor {
  constructor(page, gesture) {
    Object.assign(this, { page, gesture });
  }

  async reload() {
    await this.page.reload();
    await this.page.locator("#board svg").waitFor();
  }

  press(name) {
    return this.page.getByRole("button", { name, exact: true })[this.gesture]();
  }

  async pick(...cells) {
    for (const cell of cells) await this.page.locator(`#board .jr-cell[data-cell="${cell}"]`)[this.gesture]();
  }

  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Waits until an element has these words, and gives all its text. */
  async reads(id, words) {
    const text = (hasText) => this.page.locator(`#${id}`, { hasText }).textContent();
    return text(words).catch(async () => assert.fail(`#${id} lacks ${words}: ${await text()}`));
  }

  cells(selector) {
    return this.page.locator(`#board ${selector}`).evaluateAll((all) => all.map((one) => one.dataset.cell).sort());
  }

  async setOption(key, value) {
    const menu = this.page.locator(`select[name="${key}"]`);
    if (await menu.isVisible()) return menu.selectOption(value);
    await this.page.locator(`input[name="${key}"]`).fill(value);
    await this.keys("Tab");
  }

  async start(game, options = {}, seats = []) {
    await this.press("New game");
    await this.page.locator("#games").selectOption(game);
    for (const [key, value] of Object.entries(options)) await this.setOption(key, value);
    for (const [index, seat] of seats.entries()) await this.page.locator("#seats select").nth(index).selectOption(seat);
    await this.press("Start");
  }

  seat(player, seat) {
    return this.page.locator("#players").getByLabel(`Player ${player}`).selectOption(seat);
  }

  async load(name, content) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.press("Load")]);
    await chooser.setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
    await this.page.getByText(name).first().waitFor();
  }

  async save(button = "Save") {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(button)]);
    return readFile(await download.path(), "utf8");
  }

  /** Takes a hint for each move of the people, until the game is over. Gives the result. */
  async playToEnd() {
    for (;;) {
      const turn = await this.reads("turn", /^(Player \d to|A win|A draw|The game)/);
      if (!turn.startsWith("Player")) return turn;
      await this.press("Hint");
      const path = (await this.reads("notice", "Hint:")).slice("Hint: ".length, -1).split("-");
      await this.keys("Escape");
      if (path[0] === "pass" || path[0] === "salta") await this.press(path[0] === "pass" ? "Pass" : "Call Salta");
      else await this.pick(...new Set([path[0], path.at(-1)]));
    }
  }
}
