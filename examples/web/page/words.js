// What the page says about the game, and the list of moves.

import { $, element, sentence } from "./dom.js";
import { nameOfSide, playersOf } from "./players.js";

export function describeTask(view) {
  const { player, army } = view.turn;
  const canMove = view.men.some((man) => man.destinations.length);
  const task = view.drops.length ? "drop a man" : view.jump_due ? "jump" : canMove ? "move" : "pass";
  return `player ${player} to ${task}${view.armies.length > playersOf(view).length ? ` with army ${army}` : ""}`;
}

/** Where the held man can go from the end of its path. */
export function describeWays(path, cells, canStop) {
  const [man, ends] = [`the man on ${path.at(-1)}`, cells.join(", ")];
  if (path.length === 1) return `${man} can go to ${ends}`;
  if (!canStop) return ends ? `${man} must hop on to ${ends}` : `${man} can neither hop on nor stop, so press Undo`;
  return `${man} ${ends ? `can hop on to ${ends}` : "can hop no further"}. Choose it again to stop`;
}

/** What a player must know that the board does not show. It is said for as long as it holds. */
export function describeNews({ view, latest_plies: [last, before] }) {
  if (!view.turn) return "";
  const step = (ply) => (ply ? `the step ${ply.action}` : "the last step");
  const { player } = view.turn;
  if (last?.action === "salta") return `Salta! Player ${player} missed a jump, so ${step(before)} is taken back.`;
  if (view.other_moves.includes("salta")) {
    return sentence(`${step(last)} missed a jump, so player ${player} may call Salta to take it back`);
  }
  if (view.reply_due) return `The other side has finished, so player ${player} has one last move.`;
  const placed = view.players.filter(({ place }) => place).sort((a, b) => a.place - b.place);
  return placed.length ? `${placed.map(({ message }) => message).join(" ")} The game goes on.` : "";
}

function describePly(view, { action, turn, path }) {
  const [word, side] = action.split("=");
  if (side) return `${nameOfSide(view, side)} ${word === "resign" ? "resigned" : "ran out of time"}`;
  if (word === "draw") return "a draw is agreed";
  const deed = { pass: "passes", salta: "calls Salta, which takes that step back" }[word];
  return `player ${turn.player} ${deed ?? `${path[1] ? "moves" : "drops on"} ${path.join("-")}`}`;
}

/** Lines that have not changed stay in place, so that a screen reader speaks only the new ones. */
export function drawLog({ view, latest_plies }) {
  const log = $("log");
  const line = (ply, age) => [view.ply - age, `${ply.round}. ${sentence(describePly(view, ply))}`];
  const lines = new Map(latest_plies.map(line).reverse());
  for (const old of [...log.children]) {
    const [ply, text] = lines.entries().next().value ?? [];
    if (old.ply === ply && old.textContent === text) lines.delete(ply);
    else old.remove();
  }
  // Someone who has scrolled back is reading.
  const isAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 2;
  log.append(...[...lines].map(([ply, text]) => element("p", { ply }, text)));
  if (isAtEnd) log.scrollTop = log.scrollHeight;
}
