//! The file name that is offered for a session's report.

use crate::files::safe_file_stem;
use crate::research::study::SessionInfo;

/// For example, `P001 pre 2026-03-01 0900.pdf`.
pub(crate) fn report_file_name(session: &SessionInfo) -> String {
    let code = safe_file_stem(&session.participant.code);
    let visit = safe_file_stem(&session.visit);
    let started_at = session.started_at.format("%Y-%m-%d %H%M");
    format!("{code} {visit} {started_at}.pdf")
}
