//! The columns that a reader asks a table for.

/// One column, and the headings that it may have.
#[derive(Clone)]
pub(crate) struct ColumnSpec {
    /// Its usual heading, and the name by which a row is asked for its cell.
    pub(crate) name: String,
    pub(crate) aliases: Vec<String>,
}

impl ColumnSpec {
    pub(crate) fn new(name: &str, aliases: &[&str]) -> Self {
        Self {
            name: name.into(),
            aliases: aliases.iter().map(|&alias| alias.into()).collect(),
        }
    }

    /// A column without aliases for each name.
    pub(crate) fn named(names: &[&str]) -> Vec<Self> {
        names.iter().map(|name| Self::new(name, &[])).collect()
    }

    /// The name, and then the aliases.
    fn headings(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.name).chain(&self.aliases)
    }

    pub(crate) fn heading_keys(&self) -> Vec<String> {
        self.headings()
            .map(|heading| heading_key(heading))
            .collect()
    }
}

/// Where two columns could have the same heading, the earlier one gets it.
pub(crate) struct Columns {
    pub(crate) required: Vec<ColumnSpec>,
    pub(crate) optional: Vec<ColumnSpec>,
}

impl Columns {
    /// The headings that each required column may have.
    pub(super) fn required_headings(&self) -> Vec<Vec<String>> {
        let required = self.required.iter();
        required
            .map(|column| column.headings().cloned().collect())
            .collect()
    }
}

/// What headings are compared by: `Pickup (ms)`, `PickupMs` and `pickup_ms` have the same key.
pub(crate) fn heading_key(heading: &str) -> String {
    heading
        .chars()
        .filter(|character| character.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}
