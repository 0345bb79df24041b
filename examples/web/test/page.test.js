// Plays the page as a person does. Run it with `.ci/web`.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { PHONE, browser, isFirefox, visit } from "./visitor.js";

after(() => browser.close());

const PEOPLE = ["person", "person"];
/** Well over the time that the computer takes for a move. */
const COMPUTERS_TIME_MS = 1500;
const men = (you, army) => you.cells(`.jr-man[data-army="${army}"]`);

test("a person follows the hints against the computer to the end", () =>
  visit({}, async (you) => {
    await you.start("ugolki", { size: "6", camp: "2x2" }, ["person", "easy"]);
    const [, winner] = (await you.playToEnd()).match(/^Player (\d) brought every man to the goal, and wins\.$/);
    const [goal, score] = { 1: [["e5", "e6", "f5", "f6"], "1-0"], 2: [["a1", "a2", "b1", "b2"], "0-1"] }[winner];
    assert.deepEqual(await men(you, winner), goal);
    assert.equal((await you.save()).trim().slice(-3), score);
  }));

test("Start and Load ask before they replace a game in progress", () =>
  visit({}, async (you) => {
    await you.load('[Rules "ugolki"] c3-e3');
    await you.offer("other.txt", '[Rules "halma"]');
    await you.reads("question", "Replace your game of Ugolki?");
    await you.press("no");
    await you.press("new");
    await you.press("start");
    await you.reads("question", "Replace your game of Ugolki?");
    await you.keys("Enter");
    await you.reload();
    assert.deepEqual(await you.moves(), ["1. Player 1 moves c3-e3."]);
    await you.offer("other.txt", '[Rules "halma"]');
    await you.press("yes");
    await you.reads("title", "Halma");
  }));

test("two tabs show one game, and neither writes over the other", () =>
  visit({}, async (you, openTab) => {
    await you.load('[Rules "ugolki"] c3-e3 e5-e4');
    const [other, asleep] = [await openTab(), await openTab()];
    await asleep.page.evaluateOnNewDocument(() => addEventListener("storage", (it) => it.stopImmediatePropagation()));
    await asleep.reload();
    await you.page.bringToFront();
    await you.pick("a1", "e5", "h5", "h4");
    for (const [tab, seat] of [[other, "easy"], [asleep, "hard"]]) {
      await tab.page.bringToFront();
      if (tab === other) await tab.reads("notice", "another tab");
      await tab.seat(2, seat);
    }
    await asleep.reads("notice", "another tab");
    await you.reload();
    assert.match(await you.save(), /1\. c3-e3 e5-e4 2\. a1-e5 h5-h4 \*/);
    assert.deepEqual(await you.seats(), ["person", "easy"]);
  }));

test("Enter on Undo once too often plays nothing, and Redo stays", () =>
  visit({}, async (you) => {
    await you.start("conspirators", {}, PEOPLE);
    await you.pick("e7", "f7", "g7");
    await you.page.focus("#undo");
    await you.keys("Enter", "Enter", "Enter", "Enter");
    assert.deepEqual(await you.cells(".jr-man"), []);
    await you.keys("Tab", "Enter", "Enter", "Enter", "Enter");
    assert.deepEqual(await you.cells(".jr-man"), ["e7", "f7", "g7"]);
  }));

test("a double click or a second Enter acts once, and resigning asks for whom", () =>
  visit({}, async (you) => {
    await you.start("halma", { players: "3", pass: "free" }, [...PEOPLE, "person"]);
    await you.press("pass", 2);
    await you.page.focus("#pass");
    await you.keys("Enter", "Enter");
    await you.press("resign", 2);
    await you.reads("question", "Resign for player 3?");
    await you.press("yes", 2);
    assert.deepEqual(await you.moves(), ["1. Player 1 passes.", "1. Player 2 passes.", "1. Player 3 resigned."]);
  }));

test("on a phone, a double tap on Start reaches nothing behind it", () =>
  visit({ screen: PHONE }, async (you) => {
    await you.press("new");
    await you.page.select("#games", "ugolki");
    await you.page.$eval("main", (main) => {
      window.reached = 0;
      main.addEventListener("click", () => reached++);
      main.addEventListener("mousedown", () => reached++);
    });
    await you.press("start", 2);
    await you.reads("title", "Ugolki");
    assert.equal(await you.page.evaluate("reached"), 0);
  }));

