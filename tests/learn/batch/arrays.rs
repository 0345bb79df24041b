//! Every buffer that a batch can write.

use fastrand::Rng;
use jumprace::learn::{Batch, Buffers, NO_ACTION};
use jumprace::{Game, Perspective, Record, Variant};

pub const ROW: usize = 1024;

#[derive(Clone, PartialEq)]
pub struct Arrays {
    pub observations: Vec<u8>,
    pub last_observations: Vec<u8>,
    pub legal_actions: Vec<u16>,
    pub legal_counts: Vec<u16>,
    pub masks: Vec<bool>,
    pub mask_bits: Vec<u8>,
    pub sides: Vec<u8>,
    pub last_sides: Vec<u8>,
    pub armies: Vec<u8>,
    pub rounds: Vec<u32>,
    pub turns_in_round: Vec<u8>,
    pub distances: Vec<u32>,
    pub last_rounds: Vec<u32>,
    pub last_turns_in_round: Vec<u8>,
    pub last_distances: Vec<u32>,
    pub rewards: Vec<f32>,
    pub ended: Vec<bool>,
    pub cut_off: Vec<bool>,
}

fn row<T>(numbers: &mut [T], index: usize, len: usize) -> &mut [T] {
    &mut numbers[index * len..][..len]
}

impl Arrays {
    /// They are full of numbers that a batch must overwrite.
    pub fn new(batch: &Batch) -> Self {
        let (game, games) = (batch.rules(), batch.game_count());
        let observations = vec![7; games * game.observation_shape().iter().product::<usize>()];
        Self {
            last_observations: observations.clone(),
            observations,
            legal_actions: vec![7; games * ROW],
            legal_counts: vec![0; games],
            masks: vec![true; games * game.action_count()],
            mask_bits: vec![0xff; games * game.action_count().div_ceil(8)],
            sides: vec![7; games],
            last_sides: vec![7; games],
            armies: vec![7; games],
            rounds: vec![0; games],
            turns_in_round: vec![7; games],
            distances: vec![7; games * game.armies().len()],
            last_rounds: vec![7; games],
            last_turns_in_round: vec![7; games],
            last_distances: vec![7; games * game.armies().len()],
            rewards: vec![7.0; games * game.side_count()],
            ended: vec![true; games],
            cut_off: vec![true; games],
        }
    }

    pub fn buffers(&mut self) -> Buffers<'_, u8> {
        Buffers::new(&mut self.observations)
            .last_observations(&mut self.last_observations)
            .legal_actions(&mut self.legal_actions, ROW)
            .legal_counts(&mut self.legal_counts)
            .masks(&mut self.masks)
            .mask_bits(&mut self.mask_bits)
            .sides(&mut self.sides)
            .last_sides(&mut self.last_sides)
            .armies(&mut self.armies)
            .rounds(&mut self.rounds)
            .turns_in_round(&mut self.turns_in_round)
            .distances(&mut self.distances)
            .last_rounds(&mut self.last_rounds)
            .last_turns_in_round(&mut self.last_turns_in_round)
            .last_distances(&mut self.last_distances)
            .rewards(&mut self.rewards)
            .ended(&mut self.ended)
            .cut_off(&mut self.cut_off)
    }

    pub fn any_actions(&self, random: &mut Rng) -> Vec<u16> {
        let rows = self.legal_actions.chunks(ROW).zip(&self.legal_counts);
        rows.map(|(row, &count)| row[random.usize(..usize::from(count))]).collect()
    }

    /// Writes a game's rows as the documentation gives them. `last` is the game that has just stopped there.
    pub fn describe(&mut self, index: usize, now: &Record<Variant>, last: Option<&Record<Variant>>, eyes: Perspective) {
        let (game, position) = (now.game(), now.position());
        let (numbers, actions) = (game.observation_shape().iter().product(), game.action_count());
        game.observation_into(position, eyes, row(&mut self.observations, index, numbers));
        let legal = row(&mut self.legal_actions, index, ROW);
        let (mask, bits) = (row(&mut self.masks, index, actions), row(&mut self.mask_bits, index, actions.div_ceil(8)));
        legal.fill(NO_ACTION);
        mask.fill(false);
        bits.fill(0);
        for (place, mv) in now.legal_moves().into_iter().enumerate() {
            legal[place] = game.encode_action(position, eyes, mv).unwrap();
            let action = usize::from(legal[place]);
            mask[action] = true;
            bits[action / 8] |= 1 << (action % 8);
        }
        self.legal_counts[index] = now.legal_moves().len() as u16;
        self.sides[index] = game.turn(position).side().index() as u8;
        self.armies[index] = game.turn(position).army().index() as u8;
        self.rounds[index] = game.setup(position).round();
        let opener = game.turn(&game.start()).army();
        let order = game.armies().cycle().skip(opener.index());
        let turn_in_round = |at| order.clone().position(|army| army == game.turn(at).army()).unwrap() as u8;
        let distances = |at| Vec::from_iter(game.armies().map(|army| game.distance_to_go(at, army)));
        self.turns_in_round[index] = turn_in_round(position);
        row(&mut self.distances, index, game.armies().len()).copy_from_slice(&distances(position));

        let outcome = last.and_then(Record::outcome);
        let rewards = outcome.map_or(vec![0.0; game.side_count()], |outcome| outcome.rewards().collect());
        row(&mut self.rewards, index, game.side_count()).copy_from_slice(&rewards);
        (self.ended[index], self.cut_off[index]) = (outcome.is_some(), last.is_some() && outcome.is_none());
        if let Some(last) = last {
            game.observation_into(last.position(), eyes, row(&mut self.last_observations, index, numbers));
            self.last_sides[index] = game.turn(last.position()).side().index() as u8;
            self.last_rounds[index] = game.setup(last.position()).round();
            self.last_turns_in_round[index] = turn_in_round(last.position());
            row(&mut self.last_distances, index, game.armies().len()).copy_from_slice(&distances(last.position()));
        }
    }
}
