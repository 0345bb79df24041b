//! Telling a title, which is dropped, from moves, which must never be.

use alloc::format;
use alloc::string::String;

use super::escape::is_quote;
use super::token::Word;
use super::{is_space, word};
use crate::board::SPAN;
use crate::board::text::{describe, excerpt, plain};
use crate::record::action::Score;
use crate::record::notes::is_lookalike;

/// Whether a line is only a rule across the page, such as `-----` or `* * *`.
#[inline]
pub(super) fn is_rule(line: &str) -> bool {
    let mut marks = line.chars().map(plain).filter(|&typed| typed != ' ');
    marks.clone().nth(2).is_some() && marks.all(|mark| matches!(mark, '-' | '=' | '_' | '*' | '~' | '#'))
}

/// What a line is that stands where a title could.
pub(super) enum Line {
    Title,
    /// It is to be read word by word, and may well be refused.
    Moves,
    /// Prose with a move or a result in it, which would be lost with a title.
    Mixed {
        offset: usize,
        complaint: String,
    },
}

/// `moves_may_follow` says that the record above has no result, so that any doubt counts.
#[inline]
pub(super) fn classify(line: &str, moves_may_follow: bool) -> Line {
    let line = line.trim_end_matches(is_space);
    let is_broken_tag = match line.strip_suffix(']') {
        Some(inside) => line.starts_with('[') || inside.trim_end_matches(is_space).ends_with(is_quote),
        None => line.starts_with('[') && (!line.contains(']') || line.contains('"')),
    };
    if is_broken_tag || after_play(word::after_filler(line)).is_some() {
        return Line::Moves;
    }
    let text = line.split('{').next().unwrap_or(line).trim_end_matches(is_space);
    // One game is named after its move.
    let is_name = !moves_may_follow && text.eq_ignore_ascii_case("salta");
    if !is_name && (text.is_empty() || reads_as_moves(text) || is_like_moves(text, moves_may_follow)) {
        return Line::Moves;
    }
    let Some((offset, play)) = find_play(line) else { return Line::Title };
    let complaint = format!(
        "`{}` would be lost, since its line is neither moves nor a title: write a note in {{braces}}, and a game's \
         moves and result below its [Rules \"…\"] tag",
        excerpt(play, 24)
    );
    Line::Mixed { offset, complaint }
}

/// Whether text that does not read as moves is more likely moves with a mistake than a title.
#[inline]
fn is_like_moves(text: &str, moves_may_follow: bool) -> bool {
    let words = text.split(|typed: char| !typed.is_alphanumeric()).filter(|word| word.contains(char::is_alphabetic));
    // Where any doubt counts, so does a cell of no board.
    let cells =
        words.clone().filter(|word| is_like_cells(word) && (moves_may_follow || after_cell(word).is_some())).count();
    let others = words.clone().count() - cells;
    if moves_may_follow {
        let starts_with_keyword = words.clone().next().is_some_and(|first| {
            // With a capital it is more likely the game's name.
            first == "salta"
                || ["pass", "draw", "resign", "timeout", "undone"]
                    .iter()
                    .any(|keyword| first.get(..keyword.len()).is_some_and(|start| start.eq_ignore_ascii_case(keyword)))
        });
        // `2)` also numbers the games of a file.
        let is_numbered = word::number_len(text).is_some_and(|len| !text[..len].ends_with(')'));
        others == 0 || cells > 0 || starts_with_keyword || text.contains('=') || is_numbered
    } else {
        let after_number = word::number_len(text).map(|_| word::after_filler(text));
        cells > others.max(1) || after_number.and_then(after_cell).is_some_and(|after| !after.starts_with(is_letter))
    }
}

