// The board: the library's SVG, with clicks, drags, keys, names for screen readers, and hops.

import { $, reducedMotion } from "./dom.js";

const board = $("board");
const cells = () => [...board.querySelectorAll(".jr-cell")];
const cellNamed = (name) => board.querySelector(`.jr-cell[data-cell="${name}"]`);
const manNamed = (name) => board.querySelector(`.jr-man[data-cell="${name}"]`);
const place = (man, { x, y }) => man.setAttribute("transform", `translate(${x} ${y})`);

/** How far the pointer goes, in pixels, before a press becomes a drag. */
const LEAST_DRAG = 10;

/** The one cell that Tab stops at, and the column that the up and down keys keep to. */
let cursor, column;
/** The pointer that owns the board until it is released, the cell that it pressed, and the man that it carries. */
let press, pressedCell, carried;
/** Whether the last press became a drag. The click that follows it is then no choice of its own. */
let hasDragged;

export const isBoardPressed = () => Boolean(press);

export function drawBoard({ svg, view, jumpers }) {
  const hadFocus = board.contains(document.activeElement);
  board.innerHTML = svg;
  board.firstChild.role = "group";
  const first = view.drops[0] ?? view.men.find((man) => man.destinations.length)?.cell ?? view.cells[0].cell;
  for (const cell of cells()) Object.assign(cell, { role: "button", tabIndex: -1 });
  for (const name of jumpers) cellNamed(name).classList.add("jumper");
  moveCursor(hadFocus && cellNamed(cursor) ? cursor : first);
  if (hadFocus) focusBoard();
}

/** Shows the chosen man at the end of its path so far, rings the cells that it may go to, and names each cell. */
export function markBoard(view, path, ringed) {
  // A man in the hand is put back too, so that the rest of its drag plays nothing.
  carried = null;
  const selected = path.at(-1);
  for (const { cell } of view.men) {
    const isChosen = manNamed(cell).classList.toggle("lifted", cell === path[0]);
    place(manNamed(cell), cellNamed(isChosen ? selected : cell).dataset);
  }
  for (const cell of cells()) {
    const { cell: name, goal } = cell.dataset;
    const man = view.men.find((man) => (man.cell === path[0] ? selected : man.cell) === name);
    cell.classList.toggle("jr-selected", name === selected);
    cell.classList.toggle("jr-highlighted", ringed.includes(name));
    cell.classList.toggle("occupied", Boolean(man));
    cell.classList.toggle("movable", man?.destinations.length > 0);
    cell.ariaPressed = name === selected;
    const words = [
      name,
      man ? `player ${view.armies[man.army - 1].player}` : view.holes.includes(name) ? "hole" : "empty",
      man?.symbol && `${man.symbol}, bound for ${man.target}`,
      cell.matches(".jumper") ? "must jump" : man?.destinations.length && "can move",
      ringed.includes(name) && "destination",
      (goal?.split(" ").includes(view.turn?.army) || cell.matches(".jr-shelter")) && "goal",
    ];
    cell.ariaLabel = words.filter(Boolean).join(", ");
  }
}

/** Carries the man that now stands at the end of a path along it. It has been seen to make the first `seen` hops. */
export async function animate(path, seen = 0) {
  const man = manNamed(path.at(-1)) ?? board.querySelector(".lifted");
  const isDrop = path.length === 1;
  if (!man || reducedMotion.matches || (!isDrop && seen === path.length - 1)) return;
  man.parentNode.append(man);
  const at = (name, scale) => {
    const { x, y } = cellNamed(name).dataset;
    return { transform: `translate(${x}px, ${y}px) scale(${scale})`, easing: "ease-in-out" };
  };
  const frames = isDrop ? [at(path[0], 2), at(path[0], 1)] : path.slice(seen).map((name) => at(name, 1));
  await man.animate(frames, Math.min(240 * (frames.length - 1), 2500)).finished;
}

function focusBoard(name = cursor) {
  moveCursor(name);
  cellNamed(name).focus({ preventScroll: true });
}

