//! TOML to sections of checked values that remember their lines.

use crate::collections::{BTreeSet, HashMap};
use crate::prelude::*;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::keys::{KEYS, Key, Kind, Place};
use crate::error::{Error, Result};
use crate::micros::Micros;
use crate::text::{closest, quoted};

const LONGEST_NAME_CHARS: usize = 100;
const LONGEST_TEXT_CHARS: usize = 5000;
const LONGEST_TIME_S: f64 = 86_400.0;
/// Each can begin a table, for which the parser takes a kilobyte however short it is.
const MOST_TOML_MARKS: usize = 250_000;

#[derive(Clone, Debug)]
enum Value {
    Text(String),
    Flag(bool),
    Whole(u32),
    Time(Micros),
    Off,
    /// Already reported.
    Faulty,
}

/// The top of the file, the defaults, a block or a trial.
#[derive(Debug, Default)]
pub(super) struct Section {
    pub(super) line: usize,
    values: HashMap<&'static str, (usize, Value)>,
    /// For each key here that was not understood, the one that it was probably meant to be.
    strays: Vec<Option<&'static str>>,
}

/// Sections looked up in order, the nearest first.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a>(pub(super) &'a [&'a Section]);

impl<'a> Scope<'a> {
    fn get(self, key: &str) -> Option<&'a (usize, Value)> {
        debug_assert!(
            KEYS.iter().any(|known| known.name == key),
            "{key} is not declared"
        );
        self.0.iter().find_map(|section| section.values.get(key))
    }

    pub(super) fn has(self, key: &str) -> bool {
        self.get(key).is_some()
    }

    /// The line of this key, or else of the nearest section.
    pub(super) fn line(self, key: &str) -> usize {
        self.get(key)
            .map(|(line, _)| *line)
            .or(self.0.first().map(|section| section.line))
            .unwrap_or(1)
    }

    /// Whether a fault here has been reported, so that more messages would only be its echoes.
    pub(super) fn is_faulty(self) -> bool {
        let mut values = self.0.iter().flat_map(|section| section.values.values());
        self.0.iter().any(|section| !section.strays.is_empty())
            || values.any(|(_, value)| matches!(value, Value::Faulty))
    }

    /// Whether one of these keys may have been given, but not understood.
    pub(super) fn may_have_lost(self, keys: &[&str]) -> bool {
        let mut strays = self.0.iter().flat_map(|section| &section.strays);
        strays.any(|meant| meant.is_none_or(|meant| keys.contains(&meant)))
            || keys
                .iter()
                .any(|key| matches!(self.get(key), Some((_, Value::Faulty))))
    }

    pub(super) fn text(self, key: &str) -> Option<&'a str> {
        if let (_, Value::Text(text)) = self.get(key)? {
            Some(text)
        } else {
            None
        }
    }

    pub(super) fn flag(self, key: &str) -> Option<bool> {
        if let (_, Value::Flag(flag)) = self.get(key)? {
            Some(*flag)
        } else {
            None
        }
    }

    pub(super) fn whole(self, key: &str) -> Option<u32> {
        if let (_, Value::Whole(whole)) = self.get(key)? {
            Some(*whole)
        } else {
            None
        }
    }

    pub(super) fn time(self, key: &str) -> Option<Micros> {
        if let (_, Value::Time(time)) = self.get(key)? {
            Some(*time)
        } else {
            None
        }
    }
}

/// What is wrong with a file, by line.
pub(super) struct Faults<'a> {
    origin: &'a str,
    found: BTreeSet<(usize, String)>,
}

impl<'a> Faults<'a> {
    pub(super) fn new(origin: &'a str) -> Self {
        Self {
            origin,
            found: BTreeSet::new(),
        }
    }

    pub(super) fn add(&mut self, line: usize, message: impl Into<String>) {
        self.found.insert((line, message.into()));
    }

    pub(super) fn verdict(&self) -> Result<()> {
        let lines = self
            .found
            .iter()
            .map(|(line, message)| format!("{}:{line}: {message}", self.origin));
        if self.found.is_empty() {
            Ok(())
        } else {
            Err(Error::list(lines))
        }
    }
}

#[derive(Default)]
pub(super) struct Document {
    pub(super) top: Section,
    pub(super) defaults: Section,
    pub(super) blocks: Vec<Section>,
    pub(super) trials: Vec<Section>,
}

