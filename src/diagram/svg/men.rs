//! The men: what tells them apart, the arrow of a move, and their motion in an animation.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Display;

use super::canvas::{Canvas, DOT, Paint, Pixel, UNIT, draw_lines, put};
use crate::board::{Cell, CellSet};
use crate::diagram::theme::{LIVERIES, Part};
use crate::diagram::{Diagram, Replay};
use crate::game::Army;
use crate::rules::{Emblem, Man, Symbol};

const DIAMETER: i32 = 32;
const DISC: &str = "M0 0h0";
const NUMBER_SIZE: i32 = 15;

/// A circle, a triangle, a square, a cross, a diamond, a bar, a wedge and an hourglass.
const SHAPES: [&str; LIVERIES] = [
    "m0-6a6 6 0 1 0 .1 0z",
    "m0-8 7 13h-14z",
    "m-6-6h12v12h-12z",
    "m-2-7h4v5h5v4h-5v5h-4v-5h-5v-4h5z",
    "m0-9 6 9-6 9-6-9z",
    "m-8-3h16v6h-16z",
    "m0 8 7-13h-14z",
    "m-6-7h12l-12 14h12z",
];

/// Salta's star, moon and sun, to the left of the cell's centre.
const EMBLEMS: [&str; 3] = [
    "m-5-8 2 5.5h5.5l-4.5 3.5 2 6-5-3.5-5 3.5 2-6-4.5-3.5h5.5z",
    "m-1-6a6.5 6.5 0 1 0 0 12 7 7 0 0 1 0-12",
    "m-9 0a4 4 0 0 0 8 0 4 4 0 0 0-8 0",
];
const SUN_RAYS: &str = "m-5-7v1m0 12v1m-7-7h1m12 0h1m-12-5 .7.7m8.6 8.6.7.7m-10 0 .7-.7m8.6-8.6.7-.7";

/// An army's shape, as path data relative to a cell's centre.
#[inline]
pub(super) fn shape(army: Army) -> &'static str {
    SHAPES[army.index() % LIVERIES]
}

/// Begins a man's group, and draws him in it. A man on no cell is there only to be animated, and is not seen.
#[inline]
pub(super) fn begin_man(canvas: &mut Canvas<'_>, class: &str, man: Man, cell: Option<Cell>) {
    let (army, color) = (man.army, Part::Men(man.army));
    put!(canvas.out, "\n<g class=\"jr-{class}\" data-army=\"{army}\"");
    if let Some(symbol) = man.symbol {
        put!(canvas.out, " data-symbol=\"{symbol}\"");
    }
    match cell {
        Some(cell) => {
            put!(canvas.out, " data-cell=\"{cell}\" transform=\"translate({})\">", canvas.projection.center(cell))
        }
        None => put!(canvas.out, " opacity=\"0\">"),
    }
    let Some(symbol) = man.symbol else {
        canvas.path(Paint::Stroke(color, DIAMETER), DISC);
        return canvas.path(Paint::Fill(Part::Emblem), &format!("M0 0{}", shape(army)));
    };
    canvas.path(Paint::Stroke(color, DIAMETER + 4), DISC);
    let is_hollow = army != Army::new(0);
    if is_hollow {
        canvas.path(Paint::Stroke(Part::Emblem, DIAMETER - 2), DISC);
    }
    draw_symbol(canvas, Pixel::default(), symbol, [if is_hollow { color } else { Part::Emblem }; 2]);
}

/// Draws one of Salta's symbols as its emblem and its number, each in its colour.
#[inline]
pub(super) fn draw_symbol(canvas: &mut Canvas<'_>, at: Pixel, symbol: Symbol, [emblem, number]: [Part; 2]) {
    canvas.path(Paint::Fill(emblem), &format!("M{at}{}", EMBLEMS[symbol.emblem() as usize]));
    if symbol.emblem() == Emblem::Sun {
        canvas.path(Paint::Stroke(emblem, 1), &format!("M{at}{SUN_RAYS}"));
    }
    canvas.begin_words(number, NUMBER_SIZE);
    canvas.word(at.moved(8, 0), &symbol.number().to_string());
    canvas.end();
}

const RING: &str = "m-18 0a18 18 0 0 0 36 0 18 18 0 0 0-36 0";
const HEAD: i32 = 10;

/// How far the arrow stays from the middle of a man that it leaves, of its last cell, and of a man that it hops over.
struct Clearance {
    start: i32,
    end: i32,
    hop: i32,
}

impl Clearance {
    /// The arrow may touch a plain man, but must leave all of a symbol to be read.
    #[inline]
    fn of(diagram: &Diagram) -> Self {
        if diagram.has_symbols() { Self { start: 18, end: 19, hop: 21 } } else { Self { start: 13, end: 10, hop: 15 } }
    }

