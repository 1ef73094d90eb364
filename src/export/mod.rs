//! The data as tables for statistics packages, with every score derived afresh from the log.

mod column;
mod columns;
mod csv_sheet;
mod folder;
mod graph;
mod tables;
#[cfg(test)]
mod tests;
mod wide;

use std::path::Path;
use std::{fmt, io, iter};

pub(crate) use column::About;
pub(crate) use columns::{SESSION_SCORES, TRIAL_SCORES};
pub(crate) use graph::{Colour, Drawing, Overlay, STATE_COLOUR, graph_writer, shaded_edges};

use crate::error::Result;
use crate::import::{KEY_COLUMNS, RecordedTrial};
use crate::named::counted;
use crate::progress::Progress;
use crate::puzzle::Solvers;
use crate::scoring::{ScoredSession, TrialScores};
use crate::store::Store;
use crate::study::{Participant, SessionInfo};
use column::{Cell, cells};
use columns::{
    ATTEMPT, CONDITIONS, DETAILS, PARTICIPANT, PROBLEM, PROTOCOL, SESSION_KEY, SessionRow, TRIAL, TRIAL_RESULT, VISIT,
};
use csv_sheet::CsvSheet;
use folder::Folder;
use tables::Table;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Selection {
    pub(crate) include_simulated: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Summary {
    pub(crate) participants: u64,
    pub(crate) sessions: u64,
    pub(crate) trials: u64,
    pub(crate) attempts: u64,
    pub(crate) simulated_left_out: u64,
    /// Sessions that the wide table passes over for another of the same visit.
    pub(crate) repeated_visits: u64,
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (sessions, participants) = (counted(self.sessions, "session"), counted(self.participants, "participant"));
        let (trials, attempts) = (counted(self.trials, "trial"), counted(self.attempts, "attempt"));
        write!(f, "Exported {sessions} of {participants}: {trials}, {attempts}.")?;
        if self.simulated_left_out > 0 {
            write!(f, " Left out {}.", counted(self.simulated_left_out, "simulated session"))?;
        }
        if self.repeated_visits > 0 {
            let repeats = counted(self.repeated_visits, "session");
            write!(
                f,
                " {repeats} repeated a visit; the wide table uses each visit's earliest complete session, and names its protocol."
            )?;
        }
        Ok(())
    }
}

/// Writes the five tables, holding one session's trials in memory at a time.
pub(crate) fn export(store: &Store, folder: &Path, selection: Selection, progress: &Progress) -> Result<Summary> {
    store.snapshot(|| {
        progress.expect(store.session_count()?.into());
        let visits = store.visits(selection.include_simulated)?;
        let folder = Folder::create(folder, &visits)?;
        let mut export =
            Export { store, progress, visits, folder, solvers: Solvers::default(), summary: Summary::default() };
        store.for_each_participant(|participant| {
            let sessions = store.sessions_of(participant.id)?;
            if participant.simulated && !selection.include_simulated {
                export.summary.simulated_left_out += sessions.len() as u64;
                return progress.advance(sessions.len() as u64);
            }
            export.participant(&participant, sessions)
        })?;
        export.finish()
    })
}

struct Export<'a> {
    store: &'a Store,
    progress: &'a Progress,
    visits: Vec<String>,
    folder: Folder,
    solvers: Solvers,
    summary: Summary,
}

fn session_cells(info: &SessionInfo) -> impl Iterator<Item = Cell<'_>> + Clone {
    cells(SESSION_KEY, info)
        .chain(cells(PARTICIPANT, &info.participant))
        .chain(cells(VISIT, info))
        .chain(cells(PROTOCOL, info))
}

impl Export<'_> {
    fn participant(&mut self, participant: &Participant, sessions: Vec<SessionInfo>) -> Result<()> {
        let mut rows: Vec<SessionRow> = Vec::new();
        for info in sessions {
            let scored = self.store.score(&info, &mut self.solvers)?;
            self.trials_and_moves(&info, &scored)?;
            let since_previous = rows.last().map(|previous| info.started_at - previous.info.started_at);
            let hours_since_previous = since_previous.map(|gap| gap.as_seconds_f64() / 3600.0);
            let ScoredSession { status, display, input_method, resumed_at, scores, .. } = scored;
            let resumptions = resumed_at.len() as u32;
            rows.push(SessionRow {
                info,
                status,
                display,
                input_method,
                resumptions,
                scores,
                hours_since_previous,
                in_wide_table: false,
            });
            self.progress.advance(1)?;
        }
        wide::choose_sessions(&mut rows);
        for row in &rows {
            self.summary.repeated_visits += u64::from(!row.in_wide_table);
            let row = session_cells(&row.info)
                .chain(cells(DETAILS, participant))
                .chain(cells(CONDITIONS, row))
                .chain(cells(SESSION_SCORES, &row.scores));
            self.folder.row(Table::Sessions, row)?;
        }
        let by_visit = self.visits.iter().flat_map(|visit| {
            let chosen = rows.iter().find(|row| row.in_wide_table && row.info.visit == *visit);
            let filled =
                chosen.into_iter().flat_map(|row| cells(PROTOCOL, &row.info).chain(cells(SESSION_SCORES, &row.scores)));
            filled.chain(iter::repeat(Cell::Empty)).take(PROTOCOL.len() + SESSION_SCORES.len())
        });
        self.folder.row(Table::Wide, cells(PARTICIPANT, participant).chain(cells(DETAILS, participant)).chain(by_visit))
    }

    fn trials_and_moves(&mut self, info: &SessionInfo, scored: &ScoredSession) -> Result<()> {
        for trial in &scored.trials {
            let shared: Vec<Cell<'_>> =
                session_cells(info).chain(cells(TRIAL, trial)).chain(cells(PROBLEM, &trial.entry.problem)).collect();
            let shared = || shared.iter().map(Cell::borrowed);
            self.folder.row(
                Table::Trials,
                shared().chain(cells(TRIAL_RESULT, trial)).chain(cells(TRIAL_SCORES, &trial.scores)),
            )?;
            for attempt in &trial.attempts {
                self.folder.row(Table::Moves, shared().chain(cells(ATTEMPT, attempt)))?;
            }
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Summary> {
        for &table in Table::ALL.iter().filter(|&&table| table != Table::Codebook) {
            for heading in table.headings(&self.visits) {
                self.folder.row(Table::Codebook, heading.codebook_row(table))?;
            }
        }
        let [participants, sessions, trials, attempts] =
            [Table::Wide, Table::Sessions, Table::Trials, Table::Moves].map(|table| self.folder.rows(table));
        self.folder.publish()?;
        Ok(Summary { participants, sessions, trials, attempts, ..self.summary })
    }
}

/// One row for each trial of a file of moves.
pub(crate) fn write_recorded_scores(out: impl io::Write, trials: &[(RecordedTrial, TrialScores)]) -> io::Result<()> {
    let mut sheet = CsvSheet::new(out, iter::chain(KEY_COLUMNS, TRIAL_SCORES.iter().map(|column| column.about.name)))?;
    for (trial, scores) in trials {
        sheet.row(trial.key.iter().map(|part| Cell::Text(part.into())).chain(cells(TRIAL_SCORES, scores)))?;
    }
    sheet.finish()?.flush()
}
