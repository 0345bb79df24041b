//! [`View`]: all that a client draws, as one serde value.

use alloc::string::String;
use alloc::vec::Vec;

use serde::Serialize;

use crate::board::{Cell, CellSet, Grid, Point};
use crate::game::{Army, Game, Move, MoveKind, Outcome, Places, Player, Reason, Setup, Side, Turn};
use crate::options::GameName;
use crate::record::{Action, AsRules, Ending, Record, Seating};
use crate::rules::{Position, Symbol, Variant};

/// All that a client needs to draw a game and take a move, as one value to serialise. Get it from [`Record::view`].
///
/// ```
/// use jumprace::{Record, Ugolki};
/// use serde_json::json;
///
/// let mut record = Record::new(Ugolki::default());
/// record.play_text("c3-e3")?;
/// let view = serde_json::to_value(record.view())?;
/// assert_eq!(view["cells"][0], json!({"cell": "a1", "x": 0.5, "y": 7.5}));
/// assert_eq!(view["turn"], json!({"army": "2", "player": "2", "side": "2"}));
/// assert_eq!(view["last_move"], json!({"text": "c3-e3", "ply": 1, "army": "1", "path": ["c3", "e3"]}));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # The shape
///
/// The shape is stable. A later release may add fields at the end of a struct, and new values for `grid` and `reason`,
/// but it keeps all that is here. No field is ever left out. Every number has at most 32 bits, so JavaScript holds it
/// exactly. Cells and moves are text. So are armies, players and sides, which count from `"1"`. Every list of cells,
/// except a path, is sorted by rank, then file.
///
/// | field | value |
/// |---|---|
/// | `rules` | the rules as text |
/// | `game`, `title` | the [`GameName`] and its title |
/// | `grid` | `star`, `diamond`, `square` or `dark-squares` |
/// | `extent` | the board's width `x` and height `y`. Cells in a rank lie 1 apart, and `y` grows downwards |
/// | `cells` | each cell of the board, holes included: its name `cell`, and the `x` and `y` of its centre |
/// | `holes` | the cells that are out of play |
/// | `drop_zone` | the cells where Conspirators' men are dropped |
/// | `armies` | each army, in the order of play: see below |
/// | `men` | each man on the board, in the order of the cells: see below |
/// | `position` | the [`Setup`] as text |
/// | `round` | the round, from 1 |
/// | `ply`, `last_ply` | the record's [current ply](Record::ply), and the ply that redoing everything would reach |
/// | `turn` | the `army`, `player` and `side` to move, or null once the game is over |
/// | `drops` | the cells where a man may be dropped. The move's text is the cell's name |
/// | `other_moves` | the legal moves that have no cell: `pass` and `salta` |
/// | `jump_due` | in Salta, whether the army to move has the duty to jump |
/// | `last_action` | the last [`Action`] as text, such as `c3-e3` or `resign=2`, or null |
/// | `last_move` | null, or the [last move](Record::last_move): its `text`, the `ply` that it led to, its `army`, and its `path` as a list of cells |
/// | `standings` | each side's place so far, where 1 is best |
/// | `outcome` | null while the game goes on. Then its `text`, `places`, [`reason`](Reason), the `winner` and the `points`, which may be null, and the [`ending`](Ending) in words |
/// | `players` | each player, in order: see below |
/// | `reply_due` | under `reply=true`, whether the opener has finished, so that one move remains |
///
/// | in a player | value |
/// |---|---|
/// | `player`, `side` | who it is |
/// | `place`, `message` | their place, and [a sentence](Ending::placing) that says it. Both are null until the game is over, or goes on without their side |
///
/// | in an army | value |
/// |---|---|
/// | `army`, `player`, `side` | who it is |
/// | `home`, `goal` | lists of cells. In Conspirators the goal is the shelters |
/// | `men_in_goal`, `men_to_drop` | numbers of men |
/// | `finished`, `withdrawn` | whether it has finished, and whether its side has resigned or run out of time |
///
/// | in a man | value |
/// |---|---|
/// | `cell`, `army` | where it stands, and whose it is |
/// | `symbol`, `target` | in Salta its symbol, such as `moon 3`, and the cell that it must reach. Otherwise null |
/// | `destinations` | the cells that it may move to on this turn. The move's text is `cell`, `-` and the destination |
#[derive(Clone, Debug, Serialize)]
pub struct View {
    rules: Variant,
    game: GameName,
    title: &'static str,
    grid: &'static str,
    extent: Point,
    cells: Vec<CellView>,
    holes: CellSet,
    drop_zone: CellSet,
    armies: Vec<ArmyView>,
    men: Vec<ManView>,
    position: Setup,
    round: u32,
    ply: u32,
    last_ply: u32,
    turn: Option<Turn>,
    drops: CellSet,
    other_moves: Vec<Move>,
    jump_due: bool,
    last_action: Option<Action>,
    last_move: Option<LastMove>,
    standings: Places,
    outcome: Option<OutcomeView>,
    players: Vec<PlayerView>,
    reply_due: bool,
    #[serde(skip)]
    seating: Seating,
}

#[derive(Clone, Debug, Serialize)]
struct CellView {
    cell: Cell,
    x: f32,
    y: f32,
}

#[derive(Clone, Debug, Serialize)]
struct ArmyView {
    army: Army,
    player: Player,
    side: Side,
    home: CellSet,
    goal: CellSet,
    men_in_goal: u32,
    men_to_drop: u32,
    finished: bool,
    withdrawn: bool,
}