    /// The control point of a link's curve. A step is straight, and a hop is an arc.
    #[inline]
    fn control(&self, from: Pixel, to: Pixel) -> Pixel {
        let way = from.way_to(to);
        let bulge = if is_hop(from, to) { 2 * self.hop } else { 0 };
        from.moved(way.x / 2, way.y / 2).along(Pixel { x: way.y, y: -way.x }, bulge)
    }
}

#[inline]
fn is_hop(from: Pixel, to: Pixel) -> bool {
    from.way_to(to).length() > UNIT * 3 / 2
}

/// Draws a path as an arrow, or as a ring if it has one cell. It leaves a dot on each cell that has no man or symbol.
#[inline]
pub(super) fn draw_arrow(canvas: &mut Canvas<'_>, diagram: &Diagram, path: &[Cell], mut taken: CellSet) {
    let mut path = path.to_vec();
    path.dedup();
    let Some((&last, landings)) = path.split_last() else { return };
    for grounds in diagram.armies.iter().filter(|grounds| !grounds.targets.is_empty()) {
        taken |= grounds.goal;
    }
    let (clearance, mut data) = (Clearance::of(diagram), String::new());
    if landings.is_empty() {
        put!(data, "M{}{RING}", canvas.projection.center(last));
    }
    for (index, &cell) in landings.iter().enumerate() {
        let (from, to) = (canvas.projection.center(cell), canvas.projection.center(path[index + 1]));
        let control = clearance.control(from, to);
        if index == 0 {
            put!(data, "M{}", from.along(from.way_to(control), if taken.contains(cell) { clearance.start } else { 0 }));
        }
        if index + 1 < landings.len() {
            put!(data, "Q{control} {to}");
        } else {
            let (tip, back) = (to.along(to.way_to(control), clearance.end), to.way_to(control));
            let barb = |side| tip.along(back, HEAD).along(Pixel { x: back.y, y: -back.x }, side * HEAD * 3 / 5);
            put!(data, "Q{control} {tip}M{} {tip} {}", barb(1), barb(-1));
        }
    }
    let dots = landings.iter().copied().collect::<CellSet>() - taken;
    put!(canvas.out, "\n<g class=\"jr-path\">");
    for &(part, width) in &[(Part::Halo, 6), (Part::Path, 3)] {
        canvas.path(Paint::Stroke(part, width), &data);
        canvas.stamp(Paint::Stroke(part, width + 6), DOT, dots);
    }
    canvas.end();
}

/// The ticks of one ply.
const BEAT: u64 = 1000;
/// The beats for which the end is shown.
const FINAL_BEATS: u64 = 3;

/// The time of an animation. Each SMIL element lasts the whole of it, so none needs an `id`.
struct Clock {
    end: u64,
    /// The attributes that every animation has.
    timing: String,
}

/// The values that an attribute has at some ticks, in order.
#[derive(Default)]
struct Keys {
    values: String,
    times: String,
    /// Where the last value begins.
    last: usize,
}

impl Clock {
    /// One beat shows the start, one each ply, and a few the end.
    #[inline]
    fn new(diagram: &Diagram, plies: usize) -> Self {
        let beats = 1 + plies as u64 + FINAL_BEATS;
        let milliseconds = diagram.pace.as_millis().max(1).saturating_mul(beats.into());
        let count = if diagram.repeat { "indefinite" } else { "1" };
        Self { end: beats * BEAT, timing: format!("dur=\"{milliseconds}ms\" repeatCount=\"{count}\"") }
    }

