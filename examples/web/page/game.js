// The game in play. All that it knows of the rules comes from the library.

import { animate, drawBoard, listenToBoard, markBoard, moveCursor } from "./board.js";
import { consult } from "./computer.js";
import { $, dark, download, narrow, sentence } from "./dom.js";
import { drawHelp, openForm } from "./form.js";
import { ask } from "./library.js";
import { drawPlayers, nameOfSide, playersOf, readSeats, seatOf, writeSeats } from "./players.js";
import { askFirst } from "./questions.js";
import { follow, store } from "./storage.js";
import { describeNews, describeTask, drawLog } from "./words.js";

/** The least time that the computer takes, so that a person can follow its moves. */
const PAUSE_MS = 350;
const LARGEST_FILE_MB = 16;

/** The record's text and the seats. It is replaced and never changed, so a late reply can tell that it is stale. */
let game;
let view, news, hint, seed;
/** The cells that the chosen man has stood on in this move, and the library's word on where it can go from there. */
let path, next;
/** Whether the computer has said that it sees no end to this game, and whether it waits for the button Play on. */
let hasWarned, isHalted;

const isPerson = (player) => seatOf(game.seats, player) === "person";
const people = () => playersOf(view.armies).filter(isPerson);
const isPersonsTurn = () => view.turn !== null && isPerson(view.turn.player);
const isPersonInPlay = (army) => isPerson(army.player) && !army.finished && !army.withdrawn;
const isPaused = () => view.turn !== null && !isPersonsTurn() && (isHalted || view.ply < view.last_ply);
const manOn = (cell) => view.men.find((man) => man.cell === cell);
const viewOf = (record) => ask({ show: [record, { dark: false, labels: false }] }).view;

function notify(text = news) {
  const words = text && sentence(text);
  if ($("notice").textContent !== words) $("notice").textContent = words;
}

/** Starts on a record. If the library refuses it, this throws and nothing changes. */
function open({ record, seats }, halts = false) {
  view = viewOf(record);
  [seed, hasWarned] = [Math.floor(Math.random() * 2 ** 32), false];
  drawHelp(view.rules);
  change({ record, seats }, halts);
}

/** Opens another game in place of this one, after asking if this one is still going on. */
function replace(other, halts) {
  const start = () => {
    $("setup").close();
    open(other, halts);
    store(game);
    $("turn").focus();
  };
  if (view.last_ply === 0 || view.outcome) return start();
  askFirst(`Replace your game of ${view.title}? It is not over. To keep it, cancel and press Save.`, "Replace", start);
}

function change(changes, halts = false, isAnimated = false) {
  game = { ...game, ...changes };
  [isHalted, hint] = [halts, undefined];
  draw();
  const hops = isAnimated && animate(view.last_move.path);
  if (view.turn && !isPersonsTurn() && !isPaused()) moveComputer(hops);
}

/** Plays, resigns, undoes and so on, or else shows why the library refuses. */
function act(action, isAnimated = Boolean(action.play)) {
  try {
    change({ record: ask({ act: [game.record, action] }) }, false, isAnimated);
  } catch (error) {
    return notify(error.message);
  }
  store(game);
}

function describeTurn() {
  if (view.outcome) return view.outcome.ending.message;
  if (isPersonsTurn()) return describeTask(view);
  return `player ${view.turn.player} ${isPaused() ? "is waiting" : "is thinking"}`;
}

function draw() {
  const look = { dark: dark.matches, labels: !narrow.matches, viewer: people()[0], hint };
  const shown = ask({ show: [game.record, look] });
  [view, news] = [shown.view, describeNews(shown)];
  drawBoard(shown);
  drawLog(shown);
  drawPlayers($("players"), shown, game.seats, (seats) => {
    change({ seats });
    store(game);
  });
  document.title = $("title").textContent = view.title;
  $("round").textContent = view.outcome ? "The game is over" : `Round ${view.round}`;
  $("notes").textContent = shown.notes.join("\n");
  $("turn").textContent = sentence(describeTurn());
  $("turn").classList.toggle("army", view.turn !== null);
  $("turn").style.setProperty("--army", shown.colors[view.turn?.army - 1]);
  $("board").classList.toggle("open", isPersonsTurn());
  hold([]);
  return shown;
}

function drawButtons() {
  const [isContested, focused] = [view.turn !== null && view.standings.length > 1, document.activeElement];
  // Not `disabled`, which would take the focus away, and so send the next Enter elsewhere.
  $("hint").ariaDisabled = !isPersonsTurn();
  $("undo").ariaDisabled = view.ply === 0;
  $("redo").ariaDisabled = view.ply === view.last_ply;
  $("resign").ariaDisabled = !isContested || !view.armies.some(isPersonInPlay);
  $("draw").hidden = !isContested || !(hasWarned || playersOf(view.armies).every(isPerson));
  $("play-on").hidden = !isPaused();
  $("stop").hidden = !next?.can_stop;
  for (const move of ["pass", "salta"]) $(move).hidden = !isPersonsTurn() || !view.other_moves.includes(move);
  if (focused.hidden) $("turn").focus({ preventScroll: true });
}

