//! Pooling databases.

use std::path::PathBuf;

use hanoi_core::text::{bounded_lines, quoted};

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum MergeError {
    #[error("{path}: this is the database that is being merged into. Name another.")]
    IntoItself { path: PathBuf },
    #[error(
        "{}\nNothing was merged. Correct these in either database, or say how to settle them: in \
         the window, or with --same-people or --prefix for codes, and --differences for the rest.",
        bounded_lines(clashes.iter())
    )]
    Unsettled { clashes: Vec<ClashInFile> },
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{path}: {clash}")]
pub(crate) struct ClashInFile {
    pub(crate) path: PathBuf,
    pub(crate) clash: Clash,
}

/// A disagreement between two databases. "Here" is the one that is merged into.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum Clash {
    #[error("The study {} has another design there.", quoted(study))]
    Design { study: String },
    #[error(
        "{} is in the study {} here, and {} there. Give the study one name in both.",
        quoted(code),
        quoted(here),
        quoted(there)
    )]
    Study {
        code: String,
        here: String,
        there: String,
    },
    #[error(
        "The code {} was given out in both databases, and may be one person or two.",
        quoted(code)
    )]
    Code { code: String },
    #[error("The code {} is taken even with that prefix.", quoted(code))]
    PrefixedCode { code: String },
    #[error(
        "The code {} is in both databases, and is a simulated participant's. It needs a prefix.",
        quoted(code)
    )]
    SimulatedCode { code: String },
    #[error("The details of {} differ: {}.", quoted(code), details.join(", "))]
    Details { code: String, details: Vec<String> },
    #[error(
        "{} has another group or order of forms there than was drawn here, and a draw is never \
         overruled.",
        quoted(code)
    )]
    Allocation { code: String },
    #[error("{session} went on differently in the two databases, and a log is never rewritten.")]
    Log { session: SessionName },
    #[error("{session} was marked or moved differently in the two databases.")]
    Filing { session: SessionName },
    #[error(
        "The two databases chose different sessions of {} to count for {}.",
        quoted(code),
        quoted(visit)
    )]
    Choice { code: String, visit: String },
    #[error(
        "{session} is in both databases, in one as an import of the other's export, and a session \
         is never stored twice."
    )]
    ImportedCopy { session: SessionName },
}

/// Names a session at the start of a sentence.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("The session of {} at {} ({uid})", quoted(code), quoted(visit))]
pub(crate) struct SessionName {
    pub(crate) code: String,
    pub(crate) visit: String,
    pub(crate) uid: String,
}
