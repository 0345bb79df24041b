//! The words among the moves, and how a title differs from them.

use alloc::format;
use alloc::string::String;

use super::action::{Action, Score, UNDONE};
use super::error::{Cause, Location, ReadError};
use super::lex::is_broken_tag;
use super::notes::{is_lookalike, is_quote, is_space};
use crate::board::SPAN;
use crate::board::text::{MAX_TEXT_LEN, ParseError, Scanner, describe, excerpt, plain};
use crate::game::{Path, Spelling};

/// Something that stands among the moves.
pub(super) enum Word {
    Action(Action),
    Path(Path),
    Undone,
    Result(Score),
}

/// The words of a text, each with its offset. Move numbers, commas and marks such as `!` are left out.
#[inline]
pub(super) fn split(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut rest = text;
    core::iter::from_fn(move || {
        rest = rest.trim_start_matches(is_space);
        while let Some(len) = punctuation_len(rest).or_else(|| number_len(rest)) {
            rest = rest[len..].trim_start_matches(is_space);
        }
        let (offset, word) = (text.len() - rest.len(), first_word(rest));
        rest = &rest[word.len()..];
        (!word.is_empty()).then_some((offset, word))
    })
}

/// The length of the dot, comma or mark that `text` starts with, if it does. Some marks are long: `$1`, or `+/-`.
#[inline]
fn punctuation_len(text: &str) -> Option<usize> {
    match text.as_bytes() {
        [b'$', b'0'..=b'9', rest @ ..] => Some(2 + rest.iter().take_while(|next| next.is_ascii_digit()).count()),
        [b'+', b'/', b'-' | b'=', ..] | [b'-' | b'=', b'/', b'+', ..] => Some(3),
        [b'+', b'-' | b'=', ..] | [b'-' | b'=', b'+', ..] => Some(2),
        [first, ..] if first.is_ascii_alphanumeric() => None,
        _ => text.chars().next().filter(|&first| ".…,!?+#‼⁇⁈⁉±∓⩲⩱∞□".contains(first)).map(char::len_utf8),
    }
}

/// The length of the move number that `text` starts with, if it does: `1.`, `1)` or `1.)`.
#[inline]
fn number_len(text: &str) -> Option<usize> {
    const MOST_DIGITS: usize = u32::MAX.ilog10() as usize + 1;
    let digits = text.bytes().take(MOST_DIGITS).take_while(u8::is_ascii_digit).count();
    let mark = text[digits..].trim_start_matches(is_space);
    let after_mark = mark.strip_prefix(".)").or_else(|| mark.strip_prefix(['.', '…', ')']))?;
    (digits > 0).then_some(text.len() - after_mark.len())
}

/// The word that `text` starts with: at least one character of it.
#[inline]
fn first_word(text: &str) -> &str {
    // These join the parts of a word, with or without spaces around them.
    let is_joiner = |typed| matches!(plain(typed), '-' | ':' | 'x' | '=' | '/');
    let mut chars = text.char_indices();
    let Some((_, mut last)) = chars.next() else { return text };
    let mut end = last.len_utf8();
    for (offset, typed) in chars.filter(|&(_, typed)| !is_space(typed)) {
        let is_apart = offset > end && !is_joiner(last) && !is_joiner(typed);
        let is_next = matches!(typed, '[' | '(' | ';' | '*') || punctuation_len(&text[offset..]).is_some();
        if is_apart || last == '*' || is_next || end > MAX_TEXT_LEN {
            break;
        }
        (last, end) = (typed, offset + typed.len_utf8());
    }
    &text[..end]
}

#[inline]
pub(super) fn parse(word: &str) -> Result<Word, ParseError> {
    if let Some(complaint) = unsupported(word) {
        return Err(ParseError::new(0, complaint));
    }
    if word.starts_with(|first: char| first.is_ascii_digit() || matches!(first, '½' | '*')) {
        return parse_score(word);
    }
    Scanner::read_all(word, |scanner| {
        let start = scanner.clone();
        match Action::scan_unless_move(scanner)? {
            Some(action) => Ok(Word::Action(action)),
            None if scanner.eat_word(UNDONE) => Ok(Word::Undone),
            None => match Spelling::scan(scanner) {
                Ok(Spelling::Move(mv)) => Ok(Word::Action(Action::Move(mv))),
                Ok(Spelling::Path(path)) => Ok(Word::Path(path)),
                Err(error) if starts_like_a_cell(word) => Err(error),
                Err(_) => Err(start.expected("a move, a result or a {comment}")),
            },
        }
    })
}

