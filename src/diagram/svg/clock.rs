//! The time of an animation, and the SMIL elements that follow it. Each lasts the whole of it, so none needs an `id`.

use alloc::format;
use alloc::string::String;
use core::fmt::Display;

use super::canvas::put;
use crate::diagram::Diagram;

/// The ticks of one ply.
pub(super) const BEAT: u64 = 1000;
/// The beats for which the end is shown.
const FINAL_BEATS: u64 = 3;

pub(super) struct Clock {
    pub end: u64,
    /// The attributes that every animation has.
    timing: String,
}

/// The values that an attribute has at some ticks, in order.
#[derive(Default)]
pub(super) struct Keys {
    values: String,
    times: String,
    /// Where the last value begins.
    last: usize,
}

impl Clock {
    /// One beat shows the start, one each ply, and a few the end.
    #[inline]
    pub fn new(diagram: &Diagram, plies: usize) -> Self {
        let beats = 1 + plies as u64 + FINAL_BEATS;
        let milliseconds = diagram.pace.as_millis().max(1).saturating_mul(beats.into());
        let count = if diagram.repeat { "indefinite" } else { "1" };
        Self { end: beats * BEAT, timing: format!("dur=\"{milliseconds}ms\" repeatCount=\"{count}\"") }
    }

    /// Adds a value. The first holds from the start.
    #[inline]
    pub fn key(&self, keys: &mut Keys, tick: u64, value: &dyn Display) {
        if keys.values.is_empty() {
            put!(keys.values, "{value}");
            put!(keys.times, "0");
        }
        if tick > 0 {
            // A time is a fraction of the whole, with enough digits to tell the ticks apart.
            let digits = self.end.ilog10() as usize + 1;
            let fraction = u128::from(tick) * 10_u128.pow(digits as u32) / u128::from(self.end);
            keys.last = keys.values.len() + 1;
            put!(keys.values, ";{value}");
            put!(keys.times, ";0.{fraction:0digits$}");
        }
    }

    /// Writes the element that plays the keys, if there are any. The last value holds to the end.
    #[inline]
    pub fn play(&self, out: &mut String, element: &str, keys: &Keys) {
        if !keys.values.is_empty() {
            let Keys { values, times, last } = keys;
            put!(*out, "<{element} values=\"{values};{}\" keyTimes=\"{times};1\" {}/>", &values[*last..], self.timing);
        }
    }
}
