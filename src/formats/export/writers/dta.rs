//! A Stata dataset in format 118, which Stata 14 and later read.
//!
//! It is written here because the `dta` crate offers no way to make value labels.

use std::io::{self, BufWriter, Seek, SeekFrom, Write};

use super::spool::{Position, Spool, Value};
use super::write_padded;
use crate::error::export::FormatLimit;
use crate::formats::export::heading::{Heading, Values};
use crate::formats::export::output_file::OutputFile;

const MAX_COLUMNS: usize = 32_767;
const MAX_FIXED_TEXT_BYTES: usize = 2045;
const MAX_LONG_DIGITS: usize = 9;
const MAX_LABEL_CHARS: usize = 80;

const NAME_FIELD_BYTES: usize = 129;
const FORMAT_FIELD_BYTES: usize = 57;
const LABEL_FIELD_BYTES: usize = 321;
const MAP_ENTRY_COUNT: usize = 14;

/// Stata counts days from 1960.
const DAYS_BEFORE_1970: i32 = 3653;
const MISSING_LONG: i32 = 0x7fff_ffe5;
const MISSING_DOUBLE_BITS: u64 = 0x7fe0_0000_0000_0000;

type Out = BufWriter<OutputFile>;

#[derive(Clone, Copy, PartialEq)]
enum Storage {
    Long,
    Double,
    FixedText {
        bytes: usize,
    },
    /// Stata's `strL`. It is kept apart from the rows, which only point to it.
    LongText,
}

/// A column, as the file stores it.
struct Variable<'a> {
    heading: &'a Heading,
    /// The most bytes of its text, or digits of its whole part.
    width: usize,
    storage: Storage,
}

impl<'a> Variable<'a> {
    fn new(heading: &'a Heading, width: usize) -> Self {
        let storage = match heading.values {
            Values::Text if width > MAX_FIXED_TEXT_BYTES => Storage::LongText,
            Values::Text => Storage::FixedText { bytes: width },
            Values::Decimal { .. } => Storage::Double,
            _ if width > MAX_LONG_DIGITS => Storage::Double,
            _ => Storage::Long,
        };
        Self {
            heading,
            width,
            storage,
        }
    }

    fn write_type(&self, out: &mut Out) -> io::Result<()> {
        let code: u16 = match self.storage {
            Storage::Long => 65528,
            Storage::Double => 65526,
            Storage::FixedText { bytes } => bytes as u16,
            Storage::LongText => 32768,
        };
        out.write_all(&code.to_le_bytes())
    }

    fn write_name(&self, out: &mut Out) -> io::Result<()> {
        write_padded(out, self.heading.name.as_bytes(), NAME_FIELD_BYTES, 0)
    }

    fn write_display_format(&self, out: &mut Out) -> io::Result<()> {
        const MIN_TEXT_CHARS: usize = 9;
        const MAX_TEXT_CHARS: usize = 40;
        let format = match self.heading.values {
            Values::Text => format!("%-{}s", self.width.clamp(MIN_TEXT_CHARS, MAX_TEXT_CHARS)),
            Values::Decimal { decimals } => format!("%12.{decimals}f"),
            Values::Date => "%td".into(),
            _ => "%12.0g".into(),
        };
        write_padded(out, format.as_bytes(), FORMAT_FIELD_BYTES, 0)
    }

    /// A set of value labels is named after its variable.
    fn write_name_of_value_labels(&self, out: &mut Out) -> io::Result<()> {
        if self.heading.values.labels().is_empty() {
            out.write_all(&[0; NAME_FIELD_BYTES])
        } else {
            self.write_name(out)
        }
    }

    fn write_label(&self, out: &mut Out) -> io::Result<()> {
        let label: String = self.heading.label.chars().take(MAX_LABEL_CHARS).collect();
        write_padded(out, label.as_bytes(), LABEL_FIELD_BYTES, 0)
    }

    fn write_value_labels(&self, out: &mut Out) -> io::Result<()> {
        const PADDING_AFTER_NAME: [u8; 3] = [0; 3];
        let mut labels = self.heading.values.labels();
        if labels.is_empty() {
            return Ok(());
        }
        // The format requires ascending codes.
        labels.sort_unstable_by_key(|label| label.code);
        let mut offsets = Vec::new();
        let mut codes = Vec::new();
        let mut texts = Vec::new();
        for label in &labels {
            offsets.extend((texts.len() as u32).to_le_bytes());
            codes.extend(label.code.to_le_bytes());
            texts.extend(label.text.bytes());
            texts.push(0);
        }
        let mut table = Vec::new();
        table.extend((labels.len() as u32).to_le_bytes());
        table.extend((texts.len() as u32).to_le_bytes());
        table.extend([offsets, codes, texts].concat());

        out.write_all(b"<lbl>")?;
        out.write_all(&(table.len() as u32).to_le_bytes())?;
        self.write_name(out)?;
        out.write_all(&PADDING_AFTER_NAME)?;
        out.write_all(&table)?;
        out.write_all(b"</lbl>")
    }

    fn write_number(&self, out: &mut Out, number: Option<f64>) -> io::Result<()> {
        match number {
            Some(days) if matches!(self.heading.values, Values::Date) => {
                out.write_all(&(days as i32 + DAYS_BEFORE_1970).to_le_bytes())
            }
            _ if self.storage == Storage::Long => {
                let long = number.map_or(MISSING_LONG, |number| number as i32);
                out.write_all(&long.to_le_bytes())
            }
            _ => {
                let bits = number.map_or(MISSING_DOUBLE_BITS, f64::to_bits);
                out.write_all(&bits.to_le_bytes())
            }
        }
    }

