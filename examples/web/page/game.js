// The game in play. All that it knows of the rules comes from the library.

import { animate, drawBoard, isBoardPressed, listenToBoard, markBoard, moveCursor } from "./board.js";
import { consult } from "./computer.js";
import { $, dark, download, listed, sentence } from "./dom.js";
import { openForm } from "./form.js";
import { ask } from "./library.js";
import { drawPlayers, nameOfSide, playersOf, readSeats, seatOf, writeSeats } from "./players.js";
import { askFirst } from "./questions.js";
import { follow, store } from "./storage.js";
import { describeNews, describeTask, describeWays, drawLog } from "./words.js";

/** The least time that the computer takes, so that a person can follow its moves. */
const PAUSE_MS = 350;
const LARGEST_FILE_MB = 16;

/**
 * The record's text, the seats, and the time when the game `began`, which tells it from other games. It is replaced and
 * never changed, so a late reply can tell that it is stale.
 */
let game;
let view, news, seed;
/** The cells that the chosen man has stood on in this move. */
let path = [];
/** The library's word on where that man can go from there, and the cells that have a ring. */
let next, ringed;
/** The hint that is drawn, and whether the person is waiting for one. */
let hint, wantsHint;
/** Whether the computer has said that it sees no end to this game, and whether it waits for the button Play on. */
let hasWarned, isHalted;

const isPerson = (player) => seatOf(game.seats, player) === "person";
const people = () => playersOf(view).filter(isPerson);
const isPersonsTurn = () => view.turn !== null && isPerson(view.turn.player);
const isPersonInPlay = (army) => isPerson(army.player) && !army.finished && !army.withdrawn;
const isPaused = () => view.turn !== null && !isPersonsTurn() && (isHalted || view.ply < view.last_ply);
const isInChain = () => path.length > 1;
const manOn = (cell) => view.men.find((man) => man.cell === cell);
const viewOf = (record) => ask({ show: [record, { dark: false }] }).view;

function notify(text = news) {
  const words = text && sentence(text);
  if ($("notice").textContent !== words) $("notice").textContent = words;
}

/** Starts on a record. If the library refuses it, this throws and nothing changes. */
function open({ record, seats, began }, halts = false) {
  view = viewOf(record);
  [seed, hasWarned] = [Math.floor(Math.random() * 2 ** 32), false];
  $("how").textContent = ask({ form: [view.rules, []] }).settings.how_to_play;
  change({ record, seats, began }, halts);
}

/** Opens another game in place of this one, after asking if this one is still going on. Then it calls `done`. */
function replace(other, done) {
  const start = () => {
    open({ ...other, began: Date.now() }, other.halts);
    store(game);
    done();
    $("turn").focus();
  };
  if (view.last_ply === 0 || view.outcome) return start();
  askAboutGame(`Replace your game of ${view.title}? It is not over.`, "Replace", start, save);
}

/** The question stays while the game goes on in another tab. But the answer must not reach a new game. */
function askAboutGame(text, yes, onYes, onSave) {
  const { began } = game;
  const refuse = () => askFirst("Nothing was done, because a new game has begun in another tab.");
  askFirst(text, yes, () => (game.began === began ? onYes() : refuse()), onSave);
}

