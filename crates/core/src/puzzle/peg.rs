//! Pegs, which are named by letter from the left.

use core::fmt;

use super::NotationError;

pub const MIN_PEGS: u8 = 3;
pub const MAX_PEGS: u8 = 8;

const NAMES: [&str; MAX_PEGS as usize] = ["A", "B", "C", "D", "E", "F", "G", "H"];

/// Holds the peg's place from the left, counted from 0. It is always below `MAX_PEGS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Peg(pub(super) u8);

impl Peg {
    pub const A: Self = Self(0);

    /// The peg at this place from the left, counted from 0, if the board has one there.
    pub fn at(index: usize, peg_count: u8) -> Option<Self> {
        Self::all_of(peg_count).nth(index)
    }

    /// The pegs of a board, from the left.
    pub fn all_of(peg_count: u8) -> impl Iterator<Item = Self> + Clone {
        (0..peg_count.min(MAX_PEGS)).map(Self)
    }

    pub fn last(peg_count: u8) -> Self {
        Self(peg_count.clamp(1, MAX_PEGS) - 1)
    }

    /// Accepts either letter case.
    pub fn from_letter(letter: char, peg_count: u8) -> Option<Self> {
        let capital = u8::try_from(letter.to_ascii_uppercase()).ok()?;
        let index = capital.checked_sub(b'A')?;
        (index < peg_count.min(MAX_PEGS)).then_some(Self(index))
    }

    /// Reads a text that is exactly one peg's letter.
    pub fn from_name(text: &str, peg_count: u8) -> Result<Self, NotationError> {
        let named = Self::all_of(peg_count).find(|peg| peg.name().eq_ignore_ascii_case(text));
        named.ok_or_else(|| NotationError::UnknownPeg {
            text: text.into(),
            peg_count,
        })
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn name(self) -> &'static str {
        NAMES[self.index()]
    }

    pub(super) fn letter(self) -> char {
        char::from(b'A' + self.0)
    }
}

impl fmt::Display for Peg {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name())
    }
}
