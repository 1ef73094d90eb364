//! Delete this file once no caller uses it.

use eframe::egui::Ui;
use hanoi_core::scoring::SessionScores;
use hanoi_core::session::Status;

use crate::actions::sessions::{ListedSession, SessionOutcome};
use crate::error::Result;
use crate::research::study::SessionInfo;

/// Only `table` takes this. Its replacement is `actions::sessions::ListedSession`.
pub(in crate::window::examiner) struct Listed {
    pub(in crate::window::examiner) info: SessionInfo,
    pub(in crate::window::examiner) outcome: Result<(Status, SessionScores)>,
}

#[deprecated(note = "use: sessions::session_table, with actions::sessions::ListedSession")]
pub(in crate::window::examiner) fn table(ui: &mut Ui, rows: &[Listed]) -> Option<SessionInfo> {
    let mut sessions = Vec::new();
    for row in rows {
        let outcome = row.outcome.clone();
        sessions.push(ListedSession {
            info: row.info.clone(),
            outcome: outcome.map(|(status, scores)| SessionOutcome { status, scores }),
        });
    }
    super::session_table(ui, &sessions)
}

#[cfg(feature = "bench")]
#[deprecated(note = "use: actions::sessions::page")]
pub(crate) fn list(
    database: &crate::actions::Database,
    search: &str,
    page: u32,
) -> Result<crate::actions::sessions::SessionPage> {
    crate::actions::sessions::page(database, search, page)
}
