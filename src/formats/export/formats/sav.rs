//! An SPSS system file, as GNU PSPP's developers' guide describes the format.
//!
//! Written here because one crate that could is under the GPL, and the other builds all of Arrow.

use std::fs::File;
use std::io::{self, BufWriter, Write};

use super::spool::{Spool, Value};
use super::{cut, padded};
use crate::formats::export::tables::{Heading, Values};
use crate::platform::wall_time;

const LONGEST_TEXT_BYTES: usize = 32_767;
const LONGEST_SEGMENT_BYTES: usize = 255;
const LONGEST_LABEL_BYTES: usize = 255;
const LONGEST_VALUE_LABEL_BYTES: usize = 120;
const YEAR_FIRST_DATE: i32 = 39;
/// SPSS counts seconds from 14 October 1582.
const DAYS_BEFORE_1970: f64 = 141_428.0;
/// Whole numbers near this are stored in one byte.
const BIAS: f64 = 100.0;

/// A column in the file's dictionary. Long text takes several variables, and each takes 8-byte slots.
struct Variable<'a> {
    heading: &'a Heading,
    width: usize,
    /// Each segment's width, which is 0 for a number.
    segments: Vec<usize>,
    first_slot: usize,
}

fn slots(segment_width: usize) -> usize {
    segment_width.div_ceil(8).max(1)
}

/// Within the file, a variable goes by a name of up to 8 characters.
fn short_name(slot: usize) -> String {
    format!("V{slot}_")
}

fn ints(out: &mut impl Write, values: &[i32]) -> io::Result<()> {
    values
        .iter()
        .try_for_each(|value| out.write_all(&value.to_le_bytes()))
}

fn extension(out: &mut impl Write, subtype: i32, item_bytes: usize, data: &[u8]) -> io::Result<()> {
    if !data.is_empty() {
        ints(
            out,
            &[
                7,
                subtype,
                item_bytes as i32,
                (data.len() / item_bytes) as i32,
            ],
        )?;
    }
    out.write_all(data)
}

pub(super) fn write(spool: &Spool<'_>, out: &mut BufWriter<File>) -> io::Result<()> {
    let (mut variables, mut slot_count) = (Vec::new(), 0);
    for (heading, &width) in spool.headings.iter().zip(&spool.widths) {
        let segments = match width {
            _ if heading.values != Values::Text => vec![0],
            _ if width <= LONGEST_SEGMENT_BYTES => vec![width],
            // Each full segment holds 255 bytes, but is counted as 252.
            ..=LONGEST_TEXT_BYTES => [
                vec![LONGEST_SEGMENT_BYTES; (width - 1) / 252],
                vec![(width - 1) % 252 + 1],
            ]
            .concat(),
            _ => {
                return Err(io::Error::new(
                    io::ErrorKind::Unsupported,
                    format!("{} has text too long for SPSS", heading.name),
                ));
            }
        };
        let first_slot = slot_count + 1;
        slot_count += segments.iter().copied().map(slots).sum::<usize>();
        variables.push(Variable {
            heading,
            width,
            segments,
            first_slot,
        });
    }
    out.write_all(&padded(b"$FL2@(#) SPSS DATA FILE Hanoi Lab", 64, b' '))?;
    ints(
        out,
        &[
            2,
            slot_count as i32,
            1,
            0,
            spool.row_count.try_into().unwrap_or(-1),
        ],
    )?;
    out.write_all(&BIAS.to_le_bytes())?;
    out.write_all(&padded(
        format!(
            "{}Hanoi Lab: {}",
            wall_time().format("%d %b %y%H:%M:%S"),
            spool.table.name()
        )
        .as_bytes(),
        84,
        b' ',
    ))?;
    variables
        .iter()
        .try_for_each(|variable| variable.declare(out))?;
    variables
        .iter()
        .try_for_each(|variable| variable.label_values(out))?;
    write_extensions(out, &variables)?;
    ints(out, &[999, 0])?;
    write_rows(out, spool, &variables)
}