function change(changes, halts = false, isAnimated = false) {
  const hopsSeen = Math.max(path.length - 1, 0);
  game = { ...game, ...changes };
  [isHalted, hint] = [halts, undefined];
  draw();
  hold([]);
  const hops = isAnimated && animate(view.last_move.path, hopsSeen);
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

function changeSeats(seats) {
  const held = path;
  change({ seats });
  if (isPersonsTurn()) hold(held);
  store(game);
}

function describeTurn() {
  if (view.outcome) return view.outcome.ending.message;
  if (isPersonsTurn()) return describeTask(view);
  return `player ${view.turn.player} ${isPaused() ? "is waiting" : "is thinking"}`;
}

function draw() {
  const look = { dark: dark.matches, viewer: people()[0], hint };
  const shown = ask({ show: [game.record, look] });
  [view, news] = [shown.view, describeNews(shown)];
  drawBoard(shown);
  drawLog(shown);
  drawPlayers($("players"), shown, game.seats, changeSeats);
  document.title = $("title").textContent = view.title;
  $("round").textContent = view.outcome ? "The game is over" : `Round ${view.round}`;
  $("notes").textContent = shown.notes.join("\n");
  $("turn").textContent = sentence(describeTurn());
  $("turn").classList.toggle("army", view.turn !== null);
  $("turn").style.setProperty("--army", shown.colors[view.turn?.army - 1]);
  $("board").classList.toggle("open", isPersonsTurn());
  return shown;
}

function drawButtons() {
  const [isContested, focused] = [view.turn !== null && view.standings.length > 1, document.activeElement];
  // Not `disabled`, which would take the focus away, and so send the next Enter elsewhere.
  $("hint").ariaDisabled = !isPersonsTurn() || wantsHint;
  $("undo").ariaDisabled = view.ply === 0 && !isInChain();
  $("redo").ariaDisabled = view.ply === view.last_ply;
  $("resign").ariaDisabled = !isContested || !view.armies.some(isPersonInPlay);
  $("draw").hidden = !isContested || !(hasWarned || playersOf(view).every(isPerson));
  $("play-on").hidden = !isPaused();
  $("stop").hidden = !next?.can_stop;
  for (const move of ["pass", "salta"]) $(move).hidden = !isPersonsTurn() || !view.other_moves.includes(move);
  if (focused.hidden) $("turn").focus({ preventScroll: true });
}

/** Holds a man at the end of a path. If the library refuses the path, this throws and nothing changes. */
function hold(cells) {
  [next, path, wantsHint] = [cells.length ? ask({ hops: [game.record, cells] }) : null, cells, false];
  ringed = !isPersonsTurn() ? [] : isInChain() ? next.cells : (manOn(path[0])?.destinations ?? view.drops);
  markBoard(view, path, ringed);
  drawButtons();
  notify(path.length ? describeWays(path, ringed, next.can_stop) : news);
}

/** Lets the held man hop on or back to the end of another path. */
function hopTo(cells) {
  const from = path.at(-1);
  hold(cells);
  if (from !== cells.at(-1)) animate([from, cells.at(-1)]);
}

/** Makes a handler for a cell of the board. It runs on a person's turn, and shows why the library refuses. */
const onCell = (handle) => (cell) => {
  if (!isPersonsTurn()) return notify(view.turn ? "it is the computer’s turn" : "the game is over");
  try {
    handle(cell);
  } catch (error) {
    const ways = isInChain() ? ` ${sentence(describeWays(path, ringed, next.can_stop))}` : "";
    notify(sentence(error.message) + ways);
  }
};

/** A chain belongs to its man until it is played or taken back. Before that, any man can be chosen. */
function lift(cell) {
  if (isInChain() && cell !== path.at(-1)) throw new Error("finish this move first, or press Undo");
  if (isInChain()) return hold(path);
  hold([]);
  hold([cell]);
}

function choose(cell) {
  if (cell === null) return hold(isInChain() ? path : []);
  if (view.drops.length) return act({ play: cell });
  if (isInChain() && cell === path.at(-1)) return next.can_stop ? act({ play: path.join("-") }) : hold(path);
  if (path.includes(cell)) return hopTo(path.slice(0, path.indexOf(cell) + 1));
  if (path.length === 0 || manOn(cell)?.army === view.turn.army) return lift(cell);
  goOn(cell, false);
}

function put(cell) {
  if (path.includes(cell)) return hold(path.slice(0, path.indexOf(cell) + 1));
  hold(path);
  if (cell !== null) goOn(cell, true);
}

/** Takes the held man on to a cell. The move ends there if it must, or if the man was dragged or hinted there. */
function goOn(cell, isDragged) {
  const longer = [...path, cell];
  const play = () => act({ play: longer.join("-") }, !isDragged);
  // Only a man that has not hopped yet can go to the far end of a chain at once.
  if (!isInChain() && !next.cells.includes(cell)) return play();
  const { cells, can_stop } = ask({ hops: [game.record, longer] });
  if (can_stop && (cells.length === 0 || isDragged || hint === `${path[0]}-${cell}`)) return play();
  (isDragged ? hold : hopTo)(longer);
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
    halt("the computer sees no end to this game. A new game with a “Last round” is sure to end");
  };
  think({ think: request }, play, pause);
}

function askHint() {
  hold([]);
  wantsHint = true;
  drawButtons();
  notify("looking for a hint");
  think({ hint: game.record }, showHint);
}

/** A person who has begun a move meanwhile keeps it, and gets no hint. */
function showHint(move) {
  if (!wantsHint) return;
  if (isBoardPressed()) return hold([]);
  hint = move;
  const { path: way } = draw();
  hold(way.length > 1 ? [way[0]] : []);
  ringed = way.slice(-1);
  markBoard(view, path, ringed);
  if (way.length) moveCursor(way.at(-1));
  notify(`hint: ${way.join("-") || move}`);
}

function save() {
  download(`${view.game}.txt`, ask({ save: { record: game.record, seats: writeSeats(view, game.seats) } }));
}

async function load(file) {
  try {
    if (file.size > LARGEST_FILE_MB * 2 ** 20) throw new Error(`it is larger than ${LARGEST_FILE_MB} MB`);
    const { record, seats: tag } = ask("open", new Uint8Array(await file.arrayBuffer()));
    const { seats, unread } = readSeats(viewOf(record), tag);
    replace({ record, seats, halts: true }, () => {
      const words = listed(unread.map((seat) => `“${seat}”`));
      if (words) askFirst(`The tag JumpraceSeats has ${words}, which this page cannot use. Check who plays each seat.`);
    });
  } catch (error) {
    askFirst(sentence(`cannot load ${file.name}: ${error.message}`));
  }
}

function resign() {
  const { side } = isPersonsTurn() ? view.turn : view.armies.find(isPersonInPlay);
  askAboutGame(`Resign for ${nameOfSide(view, side)}?`, "Resign", () => act({ resign: side }));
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
  hint: askHint,
  undo: () => (isInChain() ? hopTo(path.slice(0, -1)) : act({ undo: people() })),
  redo: () => act({ redo: people() }),
  save,
  load: () => $("file").click(),
  resign,
  draw: () => askAboutGame("Do all players agree to a draw?", "Draw", () => act("draw")),
};
for (const [id, press] of Object.entries(buttons)) {
  $(id).onclick = () => {
    if ($(id).ariaDisabled !== "true") press();
  };
}
$("file").onchange = ({ target }) => target.files[0] && load(target.files[0]).then(() => (target.value = ""));
dark.onchange = () => {
  draw();
  markBoard(view, path, ringed);
};
listenToBoard({ choose: onCell(choose), lift: onCell(lift), put: onCell(put), letGo: () => hold([]) });

// Only the tab in which a person has acted last lets the computer move.
function openStored(stored, isNews) {
  const event = stored.began === game?.began ? "The game has gone on" : "A new game has begun";
  open(stored, isNews);
  if (isNews) notify(`${event} in another tab. ${news}`.trim());
}
follow(openStored, () => store(game));
if (!game) open({ record: ask({ form: ["chinese-checkers", []] }).record, seats: {} });
