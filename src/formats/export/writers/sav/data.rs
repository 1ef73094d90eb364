//! The rows, in SPSS's bytecode compression.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use super::{COMPRESSION_BIAS, MAX_SEGMENT_BYTES, SLOT_BYTES, Variable, slots_of_segment};
use crate::formats::export::heading::Values;
use crate::formats::export::writers::spool::{Spool, Value};

/// SPSS counts seconds from 14 October 1582.
const DAYS_BEFORE_1970: f64 = 141_428.0;
const SECONDS_PER_DAY: f64 = 86_400.0;

const CODES_PER_BLOCK: usize = 8;
const PADDING_CODE: u8 = 0;
/// These codes stand for whole numbers, with the bias added.
const NUMBER_CODES: RangeInclusive<f64> = 1.0..=251.0;
const LITERAL_CODE: u8 = 253;
const SPACES_CODE: u8 = 254;
const MISSING_CODE: u8 = 255;
const SPACES: [u8; SLOT_BYTES] = [b' '; SLOT_BYTES];

pub(super) fn write(
    out: &mut impl Write,
    spool: &Spool<'_>,
    variables: &[Variable<'_>],
) -> io::Result<()> {
    let mut compressor = Compressor {
        out,
        codes: Vec::new(),
        literals: Vec::new(),
    };
    spool.for_each_value(|position, value| {
        let variable = &variables[position.column];
        match value {
            Value::Number(None) => compressor.push_code(MISSING_CODE),
            Value::Number(Some(days)) if matches!(variable.heading.values, Values::Date) => {
                let seconds = (days + DAYS_BEFORE_1970) * SECONDS_PER_DAY;
                compressor.push_literal(seconds.to_le_bytes())
            }
            Value::Number(Some(number)) => compressor.push_number(number),
            Value::Text(text) => compressor.push_text(text, &variable.segment_widths),
        }
    })?;
    compressor.finish()
}

/// Writes blocks of one-byte codes, a code for each slot. After each block come the slots that
/// have no shorter code than `LITERAL_CODE`.
struct Compressor<Out> {
    out: Out,
    codes: Vec<u8>,
    literals: Vec<u8>,
}

impl<Out: Write> Compressor<Out> {
    fn push_number(&mut self, number: f64) -> io::Result<()> {
        let code = number + COMPRESSION_BIAS;
        if number.fract() == 0.0 && NUMBER_CODES.contains(&code) {
            self.push_code(code as u8)
        } else {
            self.push_literal(number.to_le_bytes())
        }
    }

    fn push_text(&mut self, text: &[u8], segment_widths: &[usize]) -> io::Result<()> {
        let mut segments = text.chunks(MAX_SEGMENT_BYTES);
        for &width in segment_widths {
            let mut parts = segments.next().unwrap_or_default().chunks(SLOT_BYTES);
            for _ in 0..slots_of_segment(width) {
                let part = parts.next().unwrap_or_default();
                let mut slot = SPACES;
                slot[..part.len()].copy_from_slice(part);
                if slot == SPACES {
                    self.push_code(SPACES_CODE)?;
                } else {
                    self.push_literal(slot)?;
                }
            }
        }
        Ok(())
    }

    fn push_literal(&mut self, slot: [u8; SLOT_BYTES]) -> io::Result<()> {
        self.literals.extend_from_slice(&slot);
        self.push_code(LITERAL_CODE)
    }

    fn push_code(&mut self, code: u8) -> io::Result<()> {
        self.codes.push(code);
        if self.codes.len() == CODES_PER_BLOCK {
            self.out.write_all(&self.codes)?;
            self.out.write_all(&self.literals)?;
            self.codes.clear();
            self.literals.clear();
        }
        Ok(())
    }

    fn finish(mut self) -> io::Result<()> {
        while !self.codes.is_empty() {
            self.push_code(PADDING_CODE)?;
        }
        Ok(())
    }
}
