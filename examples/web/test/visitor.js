// A visitor to the page. `.ci/web` sets PAGE, and BROWSER to the path of a Chromium or a Firefox.

import assert from "node:assert/strict";
import { mkdtemp, readFile, readdir, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import puppeteer from "puppeteer-core";

export const PEOPLE = ["person", "person"];
export const PHONE = { width: 375, height: 667, hasTouch: true };
const DESKTOP = { width: 1100, height: 720 };
const PATIENCE_MS = 60_000;
/** The page ignores a second click that comes sooner than this. */
const DOUBLE_CLICK_MS = 700;

export const isFirefox = /firefox/i.test(process.env.BROWSER);
const sandbox = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
export const browser = await puppeteer.launch({
  browser: isFirefox ? "firefox" : "chrome",
  executablePath: process.env.BROWSER,
  args: isFirefox ? [] : ["--disable-gpu", "--disable-quic", "--disable-component-update", ...sandbox],
});

/** Opens the page in a new profile, and runs `steps`. An uncaught error in the page fails them. */
export async function visit({ screen = DESKTOP, address = process.env.PAGE }, steps) {
  const folder = await mkdtemp(join(tmpdir(), "jumprace-"));
  const context = await browser.createBrowserContext({ downloadBehavior: { policy: "allow", downloadPath: folder } });
  const errors = [];
  async function openTab() {
    const page = await context.newPage();
    page.on("pageerror", (error) => errors.push(error));
    await page.setViewport(screen);
    // The page draws the computer's seed from this, so each run plays the same games.
    await page.evaluateOnNewDocument(() => (Math.random = () => 0.5));
    await page.goto(address);
    await started(page);
    return new Visitor(page, folder, screen.hasTouch);
  }
  try {
    await steps(await openTab(), openTab);
    assert.deepEqual(errors, []);
  } finally {
    await context.close();
    await rm(folder, { recursive: true });
  }
}

async function started(page) {
  const turn = () => page.$eval("#turn", (turn) => turn.textContent);
  await eventually(async () => assert.notEqual(await turn(), "Loading…"));
  assert.doesNotMatch(await turn(), /could not start/);
}

/** Tries until `attempt` no longer throws, and gives its result. */
async function eventually(attempt) {
  for (const start = Date.now(); ; await sleep(30)) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() - start > PATIENCE_MS) throw error;
    }
  }
}

const cellNamed = (name) => `#board :is(.jr-cell[data-cell="${name}"], [data-light-square="${name}"])`;

class Visitor {
  constructor(page, folder, hasTouch) {
    Object.assign(this, { page, folder, hasTouch, lastPress: { time: 0 } });
  }

  async reload() {
    await this.page.bringToFront();
    await this.page.reload();
    await started(this.page);
  }

  /** Scrolls an element into view, and gives its centre. */
  async pointAt(selector) {
    const point = await this.page.$eval(selector, (element) => {
      element.scrollIntoView({ block: "nearest" });
      const { x, y, width, height } = element.getBoundingClientRect();
      return width ? [x + width / 2, y + height / 2] : null;
    });
    assert.ok(point, `${selector} is not shown`);
    const { time, at } = this.lastPress;
    const isNear = at && Math.hypot(at[0] - point[0], at[1] - point[1]) < 50;
    if (isNear) await sleep(Math.max(0, time + DOUBLE_CLICK_MS - Date.now()));
    return point;
  }

  async hit(point, count = 1) {
    if (!this.hasTouch) return this.page.mouse.click(...point, { count });
    for (let tap = 0; tap < count; tap++) await this.page.touchscreen.tap(...point);
  }

  /** Presses the button with this id, once or more often. */
  async press(id, count) {
    const at = await this.pointAt(`#${id}`);
    await this.hit(at, count);
    this.lastPress = { at, time: Date.now() };
  }

  async pick(...cells) {
    for (const cell of cells) await this.hit(await this.pointAt(cellNamed(cell)));
  }

  /** Presses on a cell, with the mouse or with one more finger. Gives the means to go to other cells, and to let go. */
  async grab(cell) {
    const { mouse, touchscreen } = this.page;
    let at = await this.pointAt(cellNamed(cell));
    const finger = this.hasTouch ? await touchscreen.touchStart(...at) : null;
    if (!finger) await mouse.move(...at).then(() => mouse.down());
    const moveTo = async (cell) => {
      const end = await this.pointAt(cellNamed(cell));
      for (const point of [[(at[0] + end[0]) / 2, (at[1] + end[1]) / 2], end]) await (finger ?? mouse).move(...point);
      at = end;
      // The browser passes on a pointer's moves once a frame.
      await this.nextFrame();
    };
    return { moveTo, release: () => (finger ? finger.end() : mouse.up()) };
  }

  async drag(from, to) {
    const hand = await this.grab(from);
    await hand.moveTo(to);
    await hand.release();
  }

