//! Parses TOML into sections, and checks each key and value on its own.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::Faults;
use super::section::{Section, Setting};
use super::value::{Value, read_value};
use crate::prelude::*;
use crate::protocol::keys::{KEYS, Key, Place};
use crate::protocol::{Fault, ensure_toml_fits};
use crate::text::closest;

/// The sections of a protocol file.
#[derive(Default)]
pub(super) struct Document {
    pub(super) top: Section,
    pub(super) defaults: Section,
    pub(super) blocks: Vec<Section>,
    pub(super) trials: Vec<Section>,
}

impl Document {
    /// Returns `None`, and adds a fault, if the text cannot be parsed at all.
    pub(super) fn parse(text: &str, faults: &mut Faults) -> Option<Self> {
        if let Err(too_large) = ensure_toml_fits(text) {
            faults.add(1, Fault::TooLarge(too_large));
            return None;
        }
        let mut reader = Reader {
            line_end_offsets: text.match_indices('\n').map(|(offset, _)| offset).collect(),
            faults,
            document: Self::default(),
        };
        match DeTable::parse(text) {
            Ok(table) => {
                reader.document.top = reader.read_section(table.get_ref(), Place::Top, 1);
                Some(reader.document)
            }
            Err(error) => {
                reader.report_syntax_error(text, &error);
                None
            }
        }
    }
}

struct Reader<'a> {
    line_end_offsets: Vec<usize>,
    faults: &'a mut Faults,
    document: Document,
}

impl Reader<'_> {
    fn line_at(&self, offset: usize) -> usize {
        self.line_end_offsets.partition_point(|&end| end < offset) + 1
    }

    fn report_syntax_error(&mut self, text: &str, error: &toml::de::Error) {
        let offset = error.span().map_or(0, |span| span.start);
        let line = self.line_at(offset);
        let fault = Fault::Syntax {
            line_text: text.lines().nth(line - 1).unwrap_or_default().into(),
            cause: error.message().into(),
        };
        self.faults.add(line, fault);
    }

    fn read_section(&mut self, table: &DeTable<'_>, place: Place, heading_line: usize) -> Section {
        let mut section = Section {
            line: heading_line,
            ..Section::default()
        };
        for (name, value) in table {
            let line = self.line_at(name.span().start);
            let name: &str = name.get_ref();
            match Key::named(name) {
                Some(key) if key.is_allowed_in(place) => {
                    let value = self.read_setting(key, value, line);
                    section.settings.insert(key.name, Setting { line, value });
                }
                Some(key) => {
                    self.faults.add(line, Fault::MisplacedKey { key });
                    section.rejected_keys.push(Some(key.name));
                }
                None => {
                    let meant_name = closest(name, KEYS.iter().map(|key| key.name));
                    let fault = Fault::UnknownKey {
                        name: name.into(),
                        place,
                        meant: meant_name.and_then(Key::named),
                    };
                    self.faults.add(line, fault);
                    section.rejected_keys.push(meant_name);
                }
            }
        }
        section
    }

    fn read_setting(
        &mut self,
        key: &'static Key,
        value: &Spanned<DeValue<'_>>,
        line: usize,
    ) -> Value {
        let checked = match key.name {
            "defaults" => self.read_defaults(value),
            "blocks" => self.read_list(value.get_ref(), Place::Block),
            "trials" => self.read_list(value.get_ref(), Place::Trial),
            _ => read_value(key, value.get_ref()),
        };
        if let Some(checked) = checked {
            return checked;
        }
        let was_quoted = value.get_ref().is_str();
        self.faults.add(line, Fault::WrongValue { key, was_quoted });
        Value::Invalid
    }

    fn read_defaults(&mut self, value: &Spanned<DeValue<'_>>) -> Option<Value> {
        self.document.defaults = self.read_nested(value, Place::Defaults)?;
        Some(Value::Sections)
    }

    /// Reads the blocks or the trials.
    fn read_list(&mut self, value: &DeValue<'_>, place: Place) -> Option<Value> {
        for item in value.as_array()?.iter() {
            let section = self.read_nested(item, place)?;
            if place == Place::Block {
                self.document.blocks.push(section);
            } else {
                self.document.trials.push(section);
            }
        }
        Some(Value::Sections)
    }

    /// Returns `None` if the value is not a table.
    fn read_nested(&mut self, value: &Spanned<DeValue<'_>>, place: Place) -> Option<Section> {
        let table = value.get_ref().as_table()?;
        let heading_line = self.line_at(value.span().start);
        Some(self.read_section(table, place, heading_line))
    }
}
