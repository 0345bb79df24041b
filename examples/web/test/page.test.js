// Plays the page as a person does. Run it with `.ci/web`.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { PHONE, browser, visit } from "./visitor.js";

after(() => browser.close());

const PEOPLE = ["person", "person"];
const men = (you, army) => you.cells(`.jr-man[data-army="${army}"]`);

test("a person plays the computer to the end, by clicks", () =>
  visit({}, async (you) => {
    await you.start("ugolki", { size: "6", camp: "2x2" }, ["person", "easy"]);
    const [, winner] = (await you.playToEnd()).match(/^A win for player (\d) \(finished\)/);
    const [goal, score] = { 1: [["e5", "e6", "f5", "f6"], "1-0"], 2: [["a1", "a2", "b1", "b2"], "0-1"] }[winner];
    assert.deepEqual(await men(you, winner), goal);
    assert.equal((await you.save()).trim().slice(-3), score);
  }));

test("a refusal gives its reason, and a move hops along its path", () =>
  visit({ reducedMotion: "no-preference" }, async (you) => {
    await you.start("ugolki", {}, PEOPLE);
    await you.pick("h8");
    await you.reads("notice", "The man on h8 is not of the army to move.");
    await you.pick("c1");
    assert.deepEqual(await you.cells(".jr-highlighted"), ["c5", "e1", "e3"]);
    await you.pick("h1");
    await you.reads("notice", "h1 is out of reach of the man on c1.");
    await you.page.evaluate(() => {
      const { animate } = Element.prototype;
      window.frameCounts = [];
      Element.prototype.animate = function (frames, options) {
        frameCounts.push([this.dataset.cell, frames.length]);
        return animate.call(this, frames, options);
      };
    });
    await you.pick("c3", "e3", "e5", "e4", "a1", "e5");
    await you.reads("log", "Player 1 moves a1-c3-e5.");
    await you.page.emulateMedia({ reducedMotion: "reduce" });
    await you.pick("h5", "h4");
    await you.reads("log", "Player 2 moves h5-h4.");
    assert.deepEqual(await you.page.evaluate("frameCounts"), [["e3", 2], ["e4", 2], ["e5", 3]]);
  }));

test("the keyboard alone plays, and keeps the focus", () =>
  visit({}, async (you) => {
    await you.load("keys.txt", '[Rules "ugolki"] [Position "a1,b1/c2,h8 1"]');
    await you.reload();
    await you.reads("turn", "Player 1 to move");
    await you.keys("Tab", "Tab", "ArrowRight", "Enter");
    assert.deepEqual(await you.cells(".jr-selected"), ["b1"]);
    await you.keys("Escape", "ArrowLeft", "Enter", "ArrowUp", "ArrowUp", "ArrowRight", "ArrowRight", "Space");
    await you.reads("log", "Player 1 moves a1-c1-c3.");
    await you.reads("log", "Player 2 moves");
    const focused = you.page.locator(":focus-visible");
    assert.equal(await focused.getAttribute("aria-label"), "c3, player 1, can move");
    assert.equal(await focused.evaluate((cell) => getComputedStyle(cell).outlineStyle), "solid");
  }));

test("undo, save, load and reload keep the game", () =>
  visit({}, async (you) => {
    const start = await men(you, 1);
    await you.seat(2, "hard");
    await you.pick("k3", "k5");
    await you.reads("log", "Player 2 moves");
    const [saved, played] = [await you.save(), await you.cells(".jr-man")];
    await you.reload();
    assert.equal(await you.save(), saved);
    assert.equal(await you.page.locator("#players select").last().inputValue(), "hard");
    await you.press("Undo");
    assert.deepEqual(await men(you, 1), start);
    await you.press("Redo");
    assert.deepEqual(await you.cells(".jr-man"), played);
    await you.start("halma");
    await you.load("from-notepad.txt", Buffer.from(`\ufeff${saved}`, "utf16le"));
    assert.deepEqual(await you.cells(".jr-man"), played);
  }));

test("a late move of the computer is dropped after an undo, a load, a new game or a change of seat", () =>
  visit({}, async (you) => {
    await you.page.evaluate(() => {
      const [{ postMessage }, held] = [Worker.prototype, []];
      Worker.prototype.postMessage = function (...message) {
        held.push(() => postMessage.apply(this, message));
      };
      window.release = () => held.splice(0).map((send) => send()).length;
    });
    const interruptions = [
      () => you.press("Undo"),
      () => you.load("other.txt", '[Rules "chinese-checkers"]'),
      () => you.start("chinese-checkers"),
      () => you.seat(2, "person"),
    ];
    for (const interrupt of interruptions) {
      await you.pick("k3", "k5");
      await you.reads("turn", "Player 2 is thinking.");
      await interrupt();
    }
    // The position is now the one that all four moves were asked for. The hint is answered after them.
    await you.press("Hint");
    assert.equal(await you.page.evaluate("release()"), 5);
    await you.page.getByText(/Hint:|Player 2 moves/).first().waitFor();
    await you.page.waitForTimeout(1000);
    assert.match(await you.save(), /1\. k3-k5 \*\n$/);
  }));

