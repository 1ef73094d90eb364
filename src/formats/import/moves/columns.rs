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

/// How an export says what an attempt was made with. Only an import reads them.
const INPUT_COLUMNS: &[&str] = &[
    "input_device",
    "stamp_source",
    "pickup_lag_ms",
    "drop_lag_ms",
];
/// Only our own export has all of these.
pub(super) const EXPORT_COLUMNS: [&str; 3] = ["problem_id", "exposure", "counts_in_score"];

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
        Kind = "kind",
        CountsInScore = "counts_in_score",
        Exposure = "exposure",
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

    /// Another program's file may use these headings for something else, so a value that means
    /// nothing here is ignored.
    pub(super) fn is_lenient(self) -> bool {
        matches!(self, Self::Kind | Self::CountsInScore | Self::Exposure)
    }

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
        if let Self::Import = self {
            optional.extend(ColumnSpec::named(INPUT_COLUMNS));
        }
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
