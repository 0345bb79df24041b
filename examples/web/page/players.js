// The players: who sits where, and how far each army has come.

import { capital, element, listed } from "./dom.js";
import { ask } from "./library.js";

const SEATS = { person: "Person" };
for (const level of ask("levels")) SEATS[level] = `${capital(level)} computer`;

/** Who plays for a player. `seats` holds the choices that were made, by the player's number. */
export function seatOf(seats, player) {
  if (Object.hasOwn(SEATS, seats?.[player])) return seats[player];
  return player === "1" ? "person" : "medium";
}

export const playersOf = (view) => view.players.map(({ player }) => player);

/** The computer's seats as a saved game holds them: `2=easy 3=hard`. */
export function writeSeats(view, seats) {
  const computers = playersOf(view).filter((player) => seatOf(seats, player) !== "person");
  return computers.map((player) => `${player}=${seatOf(seats, player)}`).join(" ");
}

/** The seats of a saved game, and the parts of its text that name none. People play all that it leaves out. */
export function readSeats(view, text) {
  const [players, named, unread] = [playersOf(view), {}, []];
  for (const part of text.replace(/\s*=\s*/g, "=").match(/[^\s,;]+/g) ?? []) {
    const [, player, seat] = part.toLowerCase().match(/^(\d+)=(.*)/) ?? [];
    if (players.includes(player) && !named[player] && Object.hasOwn(SEATS, seat)) named[player] = seat;
    else unread.push(part);
  }
  return { seats: Object.fromEntries(players.map((player) => [player, named[player] ?? "person"])), unread };
}

export function nameOfSide(view, side) {
  const players = view.players.filter((player) => player.side === side).map(({ player }) => player);
  return `${players.length > 1 ? "players" : "player"} ${listed(players)}`;
}

/** Fills a list with a row for each player. The rows stay from move to move, so that an open menu stays open. */
export function drawPlayers(list, { view, colors }, seats, onSeat) {
  const players = playersOf(view);
  const hasTeams = view.standings.length < players.length;
  if (list.children.length !== players.length) list.replaceChildren(...players.map(emptyRow));
  for (const { player, side, place } of view.players) {
    const row = list.children[player - 1];
    const [name, menu, progress] = row.children;
    const armies = view.armies.filter((army) => army.player === player);
    row.ariaCurrent = player === view.turn?.player;
    const titles = [`Player ${player}`, hasTeams && `team\xa0${side}`, place && `place\xa0${place}`];
    name.textContent = titles.filter(Boolean).join(", ");
    if (menu.value !== seatOf(seats, player)) menu.value = seatOf(seats, player);
    menu.onchange = () => onSeat({ ...seats, [player]: menu.value });
    progress.replaceChildren(...armies.map((army) => progressOf(view, army, colors[army.army - 1])));
  }
}

function emptyRow(player) {
  const options = Object.entries(SEATS).map(([value, title]) => new Option(title, value));
  const menu = element("select", { ariaLabel: `Player ${player}` }, ...options);
  return element("li", {}, element("b"), menu, element("div"));
}

function progressOf(view, { army, men_in_goal, men_to_drop, withdrawn }, color) {
  const men = view.men.filter((man) => man.army === army).length;
  const words = withdrawn ? "resigned" : men_to_drop ? `${men_to_drop} to drop` : `${men_in_goal} of ${men} in goal`;
  const ariaCurrent = army === view.turn?.army;
  return element("span", { className: "army", style: `--army: ${color}`, ariaCurrent }, words);
}
