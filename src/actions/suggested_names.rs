//! The names that are offered for files that a user saves.

use std::path::PathBuf;

use crate::files::{documents_folder, safe_file_stem};
use crate::research::study::SessionInfo;

/// For example, `P001 pre 2026-03-01 0900.pdf`.
pub(crate) fn report_file_name(session: &SessionInfo) -> String {
    let code = safe_file_stem(&session.participant.code);
    let visit = safe_file_stem(&session.visit);
    let started_at = session.started_at.format("%Y-%m-%d %H%M");
    format!("{code} {visit} {started_at}.pdf")
}

/// Where the scores of a file of moves go, unless the user chooses another place.
pub(crate) fn scores_path() -> PathBuf {
    documents_folder().join("scores.csv")
}