#[derive(Clone, Debug, Serialize)]
struct ManView {
    cell: Cell,
    army: Army,
    symbol: Option<Symbol>,
    target: Option<Cell>,
    destinations: CellSet,
}

#[derive(Clone, Debug, Serialize)]
struct LastMove {
    text: Move,
    ply: u32,
    army: Army,
    path: Vec<Cell>,
}

#[derive(Clone, Debug, Serialize)]
struct OutcomeView {
    text: Outcome,
    places: Places,
    reason: Reason,
    winner: Option<Side>,
    points: Option<u16>,
    ending: Ending,
}

#[derive(Clone, Debug, Serialize)]
struct PlayerView {
    player: Player,
    side: Side,
    place: Option<u8>,
    message: Option<String>,
}

impl View {
    /// The same view, with the players' names in its sentences, as in [`Ending::with_names`].
    #[must_use]
    pub fn with_names(mut self, names: impl IntoIterator<Item: AsRef<str>>) -> Self {
        let names = Vec::from_iter(names.into_iter().take(self.players.len()));
        self.seating.set_names(&names);
        for seat in &mut self.players {
            seat.message = seat.place.and_then(|_| self.seating.placing(seat.player));
        }
        let outcome = self.outcome.map(|outcome| OutcomeView { ending: outcome.ending.with_names(&names), ..outcome });
        Self { outcome, ..self }
    }
}

impl<G: AsRules> Record<G> {
    /// Everything that a client needs to draw the game at the current ply, as a value to serialise. It holds no tags,
    /// comments or earlier moves.
    pub fn view(&self) -> View {
        // The record's moves and outcome, since a position does not know of agreed draws and repetitions.
        let (game, position, moves, outcome) =
            (self.game().as_variant(), self.position(), self.legal_moves(), self.outcome());
        let (board, is_over) = (game.board(), outcome.is_some());
        let centers = board.cells().iter().map(|cell| (cell, board.center(cell)));
        let drops = moves.iter().filter(|mv| matches!(mv.kind(), MoveKind::Drop(_))).filter_map(|mv| mv.to());
        let last_move = self.plies().enumerate().rev().find_map(|(before, ply)| {
            let (text, path) = (ply.action().as_move()?, ply.path().to_vec());
            Some(LastMove { text, ply: before as u32 + 1, army: ply.turn().army(), path })
        });

        let standings = outcome.map_or_else(|| game.standings(position), |outcome| *outcome.places());
        let seating = Seating::new(&game, position, standings);
        // A house rule may let the loser play on instead.
        let ends_game = |&mv: &Move| game.outcome(&game.play_unchecked(position, mv)).is_some();
        let has_finisher = game.armies().any(|army| game.has_finished(position, army));
        let reply_due = !is_over && game.options().reply() && has_finisher && moves.iter().all(ends_game);
        let players = seating.sides.iter().map(|&(player, side)| {
            let is_out = !game.armies_of(side).any(|army| game.is_playing(position, army));
            let place = standings.of(side).filter(|_| is_over || is_out && !reply_due);
            PlayerView { player, side, place, message: place.and_then(|_| seating.placing(player)) }
        });

        View {
            game: game.options().name(),
            title: game.options().name().title(),
            grid: match board.grid() {
                Grid::Star => "star",
                Grid::Diamond => "diamond",
                Grid::Square => "square",
                Grid::DarkSquares => "dark-squares",
            },
            extent: board.extent(),
            cells: centers.map(|(cell, Point { x, y })| CellView { cell, x, y }).collect(),
            holes: game.options().holes(),
            drop_zone: game.drop_zone(),
            armies: armies(&game, position),
            men: men(&game, position, &moves),
            position: game.setup(position),
            round: game.round(position),
            ply: self.ply() as u32,
            last_ply: self.last_ply() as u32,
            turn: (!is_over).then(|| game.turn(position)),
            drops: drops.collect(),
            other_moves: moves.iter().copied().filter(|mv| mv.to().is_none()).collect(),
            jump_due: !is_over && game.is_jump_due(position),
            last_action: self.actions().last().copied(),
            last_move,
            standings,
            outcome: outcome.zip(self.ending()).map(|(text, ending)| {
                let (reason, winner, points) = (text.reason(), text.winner(), text.points());
                OutcomeView { text, places: standings, reason, winner, points, ending }
            }),
            players: players.collect(),
            reply_due,
            seating,
            rules: game,
        }
    }
}

#[inline]
fn armies(game: &Variant, position: &Position) -> Vec<ArmyView> {
    let view = |turn: Turn| ArmyView {
        army: turn.army(),
        player: turn.player(),
        side: turn.side(),
        home: game.home(turn.army()),
        goal: game.goal(turn.army()),
        men_in_goal: game.men_in_goal(position, turn.army()),
        men_to_drop: game.men_to_drop(position, turn.army()),
        finished: game.has_finished(position, turn.army()),
        withdrawn: game.has_withdrawn(position, turn.side()),
    };
    game.armies().filter_map(|army| game.turn_of(army)).map(view).collect()
}

#[inline]
fn men(game: &Variant, position: &Position, moves: &[Move]) -> Vec<ManView> {
    let view = |cell| {
        let man = game.man_at(position, cell)?;
        let (army, symbol) = (man.army(), man.symbol());
        let target = game.targets(army).find(|&(other, _)| Some(other) == symbol).map(|(_, target)| target);
        let destinations = moves.iter().filter(|mv| mv.from() == Some(cell)).filter_map(|mv| mv.to()).collect();
        Some(ManView { cell, army, symbol, target, destinations })
    };
    game.occupied(position).iter().filter_map(view).collect()
}