    fn write_text(&self, out: &mut Out, text: &[u8], position: Position) -> io::Result<()> {
        if let Storage::FixedText { bytes } = self.storage {
            return write_padded(out, text, bytes, 0);
        }
        // A pointer to a long text has its column in two bytes and its row in six, both from 1.
        let pointer = if text.is_empty() {
            0
        } else {
            ((position.row + 1) << u16::BITS) | (position.column as u64 + 1)
        };
        out.write_all(&pointer.to_le_bytes())
    }
}

pub(super) fn write(out: &mut Out, spool: &Spool<'_>) -> io::Result<()> {
    if spool.headings.len() > MAX_COLUMNS {
        return Err(FormatLimit::TooManyStataColumns.into());
    }
    let columns = spool.headings.iter().zip(&spool.widths);
    let variables: Vec<Variable<'_>> = columns
        .map(|(heading, &width)| Variable::new(heading, width))
        .collect();
    let empty_map = [0; MAP_ENTRY_COUNT * size_of::<u64>()];
    let empty_sort_list = vec![0; (variables.len() + 1) * size_of::<u16>()];

    write_header(out, spool)?;
    let mut sections = Sections {
        out,
        variables: &variables,
        offsets: vec![0],
    };
    sections.write("map", |out| out.write_all(&empty_map))?;
    sections.write_for_each_variable("variable_types", Variable::write_type)?;
    sections.write_for_each_variable("varnames", Variable::write_name)?;
    sections.write("sortlist", |out| out.write_all(&empty_sort_list))?;
    sections.write_for_each_variable("formats", Variable::write_display_format)?;
    sections.write_for_each_variable("value_label_names", Variable::write_name_of_value_labels)?;
    sections.write_for_each_variable("variable_labels", Variable::write_label)?;
    sections.write("characteristics", |_| Ok(()))?;
    sections.write("data", |out| write_rows(out, spool, &variables))?;
    sections.write("strls", |out| write_long_texts(out, spool, &variables))?;
    sections.write_for_each_variable("value_labels", Variable::write_value_labels)?;
    sections.finish()
}

fn write_header(out: &mut Out, spool: &Spool<'_>) -> io::Result<()> {
    let title = spool.title();
    out.write_all(b"<stata_dta><header><release>118</release><byteorder>LSF</byteorder><K>")?;
    out.write_all(&(spool.headings.len() as u16).to_le_bytes())?;
    out.write_all(b"</K><N>")?;
    out.write_all(&spool.row_count.to_le_bytes())?;
    out.write_all(b"</N><label>")?;
    out.write_all(&(title.len() as u16).to_le_bytes())?;
    out.write_all(title.as_bytes())?;
    out.write_all(b"</label><timestamp>\0</timestamp></header>")
}

fn write_rows(out: &mut Out, spool: &Spool<'_>, variables: &[Variable<'_>]) -> io::Result<()> {
    spool.for_each_value(|position, value| {
        let variable = &variables[position.column];
        match value {
            Value::Number(number) => variable.write_number(out, number),
            Value::Text(text) => variable.write_text(out, text, position),
        }
    })
}

fn write_long_texts(
    out: &mut Out,
    spool: &Spool<'_>,
    variables: &[Variable<'_>],
) -> io::Result<()> {
    let is_long_text = |variable: &Variable<'_>| variable.storage == Storage::LongText;
    if !variables.iter().any(is_long_text) {
        return Ok(());
    }
    spool.for_each_value(|position, value| match value {
        Value::Text(text) if !text.is_empty() && is_long_text(&variables[position.column]) => {
            write_long_text(out, text, position)
        }
        _ => Ok(()),
    })
}

fn write_long_text(out: &mut Out, text: &[u8], position: Position) -> io::Result<()> {
    const TEXT_ENDING_IN_NUL: u8 = 130;
    out.write_all(b"GSO")?;
    out.write_all(&(position.column as u32 + 1).to_le_bytes())?;
    out.write_all(&(position.row + 1).to_le_bytes())?;
    out.write_all(&[TEXT_ENDING_IN_NUL])?;
    out.write_all(&(text.len() as u32 + 1).to_le_bytes())?;
    out.write_all(text)?;
    out.write_all(&[0])
}

/// Writes the file's tagged sections, and notes where each begins, for the map.
struct Sections<'a> {
    out: &'a mut Out,
    variables: &'a [Variable<'a>],
    /// The start of the file, then of the map, and then of each later section.
    offsets: Vec<u64>,
}

impl<'a> Sections<'a> {
    fn write(
        &mut self,
        tag: &str,
        write_body: impl FnOnce(&mut Out) -> io::Result<()>,
    ) -> io::Result<()> {
        self.note_offset()?;
        write!(self.out, "<{tag}>")?;
        write_body(self.out)?;
        write!(self.out, "</{tag}>")
    }

    fn write_for_each_variable(
        &mut self,
        tag: &str,
        write_one: fn(&Variable<'a>, &mut Out) -> io::Result<()>,
    ) -> io::Result<()> {
        let variables = self.variables;
        self.write(tag, |out| {
            for variable in variables {
                write_one(variable, out)?;
            }
            Ok(())
        })
    }

    fn note_offset(&mut self) -> io::Result<()> {
        self.offsets.push(self.out.stream_position()?);
        Ok(())
    }

    /// Ends the file, and goes back to fill in the map.
    fn finish(mut self) -> io::Result<()> {
        self.note_offset()?;
        self.out.write_all(b"</stata_dta>")?;
        self.note_offset()?;
        let map_body = self.offsets[1] + "<map>".len() as u64;
        self.out.seek(SeekFrom::Start(map_body))?;
        for offset in self.offsets {
            self.out.write_all(&offset.to_le_bytes())?;
        }
        Ok(())
    }
}
