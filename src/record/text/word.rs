//! The words among the moves.

use alloc::format;

use super::is_space;
use super::token::{UNDONE, Word};
use crate::board::text::{MAX_TEXT_LEN, ParseError, ParseErrorKind, Scanner, excerpt, plain};
use crate::game::Spelling;
use crate::record::Action;
use crate::record::action::Score;

/// Whether this means nothing among the moves: the dots of a number, a comma, or a mark such as `!`.
#[inline]
fn is_punctuation(typed: char) -> bool {
    matches!(typed, '.' | '…' | ',' | '!' | '?' | '+' | '#' | '‼' | '⁇' | '⁈' | '⁉' | '±' | '∓' | '⩲' | '⩱' | '∞' | '□')
}

/// The length of the punctuation that `text` starts with, if it does. Some marks are longer: `$1`, or `+/-` for `±`.
#[inline]
fn punctuation_len(text: &str) -> Option<usize> {
    match text.as_bytes() {
        [b'$', b'0'..=b'9', rest @ ..] => Some(2 + rest.iter().take_while(|next| next.is_ascii_digit()).count()),
        [b'+', b'/', b'-' | b'=', ..] | [b'-' | b'=', b'/', b'+', ..] => Some(3),
        [b'+', b'-' | b'=', ..] | [b'-' | b'=', b'+', ..] => Some(2),
        _ => text.chars().next().filter(|&first| is_punctuation(first)).map(char::len_utf8),
    }
}

/// Why `text` is refused, if it starts with something that PGN has and a record does not.
#[inline]
pub(super) fn unsupported(text: &str) -> Option<&'static str> {
    match text.chars().next()? {
        '(' => Some("a record cannot hold a variation in parentheses: put it in {braces} to keep it as a comment"),
        ';' => Some("`;` may begin a comment or separate moves: use {braces} for a comment, and spaces between moves"),
        _ => None,
    }
}

/// Whether this joins the parts of a word, with or without spaces around it.
#[inline]
fn is_joiner(typed: char) -> bool {
    matches!(plain(typed), '-' | ':' | 'x' | '=' | '/')
}

/// The length of the move number that `text` starts with, if it does: `1.`, `1)` or `1.)`.
#[inline]
pub(super) fn number_len(text: &str) -> Option<usize> {
    const MOST_DIGITS: usize = u32::MAX.ilog10() as usize + 1;
    let digits = text.bytes().take(MOST_DIGITS).take_while(u8::is_ascii_digit).count();
    let mark = text[digits..].trim_start_matches(is_space);
    let after_mark = mark.strip_prefix(".)").or_else(|| mark.strip_prefix(['.', '…', ')']))?;
    (digits > 0).then_some(text.len() - after_mark.len())
}

/// The length of the move number or the punctuation that `text` starts with, if it does.
#[inline]
pub(super) fn filler_len(text: &str) -> Option<usize> {
    punctuation_len(text).or_else(|| number_len(text))
}

/// What follows the move numbers, punctuation and spaces that `text` starts with.
#[inline]
pub(super) fn after_filler(mut text: &str) -> &str {
    while let Some(len) = filler_len(text) {
        text = text[len..].trim_start_matches(is_space);
    }
    text
}

/// Whether the last word of `text` is a result.
#[inline]
pub(super) fn ends_with_result(text: &str) -> bool {
    Score::ends(text.trim_end_matches(|typed| is_space(typed) || is_punctuation(typed)))
}

/// The word that `text` starts with: at least one character of it.
#[inline]
pub(super) fn first_word(text: &str) -> &str {
    let mut chars = text.char_indices();
    let Some((_, mut last)) = chars.next() else { return text };
    let mut end = last.len_utf8();
    for (offset, typed) in chars.filter(|&(_, typed)| !is_space(typed)) {
        let is_apart = offset > end && !is_joiner(last) && !is_joiner(typed);
        let is_next = matches!(typed, '{' | '[' | '(' | ';' | '*') || punctuation_len(&text[offset..]).is_some();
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
    Scanner::read_all(word, |scanner| match Action::scan_unless_move(scanner)? {
        Some(action) => Ok(Word::Action(action)),
        None if scanner.eat_word(UNDONE) => Ok(Word::Undone),
        None => parse_move(scanner, word),
    })
}

#[inline]
fn parse_move(scanner: &mut Scanner<'_>, word: &str) -> Result<Word, ParseError> {
    let start = scanner.clone();
    let is_like_a_cell = matches!(word.as_bytes(), [b'a'..=b'z' | b'A'..=b'Z', b'0'..=b'9', ..]);
    match Spelling::scan(scanner) {
        Ok(Spelling::Move(mv)) => Ok(Word::Action(Action::Move(mv))),
        Ok(Spelling::Path(path)) => Ok(Word::Path((*path).into())),
        Err(error) if is_like_a_cell => Err(error),
        Err(_) => Err(start.expected("a move, a result or a {comment}").of_kind(ParseErrorKind::NotAMove)),
    }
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
