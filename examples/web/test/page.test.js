// Starts, plays, saves and loads games as a person does. Run it with `.ci/web`.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { PEOPLE, PHONE, browser, visit } from "./visitor.js";

after(() => browser.close());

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

test("the question before a new game offers Save, and the form keeps its entries until a game starts", () =>
  visit({}, async (you) => {
    const entries = () =>
      you.page.$$eval('#games, input[name="limit"], #seats select', (all) => all.map((control) => control.value));
    await you.load('[Rules "ugolki"] c3-e3');
    await you.press("new");
    await you.page.select("#games", "halma");
    await you.setOption("limit", "77");
    await you.seat(2, "hard", "seats");
    const entered = await entries();
    assert.deepEqual(entered.slice(1), ["person", "hard", "77"]);
    await you.press("start");
    assert.match(await you.save("save-first"), /"ugolki"[^]*c3-e3/);
    await you.press("no");
    await you.press("cancel");
    assert.match(await you.save(), /c3-e3/);
    await you.press("new");
    assert.deepEqual(await entries(), entered);
    await you.press("start");
    await you.press("yes");
    assert.match(await you.save(), /"halma,limit=77,rank=progress"[^]*"2=hard"/);

    await you.load('[Rules "ugolki"]');
    await you.press("new");
    assert.deepEqual(await entries(), ["ugolki", ...PEOPLE, ""]);
  }));

