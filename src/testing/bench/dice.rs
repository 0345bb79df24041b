//! Random numbers by the WyRand algorithm. They choose the timed positions, so they must never change, as those of a
//! dependency might.

pub(super) struct Dice(u64);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    pub fn roll(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x2d35_8dcc_aa6c_78a5);
        let product = u128::from(self.0) * u128::from(self.0 ^ 0x8bb8_4b93_962e_acc9);
        (product ^ product >> 64) as u64
    }

    pub fn one_in(&mut self, odds: u32) -> bool {
        (self.roll() as u32).checked_mul(odds).is_some()
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            let other = (u128::from(self.roll()) * (last as u128 + 1)) >> 64;
            items.swap(last, other as usize);
        }
    }
}
