//! Rewards from places and outcomes.

use jumprace::{Outcome, Places};

#[test]
fn every_ranking_shares_out_even_steps_from_one_to_minus_one() {
    for sides in 2..=6_usize {
        let step = |rank: usize| 1.0 - 2.0 * rank as f32 / (sides - 1) as f32;
        for digits in 0..sides.pow(sides as u32) {
            let places = Places::ranking((0..sides).map(|side| digits / sides.pow(side as u32) % sides)).unwrap();
            assert!(places.rewards().len() == sides && places.rewards().sum::<f32>().abs() < 1e-6, "{places}");
            for (&place, reward) in places.iter().zip(places.rewards()) {
                let tied = places.iter().filter(|&&other| other == place).count();
                let shared = (usize::from(place) - 1..).take(tied).map(step).sum::<f32>() / tied as f32;
                assert!((reward - shared).abs() < 1e-6, "{places}");
            }
        }
    }
}

#[test]
fn an_outcome_has_the_rewards_of_its_places_and_a_solitaire_must_finish() {
    for (outcome, rewards) in [
        ("places 2 1 (finished, 25 points)", &[-1.0, 1.0][..]),
        ("places 1 1 (limit)", &[0.0, 0.0]),
        ("places 2 2 1 (withdrawal)", &[-0.5, -0.5, 1.0]),
        ("places 1 (finished)", &[1.0]),
        ("places 1 (limit)", &[-1.0]),
    ] {
        assert_eq!(Vec::from_iter(outcome.parse::<Outcome>().unwrap().rewards()), rewards, "{outcome}");
    }
    assert!(Places::new(&[1]).unwrap().rewards().eq([0.0]));
}
