//! What a position says of its men, its turn and its standings.

use std::collections::BTreeSet;

use jumprace::options::{Finish, GameName, Rank};
use jumprace::{Army, Cell, CellSet, Game, Player, Reason, Side, Turn};

use crate::common::model::{Model, named_cells};
use crate::common::samples::{each_position, samples};

#[test]
fn each_army_has_its_player_and_side() {
    for game in samples().iter().map(|sample| &sample.game) {
        let options = game.options();
        let (players, sides) = (options.players() as u8, options.teams().unwrap_or(options.players()) as u8);
        let armies = 0..players * options.armies() as u8;
        assert!(
            game.armies().eq(armies.clone().map(Army::new)) && game.sides().eq((0..sides).map(Side::new)),
            "{game}"
        );
        for index in armies {
            let side = Side::new(Model::new(game).side(Army::new(index)) as u8);
            let turn = Turn::new(Army::new(index), Player::new(index % players), side);
            assert_eq!(game.turn_of(Army::new(index)), Some(turn), "{game}");
        }
    }
}

#[test]
fn the_men_and_the_turn_are_those_of_the_setup() {
    for (game, position, case) in each_position() {
        let (setup, is_salta) = (game.setup(position), Model::new(game).is(GameName::Salta));
        assert_eq!(Some(game.turn(position)), game.turn_of(setup.turn()), "{case}");
        for cell in named_cells() {
            let expected = setup.army_at(cell).map(|army| {
                let index = setup.men(army).iter().position(|&man| man == cell).filter(|_| is_salta);
                (army, index.map(|index| format!("{} {}", ["star", "moon", "sun"][index / 5], index % 5 + 1)))
            });
            let man = game.man_at(position, cell).map(|man| (man.army(), man.symbol().map(|sign| sign.to_string())));
            assert_eq!(man, expected, "{case} | {cell}");
            assert_eq!(game.occupied(position).contains(cell), expected.is_some(), "{case} | {cell}");
        }
        for army in game.armies() {
            assert_eq!(game.men(position, army), CellSet::from_iter(setup.men(army).iter().copied()), "{case}");
        }
    }
}

#[test]
fn an_armys_progress_is_as_specified() {
    for (game, position, case) in each_position() {
        let (model, setup) = (Model::new(game), game.setup(position));
        for army in game.armies() {
            let (case, in_goal) = (format!("{case} | army {army}"), model.men_in_goal(&setup, army));
            assert_eq!(game.men_in_goal(position, army), in_goal, "{case}");
            assert_eq!(game.distance(position, army), model.distance(&setup, army), "{case}");

            let (men, side) = (setup.men(army).len() as u32, game.turn_of(army).unwrap().side());
            let drops = model.is(GameName::Conspirators);
            let has_withdrawn = setup.withdrawn().contains(&side) || men == 0 && !drops;
            assert_eq!(game.has_withdrawn(position, side), has_withdrawn, "{case}");
            let short = if drops { game.options().men() - men } else { 0 };
            assert_eq!(game.men_to_drop(position, army), if has_withdrawn { 0 } else { short }, "{case}");

            let is_full = |goal: &BTreeSet<Cell>| goal.iter().all(|&cell| setup.army_at(cell).is_some());
            let goal = &model.goals(army)[0];
            let is_partner = |other| other != army && model.side(other) == model.side(army);
            let is_shared = goal.iter().any(|&cell| setup.army_at(cell).is_some_and(is_partner));
            let fills = game.options().finish() == Finish::Full && in_goal > 0 && is_full(goal) && !is_shared;
            let has_finished = setup.finished().contains(&army) || men > 0 && short == 0 && in_goal == men || fills;
            assert_eq!(game.has_finished(position, army), has_finished, "{case}");
            assert_eq!(game.is_playing(position, army), !has_finished && !has_withdrawn, "{case}");
        }
    }
}

#[test]
fn standings_rank_the_finished_then_the_playing_then_the_withdrawn() {
    for (game, position, case) in each_position() {
        let (model, setup, standings) = (Model::new(game), game.setup(position), game.standings(position));
        if let Some(outcome) = game.outcome(position) {
            assert_eq!(standings, *outcome.places(), "{case}");
            // These two endings place the sides in ways of their own.
            if outcome.reason() == Reason::LeaveHome || game.options().reply() {
                continue;
            }
        }
        // Lower is better. Within the first and last tiers, the order is that of events, which the outcome has.
        let figure = |side: Side| {
            let armies = game.armies().filter(move |&army| Model::new(game).side(army) == side.index());
            let handicap = |army| i64::from(model.is(GameName::Salta) && army == game.options().first());
            let shortfall = |army| match game.options().rank() {
                Rank::Count => -i64::from(model.men_in_goal(&setup, army)),
                Rank::Distance => i64::from(model.distance(&setup, army)) - handicap(army),
                Rank::Progress => model.distance(&setup, army).into(),
                _ => 0,
            };
            let is_home = |army| {
                !game.has_finished(position, army) && setup.men(army).iter().any(|&man| game.home(army).contains(man))
            };
            let stays_home = game.options().rank() == Rank::Progress && armies.clone().any(is_home);
            match armies.clone().all(|army| game.has_finished(position, army)) {
                true => (0, None),
                false if game.has_withdrawn(position, side) => (2, None),
                false => (1, Some((stays_home, armies.map(shortfall).sum::<i64>()))),
            }
        };
        let figures = Vec::from_iter(game.sides().map(figure));
        for (own, &place) in figures.iter().zip(standings.iter()) {
            let ahead = figures.iter().filter(|&other| other < own).count();
            let in_tier = if own.1.is_some() { 1 } else { figures.iter().filter(|&other| other == own).count() };
            assert!((ahead + 1..=ahead + in_tier).contains(&place.into()), "{case} | {standings:?}");
        }
    }
}
