// The game in play. All that it knows of the rules comes from the library's view.

import { animate, drawBoard, focusBoard, listenToBoard, markBoard } from "./board.js";
import { $, dark, download, element, narrow, sentence } from "./dom.js";
import { openForm } from "./form.js";
import { ask } from "./library.js";
import { drawPlayers, nameOfSides, playersOf, seatOf } from "./players.js";
import { restore, store } from "./storage.js";

/** The least time that the computer takes, so that a person can follow its moves. */
const PAUSE_MS = 350;
const LARGEST_FILE_MB = 16;
const worker = new Worker("worker.js", { type: "module" });

/** The record's text and the seats. It is replaced and never changed, so a late reply can tell that it is stale. */
let game;
let view, selected, seed;
/** Whether the computer has said that it sees no end to this game, and whether it waits because of that. */
let hasWarned, isHalted;

const isPerson = (player) => seatOf(game.seats, player) === "person";
const people = () => playersOf(view.armies).filter(isPerson);
const isPersonsTurn = () => view.turn !== null && isPerson(view.turn.player);
const isPersonInPlay = (army) => isPerson(army.player) && !army.finished && !army.withdrawn;
const canMove = (man) => man.destinations.length > 0;
const isPaused = () => view.turn !== null && !isPersonsTurn() && (isHalted || view.ply < view.last_ply);
const manOn = (cell) => view.men.find((man) => man.cell === cell);
const notify = (text) => ($("notice").textContent = text && sentence(text));

function log(text) {
  $("log").prepend(element("p", {}, sentence(text)));
  $("log").children[100]?.remove();
}

/** Starts on a record. If the library refuses it, this throws and nothing changes. */
function open({ record, seats }) {
  view = ask({ show: [record, { dark: false, labels: false }] }).view;
  [seed, hasWarned] = [Math.floor(Math.random() * 2 ** 32), false];
  $("log").replaceChildren();
  change({ record, seats });
}

function change(changes, isMove = false) {
  game = { ...game, ...changes };
  isHalted = false;
  notify("");
  draw();
  const hops = isMove && animate(view.last_move.path);
  if (view.turn && !isPersonsTurn() && !isPaused()) moveComputer(hops);
}

/** Plays, resigns, undoes and so on, or else shows why the library refuses. */
function act(action, news) {
  try {
    change({ record: ask({ act: [game.record, action] }) }, Boolean(action.play));
  } catch (error) {
    return notify(error.message);
  }
  store(game);
  log(news ?? describeMove());
  if (view.outcome) log(describeOutcome());
}

function describeMove() {
  const { army, text, path } = view.last_move;
  const deed = { pass: "passes", salta: "calls Salta" }[text] ?? `${path[1] ? "moves" : "drops on"} ${path.join("-")}`;
  return `player ${view.armies[army - 1].player} ${deed}`;
}

function describeOutcome() {
  const { winner, places, reason, points } = view.outcome;
  const first = places.flatMap((place, index) => (place === 1 ? [`${index + 1}`] : []));
  const result = `${winner ? "a win for" : "a draw between"} ${nameOfSides(view, first)}`;
  return `${places.length > 1 ? result : "the game is over"}${points ? `, with a score of ${points}` : ""} (${reason})`;
}

function describeTurn() {
  const { player, army } = view.turn;
  if (isPaused()) return `player ${player} waits for you to press Play on`;
  if (!isPerson(player)) return `player ${player} is thinking`;
  const task = view.drops.length ? "drop a man" : view.jump_due ? "jump" : view.men.some(canMove) ? "move" : "pass";
  return `player ${player} to ${task}${view.armies.length > playersOf(view.armies).length ? ` with army ${army}` : ""}`;
}

function draw(hint) {
  const look = { dark: dark.matches, labels: !narrow.matches, viewer: people()[0], hint };
  const shown = ask({ show: [game.record, look] });
  const focused = document.activeElement;
  view = shown.view;
  drawBoard(shown);
  select(null);
  drawPlayers($("players"), shown, game.seats, (seats) => {
    change({ seats });
    store(game);
  });
  document.title = $("title").textContent = view.title;
  $("rules").textContent = `Round ${view.round} · ${view.rules.replaceAll(",", ", ")}`;
  $("notes").textContent = shown.notes.join("\n");
  $("turn").textContent = sentence(view.outcome ? describeOutcome() : describeTurn());
  $("turn").classList.toggle("army", view.turn !== null);
  $("turn").style.setProperty("--army", shown.colors[view.turn?.army - 1]);
  $("board").classList.toggle("open", isPersonsTurn());
  drawButtons();
  if (focused.disabled || focused.hidden) focusBoard();
  return shown;
}