impl Document {
    /// None if the text is not TOML at all.
    pub(super) fn read(text: &str, faults: &mut Faults<'_>) -> Option<Self> {
        check_toml_size(text)
            .map_err(|why| faults.add(1, why))
            .ok()?;
        let line_ends = text.match_indices('\n').map(|(offset, _)| offset).collect();
        let mut reader = Reader {
            line_ends,
            faults,
            document: Self::default(),
        };
        match DeTable::parse(text) {
            Ok(table) => {
                reader.document.top = reader.section(table.get_ref(), Place::Top, 1);
                Some(reader.document)
            }
            Err(error) => {
                let line = reader.line(error.span().map_or(0, |span| span.start));
                let written = text.lines().nth(line - 1).unwrap_or_default();
                reader
                    .faults
                    .add(line, syntax_fault(error.message(), written));
                None
            }
        }
    }
}

/// Refuses TOML that would take too much memory to parse. Marks within strings count too.
pub fn check_toml_size(text: &str) -> Result<(), String> {
    if text.bytes().filter(|byte| b"{[.,\n".contains(byte)).count() <= MOST_TOML_MARKS {
        return Ok(());
    }
    Err(format!(
        "it has more than the limit of {MOST_TOML_MARKS} lines, opening brackets, commas and full stops together. \
         Check that it is the right file, or split it."
    ))
}

fn syntax_fault(cause: &str, line: &str) -> String {
    let remedy = if line.contains(['“', '”', '„', '‘', '’']) {
        "It has curly quotes, which word processors put in. Type straight ones (\")."
    } else if line.contains(['\u{a0}', '\u{200b}', '\u{202f}', '\u{3000}']) {
        "It has an unusual space, which often comes with pasted text. Type the line again."
    } else if cause.contains("duplicate") {
        "Give each key once in a section, and start each trial with its own [[trials]] line."
    } else {
        "Write key = value, with text in straight double quotes, numbers with a decimal point, and true or false in small letters."
    };
    format!(
        "cannot read {}: {}. {remedy}",
        quoted(line.trim()),
        cause.replace('\n', "; ")
    )
}

struct Reader<'a, 'b> {
    line_ends: Vec<usize>,
    faults: &'a mut Faults<'b>,
    document: Document,
}

impl Reader<'_, '_> {
    fn line(&self, offset: usize) -> usize {
        self.line_ends.partition_point(|&end| end < offset) + 1
    }

    fn section(&mut self, table: &DeTable<'_>, place: Place, line: usize) -> Section {
        let mut section = Section {
            line,
            ..Section::default()
        };
        for (name, value) in table {
            let (line, name) = (self.line(name.span().start), name.get_ref().as_ref());
            let Some(key) = KEYS
                .iter()
                .find(|key| key.name == name && key.places.contains(&place))
            else {
                self.faults.add(line, stray_key_fault(name, place));
                section
                    .strays
                    .push(closest(name, KEYS.iter().map(|key| key.name)));
                continue;
            };
            let value = self.value(key, value).unwrap_or_else(|| {
                self.faults.add(
                    line,
                    format!("{name} must be {}.", expectation(key, value.get_ref())),
                );
                Value::Faulty
            });
            section.values.insert(key.name, (line, value));
        }
        section
    }

    fn value(&mut self, key: &Key, value: &Spanned<DeValue<'_>>) -> Option<Value> {
        match (key.kind, value.get_ref()) {
            (Kind::Table, DeValue::Table(table)) => {
                self.document.defaults =
                    self.section(table, Place::Defaults, self.line(value.span().start));
                Some(Value::Off)
            }
            (Kind::Tables, DeValue::Array(tables)) => {
                let place = if key.name == "blocks" {
                    Place::Block
                } else {
                    Place::Trial
                };
                for table in tables.iter() {
                    let section = self.section(
                        table.get_ref().as_table()?,
                        place,
                        self.line(table.span().start),
                    );
                    let document = &mut self.document;
                    if place == Place::Block {
                        &mut document.blocks
                    } else {
                        &mut document.trials
                    }
                    .push(section);
                }
                Some(Value::Off)
            }
            (_, DeValue::Boolean(false)) if key.can_be_off() => Some(Value::Off),
            (kind, value) => plain_value(kind, value),
        }
    }
}

