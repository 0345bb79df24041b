// What the page says about the game, and the list of moves.

import { $, element, sentence } from "./dom.js";
import { hasFinished, nameOfSide, playersOf } from "./players.js";

export function describeTask(view) {
  const { player, army } = view.turn;
  const canMove = view.men.some((man) => man.destinations.length);
  const task = view.drops.length ? "drop a man" : view.jump_due ? "jump" : canMove ? "move" : "pass";
  return `player ${player} to ${task}${view.armies.length > playersOf(view.armies).length ? ` with army ${army}` : ""}`;
}

/** What a player must know that the board does not show. It is said for as long as it holds. */
export function describeNews({ view, latest_plies: [last, before] }) {
  if (!view.turn) return "";
  const step = (ply) => (ply ? `the step ${ply.action}` : "the last step");
  const { player } = view.turn;
  if (last?.action === "salta") return `Salta! Player ${player} missed a jump, so ${step(before)} is taken back.`;
  if (view.other_moves.includes("salta")) return `${step(last)} missed a jump. Call Salta to take it back, or move on.`;
  const finished = view.standings.flatMap((place, index) => {
    const side = `${index + 1}`;
    return hasFinished(view, side) ? [sentence(`${nameOfSide(view, side)} finished in place ${place}`)] : [];
  });
  return finished.length ? `${finished.join(" ")} The game goes on.` : "";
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
  if (!lines.size) return;
  log.append(...[...lines].map(([ply, text]) => element("p", { ply }, text)));
  log.scrollTop = log.scrollHeight;
}