/// The first move from cell to cell, withdrawal or result in a line, and where it is.
#[inline]
fn find_play(line: &str) -> Option<(usize, &str)> {
    line.char_indices().find_map(|(offset, typed)| {
        let before = &line[..offset];
        // The date `2025-1-1` is one word.
        let in_number = before.strip_suffix(|dash| typed.is_ascii_digit() && plain(dash) == '-').unwrap_or(before);
        let is_within_word =
            in_number.ends_with(|last: char| last.is_ascii_digit()) || before.ends_with(is_letter) && is_letter(typed);
        let after = if is_within_word { None } else { after_play(&line[offset..]) }?;
        Some((offset, &line[offset..line.len() - after.len()]))
    })
}

/// What follows the move from cell to cell, the withdrawal or the result that `text` starts with, if it does.
#[inline]
fn after_play(text: &str) -> Option<&str> {
    let after_move = || {
        let is_between = |typed| is_space(typed) || matches!(plain(typed), '-' | ':' | 'x' | '>' | '→');
        let after_origin = after_cell(text)?;
        let destination = after_origin.trim_start_matches(is_between);
        let between = &after_origin[..after_origin.len() - destination.len()];
        let after = after_cell(destination).filter(|_| between.is_empty() || !between.chars().all(is_space))?;
        // `b2b4u` is a word.
        (!between.is_empty() || !after.starts_with(is_letter) || after_cell(after).is_some()).then_some(after)
    };
    let after_withdrawal = |keyword: &str| {
        let (start, after) = text.split_at_checked(keyword.len())?;
        let side =
            start.eq_ignore_ascii_case(keyword).then(|| after.trim_start_matches(is_space))?.strip_prefix('=')?;
        side.trim_start_matches(is_space).strip_prefix(|digit: char| digit.is_ascii_digit())
    };
    after_move()
        .or_else(|| Score::after_stated(text))
        .or_else(|| ["resign", "timeout"].into_iter().find_map(after_withdrawal))
}

/// What follows the cell that `text` starts with, if it does. Its letter may only look like ours.
#[inline]
fn after_cell(text: &str) -> Option<&str> {
    let rank = text.strip_prefix(|file| matches!(plain(file), 'a'..='q') || is_lookalike(file) && is_letter(file))?;
    let (rank, after) = rank.split_at(rank.bytes().take_while(u8::is_ascii_digit).count());
    rank.parse().is_ok_and(|rank: usize| (1..=SPAN).contains(&rank)).then_some(after)
}

/// Whether this would join a cell into a longer word. Chinese, for one, puts no spaces between words.
#[inline]
fn is_letter(typed: char) -> bool {
    typed.is_alphabetic() && (typed < '\u{250}' || is_lookalike(typed))
}

/// What is wrong with a line that looked like a title, if no tags follow it.
#[inline]
pub(super) fn complaint(line: &str) -> String {
    if let Some(complaint) = word::unsupported(word::after_filler(line)) {
        return complaint.into();
    }
    let word: String = line.chars().take_while(|&typed| !is_space(typed)).take(24).collect();
    let found = word.chars().find(|typed| !typed.is_ascii_graphic()).map_or_else(|| format!("`{word}`"), describe);
    format!("expected a move, or a title with a [Rules \"…\"] tag below it, found {found}")
}

/// Whether a word has the shape of `a1` or `a1xc3`, in any script and on any board.
#[inline]
fn is_like_cells(word: &str) -> bool {
    word.split(['x', 'X']).all(|cell| {
        let rank = cell.strip_prefix(char::is_alphabetic).unwrap_or_default();
        (1..=3).contains(&rank.len()) && rank.bytes().all(|digit| digit.is_ascii_digit())
    })
}

/// Whether all of `text` could stand among the moves, and would say something there.
#[inline]
fn reads_as_moves(mut text: &str) -> bool {
    let mut says_something = false;
    while !text.is_empty() {
        let len = match word::filler_len(text) {
            Some(len) => len,
            None => {
                let first = word::first_word(text);
                let Ok(word) = word::parse(first) else { return false };
                says_something |= !matches!(word, Word::Result(Score::Unstated));
                first.len()
            }
        };
        text = text[len..].trim_start_matches(is_space);
    }
    says_something
}
