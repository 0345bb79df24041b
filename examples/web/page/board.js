// The board: the library's SVG, with clicks, keys, names for screen readers, and hops.

import { $, reducedMotion } from "./dom.js";

const board = $("board");
const cells = () => [...board.querySelectorAll(".jr-cell")];
const cellNamed = (name) => board.querySelector(`.jr-cell[data-cell="${name}"]`);

/** The one cell that Tab stops at, and the column that the up and down keys keep to. */
let cursor, column;

export function drawBoard({ svg, view }) {
  const hadFocus = board.contains(document.activeElement);
  board.innerHTML = svg;
  board.firstChild.role = "group";
  const first = view.drops[0] ?? view.men.find((man) => man.destinations.length)?.cell ?? view.cells[0].cell;
  for (const cell of cells()) Object.assign(cell, { role: "button", tabIndex: -1 });
  moveCursor((hadFocus && cellNamed(cursor)) || cellNamed(first));
  if (hadFocus) focusBoard();
}

/** Marks the chosen man and the cells that he may go to, and says what each cell holds. */
export function markBoard(view, selected, ringed) {
  for (const cell of cells()) {
    const { cell: name, goal } = cell.dataset;
    const man = view.men.find((man) => man.cell === name);
    cell.classList.toggle("jr-selected", name === selected);
    cell.classList.toggle("jr-highlighted", ringed.includes(name));
    cell.classList.toggle("ready", ringed.includes(name) || man?.destinations.length > 0);
    cell.ariaPressed = name === selected;
    const words = [
      name,
      man ? `player ${view.armies[man.army - 1].player}` : view.holes.includes(name) ? "hole" : "empty",
      man?.symbol && `${man.symbol}, bound for ${man.target}`,
      man?.destinations.length && "can move",
      ringed.includes(name) && "destination",
      (goal?.split(" ").includes(view.turn?.army) || cell.matches(".jr-shelter")) && "goal",
    ];
    cell.ariaLabel = words.filter(Boolean).join(", ");
  }
}

/** Carries the man who has just moved along his path, hop by hop. */
export async function animate(path) {
  const man = board.querySelector(`.jr-man[data-cell="${path.at(-1)}"]`);
  if (!man || reducedMotion.matches) return;
  man.parentNode.append(man);
  const at = (name, scale) => {
    const { x, y } = cellNamed(name).dataset;
    return { transform: `translate(${x}px, ${y}px) scale(${scale})`, easing: "ease-in-out" };
  };
  const isDrop = path.length === 1;
  const frames = isDrop ? [at(path[0], 2), at(path[0], 1)] : path.map((name) => at(name, 1));
  await man.animate(frames, Math.min(240 * (frames.length - 1), 2500)).finished;
}

export function focusBoard(name = cursor) {
  moveCursor(cellNamed(name));
  cellNamed(name).focus({ preventScroll: true });
}

function moveCursor(cell) {
  cellNamed(cursor)?.setAttribute("tabindex", -1);
  cell.tabIndex = 0;
  if (cell.dataset.cell !== cursor) column = cell.dataset.x;
  cursor = cell.dataset.cell;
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

/** Calls `choose` with a cell's name when a person picks it, and with null on Escape. */
export function listenToBoard(choose) {
  board.onclick = ({ target }) => {
    const name = target.closest(".jr-cell")?.dataset.cell;
    if (name) focusBoard(name);
    choose(name ?? null);
  };
  const keys = {
    ArrowLeft: () => step(-1, 0),
    ArrowRight: () => step(1, 0),
    ArrowUp: () => step(0, -1),
    ArrowDown: () => step(0, 1),
    Enter: () => choose(cursor),
    " ": () => choose(cursor),
    Escape: () => choose(null),
  };
  board.onkeydown = (event) => {
    if (!keys[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    keys[event.key]();
  };
}