test("a bad file or stored game gives its error and loses nothing, and words stay words", () =>
  visit({}, async (you) => {
    const html = "<img src=x onerror=alert(1)>";
    await you.load("<b>good.txt", `[Rules "ugolki"] [Event "${html}"] c3-e3 e5-e4 {${html}}`);
    assert.equal(await you.reads("notes"), `Event: ${html}\n${html}`);
    const saved = await you.save();
    await you.load("<b>illegal.txt", '[Rules "ugolki"]\n1. a1-b1');
    await you.reads("notice", /^Cannot load <b>illegal.txt: line 2, .* b1 is taken/);
    await you.load("picture.png", await you.page.screenshot());
    await you.reads("notice", "Cannot load picture.png: line 1");
    assert.equal(await you.save(), saved);
    assert.equal(await you.page.locator("img, #notice b, #log b").count(), 0);

    const record = '[Rules "a-later-game"] a1-a2';
    await you.page.evaluate((record) => localStorage.setItem("jumprace", JSON.stringify({ record })), record);
    await you.reload();
    await you.reads("unread", "a-later-game");
    await you.pick("k3", "k5");
    await you.reload();
    assert.equal(await you.save("Save it as a file"), record);
    await you.press("Discard it");
    await you.reload();
    await you.reads("turn", "Player 1 to move");
    assert.ok(await you.page.locator("#unread").isHidden());
  }));

test("the form says what it reset, what it refuses, and what cannot be played", () =>
  visit({}, async (you) => {
    await you.press("New game");
    await you.page.locator("#games").selectOption("ugolki");
    await you.setOption("size", "6");
    await you.reads("form-notice", "“Rectangular home” to 3x3");
    await you.setOption("limit", "soon");
    await you.reads("form-notice", "soon");
    await you.press("Start");
    assert.ok(await you.page.locator("#setup").isVisible());
    await you.setOption("limit", "");
    await you.setOption("home", "f6+e6+f5+e5");
    await you.setOption("forward", "true");
    await you.reads("form-notice", "over");
    assert.ok(await you.page.locator("#start").isDisabled());
  }));

test("drops, passes, Salta's call, teams, several armies and resigning can be played", () =>
  visit({}, async (you) => {
    await you.start("conspirators", { men: "1" }, PEOPLE);
    await you.pick("m11", "j7", "m11", "m12");
    assert.deepEqual([await men(you, 1), await men(you, 2)], [["m12"], ["j7"]]);

    await you.start("halma", { armies: "2", pass: "free" }, PEOPLE);
    await you.press("Pass");
    await you.press("Pass");
    await you.reads("turn", "Player 1 to move with army 3.");

    await you.load("shut-in.txt", '[Rules "ugolki,stuck=pass,hops=none"] [Position "d1/c1,e1,c2,d2,e2,h8 1"]');
    await you.reads("turn", "Player 1 to pass.");
    await you.press("Hint");
    await you.reads("notice", "Hint: pass.");
    await you.press("Pass");
    await you.reads("turn", "Player 2 to move.");

    await you.start("salta", { duty: "called" }, PEOPLE);
    await you.pick("e3", "d4", "f8", "e7", "d4", "e5", "e7", "f6", "a3", "b4");
    await you.press("Hint");
    await you.reads("notice", "Hint: salta.");
    await you.press("Call Salta");
    await you.reads("turn", "Player 1 to jump.");
    await you.pick("e5", "g7");
    await you.reads("log", "Player 1 moves e5-g7.");

    await you.start("chinese-checkers", { players: "6", teams: "3" }, [...PEOPLE, "easy", "medium", "hard", "easy"]);
    await you.press("Resign");
    await you.reads("log", "Players 1 and 4 resigned.");
    await you.press("Resign");
    await you.reads("turn", "A win for players 3 and 6 (withdrawal).");
  }));

test("all seven games fit a phone, and take a move by touch", () =>
  visit({ ...PHONE, colorScheme: "dark" }, async (you) => {
    const overflow = (selector) => you.page.locator(selector).evaluate((box) => box.scrollWidth - box.clientWidth);
    await you.press("New game");
    assert.equal(await overflow(".columns"), 0);
    await you.press("Cancel");
    const games = ["chinese-checkers", "super-chinese-checkers", "halma", "ugolki", "pyramid", "salta", "conspirators"];
    for (const game of games) {
      await you.start(game, {}, PEOPLE);
      assert.equal(await overflow("html"), 0, game);
      if (game !== "conspirators") await you.pick((await you.cells(".ready"))[0]);
      await you.pick((await you.cells(".jr-highlighted"))[0]);
      await you.reads("turn", "Player 2 to");
    }
  }));
