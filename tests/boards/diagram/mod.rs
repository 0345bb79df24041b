//! Diagrams, read back as a person or a browser would read them.

mod animation;
mod any_board;
mod boards;
mod holes;
mod markup;
mod page;
mod svg;
mod text;
mod themes;

use jumprace::{CellSet, Diagram, Game, Path, Position, Variant};

use crate::common::game;
use crate::common::samples::{Sample, samples};

/// A position with a move's path and its man's destinations to show.
struct Scene {
    game: &'static Variant,
    position: Position,
    path: Path,
    highlighted: CellSet,
}

impl Scene {
    fn diagram(&self) -> Diagram {
        Diagram::new(self.game, &self.position).path(&self.path).highlight(self.highlighted)
    }
}

fn scenes() -> impl Iterator<Item = Scene> {
    let mut random = fastrand::Rng::with_seed(1);
    let cases = |Sample { game, positions }: &'static Sample| positions.iter().step_by(4).map(move |&at| (game, at));
    samples().iter().flat_map(cases).map(move |(game, position)| {
        let mv = random.choice(&game.moves(&position)[..]).copied();
        let path = mv.map_or(Path::new(), |mv| game.path(&position, mv).unwrap());
        let highlighted = path.first().map_or(CellSet::new(), |&from| game.destinations(&position, from));
        Scene { game, position, path, highlighted }
    })
}

#[test]
fn cells_off_the_board_are_left_out() {
    let game = game("chinese-checkers");
    let [with, without] = ["a1-k3-q17-k5", "k3-k5"].map(|path| {
        let path: Path = path.parse().unwrap();
        Diagram::new(&game, &game.start()).path(&path).highlight(path.iter().copied())
    });
    assert_eq!((with.to_string(), with.svg()), (without.to_string(), without.svg()));
}

#[test]
fn any_path_is_drawn_without_a_panic() {
    let mut random = fastrand::Rng::with_seed(2);
    for Sample { game, positions } in samples() {
        let few_cells = random.choose_multiple(game.board().cells(), 3);
        let path = Vec::from_iter((0..random.u8(..6)).map(|_| *random.choice(&few_cells).unwrap()));
        let diagram = Diagram::new(game, random.choice(positions).unwrap()).path(&path).labels(false);
        assert_eq!(diagram.to_string().lines().count(), usize::from(game.board().span()), "{game}");
        roxmltree::Document::parse(&diagram.svg()).unwrap();
    }
}
