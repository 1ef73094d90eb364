//! Pegs, disks and where the disks are.

use core::fmt::{self, Write as _};

use crate::prelude::*;
use crate::text::quoted;

pub const MIN_PEGS: u8 = 3;
pub const MAX_PEGS: u8 = 8;
pub const MAX_DISKS: u8 = 64;

/// A disk's number; 1 is the smallest.
pub type Disk = u8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Peg(u8);

impl Peg {
    pub const A: Self = Self(0);

    /// The peg at this place from the left, from 0, on a board of `pegs`.
    pub fn at(index: usize, pegs: u8) -> Option<Self> {
        Self::first(pegs).nth(index)
    }

    pub fn first(count: u8) -> impl Iterator<Item = Self> + Clone {
        (0..count.min(MAX_PEGS)).map(Self)
    }

    pub fn last(pegs: u8) -> Self {
        Self(pegs.clamp(1, MAX_PEGS) - 1)
    }

    pub fn from_letter(letter: char, pegs: u8) -> Option<Self> {
        Self::first(pegs).find(|peg| peg.name().starts_with(letter.to_ascii_uppercase()))
    }

    pub fn parse(text: &str, pegs: u8) -> Result<Self, String> {
        let mut letters = text.chars();
        let peg = letters.next().filter(|_| letters.next().is_none());
        peg.and_then(|letter| Self::from_letter(letter, pegs))
            .ok_or_else(|| {
                let last = Self::last(pegs);
                format!(
                    "{} is not one of the {pegs} pegs. Use a letter from A to {last}.",
                    quoted(text)
                )
            })
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn name(self) -> &'static str {
        &"ABCDEFGH"[self.index()..=self.index()]
    }

    /// On three pegs, the one that is neither of two different pegs.
    pub fn third(self, other: Self) -> Self {
        Self(3 - self.0 - other.0)
    }
}

impl fmt::Display for Peg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Each disk's peg. Every such list is a legal position, since disks on a peg stack by size.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct State {
    /// Bit `disk − 1` of plane `i` is bit `i` of that disk's peg, so a peg's top takes one scan.
    planes: [u64; 3],
    disks: u8,
}

impl State {
    pub fn tower(disks: u8, peg: Peg) -> Self {
        Self::from_pegs(core::iter::repeat_n(peg, disks.into()))
    }

    /// From each disk's peg, smallest first.
    pub fn from_pegs(pegs: impl IntoIterator<Item = Peg>) -> Self {
        let empty = Self {
            planes: [0; 3],
            disks: 0,
        };
        pegs.into_iter()
            .take(MAX_DISKS.into())
            .fold(empty, |state, peg| {
                Self {
                    disks: state.disks + 1,
                    ..state
                }
                .with(state.disks + 1, peg)
            })
    }

    pub fn parse(text: &str, pegs: u8) -> Result<Self, String> {
        let disks = text.chars().count();
        if disks == 0 {
            return Err(
                "it is empty. Give one peg letter per disk, smallest first, as in AAA.".into(),
            );
        }
        if disks > MAX_DISKS.into() {
            return Err(format!("it has {disks} disks. Use at most {MAX_DISKS}."));
        }
        let peg = |letter: char| {
            Peg::from_letter(letter, pegs).ok_or_else(|| {
                let more = Peg::from_letter(letter, MAX_PEGS).map_or("", |_| ", or set more pegs");
                let (text, last) = (quoted(text), Peg::last(pegs));
                format!(
                    "{text} has {letter:?}, which is not one of the {pegs} pegs. \
                     Give one letter from A to {last} per disk{more}."
                )
            })
        };
        text.chars()
            .map(peg)
            .collect::<Result<Vec<_>, _>>()
            .map(Self::from_pegs)
    }

    pub fn disks(self) -> u8 {
        self.disks
    }

    pub fn peg_of(self, disk: Disk) -> Peg {
        let bit = |plane: usize| ((self.planes[plane] >> (disk - 1)) & 1) as u8;
        Peg(bit(0) | bit(1) << 1 | bit(2) << 2)
    }

    /// Each disk's peg, smallest first.
    pub fn pegs(self) -> impl DoubleEndedIterator<Item = Peg> {
        (1..self.disks + 1).map(move |disk| self.peg_of(disk))
    }

    pub fn with(mut self, disk: Disk, peg: Peg) -> Self {
        for (place, plane) in self.planes.iter_mut().enumerate() {
            *plane = *plane & !(1 << (disk - 1)) | u64::from(peg.0 >> place & 1) << (disk - 1);
        }
        self
    }

    fn mask_on(self, peg: Peg) -> u64 {
        let all = u64::MAX
            .checked_shr(u32::from(MAX_DISKS - self.disks))
            .unwrap_or(0);
        let plane =
            |place: usize| self.planes[place] ^ u64::from(peg.0 >> place & 1).wrapping_sub(1);
        all & plane(0) & plane(1) & plane(2)
    }

    pub fn top(self, peg: Peg) -> Option<Disk> {
        disks_in(self.mask_on(peg)).next()
    }

    /// How many disks lie under this one.
    pub fn level_of(self, disk: Disk) -> u32 {
        (self.mask_on(self.peg_of(disk)) >> (disk - 1)).count_ones() - 1
    }

    /// The peg that holds every disk, if one does.
    pub fn tower_peg(self) -> Option<Peg> {
        let peg = self.peg_of(1);
        (self.mask_on(peg).count_ones() == u32::from(self.disks)).then_some(peg)
    }

    /// The disks that are on another peg in `other`, smallest first.
    pub fn differences(self, other: Self) -> impl Iterator<Item = Disk> {
        disks_in((0..3).fold(0, |mask, place| {
            mask | self.planes[place] ^ other.planes[place]
        }))
    }

    /// The state's number among all those of its size: its pegs read as digits, largest disk first.
    pub fn index(self, pegs: u8) -> usize {
        self.pegs()
            .rev()
            .fold(0, |index, peg| index * usize::from(pegs) + peg.index())
    }

    pub fn from_index(index: usize, pegs: u8, disks: u8) -> Self {
        let (mut rest, base) = (index as u32, u32::from(pegs));
        Self::from_pegs((0..disks).map(|_| {
            let peg = Peg((rest % base) as u8);
            rest /= base;
            peg
        }))
    }
}

fn disks_in(mut mask: u64) -> impl Iterator<Item = Disk> {
    core::iter::from_fn(move || {
        let disk = (mask != 0).then(|| mask.trailing_zeros() as u8 + 1);
        mask &= mask.wrapping_sub(1);
        disk
    })
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.pegs()
            .try_for_each(|peg| f.write_char(char::from(b'A' + peg.0)))
    }
}

impl fmt::Debug for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