    /// Adds a value. The first holds from the start.
    #[inline]
    fn key(&self, keys: &mut Keys, tick: u64, value: &dyn Display) {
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
    fn play(&self, out: &mut String, element: &str, keys: &Keys) {
        if !keys.values.is_empty() {
            let Keys { values, times, last } = keys;
            put!(*out, "<{element} values=\"{values};{}\" keyTimes=\"{times};1\" {}/>", &values[*last..], self.timing);
        }
    }
}

/// The ticks of a beat for which men move. Then they rest.
const TRAVEL: u64 = 700;

const MOTION: &str = "animateTransform attributeName=\"transform\" type=\"translate\"";
const FADE: &str = "animate attributeName=\"opacity\"";
const BLINK: &str = "animate attributeName=\"opacity\" calcMode=\"discrete\"";
const SHOW: &str = "animate attributeName=\"visibility\" calcMode=\"discrete\"";

struct Track {
    man: Man,
    /// Where he stands, while he is on the board.
    cell: Option<Cell>,
    motion: Keys,
    opacity: Keys,
}

impl Track {
    #[inline]
    fn new(man: Man, cell: Option<Cell>) -> Self {
        Self { man, cell, motion: Keys::default(), opacity: Keys::default() }
    }
}

/// Draws the men, and for each ply its arrow and its line of words, which begin at `top`. A man's keys tell
/// only of his own moves, so the size grows in step with the record. Without the animations the picture shows the end.
#[inline]
pub(super) fn draw_replay(
    canvas: &mut Canvas<'_>,
    diagram: &Diagram,
    replay: &Replay,
    lines: &[Vec<String>],
    top: i32,
) {
    let clock = Clock::new(diagram, replay.plies.len());
    let (tracks, flyers) = tracks(canvas, diagram, replay, &clock);
    draw_tracks(canvas, &clock, &tracks, "man", FADE);
    for (beat, line) in lines.iter().enumerate() {
        let (is_last, mut keys) = (beat + 1 == lines.len(), Keys::default());
        if beat > 0 {
            clock.key(&mut keys, 0, &"hidden");
        }
        clock.key(&mut keys, beat as u64 * BEAT, &"visible");
        if !is_last {
            clock.key(&mut keys, (beat as u64 + 1) * BEAT, &"hidden");
        }
        put!(canvas.out, "\n<g class=\"jr-ply\"{}>", if is_last { "" } else { " visibility=\"hidden\"" });
        clock.play(&mut canvas.out, SHOW, &keys);
        // The outcome keeps the last arrow.
        if let Some(ply) = replay.plies[..beat.min(replay.plies.len())].last() {
            draw_arrow(canvas, diagram, &ply.path, CellSet::new());
        }
        draw_lines(canvas, line, top);
        canvas.end();
    }
    draw_tracks(canvas, &clock, &flyers, "flyer", BLINK);
}

#[inline]
fn draw_tracks(canvas: &mut Canvas<'_>, clock: &Clock, tracks: &[Track], class: &str, opacity: &str) {
    for track in tracks {
        begin_man(canvas, class, track.man, track.cell);
        clock.play(&mut canvas.out, MOTION, &track.motion);
        clock.play(&mut canvas.out, opacity, &track.opacity);
        canvas.end();
    }
}

/// The track of each man, and of each flyer. SVG cannot bring a man to the front, so a flyer that looks like him goes
/// with him, above all others.
#[inline]
fn tracks(canvas: &Canvas<'_>, diagram: &Diagram, replay: &Replay, clock: &Clock) -> (Vec<Track>, Vec<Track>) {
    let (mut tracks, mut flyers) = (Vec::new(), Vec::<Track>::new());
    // The tracks of the men on the board.
    let mut standing = Vec::new();
    for &(cell, man) in &replay.start {
        standing.push(tracks.len());
        tracks.push(Track::new(man, Some(cell)));
    }
    for (index, ply) in replay.plies.iter().enumerate() {
        let start = (index as u64 + 1) * BEAT;
        for &index in &standing {
            let track = &mut tracks[index];
            let Some(cell) = track.cell else { continue };
            if ply.lifted.contains(&cell) {
                clock.key(&mut track.motion, start, &canvas.projection.center(cell));
                clock.key(&mut track.opacity, start, &1);
                clock.key(&mut track.opacity, start + TRAVEL, &0);
                track.cell = None;
            } else if ply.travels && ply.path[0] == cell {
                let flyer = flyers.iter().position(|flyer| flyer.man == track.man).unwrap_or_else(|| {
                    flyers.push(Track::new(track.man, None));
                    flyers.len() - 1
                });
                let flyer = &mut flyers[flyer];
                for (tick, pixel) in flight(canvas, diagram, &ply.path) {
                    clock.key(&mut track.motion, start + tick, &pixel);
                    clock.key(&mut flyer.motion, start + tick, &pixel);
                }
                clock.key(&mut flyer.opacity, 0, &0);
                clock.key(&mut flyer.opacity, start, &1);
                clock.key(&mut flyer.opacity, start + TRAVEL, &0);
                track.cell = ply.path.last().copied();
            }
        }
        standing.retain(|&index| tracks[index].cell.is_some());
        for &(cell, man) in &ply.dropped {
            let mut track = Track::new(man, Some(cell));
            clock.key(&mut track.opacity, start, &0);
            clock.key(&mut track.opacity, start + TRAVEL, &1);
            standing.push(tracks.len());
            tracks.push(track);
        }
    }
    (tracks, flyers)
}

/// Points on the arrow's curves, each with its tick from the start of the ply.
#[inline]
fn flight(canvas: &Canvas<'_>, diagram: &Diagram, path: &[Cell]) -> Vec<(u64, Pixel)> {
    let (clearance, quarters) = (Clearance::of(diagram), 4 * (path.len() as u64 - 1));
    let mut points = alloc::vec![(0, canvas.projection.center(path[0]))];
    for (index, link) in path.windows(2).enumerate() {
        let (from, to) = (canvas.projection.center(link[0]), canvas.projection.center(link[1]));
        let control = clearance.control(from, to);
        for done in if is_hop(from, to) { 1..5 } else { 4..5 } {
            let blend =
                |from, control, to| ((4 - done) * ((4 - done) * from + 2 * done * control) + done * done * to) / 16;
            let pixel = Pixel { x: blend(from.x, control.x, to.x), y: blend(from.y, control.y, to.y) };
            points.push((TRAVEL * (4 * index as u64 + done as u64) / quarters, pixel));
        }
    }
    points
}