#[inline]
fn parse_score(word: &str) -> Result<Word, ParseError> {
    if let Some(score) = Score::parse(word) {
        return Ok(Word::Result(score));
    }
    // Names a foreign character by its code point. Two spaces are as long as `½`, so the offsets hold.
    Scanner::new(&word.replace('½', "  "))?;
    let found = excerpt(word, 24);
    Err(ParseError::new(0, format!("expected a move number such as `12.`, or 1-0, 0-1, 1/2-1/2 or *, found `{found}`")))
}

/// Why `text` is refused, if it starts with something that PGN has and a record does not.
#[inline]
fn unsupported(text: &str) -> Option<&'static str> {
    match text.chars().next()? {
        '(' => Some("a record cannot hold a variation in parentheses: put it in {braces} to keep it as a comment"),
        ';' => Some("`;` may begin a comment or separate moves: use {braces} for a comment, and spaces between moves"),
        _ => None,
    }
}

#[inline]
fn starts_like_a_cell(word: &str) -> bool {
    word.strip_prefix(is_letter).is_some_and(|rank| rank.starts_with(|digit: char| digit.is_ascii_digit()))
}

/// Whether a text begins as moves do, if perhaps with a mistyped one.
#[inline]
pub(super) fn starts_like_moves(text: &str) -> bool {
    split(text).next().is_none_or(|(_, word)| starts_like_a_cell(word) || parse(word).is_ok())
}

/// Checks that a line above a record's tags is a title, and so may be dropped: it holds no result and no move from cell
/// to cell, and is not made of moves alone. The line begins at `at`.
#[inline]
pub(super) fn check_title(line: &str, at: Location) -> Result<(), ReadError> {
    // One game is named after its move.
    let is_name = ["Salta", "SALTA"].contains(&line.trim_end_matches(is_space));
    let first = split(line).next().map(|(offset, _)| offset);
    // One star at the end is a result, and several are an ornament.
    let star = || line.find('*').filter(|&star| line[star + 1..].chars().all(is_space)).map(|star| (star, "*"));
    let play = find_play(line).or_else(star);
    let is_moves = !is_name && split(line).all(|(_, word)| parse(word).is_ok());
    if let Some(offset) = first.filter(|&first| is_moves || play.is_some_and(|(offset, _)| offset == first)) {
        return Err(at.within(line, offset).error(Cause::MissingRules));
    }
    if let Some((offset, play)) = play {
        return Err(at.within(line, offset).syntax(format!(
            "`{}` would be lost, since its line is neither moves nor a title: write a note in {{braces}}, and a game's \
             moves and result below its [Rules \"…\"] tag",
            excerpt(play, 24)
        )));
    }
    let inside = line.trim_end_matches(is_space).strip_suffix(']');
    if is_broken_tag(line) || inside.is_some_and(|inside| inside.trim_end_matches(is_space).ends_with(is_quote)) {
        return Err(at.syntax("expected a whole tag, such as [Rules \"halma\"]"));
    }
    Ok(())
}

/// What is wrong with a line that is not moves, and has no tags below it to be the title of.
#[inline]
pub(super) fn stray(line: &str, at: Location) -> ReadError {
    let (offset, word) = split(line).next().unwrap_or((0, line));
    let quoted = || format!("`{}`", excerpt(word, 24));
    let found = word.chars().find(|&typed| plain(typed) > '~').map_or_else(quoted, describe);
    let complaint = format!("expected a move, or a title with a [Rules \"…\"] tag below it, found {found}");
    at.within(line, offset).syntax(unsupported(word).map_or(complaint, String::from))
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
