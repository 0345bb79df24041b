// Makes moves with a mouse, fingers and keys. Run it with `.ci/web`.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { PEOPLE, PHONE, browser, isFirefox, visit } from "./visitor.js";

after(() => browser.close());

/** The man on d2 can hop to d4 and on to f4, or step to e3. */
const BEFORE_A_CHAIN = '[Rules "ugolki"] d4-e4 h5-h4';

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
        await you.reads("notice", "The man on c1 can hop on to c3. Choose it again to stop.");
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
      await plays("a1-c1-c3", () => you.pick("a1", "c1").then(() => you.drag("c1", "c3")));
    }));

  test(`with ${device}, a chain goes on only by its own man's hops`, () =>
    visit({ screen }, async (you) => {
      await you.load(BEFORE_A_CHAIN);
      await you.pick("d2", "d4");
      const refusals = [
        [() => you.pick("e3"), "d4-e3 is a step, and a step ends the move: it cannot be part of a chain."],
        [() => you.pick("h1"), "d4-h1 is not a legal hop."],
        [() => you.drag("d4", "e3"), "d4-e3 is a step"],
        [() => you.pick("c4"), "Finish this move first, or press Undo."],
        [() => you.pick("e5"), "e5 is taken."],
        [() => you.drag("c4", "c5"), "Finish this move first, or press Undo."],
      ];
      for (const [gesture, reason] of refusals) {
        await gesture();
        assert.match(await you.reads("notice", reason), /The man on d4 can hop on to f4\./);
        assert.deepEqual([await you.liftedMen(), (await you.moves()).length], [["d2 on d4"], 2]);
      }
      await you.pick("d4");
      await you.reads("log", "2. Player 1 moves d2-d4.");
    }));

  test(`with ${device}, dragging a man that cannot move says why`, () =>
    visit({ screen }, async (you) => {
      const refuses = async (from, to, reason) => {
        const moves = await you.moves();
        await you.drag(from, to);
        await you.reads("notice", reason);
        assert.deepEqual([await you.liftedMen(), await you.moves()], [[], moves]);
      };
      await you.load('[Rules "ugolki"]');
      await refuses("a1", "a5", "The man on a1 cannot move: other men are in the way.");
      await you.pick("d4");
      await refuses("e5", "e4", "The man on e5 is not of the army to move.");
      await you.load('[Rules "salta"] e3-d4 f8-e7 d4-e5 e7-f6');
      await refuses("a3", "b4", "The man on a3 cannot move: a jump is due.");
      await you.load('[Rules "conspirators"] e7 m11');
      await refuses("e7", "f8", "must be dropped first.");
    }));

  test(`with ${device}, a late hint leaves a move that has begun alone`, () =>
    visit({ screen }, async (you) => {
      const release = await you.delayComputer();
      const gestures = [
        async () => {
          const hand = await you.grab("a4");
          await hand.moveTo("a5");
          await release();
          await hand.release();
        },
        async () => {
          const hand = await you.grab("a4");
          await release();
          await hand.moveTo("a5");
          await hand.release();
        },
        () => you.pick("a4").then(release).then(() => you.pick("a5")),
      ];
      for (const gesture of gestures) {
        await you.load('[Rules "ugolki"]');
        await you.press("hint");
        await you.reads("notice", "Looking for a hint.");
        await gesture();
        assert.equal(await you.reads("log"), "1. Player 1 moves a4-a5.");
      }
    }));
}

test("a second finger leaves a drag alone", () =>
  visit({ screen: PHONE }, async (you) => {
    for (const touched of ["g2", "b4", "h8"]) {
      await you.load('[Rules "ugolki"]');
      const first = await you.grab("d4");
      await first.moveTo("e4");
      const second = await you.grab(touched);
      await second.moveTo("b5");
      assert.deepEqual(await you.liftedMen(), ["d4 on e4"]);
      await second.release();
      await first.moveTo("d5");
      assert.deepEqual([await you.liftedMen(), await you.moves()], [["d4 on d5"], []]);
      await first.release();
      await you.drag("h5", "h4");
      await you.reads("log", /^1\. Player 1 moves d4-d5\.1\. Player 2 moves h5-h4\.$/);
      assert.deepEqual(await you.liftedMen(), []);
    }
  }));

test("keys play nothing during a drag, and Escape puts the man back", () =>
  visit({}, async (you) => {
    await you.load('[Rules "ugolki"]');
    await you.pick("d4");
    const hand = await you.grab("d4");
    await hand.moveTo("e4");
    await you.keys("ArrowUp", "Enter", "Escape");
    await hand.moveTo("d5");
    await hand.release();
    assert.deepEqual([await you.liftedMen(), await you.moves()], [[], []]);
  }));

test("Undo in a chain takes back one hop, and dark mode or a change of seat keeps the chain", () =>
  visit({}, async (you) => {
    await you.load('[Rules "ugolki"] [Position "a1,b1/c2,c4,h8 1"]');
    await you.pick("a1", "c1", "c3");
    await you.press("undo");
    assert.deepEqual([await you.liftedMen(), await you.cells(".jr-highlighted")], [["a1 on c1"], ["c3"]]);

    await you.load(BEFORE_A_CHAIN);
    await you.pick("d2", "d4");
    await you.darken();
    await you.seat(2, "easy");
    assert.deepEqual([await you.liftedMen(), await you.cells(".jr-highlighted")], [["d2 on d4"], ["f4"]]);
    await you.press("undo");
    assert.deepEqual([await you.liftedMen(), (await you.moves()).length], [[], 2]);
    await you.press("undo");
    assert.deepEqual(await you.moves(), []);
  }));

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
    await you.reads("notice", "can hop on to f3");
    await you.pick("f3");
    await you.reads("log", "Player 1 moves b1-d3-f3.");
    await you.press("undo");
    await you.pick("b1", "f3");
    // The driver cannot set this preference in Firefox.
    if (!isFirefox) {
      await you.page.emulateMediaFeatures([{ name: "prefers-reduced-motion", value: "reduce" }]);
      await you.pick("h4", "h3");
      await you.reads("log", "Player 2 moves h4-h3.");
    }
    const hopByHop = [["b1", 2], ["f3", 2]];
    assert.deepEqual(await you.page.evaluate("frameCounts"), [["e3", 2], ["h4", 2], ...hopByHop, ["f3", 3]]);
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
