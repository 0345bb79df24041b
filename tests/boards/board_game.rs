//! What `BoardGame` gives a game that writes only its required methods, and what it gives the seven.

use jumprace::{Army, Board, BoardGame, CellSet, Game, Grid, Move, MoveError, cell};

use crate::common::game;
use crate::common::sketch::{Sketch, cells};

fn sketch() -> Sketch {
    let board = Board::from_cells(Grid::Square, cells("a1+b1+c1+d1+a2+b2+c2+d2")).unwrap();
    let moves = ["a1-a2", "a1-c1", "b1-b2", "c2", "pass"].iter().map(|text| text.parse::<Move>().unwrap()).collect();
    Sketch { moves, ..Sketch::new(board, &[cells("a1+b1"), cells("d2")], &[]) }
}

#[test]
fn men_and_destinations_come_from_the_setup_and_the_moves() {
    let game = sketch();
    assert_eq!([0, 1, 2].map(|army| game.men(&0, Army::new(army))), ["a1+b1", "d2", "none"].map(cells));
    let origins = [cell!("a1"), cell!("b1"), cell!("d2"), cell!("c2"), cell!("q17")];
    assert_eq!(origins.map(|from| game.destinations(&0, from)), ["c1+a2", "b2", "none", "none", "none"].map(cells));
}

#[test]
fn a_path_is_the_ends_of_a_legal_move() {
    let path = |text: &str| sketch().path(&0, text.parse().unwrap()).map(|path| path.to_string());
    assert_eq!(["a1-c1", "c2", "pass"].map(path), ["a1-c1", "c2", ""].map(|path| Ok(path.to_string())));
    assert_eq!(path("d2-d1"), Err(MoveError::NotYourMan(cell!("d2"))));
    assert_eq!(path("a1-b1"), Err(MoveError::CellTaken(cell!("b1"))));
}

#[test]
fn the_seven_games_answer_generic_code() {
    fn ask<G: BoardGame>(game: &G, position: &G::Position) -> (usize, [CellSet; 4], String) {
        let [first, third] = [0, 2].map(Army::new);
        let sets =
            [game.goal(first), game.goal(third), game.men(position, first), game.destinations(position, cell!("a1"))];
        (game.board().cell_count(), sets, game.path(position, "a1-c3".parse().unwrap()).unwrap().to_string())
    }
    let game = game("ugolki,size=4,camp=2x1");
    let sets = ["c4+d4", "none", "a1+b1", "c1+a2+b2+c3"].map(cells);
    assert_eq!(ask(&game, &game.parse_position("a1,b1/c2 1").unwrap()), (16, sets, "a1-c1-c3".into()));
}