impl Variable<'_> {
    fn declare(&self, out: &mut impl Write) -> io::Result<()> {
        let (mut slot, label) = (
            self.first_slot,
            cut(&self.heading.label, LONGEST_LABEL_BYTES),
        );
        for &segment in &self.segments {
            let decimals = if let Values::Fraction { decimals } = self.heading.values {
                i32::from(decimals)
            } else {
                0
            };
            let format = match segment {
                0 if self.heading.values == Values::Date => YEAR_FIRST_DATE << 16 | 10 << 8,
                0 => 5 << 16 | (self.width as i32 + decimals + 2).clamp(8, 40) << 8 | decimals,
                text => 1 << 16 | (text as i32) << 8,
            };
            ints(out, &[2, segment as i32, 1, 0, format, format])?;
            out.write_all(&padded(short_name(slot).as_bytes(), 8, b' '))?;
            ints(out, &[label.len() as i32])?;
            out.write_all(&padded(
                label.as_bytes(),
                label.len().next_multiple_of(4),
                b' ',
            ))?;
            for _ in 1..slots(segment) {
                ints(out, &[2, -1, 0, 0, 0, 0])?;
                out.write_all(&[b' '; 8])?;
            }
            slot += slots(segment);
        }
        Ok(())
    }

    fn label_values(&self, out: &mut impl Write) -> io::Result<()> {
        let labels = self.heading.values.labels();
        if labels.is_empty() {
            return Ok(());
        }
        ints(out, &[3, labels.len() as i32])?;
        for (code, label) in labels {
            let label = cut(label, LONGEST_VALUE_LABEL_BYTES).as_bytes();
            out.write_all(&f64::from(code).to_le_bytes())?;
            out.write_all(&padded(
                &[&[label.len() as u8], label].concat(),
                (label.len() + 1).next_multiple_of(8),
                b' ',
            ))?;
        }
        ints(out, &[4, 1, self.first_slot as i32])
    }

    /// For each segment: its level of measurement, its width on the screen, and its alignment.
    fn display(&self) -> Vec<i32> {
        let (nominal, scale, left, right) = (1, 3, 0, 1);
        let level = if matches!(self.heading.values, Values::Whole | Values::Fraction { .. }) {
            scale
        } else {
            nominal
        };
        [
            level,
            self.heading.name.len().clamp(8, 24) as i32,
            if self.heading.values == Values::Text {
                left
            } else {
                right
            },
        ]
        .repeat(self.segments.len())
    }
}

fn write_extensions(out: &mut impl Write, variables: &[Variable<'_>]) -> io::Result<()> {
    let bytes = |values: &[i32]| {
        values
            .iter()
            .flat_map(|value| value.to_le_bytes())
            .collect::<Vec<_>>()
    };
    // A version, an unknown machine, IEEE numbers, compression, little-endian, UTF-8.
    extension(out, 3, 4, &bytes(&[20, 0, 0, -1, 1, 1, 2, 65001]))?;
    extension(
        out,
        4,
        8,
        &[f64::MIN, f64::MAX, f64::MIN.next_up()]
            .map(f64::to_le_bytes)
            .concat(),
    )?;
    extension(
        out,
        11,
        4,
        &bytes(
            &variables
                .iter()
                .flat_map(Variable::display)
                .collect::<Vec<_>>(),
        ),
    )?;
    let names: Vec<String> = variables
        .iter()
        .map(|variable| {
            format!(
                "{}={}",
                short_name(variable.first_slot),
                variable.heading.name
            )
        })
        .collect();
    extension(out, 13, 1, names.join("\t").as_bytes())?;
    let long = variables
        .iter()
        .filter(|variable| variable.segments.len() > 1);
    let widths: String = long
        .map(|variable| {
            format!(
                "{}={:05}\0\t",
                short_name(variable.first_slot),
                variable.width
            )
        })
        .collect();
    extension(out, 14, 1, widths.as_bytes())?;
    extension(out, 20, 1, b"UTF-8")
}

/// Eight one-byte codes at a time, each followed by the slot that it could not stand for.
#[derive(Default)]
struct Packer {
    codes: Vec<u8>,
    literals: Vec<u8>,
}

impl Packer {
    const LITERAL: u8 = 253;
    const SPACES: u8 = 254;
    const MISSING: u8 = 255;

    fn put(&mut self, out: &mut impl Write, code: u8, literal: &[u8]) -> io::Result<()> {
        self.codes.push(code);
        self.literals.extend(literal);
        if self.codes.len() == 8 {
            self.codes.append(&mut self.literals);
            out.write_all(&self.codes)?;
            self.codes.clear();
        }
        Ok(())
    }
}

fn write_rows(
    out: &mut impl Write,
    spool: &Spool<'_>,
    variables: &[Variable<'_>],
) -> io::Result<()> {
    let mut packer = Packer::default();
    spool.for_each_value(|place, value| match value {
        Value::Number(None) => packer.put(out, Packer::MISSING, &[]),
        Value::Number(Some(days)) if variables[place].heading.values == Values::Date => packer.put(
            out,
            Packer::LITERAL,
            &((days + DAYS_BEFORE_1970) * 86_400.0).to_le_bytes(),
        ),
        Value::Number(Some(number))
            if number.fract() == 0.0 && (1.0..=251.0).contains(&(number + BIAS)) =>
        {
            packer.put(out, (number + BIAS) as u8, &[])
        }
        Value::Number(Some(number)) => packer.put(out, Packer::LITERAL, &number.to_le_bytes()),
        Value::Text(text) => {
            let mut parts = text.chunks(LONGEST_SEGMENT_BYTES);
            variables[place].segments.iter().try_for_each(|&segment| {
                padded(parts.next().unwrap_or_default(), 8 * slots(segment), b' ')
                    .chunks(8)
                    .try_for_each(|slot| {
                        if slot == [b' '; 8] {
                            packer.put(out, Packer::SPACES, &[])
                        } else {
                            packer.put(out, Packer::LITERAL, slot)
                        }
                    })
            })
        }
    })?;
    while !packer.codes.is_empty() {
        packer.put(out, 0, &[])?;
    }
    Ok(())
}
