// Keeps the game in the browser, so that a reload finds it again.

import { $, download } from "./dom.js";

const KEY = "jumprace";

/** Calls `open` with the stored game, if any. If that throws, the game is kept until the person discards it. */
export function restore(open, onDiscard) {
  let stored;
  try {
    stored = localStorage.getItem(KEY);
    if (stored !== null) open(JSON.parse(stored));
  } catch (error) {
    if (!stored) return;
    $("unread").hidden = false;
    $("unread-reason").textContent = error.message;
    $("keep-unread").onclick = () => download("jumprace-stored.txt", recordIn(stored));
    $("drop-unread").onclick = () => {
      $("unread").hidden = true;
      onDiscard();
    };
  }
}

function recordIn(stored) {
  try {
    return JSON.parse(stored).record ?? stored;
  } catch {
    return stored;
  }
}

export function store(game) {
  if (!$("unread").hidden) return;
  try {
    localStorage.setItem(KEY, JSON.stringify(game));
    $("unstored").hidden = true;
  } catch {
    $("unstored").hidden = false;
  }
}
