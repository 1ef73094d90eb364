//! The records that come before the data: the header, the variables and their labels.

use std::io::{self, Write};

use chrono::{DateTime, FixedOffset};

use super::{COMPRESSION_BIAS, SLOT_BYTES, Variable, slots_of_segment};
use crate::formats::export::heading::Values;
use crate::formats::export::writers::spool::Spool;
use crate::formats::export::writers::write_padded;

const MAX_LABEL_BYTES: usize = 255;
const MAX_VALUE_LABEL_BYTES: usize = 120;
const SHORT_NAME_BYTES: usize = 8;

const VARIABLE_RECORD: i32 = 2;
const VALUE_LABELS_RECORD: i32 = 3;
const LABELLED_VARIABLES_RECORD: i32 = 4;
const EXTENSION_RECORD: i32 = 7;
const END_RECORD: i32 = 999;

/// The subtypes of an extension record.
#[derive(Clone, Copy)]
enum Extension {
    MachineIntegers = 3,
    MachineFloats = 4,
    Display = 11,
    LongNames = 13,
    LongTextWidths = 14,
    Encoding = 20,
}

impl Extension {
    fn item_bytes(self) -> usize {
        match self {
            Self::MachineIntegers | Self::Display => size_of::<i32>(),
            Self::MachineFloats => size_of::<f64>(),
            Self::LongNames | Self::LongTextWidths | Self::Encoding => 1,
        }
    }
}

