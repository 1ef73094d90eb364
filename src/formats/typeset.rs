//! Text in either direction, broken into lines and put in the order in which it is seen.
//!
//! egui and the PDF library can each shape one word, Arabic joins included, but neither applies the
//! Unicode bidirectional algorithm. So both are handed pieces, from left to right, that are small
//! enough to need no reordering.

use unicode_bidi::{BidiClass, Level, ParagraphBidiInfo, bidi_class};

pub(crate) const LEFT_TO_RIGHT_MARK: char = '\u{200e}';
pub(crate) const RIGHT_TO_LEFT_MARK: char = '\u{200f}';

pub(crate) fn is_direction_mark(letter: char) -> bool {
    matches!(letter, '\u{200e}' | '\u{200f}' | '\u{61c}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn is_right_to_left_letter(letter: char) -> bool {
    !letter.is_ascii() && matches!(bidi_class(letter), BidiClass::R | BidiClass::AL)
}

/// Digits and signs of the Arabic script, which a shaper would take for a word and turn round.
fn is_arabic_sign(letter: char) -> bool {
    ('\u{600}'..='\u{6ff}').contains(&letter)
        && !matches!(bidi_class(letter), BidiClass::AL | BidiClass::NSM)
}

pub(crate) fn needs_reordering(text: &str) -> bool {
    !text.is_ascii()
        && text
            .chars()
            .any(|letter| is_right_to_left_letter(letter) || is_arabic_sign(letter))
}

/// By most of its letters, so that an English sentence may start with a Hebrew name. A mark in front overrules that.
pub(crate) fn runs_right_to_left(paragraph: &str) -> bool {
    let lead = |letter: char| {
        if is_right_to_left_letter(letter) {
            1
        } else {
            -i64::from(bidi_class(letter) == BidiClass::L)
        }
    };
    paragraph.starts_with(RIGHT_TO_LEFT_MARK)
        || !paragraph.starts_with(LEFT_TO_RIGHT_MARK)
            && paragraph.chars().map(lead).sum::<i64>() > 0
}

/// A paragraph's lines, still in the order of reading. A word is broken only if it is longer than a line.
pub(crate) fn wrap(paragraph: &str, width: f32, mut measure: impl FnMut(&str) -> f32) -> Vec<&str> {
    let (mut lines, mut line_start, mut word_start, mut filled) = (Vec::new(), 0, 0, 0.0);
    for (word_end, _) in unicode_linebreak::linebreaks(paragraph) {
        let word = &paragraph[word_start..word_end];
        let pieces = if measure(word.trim_end()) <= width {
            vec![word]
        } else {
            word.split_inclusive(|_| true).collect()
        };
        for piece in pieces {
            if word_start > line_start && filled + measure(piece.trim_end()) > width {
                lines.push(paragraph[line_start..word_start].trim_end());
                (line_start, filled) = (word_start, 0.0);
            }
            (word_start, filled) = (word_start + piece.len(), filled + measure(piece));
        }
    }
    lines.push(paragraph[line_start..].trim_end());
    lines
}

/// One line as pieces from left to right. A piece is a right-to-left word, in the order of reading,
/// or anything else, in the order in which it is seen.
pub(crate) fn pieces(line: &str, is_right_to_left: bool) -> Vec<String> {
    // In the examiner's lists a dot parts facts, and a Hebrew one must not draw its neighbour's number to itself.
    let line = if is_right_to_left {
        line.into()
    } else {
        line.replace('·', &format!("{LEFT_TO_RIGHT_MARK}·"))
    };
    if line.is_empty() {
        return Vec::new();
    }
    let info = ParagraphBidiInfo::new(
        &line,
        Some(if is_right_to_left {
            Level::rtl()
        } else {
            Level::ltr()
        }),
    );
    let (levels, runs) = info.visual_runs(0..line.len());
    let mut pieces = Vec::new();
    for run in runs {
        let is_reversed = levels[run.start].is_rtl();
        let letters: Vec<char> = line[run]
            .chars()
            .filter(|&letter| !is_direction_mark(letter))
            .collect();
        let is_in_word = |letter: char| {
            is_right_to_left_letter(letter)
                || matches!(bidi_class(letter), BidiClass::NSM | BidiClass::BN)
        };
        let belong_together = |&one: &char, &next: &char| {
            if is_reversed {
                is_in_word(one) && is_in_word(next)
            } else {
                !is_arabic_sign(one) && !is_arabic_sign(next)
            }
        };
        let piece = |chunk: &[char]| {
            chunk
                .iter()
                .map(|&letter| {
                    if is_reversed {
                        mirrored(letter)
                    } else {
                        letter
                    }
                })
                .collect::<String>()
        };
        let first = pieces.len();
        pieces.extend(letters.chunk_by(belong_together).map(piece));
        if is_reversed {
            pieces[first..].reverse();
        }
    }
    pieces
}

fn mirrored(letter: char) -> char {
    const PAIRS: [[char; 2]; 6] = [
        ['(', ')'],
        ['[', ']'],
        ['{', '}'],
        ['<', '>'],
        ['«', '»'],
        ['‹', '›'],
    ];
    PAIRS
        .iter()
        .find_map(|pair| Some(pair[1 - pair.iter().position(|&end| end == letter)?]))
        .unwrap_or(letter)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seen(line: &str) -> Vec<String> {
        pieces(line, runs_right_to_left(line))
            .into_iter()
            .filter(|piece| piece != " ")
            .collect()
    }

    #[test]
    fn a_hebrew_line_runs_leftwards_while_its_numbers_and_latin_words_keep_their_order() {
        assert_eq!(
            seen("פתרת 12 חידות (עם Hanoi Lab) בזמן 1:05."),
            [
                ".",
                "1:05",
                "בזמן",
                "(",
                "Hanoi Lab",
                "עם",
                ")",
                "חידות",
                "12",
                "פתרת"
            ]
        );
        assert_eq!(seen("عدد ١٢ نقلة؟"), ["نقلة؟", "١", "٢", "عدد"]);
    }

    #[test]
    fn a_hebrew_name_in_an_english_line_stays_in_its_place() {
        assert_eq!(
            seen("שרה כהן · 4 weeks · standard").concat(),
            "כהןשרה · 4 weeks · standard"
        );
    }

    #[test]
    fn lines_break_in_the_order_of_reading_and_chinese_keeps_its_stops() {
        let length = |text: &str| text.chars().count() as f32;
        assert_eq!(wrap("אחת שתיים שלוש", 9.0, length), ["אחת שתיים", "שלוש"]);
        assert_eq!(
            wrap("一次走一步。再走", 5.0, length),
            ["一次走一", "步。再走"]
        );
        assert_eq!(wrap("abcdefg h", 3.0, length), ["abc", "def", "g h"]);
    }
}
