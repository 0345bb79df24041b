// Keeps the game in the browser, so that a reload finds it again, and every tab shows the same game.

import { $, download } from "./dom.js";

const KEY = "jumprace";

/** The stored text as this tab last read or wrote it. */
let known = null;
let openStored, onDiscard;

/**
 * Calls `open(game, isNews)` with the stored game, if any, and again whenever another tab changes it. If that throws,
 * the game is kept until the person discards it, and then `discarded` is called.
 */
export function follow(open, discarded) {
  [openStored, onDiscard] = [open, discarded];
  catchUp(false);
  addEventListener("storage", () => catchUp(true));
}

/** Opens the stored game unless this tab knows it already, and says whether there was one to open. */
function catchUp(isNews) {
  let stored;
  try {
    stored = localStorage.getItem(KEY);
    if (stored === null || stored === known) return false;
    known = stored;
    openStored(JSON.parse(stored), isNews);
    $("unread").hidden = true;
  } catch (error) {
    if (!stored) return false;
    $("unread").hidden = false;
    $("unread-reason").textContent = error.message;
    $("keep-unread").onclick = () => download("jumprace-stored.txt", recordIn(stored));
    $("drop-unread").onclick = () => {
      $("unread").hidden = true;
      onDiscard();
    };
  }
  return true;
}

function recordIn(stored) {
  try {
    return JSON.parse(stored).record ?? stored;
  } catch {
    return stored;
  }
}

export function store(game) {
  // A tab that was asleep has missed the news, and must not write over it.
  if (catchUp(true) || !$("unread").hidden) return;
  try {
    localStorage.setItem(KEY, JSON.stringify(game));
    known = JSON.stringify(game);
    $("unstored").hidden = true;
  } catch {
    $("unstored").hidden = false;
  }
}
