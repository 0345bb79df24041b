//! [`View`]: all that a client draws, as one serde value.

use alloc::vec::Vec;

use serde::{Serialize, Serializer};

use crate::board::text::serial::object;
use crate::board::{CellSet, Grid};
use crate::game::{Game, Move, MoveKind};
use crate::record::Record;
use crate::rules::Rules;
use crate::rules::kind::Kind;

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
/// | `game`, `title` | the [`GameName`](crate::options::GameName) and its title |
/// | `grid` | `star`, `diamond`, `square` or `dark-squares` |
/// | `extent` | the board's width `x` and height `y`. Cells in a rank lie 1 apart, and `y` grows downwards |
/// | `cells` | each cell of the board, holes included: its name `cell`, and the `x` and `y` of its centre |
/// | `holes` | the cells that are out of play |
/// | `drop_zone` | the cells where Conspirators' men are dropped |
/// | `armies` | each army, in the order of play: see below |
/// | `men` | each man on the board, in the order of the cells: see below |
/// | `position` | the [`Setup`](crate::Setup) as text |
/// | `round` | the round, from 1 |
/// | `ply`, `last_ply` | the record's [current ply](Record::ply), and the ply that redoing everything would reach |
/// | `turn` | the `army`, `player` and `side` to move, or null once the game is over |
/// | `drops` | the cells where a man may be dropped. The move's text is the cell's name |
/// | `other_moves` | the legal moves that have no cell: `pass` and `salta` |
/// | `jump_due` | in Salta, whether the army to move has the duty to jump |
/// | `last_action` | the last [`Action`](crate::record::Action) as text, such as `c3-e3` or `resign=2`, or null |
/// | `last_move` | null, or the [last move](Record::last_move): its `text`, the `ply` that it led to, its `army`, and its `path` as a list of cells |
/// | `standings` | each side's place so far, where 1 is best |
/// | `outcome` | null while the game goes on. Then its `text`, `places`, [`reason`](crate::Reason), the `winner` and the `points`, which may be null, and the [`ending`](crate::record::Ending) in words |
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
#[derive(Clone, Copy, Debug)]
pub struct View<'a, K: Kind>(&'a Record<Rules<K>>);

impl<K: Kind> Record<Rules<K>> {
    /// Everything that a client needs to draw the game at the current ply, as a value to serialise. It holds no tags,
    /// comments or earlier moves.
    pub fn view(&self) -> View<'_, K> {
        View(self)
    }
}

impl<K: Kind> View<'_, K> {
    fn cells(self) -> impl Serialize {
        let board = self.0.game().board();
        let centers = board.cells().iter().map(|cell| (cell, board.center(cell)));
        Vec::from_iter(centers.map(|(cell, center)| object!(Cell { cell: cell, x: center.x, y: center.y })))
    }

    fn armies(self) -> impl Serialize {
        let (game, position) = (self.0.game(), self.0.position());
        Vec::from_iter(game.armies().filter_map(|army| game.turn_of(army)).map(|turn| {
            let army = turn.army();
            object!(Army {
                army: army,
                player: turn.player(),
                side: turn.side(),
                home: game.home(army),
                goal: game.goal(army),
                men_in_goal: game.men_in_goal(position, army),
                men_to_drop: game.men_to_drop(position, army),
                finished: game.has_finished(position, army),
                withdrawn: game.has_withdrawn(position, turn.side()),
            })
        }))
    }

    fn men(self, moves: &[Move]) -> impl Serialize {
        let (game, position) = (self.0.game(), self.0.position());
        let men = game.occupied(position).iter().filter_map(|cell| Some((cell, game.man_at(position, cell)?)));
        Vec::from_iter(men.map(|(cell, man)| {
            let target = game.targets(man.army()).find(|&(symbol, _)| Some(symbol) == man.symbol());
            let own_moves = moves.iter().filter(|mv| mv.from() == Some(cell));
            object!(Man {
                cell: cell,
                army: man.army(),
                symbol: man.symbol(),
                target: target.map(|(_, target)| target),
                destinations: CellSet::from_iter(own_moves.filter_map(|mv| mv.to())),
            })
        }))
    }

    fn last_move(self) -> Option<impl Serialize> {
        let (before, last) = self.0.plies().enumerate().rfind(|(_, ply)| ply.action().as_move().is_some())?;
        let (text, army, path) = (last.action(), last.turn().army(), last.path().to_vec());
        Some(object!(LastMove { text: text, ply: before as u32 + 1, army: army, path: path }))
    }

    fn outcome(self) -> Option<impl Serialize> {
        let outcome = self.0.outcome()?;
        Some(object!(Outcome {
            text: outcome,
            places: *outcome.places(),
            reason: outcome.reason(),
            winner: outcome.winner(),
            points: outcome.points(),
            ending: self.0.ending(),
        }))
    }
}

impl<K: Kind> Serialize for View<'_, K> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let record = self.0;
        // The record's moves and outcome, since a position does not know of agreed draws and repetitions.
        let (game, position, moves, outcome) =
            (record.game(), record.position(), record.legal_moves(), record.outcome());
        let drops = moves.iter().filter(|mv| matches!(mv.kind(), MoveKind::Drop(_))).filter_map(|mv| mv.to());
        let view = object!(View {
            rules: game,
            game: game.options().name(),
            title: game.options().name().title(),
            grid: match game.board().grid() {
                Grid::Star => "star",
                Grid::Diamond => "diamond",
                Grid::Square => "square",
                Grid::DarkSquares => "dark-squares",
            },
            extent: game.board().extent(),
            cells: self.cells(),
            holes: game.options().holes(),
            drop_zone: game.drop_zone(),
            armies: self.armies(),
            men: self.men(&moves),
            position: game.setup(position),
            round: game.round(position),
            ply: record.ply() as u32,
            last_ply: record.last_ply() as u32,
            turn: outcome.is_none().then(|| game.turn(position)),
            drops: CellSet::from_iter(drops),
            other_moves: Vec::from_iter(moves.iter().filter(|mv| mv.to().is_none())),
            jump_due: outcome.is_none() && game.is_jump_due(position),
            last_action: record.actions().last(),
            last_move: self.last_move(),
            standings: outcome.map_or_else(|| game.standings(position), |outcome| *outcome.places()),
            outcome: self.outcome(),
        });
        view.serialize(serializer)
    }
}
