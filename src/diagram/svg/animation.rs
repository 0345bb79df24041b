//! A record in motion. A man's keys tell only of his own moves, so the size grows in step with the record. Without the
//! animations the picture shows the end.

use alloc::string::String;
use alloc::vec::Vec;

use super::arrow::{self, Clearance, is_hop};
use super::canvas::{Canvas, put};
use super::clock::{BEAT, Clock, Keys};
use super::projection::Spot;
use super::{men, words};
use crate::board::{Cell, CellSet};
use crate::diagram::Diagram;
use crate::diagram::replay::Replay;
use crate::rules::Man;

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

/// Draws the men, and for each ply its arrow and its line of words, which begin at `top`.
#[inline]
pub(super) fn draw(canvas: &mut Canvas<'_>, diagram: &Diagram, replay: &Replay, lines: &[Vec<String>], top: i32) {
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
            arrow::draw(canvas, diagram, &ply.path, CellSet::new());
        }
        words::draw_lines(canvas, line, top);
        canvas.end();
    }
    draw_tracks(canvas, &clock, &flyers, "flyer", BLINK);
}

#[inline]
fn draw_tracks(canvas: &mut Canvas<'_>, clock: &Clock, tracks: &[Track], class: &str, opacity: &str) {
    for track in tracks {
        men::begin(canvas, class, track.man, track.cell);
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
                clock.key(&mut track.motion, start, &canvas.projection.spot(cell));
                clock.key(&mut track.opacity, start, &1);
                clock.key(&mut track.opacity, start + TRAVEL, &0);
                track.cell = None;
            } else if ply.travels && ply.path[0] == cell {
                let flyer = flyers.iter().position(|flyer| flyer.man == track.man).unwrap_or_else(|| {
                    flyers.push(Track::new(track.man, None));
                    flyers.len() - 1
                });
                let flyer = &mut flyers[flyer];
                for (tick, spot) in flight(canvas, diagram, &ply.path) {
                    clock.key(&mut track.motion, start + tick, &spot);
                    clock.key(&mut flyer.motion, start + tick, &spot);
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
fn flight(canvas: &Canvas<'_>, diagram: &Diagram, path: &[Cell]) -> Vec<(u64, Spot)> {
    let (clearance, quarters) = (Clearance::of(diagram), 4 * (path.len() as u64 - 1));
    let mut points = alloc::vec![(0, canvas.projection.spot(path[0]))];
    for (index, link) in path.windows(2).enumerate() {
        let (from, to) = (canvas.projection.spot(link[0]), canvas.projection.spot(link[1]));
        let control = clearance.control(from, to);
        for done in if is_hop(from, to) { 1..5 } else { 4..5 } {
            let blend =
                |from, control, to| ((4 - done) * ((4 - done) * from + 2 * done * control) + done * done * to) / 16;
            let spot = Spot { x: blend(from.x, control.x, to.x), y: blend(from.y, control.y, to.y) };
            points.push((TRAVEL * (4 * index as u64 + done as u64) / quarters, spot));
        }
    }
    points
}
