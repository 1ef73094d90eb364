//! An SPSS system file, as GNU PSPP's developers' guide describes the format.
//!
//! It is written here because one crate that could is under the GPL, and the other builds all of
//! Arrow.

mod data;
mod dictionary;

use std::io::{self, Write};

use chrono::{DateTime, FixedOffset};

use super::spool::Spool;
use crate::formats::export::heading::{Heading, Values};

/// A row is made of slots of this size. A number takes one.
const SLOT_BYTES: usize = 8;
/// Longer text is split into segments, each of which the file declares as a variable.
const MAX_SEGMENT_BYTES: usize = 255;
/// A full segment holds 255 bytes, but counts for only this many when a text is divided.
const COUNTED_SEGMENT_BYTES: usize = 252;
/// The width by which the file declares a number.
const NUMBER_WIDTH: usize = 0;
/// A small whole number is stored in one byte, with this added.
const COMPRESSION_BIAS: f64 = 100.0;

pub(super) fn write(
    out: &mut impl Write,
    spool: &Spool<'_>,
    written_at: DateTime<FixedOffset>,
) -> io::Result<()> {
    let variables = variables(spool);
    dictionary::write(out, spool, &variables, written_at)?;
    data::write(out, spool, &variables)
}

/// A column, with its place in the file's rows.
struct Variable<'a> {
    heading: &'a Heading,
    /// The most bytes of its text, or digits of its whole part.
    width: usize,
    segment_widths: Vec<usize>,
    /// Counts from 1.
    first_slot: usize,
}

impl Variable<'_> {
    fn slot_count(&self) -> usize {
        self.segment_widths
            .iter()
            .copied()
            .map(slots_of_segment)
            .sum()
    }
}

fn variables<'a>(spool: &Spool<'a>) -> Vec<Variable<'a>> {
    let mut variables = Vec::new();
    let mut next_slot = 1;
    for (heading, &width) in spool.headings.iter().zip(&spool.widths) {
        let variable = Variable {
            heading,
            width,
            segment_widths: segment_widths(heading, width),
            first_slot: next_slot,
        };
        next_slot += variable.slot_count();
        variables.push(variable);
    }
    variables
}

fn segment_widths(heading: &Heading, width: usize) -> Vec<usize> {
    if heading.values != Values::Text {
        return vec![NUMBER_WIDTH];
    }
    if width <= MAX_SEGMENT_BYTES {
        return vec![width];
    }
    let full_segment_count = (width - 1) / COUNTED_SEGMENT_BYTES;
    let mut widths = vec![MAX_SEGMENT_BYTES; full_segment_count];
    widths.push(width - full_segment_count * COUNTED_SEGMENT_BYTES);
    widths
}

fn slots_of_segment(segment_width: usize) -> usize {
    segment_width.div_ceil(SLOT_BYTES).max(1)
}