function drawButtons() {
  const isContested = view.turn !== null && view.standings.length > 1;
  $("hint").disabled = !isPersonsTurn();
  $("undo").disabled = view.ply === 0;
  $("redo").disabled = view.ply === view.last_ply;
  $("resign").disabled = !isContested || !view.armies.some(isPersonInPlay);
  $("draw").hidden = !isContested || !(hasWarned || playersOf(view.armies).every(isPerson));
  $("play-on").hidden = !isPaused();
  for (const move of ["pass", "salta"]) $(move).hidden = !isPersonsTurn() || !view.other_moves.includes(move);
}

function select(cell) {
  selected = cell;
  markBoard(view, cell, isPersonsTurn() ? (manOn(cell)?.destinations ?? view.drops) : []);
}

function choose(cell) {
  notify("");
  if (cell === null || cell === selected) return select(null);
  if (!isPersonsTurn()) return notify(view.turn ? "it is the computer’s turn" : "the game is over");
  if (view.drops.length) return act({ play: cell });
  // With no man chosen, the library refuses the move, and says why this cell is no start for one.
  if (manOn(cell)?.army !== view.turn.army) return act({ play: `${selected ?? cell}-${cell}` });
  select(cell);
  const destinations = manOn(cell).destinations.join(", ");
  notify(`the man on ${cell} ${destinations ? `can go to ${destinations}` : "cannot move"}`);
}

/** Asks the worker, and passes its reply to `use` once `wait` is over, unless the game has changed by then. */
async function consult(request, use, wait) {
  const [asked, { port1, port2 }] = [game, new MessageChannel()];
  worker.postMessage(request, [port2]);
  const [{ data }] = await Promise.all([new Promise((resolve) => (port1.onmessage = resolve)), wait]);
  port1.close();
  if (game !== asked) return;
  if (data.error) notify(`the computer has failed: ${data.error}`);
  else use(data.value);
}

function moveComputer(hops) {
  const think = { record: game.record, level: seatOf(game.seats, view.turn.player), seed };
  const pause = Promise.allSettled([hops]).then(() => new Promise((resolve) => setTimeout(resolve, PAUSE_MS)));
  const play = ({ move, no_end }) => {
    if (!no_end || hasWarned) return act({ play: move });
    hasWarned = isHalted = true;
    draw();
    notify("the computer sees no end to this game");
  };
  consult({ think }, play, pause);
}

function showHint(move) {
  const { path } = draw(move);
  markBoard(view, (selected = path[1] ? path[0] : null), path.slice(-1));
  if (path.length) focusBoard(path.at(-1));
  notify(`hint: ${path.join("-") || move}`);
}

async function load(file) {
  try {
    if (file.size > LARGEST_FILE_MB * 2 ** 20) throw new Error(`it is larger than ${LARGEST_FILE_MB} MB`);
    open({ record: ask("open", new Uint8Array(await file.arrayBuffer())), seats: game.seats });
    store(game);
    log(`loaded ${file.name}`);
  } catch (error) {
    notify(`cannot load ${file.name}: ${error.message}`);
  }
}

listenToBoard(choose);
dark.onchange = narrow.onchange = () => draw();
worker.onerror = () => notify("the computer could not start: please reload the page");
$("hint").onclick = () => consult({ hint: game.record }, showHint);
$("undo").onclick = () => act({ undo: people() }, "undone");
$("redo").onclick = () => act({ redo: people() }, "redone");
$("play-on").onclick = () => act("drop_undone", "play goes on");
$("pass").onclick = () => act({ play: "pass" });
$("salta").onclick = () => act({ play: "salta" });
$("draw").onclick = () => act("draw", "a draw is agreed");
$("resign").onclick = () => {
  const { side } = isPersonsTurn() ? view.turn : view.armies.find(isPersonInPlay);
  act({ resign: side }, `${nameOfSides(view, [side])} resigned`);
};
$("save").onclick = () => download(`${view.game}.txt`, game.record);
$("load").onclick = () => $("file").click();
$("file").onchange = ({ target }) => target.files[0] && load(target.files[0]).then(() => (target.value = ""));
$("new").onclick = () =>
  openForm(view.rules, game.seats, (record, seats) => {
    open({ record, seats });
    store(game);
    focusBoard();
  });

restore(open, () => store(game));
if (!game) open({ record: ask({ form: { rules: "chinese-checkers" } }).record, seats: {} });
