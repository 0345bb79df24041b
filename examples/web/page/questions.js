// Questions before a game is ended or replaced, and a guard against double clicks.

import { $ } from "./dom.js";

/** A second press so soon and so near a button's is taken for the other half of a double click. */
const ECHO_MS = 700;
const ECHO_PIXELS = 30;

/**
 * Asks a question, and calls `onYes` if the person agrees. With `onSave`, it offers to save first. Without `yes`, it
 * shows a message until closed.
 */
export function askFirst(text, yes = "", onYes, onSave) {
  $("question-text").textContent = text;
  $("no").textContent = yes ? "Cancel" : "Close";
  Object.assign($("yes"), { textContent: yes, hidden: !yes });
  Object.assign($("save-first"), { onclick: onSave, hidden: !onSave });
  $("no").onclick = () => $("question").close();
  $("yes").onclick = () => {
    $("question").close();
    onYes();
  };
  $("question").showModal();
}

// A button changes what lies under the pointer, or whose turn it is, so the second half must reach nothing.
let press;
function ignoreEcho(event) {
  const isSoon = press && event.timeStamp - press.timeStamp < ECHO_MS;
  if (isSoon && Math.hypot(event.x - press.x, event.y - press.y) < ECHO_PIXELS) {
    event.preventDefault();
    event.stopPropagation();
  } else if (event.type === "click" && event.detail > 0 && event.target.closest("button:not(.repeats)")) {
    press = event;
  }
}
for (const type of ["pointerdown", "mousedown", "click"]) addEventListener(type, ignoreEcho, true);
