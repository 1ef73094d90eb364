//! A Stata dataset in format 118, which Stata 14 and later read.
//!
//! Written here because the `dta` crate offers no way to make value labels.

use std::fs::File;
use std::io::{self, BufWriter, Seek, SeekFrom, Write};

use super::padded;
use super::spool::{Spool, Value};
use crate::formats::export::tables::{Heading, Values};

const LONGEST_FIXED_TEXT_BYTES: usize = 2045;
const LONGEST_LABEL_CHARS: usize = 80;
const MOST_COLUMNS: usize = 32_767;
const NAME_BYTES: usize = 129;
/// Stata counts days from 1960.
const DAYS_BEFORE_1970: i32 = 3653;
const MISSING_LONG: i32 = 0x7fff_ffe5;
const MISSING_DOUBLE: u64 = 0x7fe0_0000_0000_0000;

#[derive(Clone, Copy, PartialEq)]
enum Storage {
    Long,
    Double,
    Fixed(usize),
    /// Kept apart from the rows, which only point to it.
    LongText,
}

impl Storage {
    fn of(heading: &Heading, width: usize) -> Self {
        match heading.values {
            Values::Text if width > LONGEST_FIXED_TEXT_BYTES => Self::LongText,
            Values::Text => Self::Fixed(width),
            Values::Fraction { .. } => Self::Double,
            _ if width > 9 => Self::Double,
            _ => Self::Long,
        }
    }

    fn code(self) -> u16 {
        match self {
            Self::Long => 65528,
            Self::Double => 65526,
            Self::Fixed(width) => width as u16,
            Self::LongText => 32768,
        }
    }
}

fn display_format(heading: &Heading, width: usize) -> String {
    match heading.values {
        Values::Text => format!("%-{}s", width.clamp(9, 40)),
        Values::Fraction { decimals } => format!("%12.{decimals}f"),
        Values::Date => "%td".into(),
        _ => "%12.0g".into(),
    }
}

/// The file, and where each of its sections begins.
struct Sections<'a> {
    out: &'a mut BufWriter<File>,
    offsets: Vec<u64>,
}

impl Sections<'_> {
    fn mark(&mut self) -> io::Result<()> {
        self.out
            .stream_position()
            .map(|offset| self.offsets.push(offset))
    }

    fn streamed(
        &mut self,
        tag: &str,
        write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
    ) -> io::Result<()> {
        self.mark()?;
        write!(self.out, "<{tag}>")?;
        write(self.out)?;
        write!(self.out, "</{tag}>")
    }

    fn section(&mut self, tag: &str, parts: impl IntoIterator<Item = Vec<u8>>) -> io::Result<()> {
        self.streamed(tag, |out| {
            parts.into_iter().try_for_each(|part| out.write_all(&part))
        })
    }
}

pub(super) fn write(spool: &Spool<'_>, out: &mut BufWriter<File>) -> io::Result<()> {
    let (headings, title) = (spool.headings, format!("Hanoi Lab: {}", spool.table.name()));
    if headings.len() > MOST_COLUMNS {
        return Err(io::Error::new(
            io::ErrorKind::Unsupported,
            "there are too many columns for Stata",
        ));
    }
    let columns = || headings.iter().zip(spool.widths.iter().copied());
    let storages: Vec<Storage> = columns()
        .map(|(heading, width)| Storage::of(heading, width))
        .collect();
    let header: [&[u8]; 8] = [
        b"<stata_dta><header><release>118</release><byteorder>LSF</byteorder><K>",
        &(headings.len() as u16).to_le_bytes(),
        b"</K><N>",
        &spool.row_count.to_le_bytes(),
        b"</N><label>",
        &(title.len() as u16).to_le_bytes(),
        title.as_bytes(),
        b"</label><timestamp>\0</timestamp></header>",
    ];
    out.write_all(&header.concat())?;
    let name = |text: &str| padded(text.as_bytes(), NAME_BYTES, 0);
    let is_labelled = |heading: &&Heading| !heading.values.labels().is_empty();
    let mut file = Sections {
        out,
        offsets: vec![0],
    };
    file.section("map", [vec![0; 14 * 8]])?;
    file.section(
        "variable_types",
        storages
            .iter()
            .map(|storage| storage.code().to_le_bytes().into()),
    )?;
    file.section(
        "varnames",
        headings.iter().map(|heading| name(&heading.name)),
    )?;
    file.section("sortlist", [vec![0; 2 * (headings.len() + 1)]])?;
    file.section(
        "formats",
        columns().map(|(heading, width)| padded(display_format(heading, width).as_bytes(), 57, 0)),
    )?;
    file.section(
        "value_label_names",
        headings.iter().map(|heading| {
            name(if is_labelled(&heading) {
                &heading.name
            } else {
                ""
            })
        }),
    )?;
    let label = |heading: &Heading| {
        padded(
            heading
                .label
                .chars()
                .take(LONGEST_LABEL_CHARS)
                .collect::<String>()
                .as_bytes(),
            321,
            0,
        )
    };
    file.section("variable_labels", headings.iter().map(label))?;
    file.section("characteristics", [])?;
    file.streamed("data", |out| write_rows(out, spool, &storages))?;
    file.streamed("strls", |out| write_long_texts(out, spool, &storages))?;
    file.section(
        "value_labels",
        headings.iter().filter(is_labelled).map(value_labels),
    )?;
    file.mark()?;
    file.out.write_all(b"</stata_dta>")?;
    file.mark()?;
    file.out
        .seek(SeekFrom::Start(file.offsets[1] + "<map>".len() as u64))?;
    file.offsets
        .iter()
        .try_for_each(|offset| file.out.write_all(&offset.to_le_bytes()))
}