  /** The men that are not drawn on their cells, each with the cell where it is drawn: `d2 on d4`. */
  liftedMen() {
    return this.page.$$eval("#board .jr-man", (men) =>
      men.flatMap((man) => {
        const { e, f } = man.transform.baseVal[0].matrix;
        const isThere = ({ dataset }) => Math.hypot(dataset.x - e, dataset.y - f) < 5;
        const cell = [...document.querySelectorAll("#board .jr-cell")].find(isThere)?.dataset.cell;
        return cell === man.dataset.cell ? [] : [`${man.dataset.cell} on ${cell}`];
      }),
    );
  }

  /** Keeps all requests from the computer. Gives a function that sends them, waits, and counts the replies. */
  async delayComputer() {
    await this.page.evaluate(() => {
      const [{ postMessage }, held] = [Worker.prototype, []];
      Worker.prototype.postMessage = function (...message) {
        held.push(() => postMessage.apply(this, message));
      };
      const { close } = MessagePort.prototype;
      window.release = () =>
        new Promise((done) => {
          let answered = 0;
          const sent = held.splice(0).map((send) => send()).length;
          // The page closes a port when it has its reply.
          MessagePort.prototype.close = function () {
            close.call(this);
            if (++answered === sent) setTimeout(done, 0, sent);
          };
        });
    });
    return () => this.page.evaluate("release()");
  }

  async darken() {
    if (!isFirefox) await this.page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: "dark" }]);
    // The driver cannot set this preference in Firefox, so there the page only hears of a change.
    else await this.page.evaluate(`import("/dom.js").then(({ dark }) => dark.dispatchEvent(new Event("change")))`);
    await this.nextFrame();
  }

  nextFrame() {
    return this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  }

  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Waits until an element is shown with these words, and gives all its text. */
  reads(id, words = "") {
    return eventually(async () => {
      const text = await this.page.$eval(`#${id}`, (element) => element.checkVisibility() && element.textContent);
      assert.ok(text && (words.test?.(text) ?? text.includes(words)), `#${id} lacks ${words}: ${text}`);
      return text;
    });
  }

  sees(selector) {
    return this.page.$eval(selector, (element) => element.checkVisibility());
  }

  cells(selector) {
    return this.page.$$eval(`#board ${selector}`, (all) => all.map((one) => one.dataset.cell).sort());
  }

  moves() {
    return this.page.$$eval("#log p", (lines) => lines.map((line) => line.textContent));
  }

  async setOption(key, value) {
    await this.page.$eval(`#field-${key}`, (field) => field.closest("details")?.setAttribute("open", ""));
    if (await this.sees(`select[name="${key}"]`)) return this.page.select(`select[name="${key}"]`, value);
    await this.page.$eval(`input[name="${key}"]`, (box) => (box.focus(), box.select()));
    await this.keys("Backspace", ...value, "Tab");
  }

  /** Agrees, if the page asks a question. */
  async agree() {
    if (await this.sees("#yes")) await this.press("yes");
  }

  async start(game, options = {}, seats = []) {
    await this.press("new");
    await this.page.select("#games", game);
    for (const [key, value] of Object.entries(options)) await this.setOption(key, value);
    for (const [index, seat] of seats.entries()) await this.seat(index + 1, seat, "seats");
    await this.press("start");
    await this.agree();
  }

  seat(player, seat, list = "players") {
    return this.page.select(`#${list} [aria-label="Player ${player}"]`, seat);
  }

  seats() {
    return this.page.$$eval("#players select", (menus) => menus.map((menu) => menu.value));
  }

  /** Chooses a file, and waits until the page has read it. */
  async offer(name, content) {
    await writeFile(join(this.folder, name), content);
    await (await this.page.$("#file")).uploadFile(join(this.folder, name));
    await eventually(async () => assert.equal(await this.page.$eval("#file", (input) => input.value), ""));
    await rm(join(this.folder, name));
  }

  async load(content) {
    await this.offer("game.txt", content);
    await this.agree();
  }

  async save(button = "save") {
    await this.press(button);
    return eventually(async () => {
      const names = await readdir(this.folder);
      assert.ok(names.length === 1 && names[0].endsWith(".txt"), `the download has not ended: ${names}`);
      const text = await readFile(join(this.folder, names[0]), "utf8");
      assert.ok(text);
      await rm(join(this.folder, names[0]));
      return text;
    });
  }

  /** Takes a hint for each move of the people, until the game is over. Gives the result. */
  async playToEnd() {
    for (;;) {
      const turn = await this.reads("turn", /^Player \d to|wins|draw/);
      if (/wins|draw/.test(turn)) return turn;
      await this.press("hint");
      const path = (await this.reads("notice", "Hint:")).slice("Hint: ".length, -1).split("-");
      await this.pick(path[0], path.at(-1));
    }
  }
}