test("a loaded game keeps its seats, and the computer waits", () =>
  visit({}, async (you) => {
    await you.load('[Rules "ugolki"] c3-e3');
    assert.deepEqual(await you.seats(), PEOPLE);
    await you.reads("turn", "Player 2 to move.");
    await you.seat(1, "hard");
    const saved = await you.save();
    await you.start("halma", {}, PEOPLE);
    await you.load(saved.replace("c3-e3", "c3-e3 e5-e4"));
    assert.deepEqual(await you.seats(), ["hard", "person"]);
    await sleep(COMPUTERS_TIME_MS);
    await you.reads("turn", "Player 1 is waiting.");
    await you.press("play-on");
    await you.reads("log", "2. Player 1 moves");
  }));

test("Salta's call is explained to both players, on a phone's first screen", () =>
  visit({ screen: PHONE }, async (you) => {
    await you.start("salta", { duty: "called" }, PEOPLE);
    await you.pick("e3", "d4", "f8", "e7", "d4", "e5", "e7", "f6", "a3", "b4");
    await you.reads("notice", "The step a3-b4 missed a jump. Call Salta");
    await you.page.evaluate("scrollTo(0, 0)");
    for (const id of ["#salta", "#notice"]) {
      const { top, bottom } = await you.page.$eval(id, (element) => element.getBoundingClientRect().toJSON());
      assert.ok(top > 0 && bottom <= PHONE.height, id);
    }
    await you.press("salta");
    await you.reads("notice", "Player 1 missed a jump, so the step a3-b4 is taken back.");
    assert.deepEqual(await you.cells(".jumper"), ["e5"]);
    await you.pick("a3");
    await you.reads("notice", "The man on a3 cannot move: a jump is due.");
    await you.pick("e6");
    await you.reads("notice", "e6 is a light cell");
    await you.pick("e5", "g7");
    await you.reads("log", "3. Player 1 moves e5-g7.");
  }));

test("after a hint, the man and then the cell can be clicked, or the cell alone", () =>
  visit({}, async (you) => {
    await you.start("chinese-checkers", {}, PEOPLE);
    for (const clicks of [(path) => [path[0], path.at(-1)], (path) => [path.at(-1)]]) {
      await you.press("hint");
      const path = (await you.reads("notice", "Hint:")).slice("Hint: ".length, -1);
      await you.pick(...clicks(path.split("-")));
      await you.reads("log", `moves ${path}.`);
    }
  }));

for (const [device, screen] of [["a mouse", undefined], ["a finger", PHONE]]) {
  test(`with ${device}, a chain is played hop by hop, stopped early, or dragged`, () =>
    visit({ screen }, async (you) => {
      const plays = async (path, gesture) => {
        await you.load('[Rules "ugolki"] [Position "a1,b1/c2,h8 1"]');
        await gesture();
        assert.equal(await you.reads("log"), `1. Player 1 moves ${path}.`);
      };
      await plays("a1-c1-c3", async () => {
        await you.pick("a1", "c1");
        await you.reads("notice", "Hop on to c3, or choose the man again to stop.");
        assert.deepEqual([await you.moves(), await you.cells(".jr-highlighted")], [[], ["c3"]]);
        await you.pick("c3");
      });
      await plays("a1-c1", () => you.pick("a1", "c1", "c1"));
      await plays("a1-c1", () => you.pick("a1", "c1").then(() => you.press("stop")));
      await plays("a1-a2", () => you.pick("a1", "c1", "a1", "a2"));
      await plays("a1-c1", () => you.drag("a1", "c1"));
      await plays("a1-c1-c3", async () => {
        await you.drag("a1", "f5");
        await you.reads("notice", "f5 is out of reach of the man on a1.");
        await you.drag("a1", "c3");
      });
    }));
}

test("a refusal gives its reason, and a move hops along its path", () =>
  visit({}, async (you) => {
    await you.start("ugolki", {}, PEOPLE);
    await you.pick("h8");
    await you.reads("notice", "The man on h8 is not of the army to move.");
    await you.pick("a1");
    await you.reads("notice", "The man on a1 cannot move: other men are in the way.");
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
    await you.pick("d3", "e3", "h5", "h4", "b1", "d3");
    await you.reads("notice", "Hop on to f3");
    await you.pick("b1", "f3");
    await you.reads("log", "Player 1 moves b1-d3-f3.");
    // The driver cannot set this preference in Firefox.
    if (!isFirefox) {
      await you.page.emulateMediaFeatures([{ name: "prefers-reduced-motion", value: "reduce" }]);
      await you.pick("h4", "h3");
      await you.reads("log", "Player 2 moves h4-h3.");
    }
    assert.deepEqual(await you.page.evaluate("frameCounts"), [["e3", 2], ["h4", 2], ["f3", 3]]);
  }));

