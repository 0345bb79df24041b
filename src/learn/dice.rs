//! Random numbers that depend on no other game of the batch, and so on no thread.

pub(super) struct Dice(u64);

impl Dice {
    /// The dice for one episode of one game.
    pub fn new(seed: u64, game: usize, episode: u64) -> Self {
        [game as u64, episode].into_iter().fold(Self(seed), |mut dice, number| Self(dice.roll() ^ number))
    }

    /// The generator wyrand.
    pub fn roll(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0xa076_1d64_78bd_642f);
        let product = u128::from(self.0) * u128::from(self.0 ^ 0xe703_7ed1_a0b4_28db);
        (product >> 64) as u64 ^ product as u64
    }
}