/** Holds a man at the end of a path. If the library refuses the path, this throws and nothing changes. */
function hold(cells) {
  [next, path] = [cells.length ? ask({ hops: [game.record, cells] }) : null, cells];
  const ringed = path.length > 1 ? next.cells : (manOn(path[0])?.destinations ?? view.drops);
  markBoard(view, path, isPersonsTurn() ? ringed : []);
  drawButtons();
  if (path.length === 0) return notify();
  if (path.length === 1) return notify(`the man on ${path[0]} can go to ${ringed.join(", ")}`);
  const ways = [ringed.length && `hop on to ${ringed.join(", ")}`, next.can_stop && "choose the man again to stop"];
  notify(ways.filter(Boolean).join(", or ") || "the man may not stop here, so choose an earlier cell");
}

/** Takes a click on a cell, or the "lift" or "put" of a drag. */
function choose(cell, drag) {
  if (cell === null) return hold([]);
  if (!isPersonsTurn()) return notify(view.turn ? "it is the computer’s turn" : "the game is over");
  if (view.drops.length) return act({ play: cell });
  // The man has made its way already if it went hop by hop, or was dragged.
  const play = (cells) => act({ play: cells.join("-") }, path.length === 1 && !drag);
  try {
    if (path.length > 1 && cell === path.at(-1) && !drag) return play(path);
    if (path.includes(cell)) return hold(path.slice(0, path.indexOf(cell) + 1));
    if (path.length === 0 || (manOn(cell)?.army === view.turn.army && drag !== "put")) {
      hold([]);
      return hold([cell]);
    }
    hold(path);
    if (!next.cells.includes(cell)) return play([path[0], cell]);
    const { cells, can_stop } = ask({ hops: [game.record, [...path, cell]] });
    const isLast = cells.length === 0 || drag === "put" || hint === `${path[0]}-${cell}`;
    (can_stop && isLast ? play : hold)([...path, cell]);
  } catch (error) {
    notify(error.message);
  }
}

/** Asks the computer, and passes its reply to `use` once `wait` is over, unless the game has changed by then. */
async function think(request, use, wait) {
  const asked = game;
  try {
    const [reply] = await Promise.all([consult(request), wait]);
    if (game === asked) use(reply);
  } catch (error) {
    if (game === asked) halt(`the computer has failed: ${error.message}`);
  }
}

function halt(reason) {
  change({}, true);
  notify(reason);
}

function moveComputer(hops) {
  const request = { record: game.record, level: seatOf(game.seats, view.turn.player), seed };
  const pause = Promise.allSettled([hops]).then(() => new Promise((resolve) => setTimeout(resolve, PAUSE_MS)));
  const play = ({ move, no_end }) => {
    if (!no_end || hasWarned) return act({ play: move });
    hasWarned = true;
    halt("the computer sees no end to this game");
  };
  think({ think: request }, play, pause);
}

function showHint(move) {
  hint = move;
  const { path: way } = draw();
  if (way.length > 1) hold([way[0]]);
  markBoard(view, path, way.slice(-1));
  if (way.length) moveCursor(way.at(-1));
  notify(`hint: ${way.join("-") || move}`);
}

async function load(file) {
  try {
    if (file.size > LARGEST_FILE_MB * 2 ** 20) throw new Error(`it is larger than ${LARGEST_FILE_MB} MB`);
    const { record, seats } = ask("open", new Uint8Array(await file.arrayBuffer()));
    replace({ record, seats: readSeats(viewOf(record), seats) }, true);
  } catch (error) {
    askFirst(sentence(`cannot load ${file.name}: ${error.message}`));
  }
}

function resign() {
  const { side } = isPersonsTurn() ? view.turn : view.armies.find(isPersonInPlay);
  askFirst(`Resign for ${nameOfSide(view, side)}?`, "Resign", () => act({ resign: side }));
}

function pass() {
  act({ play: "pass" });
  // The button may stay for the next player, whom a second Enter must not reach.
  $("turn").focus({ preventScroll: true });
}

const buttons = {
  new: () => openForm(view.rules, game.seats, replace),
  stop: () => choose(path.at(-1)),
  pass,
  salta: () => act({ play: "salta" }),
  "play-on": () => act("drop_undone"),
  hint: () => think({ hint: game.record }, showHint),
  undo: () => act({ undo: people() }),
  redo: () => act({ redo: people() }),
  save: () => download(`${view.game}.txt`, ask({ save: { record: game.record, seats: writeSeats(view, game.seats) } })),
  load: () => $("file").click(),
  resign,
  draw: () => askFirst("Do all players agree to a draw?", "Draw", () => act("draw")),
};
for (const [id, press] of Object.entries(buttons)) {
  $(id).onclick = () => {
    if ($(id).ariaDisabled !== "true") press();
  };
}
$("file").onchange = ({ target }) => target.files[0] && load(target.files[0]).then(() => (target.value = ""));
dark.onchange = narrow.onchange = draw;
listenToBoard(choose);

// Only the tab in which a person has acted last lets the computer move.
function openStored(stored, isNews) {
  $("question").close();
  open(stored, isNews);
  if (isNews) notify("the game has gone on in another tab");
}
follow(openStored, () => store(game));
if (!game) open({ record: ask({ form: ["chinese-checkers", []] }).record, seats: {} });