fn plain_value(kind: Kind, value: &DeValue<'_>) -> Option<Value> {
    let number = || match value {
        DeValue::Integer(whole) => i64::from_str_radix(whole.as_str(), whole.radix())
            .ok()
            .map(|whole| whole as f64),
        DeValue::Float(float) => float.as_str().parse().ok(),
        _ => None,
    };
    let text = || value.as_str().map(str::trim);
    let owned = |text: &str| Value::Text(text.into());
    match kind {
        Kind::Name => text()
            .filter(|name| {
                (1..=LONGEST_NAME_CHARS).contains(&name.chars().count())
                    && !name.contains(char::is_control)
            })
            .map(owned),
        Kind::Text => text()
            .filter(|text| text.chars().count() <= LONGEST_TEXT_CHARS)
            .map(owned),
        Kind::Notation => text()
            .map(String::from)
            .or_else(|| {
                let items = value.as_array()?.iter().map(|item| item.get_ref().as_str());
                Some(
                    items
                        .collect::<Option<Vec<_>>>()
                        .filter(|items| !items.is_empty())?
                        .join(","),
                )
            })
            .filter(|text| text.chars().count() <= LONGEST_TEXT_CHARS)
            .map(Value::Text),
        Kind::Flag => value.as_bool().map(Value::Flag),
        Kind::Choice(choices) => choices
            .iter()
            .copied()
            .find(|choice| text().is_some_and(|text| text.eq_ignore_ascii_case(choice)))
            .map(owned),
        Kind::Whole { least, most } => number()
            .filter(|number| {
                number.fract() == 0.0 && (f64::from(least)..=f64::from(most)).contains(number)
            })
            .map(|number| Value::Whole(number as u32)),
        Kind::Seconds { zero_allowed } => number()
            .filter(|seconds| (0.0..=LONGEST_TIME_S).contains(seconds))
            .map(Micros::from_s)
            .filter(|&time| zero_allowed || time > Micros::ZERO)
            .map(Value::Time),
        Kind::Table | Kind::Tables => None,
    }
}

fn expectation(key: &Key, given: &DeValue<'_>) -> String {
    let unquoted = if given.is_str() {
        ", without quotes"
    } else {
        ""
    };
    let off = if key.can_be_off() && key.name != "pegs" {
        ", or false for none"
    } else {
        ""
    };
    match key.kind {
        Kind::Name => format!("one line of 1 to {LONGEST_NAME_CHARS} characters, in double quotes"),
        Kind::Text => format!("text of at most {LONGEST_TEXT_CHARS} characters, in double quotes"),
        Kind::Notation => {
            format!("text in double quotes, of at most {LONGEST_TEXT_CHARS} characters")
        }
        Kind::Flag => format!("true or false{unquoted}"),
        Kind::Choice(choices) => format!("\"{}\"", choices.join("\" or \"")),
        Kind::Whole { least, most } => {
            format!("a whole number from {least} to {most}{unquoted}{off}")
        }
        Kind::Seconds { zero_allowed } => {
            let least = if zero_allowed {
                "from 0"
            } else {
                "above 0 and"
            };
            format!("a number of seconds {least} up to {LONGEST_TIME_S}{unquoted}{off}")
        }
        Kind::Table => format!("a section: write [{}] on a line of its own", key.name),
        Kind::Tables => format!(
            "a list of sections: start each with [[{}]], in double brackets",
            key.name
        ),
    }
}

fn stray_key_fault(name: &str, place: Place) -> String {
    let home = |key: &Key| {
        key.places
            .iter()
            .map(|place| place.description())
            .collect::<Vec<_>>()
            .join(", or ")
    };
    if let Some(key) = KEYS.iter().find(|key| key.name == name) {
        return format!("{name} does not belong here. Put it {}.", home(key));
    }
    let allowed_here = KEYS
        .iter()
        .filter(|key| key.places.contains(&place))
        .map(|key| key.name);
    let anywhere = closest(name, KEYS.iter().map(|key| key.name))
        .and_then(|name| KEYS.iter().find(|key| key.name == name));
    let advice = match (closest(name, allowed_here.clone()), anywhere) {
        (_, Some(key)) if !key.places.contains(&place) => {
            format!("Did you mean {}? It goes {}.", key.name, home(key))
        }
        (Some(meant), _) => format!("Did you mean {meant}?"),
        _ => format!(
            "The keys here are: {}.",
            allowed_here.collect::<Vec<_>>().join(", ")
        ),
    };
    format!("unknown key {}. {advice}", quoted(name))
}
