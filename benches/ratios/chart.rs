//! The list and count ratios as a bar chart. It paints its own background, so it reads on light and dark pages.

use crate::generation::{BackendSpeed, Speeds};

const INK: &str = "#1f2328";
const FAINT_INK: &str = "#59636e";
const GRID: &str = "#d8dee4";
/// One for each back end, darker as the vectors get wider, so that they differ in grey too.
const COLORS: [&str; 3] = ["#e0a23b", "#3f93d2", "#173f73"];

const WIDTH: f64 = 890.0;
const LEFT: f64 = 190.0;
const TOP: f64 = 108.0;
const PANEL: f64 = 300.0;
const PANEL_GAP: f64 = 50.0;
const BAR: f64 = 13.0;
const GROUP_GAP: f64 = 13.0;

type Time = fn(&BackendSpeed) -> f64;
const PANELS: [(&str, Time); 2] = [("Listing", |speed| speed.list), ("Counting", |speed| speed.count)];

fn text(x: f64, y: f64, attributes: &str, words: &str) -> String {
    let words = words.replace('&', "&amp;").replace('<', "&lt;");
    format!("<text x=\"{x:.1}\" y=\"{y:.1}\" {attributes}>{words}</text>\n")
}

fn rectangle(x: f64, y: f64, width: f64, height: f64, color: &str) -> String {
    format!("<rect x=\"{x:.1}\" y=\"{y:.1}\" width=\"{width:.1}\" height=\"{height:.1}\" fill=\"{color}\"/>\n")
}

/// `super-chinese-checkers` as `Super Chinese Checkers`.
fn title(name: &str) -> String {
    Vec::from_iter(name.split('-').map(|word| word[..1].to_uppercase() + &word[1..])).join(" ")
}

pub fn draw(speeds: &[Speeds], cpu: &str) -> String {
    let backends = &speeds[0].backends;
    let bars = BAR * backends.len() as f64;
    let group_top = |game: usize| TOP + GROUP_GAP / 2.0 + game as f64 * (bars + GROUP_GAP);
    let bottom = group_top(speeds.len()) - GROUP_GAP / 2.0;
    let height = bottom + 34.0;
    let faint = format!("fill=\"{FAINT_INK}\" font-size=\"11\"");

    let heading = "Times as fast as the baseline lists moves";
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" \
         viewBox=\"0 0 {WIDTH} {height}\" font-family=\"sans-serif\" font-size=\"13\" fill=\"{INK}\" role=\"img\">\n\
         <title>{heading}</title>\n<rect width=\"100%\" height=\"100%\" rx=\"8\" fill=\"#fff\"/>\n"
    );
    svg += &text(20.0, 32.0, "font-size=\"17\" font-weight=\"bold\"", heading);
    let note = format!("Mid-game positions, one thread, {cpu}. The dark line at 1 is the baseline.");
    svg += &text(20.0, 52.0, &format!("fill=\"{FAINT_INK}\""), &note);
    for (i, (speed, color)) in backends.iter().zip(COLORS).enumerate() {
        let x = 20.0 + 90.0 * i as f64;
        svg += &(rectangle(x, 65.0, 12.0, 12.0, color) + &text(x + 17.0, 75.5, "", &speed.backend.to_string()));
    }
    for (i, game) in speeds.iter().enumerate() {
        svg += &text(LEFT - 10.0, group_top(i) + bars / 2.0 + 4.0, "text-anchor=\"end\"", &title(game.game));
    }

    for (panel, (name, time)) in PANELS.into_iter().enumerate() {
        let left = LEFT + panel as f64 * (PANEL + PANEL_GAP);
        let ratios = speeds.iter().flat_map(|game| game.backends.iter().map(|speed| game.baseline / time(speed)));
        let most = ratios.fold(1.0, f64::max);
        let (scale, tick) = (PANEL / most, (most / 8.0).ceil() as usize);
        svg += &text(left, TOP - 8.0, "font-weight=\"bold\"", name);
        for value in (0..=most as usize).step_by(tick) {
            let x = left + value as f64 * scale;
            svg += &rectangle(x - 0.5, TOP, 1.0, bottom - TOP, GRID);
            svg += &text(x, bottom + 15.0, &format!("{faint} text-anchor=\"middle\""), &value.to_string());
        }
        for (i, game) in speeds.iter().enumerate() {
            for (j, (speed, color)) in game.backends.iter().zip(COLORS).enumerate() {
                let (ratio, y) = (game.baseline / time(speed), group_top(i) + j as f64 * BAR);
                svg += &rectangle(left, y, ratio * scale, BAR - 1.0, color);
                let x = left + ratio.max(1.0) * scale + 4.0;
                svg += &text(x, y + BAR - 3.0, "font-size=\"11\"", &format!("{ratio:.1}"));
            }
        }
        svg += &rectangle(left + scale - 0.5, TOP, 1.0, bottom - TOP, INK);
    }
    svg + "</svg>\n"
}