fn write_rows(out: &mut impl Write, spool: &Spool<'_>, storages: &[Storage]) -> io::Result<()> {
    let mut row = 0u64;
    spool.for_each_value(|place, value| {
        row += u64::from(place == 0);
        match (value, storages[place]) {
            (Value::Number(Some(days)), _) if spool.headings[place].values == Values::Date => {
                out.write_all(&(days as i32 + DAYS_BEFORE_1970).to_le_bytes())
            }
            (Value::Number(number), Storage::Long) => out.write_all(
                &number
                    .map_or(MISSING_LONG, |number| number as i32)
                    .to_le_bytes(),
            ),
            (Value::Number(number), _) => {
                out.write_all(&number.map_or(MISSING_DOUBLE, f64::to_bits).to_le_bytes())
            }
            (Value::Text(text), Storage::Fixed(width)) => out.write_all(&padded(text, width, 0)),
            (Value::Text([]), _) => out.write_all(&[0; 8]),
            (Value::Text(_), _) => out.write_all(&(row << 16 | (place as u64 + 1)).to_le_bytes()),
        }
    })
}

fn write_long_texts(
    out: &mut impl Write,
    spool: &Spool<'_>,
    storages: &[Storage],
) -> io::Result<()> {
    const TEXT_ENDING_IN_NUL: u8 = 130;
    if !storages.contains(&Storage::LongText) {
        return Ok(());
    }
    let mut row = 0u64;
    spool.for_each_value(|place, value| {
        row += u64::from(place == 0);
        match value {
            Value::Text(text @ [_, ..]) if storages[place] == Storage::LongText => {
                let (column, length) = (
                    (place as u32 + 1).to_le_bytes(),
                    (text.len() as u32 + 1).to_le_bytes(),
                );
                out.write_all(
                    &[
                        &b"GSO"[..],
                        &column,
                        &row.to_le_bytes(),
                        &[TEXT_ENDING_IN_NUL],
                        &length,
                        text,
                        &[0],
                    ]
                    .concat(),
                )
            }
            _ => Ok(()),
        }
    })
}

fn value_labels(heading: &Heading) -> Vec<u8> {
    let (labels, mut offsets, mut codes, mut texts) =
        (heading.values.labels(), Vec::new(), Vec::new(), Vec::new());
    for (code, label) in &labels {
        offsets.extend((texts.len() as u32).to_le_bytes());
        codes.extend(code.to_le_bytes());
        texts.extend(label.bytes().chain([0]));
    }
    let table = [
        &(labels.len() as u32).to_le_bytes()[..],
        &(texts.len() as u32).to_le_bytes(),
        &offsets,
        &codes,
        &texts,
    ]
    .concat();
    [
        &b"<lbl>"[..],
        &(table.len() as u32).to_le_bytes(),
        &padded(heading.name.as_bytes(), NAME_BYTES + 3, 0),
        &table,
        b"</lbl>",
    ]
    .concat()
}