test("a player who finishes first is told so while the others play on", () =>
  visit({}, async (you) => {
    await you.load('[Rules "halma,players=3,men=1"] [Position "o15/h8/j8 1"]');
    await you.pick("o15", "p16", "h8", "h7");
    await you.reads("notice", "Player 1 finished in place 1. The game goes on.");
    await you.reads("players", /Player 1, place\s1/);
  }));

test("the keyboard plays, and shows its cursor even after a click", () =>
  visit({}, async (you) => {
    await you.load('[Rules "ugolki"] [Position "a1,b1/c2,h8 1"]');
    await you.seat(2, "easy");
    await you.keys("Tab", "ArrowRight", "Enter");
    assert.deepEqual(await you.cells(".jr-selected"), ["b1"]);
    await you.pick("a1");
    await you.keys("Escape", "Enter", "ArrowUp", "ArrowUp", "ArrowRight", "ArrowRight", " ");
    await you.reads("log", /^1\. Player 1 moves a1-c1-c3\.1\. Player 2 moves/);
    const focused = await you.page.$eval(":focus", (cell) => [cell.ariaLabel, getComputedStyle(cell).outlineStyle]);
    assert.deepEqual(focused, ["c3, player 1, can move", "solid"]);
  }));

test("undo, save, load and reload keep the game and its list of moves", () =>
  visit({}, async (you) => {
    const start = await men(you, 1);
    await you.seat(2, "hard");
    await you.pick("k4", "k5");
    await you.reads("log", "Player 2 moves");
    const [saved, played, moves] = [await you.save(), await you.cells(".jr-man"), await you.moves()];
    await you.reload();
    assert.deepEqual([await you.save(), await you.moves(), await you.seats()], [saved, moves, ["person", "hard"]]);
    await you.press("undo");
    assert.deepEqual([await men(you, 1), await you.moves()], [start, []]);
    await you.press("redo");
    assert.deepEqual(await you.cells(".jr-man"), played);
    await you.start("halma");
    await you.load(Buffer.from(`\ufeff${saved}`, "utf16le"));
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
      () => you.press("undo"),
      () => you.load('[Rules "chinese-checkers"] [JumpraceSeats "2=medium"]'),
      () => you.start("chinese-checkers"),
      () => you.seat(2, "person"),
    ];
    for (const interrupt of interruptions) {
      await you.pick("k4", "k5");
      await you.reads("turn", "Player 2 is thinking.");
      await interrupt();
    }
    // The position is now the one that all four moves were asked for. The hint is answered after them.
    await you.press("hint");
    assert.equal(await you.page.evaluate("release()"), 5);
    await you.reads("notice", "Hint:");
    await sleep(COMPUTERS_TIME_MS);
    assert.match(await you.save(), /1\. k4-k5 \*\n$/);
  }));

test("a bad file or stored game gives its error and loses nothing, and words stay words", () =>
  visit({}, async (you) => {
    const html = "<img src=x onerror=alert(1)>";
    await you.load(`[Rules "ugolki"] [Event "${html}"] c3-e3 e5-e4 {${html}}`);
    assert.equal(await you.reads("notes"), `Event: ${html}\n${html}`);
    const saved = await you.save();
    await you.offer("picture.png", await you.page.screenshot());
    await you.reads("question", "Cannot load picture.png: line 1");
    await you.press("no");
    assert.equal(await you.save(), saved);
    await you.offer("<b>illegal.txt", '[Rules "ugolki"]\n1. a1-b1');
    await you.seat(1, "easy");
    await you.reads("log", "2. Player 1 moves");
    await you.reads("question", /Cannot load <b>illegal.txt: line 2, .* b1 is taken/);
    assert.equal((await you.page.$$("img, #question b")).length, 0);

    const record = '[Rules "a-later-game"] a1-a2';
    await you.page.evaluate((record) => localStorage.setItem("jumprace", JSON.stringify({ record })), record);
    await you.reload();
    await you.reads("unread", "a-later-game");
    await you.pick("k4", "k5");
    await you.reload();
    assert.equal(await you.save("keep-unread"), record);
    await you.press("drop-unread");
    await you.reload();
    await you.reads("turn", "Player 1 to move");
    assert.ok(!(await you.sees("#unread")));
  }));

