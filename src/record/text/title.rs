//! Telling a title, which is dropped, from moves, which must never be.

use alloc::format;
use alloc::string::String;

use super::escape::is_quote;
use super::token::{Score, Word};
use super::{is_space, word};
use crate::text::{describe, plain};

/// Whether a line is only a rule across the page, such as `-----` or `* * *`.
pub(super) fn is_rule(line: &str) -> bool {
    let mut marks = line.chars().map(plain).filter(|&typed| typed != ' ');
    marks.clone().nth(2).is_some() && marks.all(|mark| matches!(mark, '-' | '=' | '_' | '*' | '~' | '#'))
}

/// Whether a line is prose. `moves_may_follow` says that the record above has no result, so that any doubt counts.
pub(super) fn is_title(line: &str, moves_may_follow: bool) -> bool {
    let line = line.trim_end_matches(is_space);
    let is_broken_tag = match line.strip_suffix(']') {
        Some(inside) => line.starts_with('[') || inside.trim_end_matches(is_space).ends_with(is_quote),
        None => line.starts_with('[') && (!line.contains(']') || line.contains('"')),
    };
    let text = line.split('{').next().unwrap_or(line).trim_end_matches(is_space);
    if is_broken_tag || text.is_empty() {
        return false;
    }

    let words = text.split(|typed: char| !typed.is_alphanumeric()).filter(|word| word.contains(char::is_alphabetic));
    let cells = words.clone().filter(|word| is_like_cells(word)).count();
    let others = words.clone().count() - cells;
    if moves_may_follow {
        let starts_with_keyword = words.clone().next().is_some_and(|first| {
            ["pass", "draw", "resign", "timeout", "undone"]
                .iter()
                .any(|keyword| first.get(..keyword.len()).is_some_and(|start| start.eq_ignore_ascii_case(keyword)))
        });
        let has_a_trace = cells > 0 || starts_with_keyword || text.contains('=') || word::number_len(text).is_some();
        others > 0 && !has_a_trace && !reads_as_moves(text)
    } else {
        // One game is named after its move.
        text.eq_ignore_ascii_case("salta") || cells <= others && !reads_as_moves(text)
    }
}

/// What is wrong with a line that looked like a title, if no tags follow it.
pub(super) fn complaint(line: &str) -> String {
    let word: String = line.chars().take_while(|&typed| !is_space(typed)).take(24).collect();
    let found = word.chars().find(|typed| !typed.is_ascii_graphic()).map_or_else(|| format!("`{word}`"), describe);
    format!("expected a move, or a title with a [Rules \"…\"] tag below it, found {found}")
}

/// Whether a word has the shape of `a1` or `a1xc3`, in any script and on any board.
fn is_like_cells(word: &str) -> bool {
    word.split(['x', 'X']).all(|cell| {
        let rank = cell.strip_prefix(char::is_alphabetic).unwrap_or_default();
        (1..=3).contains(&rank.len()) && rank.bytes().all(|digit| digit.is_ascii_digit())
    })
}

/// Whether all of `text` could stand among the moves, and would say something there.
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
