//! A column is one declaration. Its header, its cells and its codebook entry all come from it.

use std::borrow::Cow;

use hanoi_core::micros::Micros;

/// An undefined value is `Empty`, never 0.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Cell<'a> {
    Empty,
    Count(u64),
    Millis(Micros),
    /// A score, which every format rounds to six decimals.
    Number(f64),
    /// A number that someone entered, with all its digits.
    Entered(f64),
    Text(Cow<'a, str>),
}

impl<'a> Cell<'a> {
    pub(super) fn text(text: Cow<'a, str>) -> Self {
        if text.is_empty() {
            Self::Empty
        } else {
            Self::Text(text)
        }
    }

    pub(super) fn date(&self) -> Option<chrono::NaiveDate> {
        if let Self::Text(text) = self {
            text.parse().ok()
        } else {
            None
        }
    }

    /// Exactly what the digits in a CSV file say.
    pub(super) fn number(&self) -> Option<f64> {
        match *self {
            Self::Count(count) => Some(count as f64),
            Self::Millis(time) => Some(time.0 as f64 / 1000.0),
            Self::Number(number) => format!("{number:.6}").parse().ok(),
            Self::Entered(number) => Some(number),
            Self::Empty | Self::Text(_) => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Count,
    Flag,
    Millis,
    Number,
    Text,
    Date,
    Choice(&'static [&'static str]),
    /// Counts whose labels are the export's groups, or its visits.
    GroupNumber,
    VisitNumber,
}

/// What the codebook says of a column.
#[derive(Clone, Copy, Debug)]
pub(crate) struct About {
    pub(crate) name: &'static str,
    pub(crate) label: &'static str,
    pub(crate) kind: Kind,
    pub(crate) unit: &'static str,
    pub(crate) definition: &'static str,
}

enum Read<T> {
    Count(fn(&T) -> Option<u64>),
    Flag(fn(&T) -> Option<bool>),
    Millis(fn(&T) -> Option<Micros>),
    Number(fn(&T) -> Option<f64>),
    Text(fn(&T) -> Cow<'_, str>),
    Choice(fn(&T) -> Option<&'static str>),
}

pub(crate) struct Column<T> {
    pub(crate) about: About,
    read: Read<T>,
}

type Words = &'static str;

impl<T> Column<T> {
    const fn new(name: Words, label: Words, kind: Kind, read: Read<T>) -> Self {
        Self {
            about: About {
                name,
                label,
                kind,
                unit: "",
                definition: label,
            },
            read,
        }
    }

    pub(super) const fn count(name: Words, label: Words, read: fn(&T) -> Option<u64>) -> Self {
        Self::new(name, label, Kind::Count, Read::Count(read))
    }

    pub(super) const fn flag(name: Words, label: Words, read: fn(&T) -> Option<bool>) -> Self {
        Self::new(name, label, Kind::Flag, Read::Flag(read))
    }

    pub(super) const fn millis(name: Words, label: Words, read: fn(&T) -> Option<Micros>) -> Self {
        Self::new(name, label, Kind::Millis, Read::Millis(read)).unit("ms")
    }

    pub(super) const fn number(name: Words, label: Words, read: fn(&T) -> Option<f64>) -> Self {
        Self::new(name, label, Kind::Number, Read::Number(read))
    }

    pub(super) const fn text(name: Words, label: Words, read: fn(&T) -> Cow<'_, str>) -> Self {
        Self::new(name, label, Kind::Text, Read::Text(read))
    }

    pub(super) const fn choice(
        name: Words,
        label: Words,
        values: &'static [Words],
        read: fn(&T) -> Option<Words>,
    ) -> Self {
        Self::new(name, label, Kind::Choice(values), Read::Choice(read))
    }

    pub(super) const fn of_kind(mut self, kind: Kind) -> Self {
        self.about.kind = kind;
        self
    }

    pub(super) const fn unit(mut self, unit: Words) -> Self {
        self.about.unit = unit;
        self
    }

    pub(super) const fn means(mut self, definition: Words) -> Self {
        self.about.definition = definition;
        self
    }

    pub(crate) fn cell<'a>(&self, row: &'a T) -> Cell<'a> {
        let cell = match self.read {
            Read::Count(read) => read(row).map(Cell::Count),
            Read::Flag(read) => read(row).map(|flag| Cell::Count(flag.into())),
            Read::Millis(read) => read(row).map(Cell::Millis),
            Read::Number(read) => read(row).map(Cell::Number),
            Read::Text(read) => Some(Cell::text(read(row))),
            Read::Choice(read) => read(row).map(|name| Cell::Text(name.into())),
        };
        cell.unwrap_or(Cell::Empty)
    }
}

pub(super) fn abouts<T>(columns: &[Column<T>]) -> Vec<About> {
    columns.iter().map(|column| column.about).collect()
}

pub(super) fn cells<'a, T>(
    columns: &'a [Column<T>],
    row: &'a T,
) -> impl Iterator<Item = Cell<'a>> + Clone {
    columns.iter().map(move |column| column.cell(row))
}