test("another tab closes no question, says what it did, and its new game is safe from an old answer", () =>
  visit({}, async (you, openTab) => {
    await you.load('[Rules "ugolki"] c3-e3');
    await you.press("resign");
    const other = await openTab();
    await other.pick("e5", "e4");
    await you.reads("notice", "The game has gone on in another tab.");
    await you.reads("question", "Resign for player 2?");
    await other.load('[Rules "halma"]');
    await you.page.bringToFront();
    await you.reads("notice", "A new game has begun in another tab.");
    await you.press("yes");
    await you.reads("question", "Nothing was done");
    assert.deepEqual(await you.moves(), []);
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

test("seats are read as people type them, and one that cannot be used is named", () =>
  visit({}, async (you) => {
    await you.load('[Rules "halma,players=4"] [JumpraceSeats "2=Easy, 4=expert; 3 = HARD 5=easy"]');
    await you.reads("question", "“4=expert” and “5=easy”");
    assert.deepEqual(await you.seats(), ["person", "easy", "hard", "person"]);
  }));

test("a game that version 0.1 stored keeps its ranking by count", () =>
  visit({}, async (you) => {
    // Player 1 has a man in the goal. Player 2 has none, but far fewer steps to go.
    const record = '[Rules "ugolki,camp=2x1,limit=1"]\n[Position "a1,h8/c1,c2 1"]\n\n1. a1-a2 *\n';
    const stored = JSON.stringify({ record, seats: { 1: "person", 2: "person" } });
    await you.page.evaluate((stored) => localStorage.setItem("jumprace", stored), stored);
    await you.reload();
    await you.pick("c2", "b2");
    await you.reads("turn", "Player 1 wins with the most men in the goal.");
    assert.match(await you.save(), /limit=1,rank=count/);
  }));

test("the list of moves follows the game, unless it is being read", () =>
  visit({}, async (you) => {
    const hiddenBelow = () => you.page.$eval("#log", (log) => log.scrollHeight - log.scrollTop - log.clientHeight);
    await you.load(`[Rules "ugolki"] ${"d4-e4 h5-h4 e4-d4 h4-h5 ".repeat(8)}`);
    await you.pick("d4", "e4");
    assert.ok((await hiddenBelow()) < 2);
    await you.page.$eval("#log", (log) => (log.scrollTop = 40));
    await you.pick("h5", "h4");
    assert.equal((await you.moves()).length, 34);
    assert.equal(await you.page.$eval("#log", (log) => log.scrollTop), 40);
  }));

test("Salta's call is explained to both players, on a phone's first screen", () =>
  visit({ screen: PHONE }, async (you) => {
    await you.start("salta", { duty: "called" }, PEOPLE);
    await you.pick("e3", "d4", "f8", "e7", "d4", "e5", "e7", "f6", "a3", "b4");
    await you.reads("notice", "The step a3-b4 missed a jump, so player 2 may call Salta");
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

test("finishers are told their places, in order, and a last reply is announced", () =>
  visit({}, async (you) => {
    await you.load('[Rules "halma,players=3,men=1"] [Position "o15/o2/j8 1"]');
    await you.pick("o15", "p16");
    await you.reads("notice", "Player 1 came first. The game goes on.");
    await you.reads("players", /Player 1, place\s1/);
    await you.pick("o2", "p1");
    await you.reads("turn", /[Pp]layer 2 (came )?second/);

    await you.load('[Rules "halma,players=4,men=1"] [Position "o15/o2/j8/h8 2"] o2-p1 j8-j7 h8-h7 o15-p16');
    await you.reads("notice", "Player 2 came first. Player 1 came second. The game goes on.");

    await you.load('[Rules "ugolki,camp=1x1,reply=true"] [Position "h7/c3 1"] h7-h8');
    await you.reads("notice", "The other side has finished, so player 2 has one last move.");
  }));

test("a person who misses a jump is not told to call Salta", () =>
  visit({}, async (you) => {
    await you.load('[Rules "salta,duty=called"] [JumpraceSeats "2=hard"] e3-d4 f8-e7 d4-e5 e7-f6');
    await you.delayComputer();
    await you.pick("a3", "b4");
    await you.reads("notice", /^The step a3-b4 missed a jump, so player 2 may call Salta to take it back\.$/);
    assert.ok(!(await you.sees("#salta")));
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
    const release = await you.delayComputer();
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
    assert.equal(await release(), 5);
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

test("the computer knows the repetitions of a loaded game", () =>
  visit({}, async (you) => {
    const tags = '[Rules "ugolki,camp=1x1,repetition=3"] [Position "f6/h1 2"] [JumpraceSeats "1=hard"]';
    await you.load(`${tags} h1-h2 f6-e5 h2-h1 e5-f6 h1-h2 f6-e5 h2-h1`);
    await you.press("play-on");
    assert.equal(await you.reads("turn", /to move|draw/), "Player 2 to move.");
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
    await you.reads("form-notice", "“Rectangular home” to “3x3”");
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
    assert.equal(await you.page.$eval("#games", (menu) => menu.selectedOptions[0].text), "Ugolki, changed");
    await you.press("start");
    await you.reads("how", /along a row or a column.*after round 70/);
    await you.press("new");
    assert.equal(await you.page.$eval("#fields", (pane) => pane.scrollTop), 0);
  }));

test("the form keeps saying what else has changed, marks an early deadline, and explains the rules in play", () =>
  visit({}, async (you) => {
    await you.press("new");
    for (const option of [["players", "6"], ["teams", "3"], ["players", "3"], ["limit", "90"]]) {
      await you.setOption(...option);
    }
    await you.reads("form-notice", "“Teams” to “No teams”");
    await you.setOption("players", "6");
    assert.equal(await you.page.$eval("#form-notice", (notice) => notice.textContent), "");

    await you.page.select("#games", "ugolki");
    await you.setOption("leave-home", "5");
    await you.reads("help-leave-home", "choose 16 or more");
    assert.ok(await you.page.$('input[name="leave-home"]:invalid'));

    await you.page.select("#games", "pyramid-draughts");
    await you.press("start");
    await you.reads("how", "hop along a diagonal over an opponent's man");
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
    // A menu that may be as wide as it likes shows how much room its longest value needs.
    const cutMenus = () =>
      you.page.$$eval("#setup select:not([hidden])", (menus) =>
        menus.flatMap((menu) => {
          const room = menu.offsetWidth;
          menu.style.width = "max-content";
          const needed = menu.offsetWidth;
          menu.style.width = "";
          return needed > room ? [menu.name || menu.id] : [];
        }),
      );
    const games = ["chinese-checkers", "super-chinese-checkers", "halma", "ugolki", "pyramid", "salta", "conspirators"];
    for (const game of games) {
      await you.press("new");
      await you.page.select("#games", game);
      await you.setOption("limit", "500");
      await you.page.$$eval("#fields details", (groups) => groups.forEach((group) => (group.open = true)));
      assert.deepEqual([await overflow(".columns"), await cutMenus()], [0, []], game);
      await you.press("cancel");
      await you.start(game, {}, PEOPLE);
      assert.equal(await overflow("html"), 0, game);
      const label = await you.page.$eval("#board .jr-labels text", (text) => text.getBoundingClientRect().height);
      assert.ok(label >= 10, `the labels of ${game} are ${label} pixels high`);
      if (game !== "conspirators") await you.pick((await you.cells(".movable"))[0]);
      await you.pick((await you.cells(".jr-highlighted"))[0]);
      if (await you.sees("#stop")) await you.press("stop");
      await you.reads("turn", "Player 2 to");
    }
  }));
