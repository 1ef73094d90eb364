//! The columns of a file of moves.

use hanoi_core::named_enum;

use crate::formats::import::grid::{ColumnSpec, Columns};

/// Rows that agree in these are one trial.
pub(crate) const KEY_COLUMNS: [&str; 4] = ["session_id", "participant", "visit", "trial"];

const REQUIRED_COLUMNS: &[&str] = &["participant", "trial", "start", "goal", "from", "to"];
const OPTIONAL_COLUMNS: &[&str] = &[
    "session_id",
    "visit",
    "pegs",
    "routes",
    "costs",
    "rules",
    "void",
    "pickup_ms",
    "drop_ms",
    "outcome",
];

named_enum! {
    /// A column that only an import reads. Each has one value for a whole trial.
    ImportColumn {
        Group = "group",
        StartedAt = "started_at",
        Protocol = "protocol",
        Simulated = "simulated",
        Inclusion = "standing",
        Study = "study",
        Practice = "practice",
        ProblemId = "problem_id",
        Block = "block",
        EndReason = "end_reason",
    }
}

impl ImportColumn {
    /// Those that have one value for a whole session.
    pub(super) const PER_SESSION: [Self; 6] = [
        Self::Group,
        Self::StartedAt,
        Self::Protocol,
        Self::Simulated,
        Self::Inclusion,
        Self::Study,
    ];

    fn aliases(self) -> &'static [&'static str] {
        match self {
            Self::StartedAt => &["date", "session_date", "test_date"],
            _ => &[],
        }
    }
}

/// Why a file is read. Scoring ignores the `ImportColumn`s, and so also any faults in them.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Scoring,
    Import,
}

impl Purpose {
    pub(super) fn import_columns(self) -> &'static [ImportColumn] {
        match self {
            Self::Scoring => &[],
            Self::Import => ImportColumn::ALL,
        }
    }

    pub(super) fn columns(self) -> Columns {
        let mut optional = ColumnSpec::named(OPTIONAL_COLUMNS);
        for column in self.import_columns() {
            optional.push(ColumnSpec::new(column.name(), column.aliases()));
        }
        Columns {
            required: ColumnSpec::named(REQUIRED_COLUMNS),
            optional,
        }
    }
}

/// A name as the program spells it: `other_violation` for `Other violation`.
pub(super) fn canonical_name(text: &str) -> String {
    text.to_lowercase().replace([' ', '-'], "_")
}