pub(super) fn write(
    out: &mut impl Write,
    spool: &Spool<'_>,
    variables: &[Variable<'_>],
    written_at: DateTime<FixedOffset>,
) -> io::Result<()> {
    write_header(out, spool, variables, written_at)?;
    for variable in variables {
        write_variable(out, variable)?;
    }
    for variable in variables {
        write_value_labels(out, variable)?;
    }
    write_machine_info(out)?;
    write_display_settings(out, variables)?;
    write_long_names(out, variables)?;
    write_long_text_widths(out, variables)?;
    write_extension(out, Extension::Encoding, b"UTF-8")?;
    write_integers(out, &[END_RECORD, 0])
}

fn write_header(
    out: &mut impl Write,
    spool: &Spool<'_>,
    variables: &[Variable<'_>],
    written_at: DateTime<FixedOffset>,
) -> io::Result<()> {
    const PRODUCT_BYTES: usize = 64;
    const TIME_AND_TITLE_BYTES: usize = 84;
    const LAYOUT_CODE: i32 = 2;
    const BYTECODE_COMPRESSION: i32 = 1;
    const NO_WEIGHT_VARIABLE: i32 = 0;
    const UNKNOWN_ROW_COUNT: i32 = -1;

    write_padded(
        out,
        b"$FL2@(#) SPSS DATA FILE Hanoi Lab",
        PRODUCT_BYTES,
        b' ',
    )?;
    let slot_count: usize = variables.iter().map(Variable::slot_count).sum();
    let row_count = spool.row_count.try_into().unwrap_or(UNKNOWN_ROW_COUNT);
    write_integers(
        out,
        &[
            LAYOUT_CODE,
            slot_count as i32,
            BYTECODE_COMPRESSION,
            NO_WEIGHT_VARIABLE,
            row_count,
        ],
    )?;
    out.write_all(&COMPRESSION_BIAS.to_le_bytes())?;
    let time_and_title = format!("{}{}", written_at.format("%d %b %y%H:%M:%S"), spool.title());
    write_padded(out, time_and_title.as_bytes(), TIME_AND_TITLE_BYTES, b' ')
}

/// One record for each slot: a full one where a segment starts, and empty ones for its other slots.
fn write_variable(out: &mut impl Write, variable: &Variable<'_>) -> io::Result<()> {
    const HAS_LABEL: i32 = 1;
    const NO_MISSING_CODES: i32 = 0;
    const CONTINUATION: i32 = -1;

    let label = truncated(&variable.heading.label, MAX_LABEL_BYTES);
    let padded_label_bytes = label.len().next_multiple_of(size_of::<i32>());
    let mut slot = variable.first_slot;
    for &width in &variable.segment_widths {
        write_integers(
            out,
            &[VARIABLE_RECORD, width as i32, HAS_LABEL, NO_MISSING_CODES],
        )?;
        // Once for printing, and once for writing.
        write_integers(out, &[display_format(variable, width); 2])?;
        write_padded(out, short_name(slot).as_bytes(), SHORT_NAME_BYTES, b' ')?;
        write_integers(out, &[label.len() as i32])?;
        write_padded(out, label, padded_label_bytes, b' ')?;
        for _ in 1..slots_of_segment(width) {
            write_integers(out, &[VARIABLE_RECORD, CONTINUATION, 0, 0, 0, 0])?;
            out.write_all(&[b' '; SHORT_NAME_BYTES])?;
        }
        slot += slots_of_segment(width);
    }
    Ok(())
}

fn display_format(variable: &Variable<'_>, segment_width: usize) -> i32 {
    const TEXT: u8 = 1;
    const YEAR_FIRST_DATE: u8 = 39;
    const DATE_CHARS: u8 = 10;
    match variable.heading.values {
        Values::Text => packed_format(TEXT, segment_width as u8, 0),
        Values::Date => packed_format(YEAR_FIRST_DATE, DATE_CHARS, 0),
        Values::Decimal { decimals } => number_format(variable.width, decimals),
        _ => number_format(variable.width, 0),
    }
}

fn number_format(whole_digits: usize, decimals: u8) -> i32 {
    const FIXED_POINT: u8 = 5;
    const SIGN_AND_POINT_CHARS: usize = 2;
    const MIN_CHARS: usize = 8;
    const MAX_CHARS: usize = 40;
    let chars = whole_digits + usize::from(decimals) + SIGN_AND_POINT_CHARS;
    packed_format(
        FIXED_POINT,
        chars.clamp(MIN_CHARS, MAX_CHARS) as u8,
        decimals,
    )
}

fn packed_format(format_type: u8, chars: u8, decimals: u8) -> i32 {
    i32::from_be_bytes([0, format_type, chars, decimals])
}

fn write_value_labels(out: &mut impl Write, variable: &Variable<'_>) -> io::Result<()> {
    let labels = variable.heading.values.labels();
    if labels.is_empty() {
        return Ok(());
    }
    write_integers(out, &[VALUE_LABELS_RECORD, labels.len() as i32])?;
    for label in labels {
        let text = truncated(label.text, MAX_VALUE_LABEL_BYTES);
        out.write_all(&f64::from(label.code).to_le_bytes())?;
        // The byte of the length and the text together fill whole slots.
        out.write_all(&[text.len() as u8])?;
        let padded_bytes = (1 + text.len()).next_multiple_of(SLOT_BYTES) - 1;
        write_padded(out, text, padded_bytes, b' ')?;
    }
    let variable_count = 1;
    write_integers(
        out,
        &[
            LABELLED_VARIABLES_RECORD,
            variable_count,
            variable.first_slot as i32,
        ],
    )
}

fn write_machine_info(out: &mut impl Write) -> io::Result<()> {
    const SPSS_VERSION: [i32; 3] = [20, 0, 0];
    const UNKNOWN_MACHINE: i32 = -1;
    const IEEE_754: i32 = 1;
    const COMPRESSION: i32 = 1;
    const LITTLE_ENDIAN: i32 = 2;
    const UTF_8: i32 = 65001;

    let mut integers = Vec::new();
    write_integers(&mut integers, &SPSS_VERSION)?;
    write_integers(
        &mut integers,
        &[UNKNOWN_MACHINE, IEEE_754, COMPRESSION, LITTLE_ENDIAN, UTF_8],
    )?;
    write_extension(out, Extension::MachineIntegers, &integers)?;

    let missing = f64::MIN;
    let highest = f64::MAX;
    let lowest = f64::MIN.next_up();
    let floats = [missing, highest, lowest].map(f64::to_le_bytes);
    write_extension(out, Extension::MachineFloats, floats.as_flattened())
}

/// For each segment: its level of measurement, its width on the screen, and its alignment.
fn write_display_settings(out: &mut impl Write, variables: &[Variable<'_>]) -> io::Result<()> {
    const NOMINAL: i32 = 1;
    const SCALE: i32 = 3;
    const LEFT: i32 = 0;
    const RIGHT: i32 = 1;
    const MIN_CHARS: usize = 8;
    const MAX_CHARS: usize = 24;

    let mut settings = Vec::new();
    for variable in variables {
        let heading = variable.heading;
        let level = match heading.values {
            Values::Integer | Values::Decimal { .. } => SCALE,
            _ => NOMINAL,
        };
        let chars = heading.name.len().clamp(MIN_CHARS, MAX_CHARS) as i32;
        let alignment = match heading.values {
            Values::Text => LEFT,
            _ => RIGHT,
        };
        for _ in &variable.segment_widths {
            write_integers(&mut settings, &[level, chars, alignment])?;
        }
    }
    write_extension(out, Extension::Display, &settings)
}

fn write_long_names(out: &mut impl Write, variables: &[Variable<'_>]) -> io::Result<()> {
    let mut pairs = Vec::new();
    for variable in variables {
        let short_name = short_name(variable.first_slot);
        pairs.push(format!("{short_name}={}", variable.heading.name));
    }
    write_extension(out, Extension::LongNames, pairs.join("\t").as_bytes())
}

/// Tells a reader which segments to join into one text.
fn write_long_text_widths(out: &mut impl Write, variables: &[Variable<'_>]) -> io::Result<()> {
    let mut pairs = Vec::new();
    for variable in variables {
        if variable.segment_widths.len() > 1 {
            let short_name = short_name(variable.first_slot);
            write!(pairs, "{short_name}={:05}\0\t", variable.width)?;
        }
    }
    write_extension(out, Extension::LongTextWidths, &pairs)
}

fn write_extension(out: &mut impl Write, extension: Extension, data: &[u8]) -> io::Result<()> {
    if data.is_empty() {
        return Ok(());
    }
    let item_bytes = extension.item_bytes();
    let item_count = data.len() / item_bytes;
    write_integers(
        out,
        &[
            EXTENSION_RECORD,
            extension as i32,
            item_bytes as i32,
            item_count as i32,
        ],
    )?;
    out.write_all(data)
}

fn write_integers(out: &mut impl Write, integers: &[i32]) -> io::Result<()> {
    for integer in integers {
        out.write_all(&integer.to_le_bytes())?;
    }
    Ok(())
}

/// Within the file, a variable goes by a name of up to eight characters.
fn short_name(slot: usize) -> String {
    format!("V{slot}_")
}

/// At most this many bytes of the text, without splitting a character.
fn truncated(text: &str, max_bytes: usize) -> &[u8] {
    &text.as_bytes()[..text.floor_char_boundary(max_bytes)]
}