export function moveCursor(name) {
  const cell = cellNamed(name);
  cellNamed(cursor)?.setAttribute("tabindex", -1);
  cell.tabIndex = 0;
  if (name !== cursor) column = cell.dataset.x;
  cursor = name;
}

/** Goes to the next cell of the row, or to the next row. */
function step(right, down) {
  const from = cellNamed(cursor).dataset;
  const kept = down ? column : from.x;
  const isAhead = ({ x, y }) => (down ? (y - from.y) * down > 0 : y === from.y && (x - from.x) * right > 0);
  const ahead = cells().map((cell) => cell.dataset).filter(isAhead);
  ahead.sort((a, b) => (a.y - b.y) * down || Math.abs(a.x - kept) - Math.abs(b.x - kept));
  if (ahead[0]) focusBoard(ahead[0].cell);
  if (down) column = kept;
  cellNamed(cursor).scrollIntoView({ block: "nearest" });
}

/** The name of the cell or the light square that an element is, or null. */
function nameAt(element) {
  const { cell, lightSquare } = element?.closest(".jr-cell, [data-light-square]")?.dataset ?? {};
  return cell ?? lightSquare ?? null;
}

/** Follows one pointer from its press to its release, and ignores all others meanwhile. */
function listenForDrags(lift, put) {
  const isOwner = (event) => event.pointerId === press?.pointerId;
  board.onpointerdown = (event) => {
    // A first pointer of the owner's own kind shows that the owner has gone, even if its release was never heard.
    if (event.button !== 0 || !event.isPrimary || (press && press.pointerType !== event.pointerType)) return;
    [press, pressedCell, hasDragged] = [event, nameAt(event.target.closest(".occupied")), false];
  };
  // A finger on a man must not scroll the page. Safari has no `touch-action` inside an SVG.
  board.addEventListener("touchmove", (event) => press && pressedCell && event.preventDefault(), { passive: false });
  onpointermove = (event) => {
    if (!isOwner(event) || !pressedCell) return;
    if (!hasDragged && Math.hypot(event.x - press.x, event.y - press.y) >= LEAST_DRAG) {
      hasDragged = true;
      lift(pressedCell);
      carried = cellNamed(pressedCell)?.matches(".jr-selected") ? board.querySelector(".lifted") : null;
      carried?.parentNode.append(carried);
    }
    const toBoard = board.firstChild.getScreenCTM().inverse();
    if (carried) place(carried, new DOMPoint(event.x, event.y).matrixTransform(toBoard));
  };
  onpointerup = onpointercancel = (event) => {
    if (!isOwner(event)) return;
    press = null;
    if (carried) put(event.type === "pointerup" ? nameAt(document.elementFromPoint(event.x, event.y)) : null);
  };
}

/**
 * A click or a key calls `choose` with a cell's name. A drag calls `lift` with its first cell, and then `put` with its
 * last, if that man was chosen. Beside the cells the name is null. Escape calls `letGo`.
 */
export function listenToBoard({ choose, lift, put, letGo }) {
  listenForDrags(lift, put);
  board.onclick = ({ target }) => {
    if (press) return;
    if (hasDragged) return void (hasDragged = false);
    const name = nameAt(target);
    if (cellNamed(name)) focusBoard(name);
    choose(name);
  };
  // In WebKit `:focus-visible` stays off after a click, however many keys follow.
  onkeydown = onpointerdown = ({ type }) => void board.classList.toggle("keyed", type === "keydown");
  const keys = {
    ArrowLeft: () => step(-1, 0),
    ArrowRight: () => step(1, 0),
    ArrowUp: () => step(0, -1),
    ArrowDown: () => step(0, 1),
    Enter: () => choose(cursor),
    " ": () => choose(cursor),
    Escape: letGo,
  };
  board.onkeydown = (event) => {
    if (!keys[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (!press || event.key === "Escape") keys[event.key]();
  };
}
