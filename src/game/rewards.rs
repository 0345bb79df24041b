//! Places as numbers, for a search or a learner to maximise.

use super::{Outcome, Places, Reason};

impl Places {
    /// Each side's reward: +1 for the first place, −1 for the last, and even steps between. Sides that tie share the
    /// rewards of the places that they fill, so the rewards sum to 0. A side that is alone gets 0.
    ///
    /// ```
    /// use jumprace::Places;
    ///
    /// assert!(Places::new(&[3, 1, 2]).unwrap().rewards().eq([-1.0, 1.0, 0.0]));
    /// assert!(Places::new(&[3, 1, 1]).unwrap().rewards().eq([-1.0, 0.5, 0.5]));
    /// ```
    pub fn rewards(&self) -> impl ExactSizeIterator<Item = f32> + Clone + use<> {
        let places = *self;
        (0..places.len()).map(move |side| {
            let lead: i8 = places.iter().map(|other| other.cmp(&places[side]) as i8).sum();
            f32::from(lead) / (places.len() - 1).max(1) as f32
        })
    }
}

impl Outcome {
    /// Each side's reward, as [`Places::rewards`] gives it. A solitaire has no places to compare, so there the reward
    /// is +1 for finishing and −1 for any other ending.
    pub fn rewards(&self) -> impl ExactSizeIterator<Item = f32> + Clone + use<> {
        let alone = (self.places().len() == 1).then(|| if self.reason() == Reason::Finished { 1.0 } else { -1.0 });
        self.places().rewards().map(move |reward| alone.unwrap_or(reward))
    }
}
