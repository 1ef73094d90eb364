//! The columns of a file of moves.

use hanoi_core::named_enum;

use hanoi_core::text::ascii_words;

use super::times::unit_in_heading;
use crate::error::import::UnreadReason;
use crate::formats::import::table::{CODE_HEADINGS, RepeatedCells, Role, Roles, Table};
use crate::formats::import::{Mapping, TableFile};

/// Rows that agree in these are one trial.
pub(crate) const KEY_COLUMNS: [&str; 4] = ["session_id", "participant", "visit", "trial"];

/// What a file with a row for each attempt must have.
const ATTEMPT_LOG_COLUMNS: &[&str] = &["participant", "trial", "start", "goal", "from", "to"];
/// What a file with a row for each state must have.
const STATE_LOG_COLUMNS: &[&str] = &["participant", "trial", "goal", "state_after"];

/// How an export says what an attempt was made with. Only an import reads them.
const INPUT_COLUMNS: &[&str] = &[
    "input_device",
    "stamp_source",
    "pickup_lag_ms",
    "drop_lag_ms",
];
/// What an attempt was, and when it was made.
const ATTEMPT_COLUMNS: &[&str] = &["from", "to", "outcome", "void", "pickup_ms", "drop_ms"];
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

    fn title(self) -> &'static str {
        match self {
            Self::Group => "Group",
            Self::StartedAt => "Session date",
            Self::Protocol => "Protocol",
            Self::Simulated => "Simulated",
            Self::Inclusion => "Standing",
            Self::Study => "Study",
            Self::Practice => "Practice",
            Self::ProblemId => "Problem id",
            Self::Block => "Block",
            Self::EndReason => "End reason",
            Self::Kind => "Kind of trial",
            Self::CountsInScore => "Counts in the score",
            Self::Exposure => "Exposure",
        }
    }
}

/// Why a file is read. Scoring ignores the `ImportColumn`s, and so also any faults in them.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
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

    fn roles(self) -> Roles {
        let main = vec![
            Role::new("participant", "Participant")
                .guesses(&["id", "code", "participant_id", "participant_code"])
                .guesses(CODE_HEADINGS),
            Role::new("trial", "Trial").guesses(&[
                "trial_number",
                "trial_nr",
                "trial_no",
                "trial_index",
                "problem",
            ]),
            Role::new("start", "Start state").guesses(&["start_state", "initial_state", "initial"]),
            Role::new("goal", "Goal state").guesses(&["goal_state", "target_state", "end_state"]),
            Role::new("from", "From peg").guesses(&["from_peg", "source", "source_peg"]),
            Role::new("to", "To peg").guesses(&["to_peg", "target_peg", "destination"]),
        ];
        let mut others = vec![
            Role::new("state_after", "State after").guesses(&[
                "state",
                "current_state",
                "configuration",
            ]),
            Role::new("state_before", "State before"),
            Role::new("pickup_ms", "Pick-up time"),
            Role::new("drop_ms", "Drop time"),
            Role::new("visit", "Visit"),
            Role::new("session_id", "Session id"),
            Role::new("disks", "Disk count"),
            Role::new("pegs", "Peg count"),
            Role::new("step", "Step number"),
            Role::new("routes", "Routes"),
            Role::new("costs", "Costs"),
            Role::new("rules", "Rules"),
            Role::new("capacities", "Capacities"),
            Role::new("tries", "Try number"),
            Role::new("void", "Void"),
            Role::new("outcome", "Outcome"),
        ];
        for column in self.import_columns() {
            others.push(Role::new(column.name(), column.title()).aliases(column.aliases()));
        }
        if self == Self::Import {
            others.extend(Role::named(INPUT_COLUMNS));
        }
        Roles { main, others }
    }
}

/// A file gives its moves by their pegs, or else by the states that they lead to.
pub(super) fn propose_table<'a>(
    file: &'a TableFile,
    mapping: &'a Mapping,
    purpose: Purpose,
) -> Table<'a> {
    let mut table = Table::propose(file, mapping, purpose.roles());
    let has_pegs = table.has("from") && table.has("to");
    let is_state_log = table.has("state_after") && (!has_pegs || table.is_chosen("state_after"));
    let unneeded: &[&str] = if is_state_log {
        &["from", "to"]
    } else {
        &["state_after", "state_before", "step", "tries"]
    };
    for role in unneeded {
        table.withdraw(role, UnreadReason::NotNeeded);
    }
    guess_time_column(&mut table, "pickup_ms", &["pickup"]);
    // Where pegs are given, files rely on a column such as `time_ms` being ignored.
    let drop_words: &[&str] = if is_state_log {
        &["drop", "time"]
    } else {
        &["drop"]
    };
    guess_time_column(&mut table, "drop_ms", drop_words);
    table
}

/// Proposes a column such as `drop_s` or `Time (ms)`, whose heading gives its unit.
fn guess_time_column(table: &mut Table<'_>, role: &str, first_words: &[&str]) {
    let is_time = |&index: &usize| {
        let heading = table.heading(index);
        let words = ascii_words(&heading.to_lowercase());
        words.len() == 2
            && first_words.contains(&words[0].as_str())
            && unit_in_heading(heading).is_some()
    };
    let candidates: Vec<usize> = table
        .unclaimed_columns()
        .into_iter()
        .filter(is_time)
        .collect();
    if let [index] = candidates[..]
        && !table.has(role)
    {
        table.guess(index, role);
    }
}

/// Watches the cells that describe a trial, and so are the same in each of its rows.
pub(super) fn trial_cells(table: &Table<'_>) -> RepeatedCells {
    RepeatedCells::apart_from(table, &[ATTEMPT_COLUMNS, INPUT_COLUMNS].concat())
}

pub(super) fn is_state_log(table: &Table<'_>) -> bool {
    table.has("state_after") && !(table.has("from") && table.has("to"))
}

pub(super) fn required_roles(table: &Table<'_>) -> &'static [&'static str] {
    if is_state_log(table) {
        STATE_LOG_COLUMNS
    } else {
        ATTEMPT_LOG_COLUMNS
    }
}

/// A name as the program spells it: `other_violation` for `Other violation`.
pub(super) fn canonical_name(text: &str) -> String {
    text.to_lowercase().replace([' ', '-'], "_")
}