test("any server will do, and a worker that does not load can be tried again", async () => {
  let missing = "/worker.js";
  const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
  const server = createServer(async ({ url }, response) => {
    const file = url !== missing && (await readFile(new URL(`../page${url}`, import.meta.url)).catch(() => null));
    const headers = { "content-type": types[extname(url)] ?? "application/octet-stream" };
    response.writeHead(file ? 200 : 404, headers).end(file || "");
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  await visit({ address: `http://127.0.0.1:${server.address().port}/index.html` }, async (you) => {
    await you.pick("k4", "k5");
    await you.reads("notice", "The computer has failed: it could not be loaded.");
    await you.reads("turn", "Player 2 is waiting.");
    missing = null;
    await you.press("play-on");
    await you.reads("log", "Player 2 moves");
  });
});

test("the form says what it changed, what it refuses, and what cannot be played", () =>
  visit({}, async (you) => {
    const value = (selector) => you.page.$eval(selector, (control) => control.value);
    await you.press("new");
    await you.page.select("#games", "ugolki");
    await you.setOption("size", "6");
    await you.reads("form-notice", "“Rectangular home” to 3x3");
    await you.setOption("camp", "3*4");
    await you.setOption("size", "8");
    await you.reads("help-camp", "Rectangular home: type a width and a height");
    assert.equal(await value('input[name="camp"]'), "3*4");
    await you.press("start");
    assert.ok(await you.sees("#setup"));
    await you.setOption("camp", "");
    assert.equal(await value('input[name="camp"]'), "4x4");
    await you.setOption("home", "h8+g8+h7+g7");
    await you.setOption("forward", "true");
    await you.reads("form-notice", "over before the first move");
    assert.ok(await you.page.$("#start:disabled"));

    await you.page.select("#games", "ugolki-russian");
    await you.setOption("limit", "70");
    assert.equal(await you.page.$eval("#games", (menu) => menu.selectedOptions[0].text), "Ugolki, with your changes");
    await you.press("start");
    await you.reads("house-rules", "Directions: Only straight.");
    await you.press("new");
    assert.equal(await you.page.$eval("#fields", (pane) => pane.scrollTop), 0);
  }));

test("drops, passes, teams, several armies and a draw can be played", () =>
  visit({}, async (you) => {
    await you.start("conspirators", { men: "1" }, PEOPLE);
    await you.reads("how", "shelters");
    await you.pick("m11", "j7", "m11", "m12");
    assert.deepEqual([await men(you, 1), await men(you, 2)], [["m12"], ["j7"]]);

    await you.load('[Rules "halma,armies=2,pass=free"] pass pass');
    await you.reads("turn", "Player 1 to move with army 3.");

    await you.load('[Rules "ugolki,stuck=pass,hops=none"] [Position "d1/c1,e1,c2,d2,e2,h8 1"]');
    await you.reads("turn", "Player 1 to pass.");
    await you.press("hint");
    await you.reads("notice", "Hint: pass.");
    await you.press("pass");
    await you.press("draw");
    await you.press("yes");
    await you.reads("turn", "The players agreed to stop, and the game is a draw.");

    await you.start("chinese-checkers", { players: "6", teams: "3" }, [...PEOPLE, "easy", "medium", "hard", "easy"]);
    for (const team of ["1 and 4", "2 and 5"]) {
      await you.press("resign");
      await you.reads("question", `Resign for players ${team}?`);
      await you.press("yes");
    }
    await you.reads("turn", "Players 2 and 5 resigned, so players 3 and 6 win.");
  }));

test("all seven games fit a phone, and take a move by touch", () =>
  visit({ screen: PHONE }, async (you) => {
    const overflow = (selector) => you.page.$eval(selector, (box) => box.scrollWidth - box.clientWidth);
    await you.press("new");
    assert.equal(await overflow(".columns"), 0);
    await you.press("cancel");
    const games = ["chinese-checkers", "super-chinese-checkers", "halma", "ugolki", "pyramid", "salta", "conspirators"];
    for (const game of games) {
      await you.start(game, {}, PEOPLE);
      assert.equal(await overflow("html"), 0, game);
      if (game !== "conspirators") await you.pick((await you.cells(".movable"))[0]);
      await you.pick((await you.cells(".jr-highlighted"))[0]);
      if (await you.sees("#stop")) await you.press("stop");
      await you.reads("turn", "Player 2 to");
    }
  }));
