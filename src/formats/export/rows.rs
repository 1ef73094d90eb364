//! Turns participants and sessions into rows of cells, and passes them to a format's writer.

use std::collections::HashMap;
use std::sync::Arc;
use std::{io, iter};

use chrono::{DateTime, FixedOffset};
use hanoi_core::protocol::Entry;
use hanoi_core::puzzle::Problem;
use hanoi_core::scoring::{ScoredAttempt, ScoredProblem, ScoredReaction, ScoredTrial};
use hanoi_core::text::hex;
use sha2::{Digest, Sha256};

use super::cell::Cell;
use super::codebook;
use super::column::Column;
use super::columns::participant::{MissedVisit, ParticipantRow};
use super::columns::session::SessionRow;
use super::columns::structure::Structure;
use super::layout::Layout;
use super::output_folder::OutputFolder;
use super::study_fields::FieldColumn;
use super::tables::{ColumnSet, Table};
use super::writers::{self, FormatWriter};
use crate::error::export::FormatLimit;

/// Writes every table at once, so that no row is held in memory.
///
/// For each participant, call `begin_participant`, then `write_trials` for each session, then
/// `write_session` for each session in the same order, and then `write_wide_row`.
pub(crate) struct RowWriter<'a> {
    layout: &'a Layout,
    writer: Box<dyn FormatWriter + 'a>,
    row_counts: [u64; Table::COUNT],
    /// Hashes the rows of sessions and participants, which are enough to tell two exports apart.
    data_hasher: Sha256,
}

pub(crate) struct WrittenTables {
    row_counts: [u64; Table::COUNT],
    /// The same for two exports of the same data, in whichever format.
    pub(crate) data_sha256: String,
}

impl WrittenTables {
    /// Counts the rows even of a table that the format leaves out.
    pub(crate) fn row_count(&self, table: Table) -> u64 {
        self.row_counts[table.index()]
    }
}

impl<'a> RowWriter<'a> {
    pub(crate) fn new(
        folder: &'a OutputFolder,
        layout: &'a Layout,
        written_at: DateTime<FixedOffset>,
    ) -> io::Result<Self> {
        Ok(Self {
            layout,
            writer: writers::open(folder, layout, written_at)?,
            row_counts: [0; Table::COUNT],
            data_hasher: Sha256::new(),
        })
    }

    pub(crate) fn begin_participant(&mut self, participant: &ParticipantRow) {
        self.writer.begin_participant(participant);
    }

    /// Writes a session's trials, with their moves, and its planned problems and reactions.
    pub(crate) fn write_trials(
        &mut self,
        participant: &ParticipantRow,
        session: &SessionRow,
        trials: &[ScoredTrial],
        problems: &[ScoredProblem],
        structures: &HashMap<Problem, Arc<Structure>>,
    ) -> io::Result<()> {
        let columns = &self.layout.columns;
        let structure_of = |entry: &Entry| structures.get(&entry.problem).map(Arc::as_ref);
        self.writer.begin_session(session)?;
        let mut source = RowSource::of_session(participant, session);
        let mut cells = Vec::new();
        for trial in trials {
            source.trial = Some(trial);
            source.structure = structure_of(&trial.entry);
            cells.clear();
            source.append_cells(self.layout, &columns.trials, &mut cells);
            self.write_row(Table::Trials, &cells)?;

            cells.clear();
            source.append_cells(self.layout, &columns.moves_of_trial, &mut cells);
            let shared_cell_count = cells.len();
            let mut repeated_count = 0;
            for attempt in &trial.attempts {
                source.attempt = Some(attempt);
                cells.truncate(shared_cell_count);
                source.append_cells(self.layout, &columns.moves_of_attempt, &mut cells);
                self.row_counts[Table::Moves.index()] += 1;
                self.writer.write_move(&cells, repeated_count)?;
                repeated_count = shared_cell_count;
            }
        }
        source.trial = None;
        for problem in problems {
            source.planned_problem = Some(problem);
            let entry = problem.entry.as_ref();
            source.structure = entry.and_then(structure_of);
            cells.clear();
            source.append_cells(self.layout, &columns.problems, &mut cells);
            self.write_row(Table::Problems, &cells)?;
        }
        for reaction in &session.scored.reactions {
            source.reaction = Some(reaction);
            cells.clear();
            source.append_cells(self.layout, &columns.reactions, &mut cells);
            self.write_row(Table::Reactions, &cells)?;
        }
        Ok(())
    }

    pub(crate) fn write_session(
        &mut self,
        participant: &ParticipantRow,
        session: &SessionRow,
    ) -> io::Result<()> {
        let mut cells = Vec::with_capacity(self.layout.headings(Table::Sessions).len());
        let source = RowSource::of_session(participant, session);
        source.append_cells(self.layout, &self.layout.columns.sessions, &mut cells);
        self.check_texts_fit(participant, Table::Sessions, &cells)?;
        self.write_row(Table::Sessions, &cells)
    }

    /// `sessions` has, for each of the layout's wide visits, the session that counts for it.
    pub(crate) fn write_wide_row(
        &mut self,
        participant: &ParticipantRow,
        sessions: &[Option<&SessionRow>],
    ) -> io::Result<()> {
        let layout = self.layout;
        let visits = &layout.contents.wide_visits;
        let missed_visits: Vec<MissedVisit> = iter::zip(visits, sessions)
            .map(|(visit, session)| match session {
                Some(_) => MissedVisit::default(),
                None => participant.missed_visit(visit),
            })
            .collect();

        let mut cells = Vec::with_capacity(layout.headings(Table::Wide).len());
        let mut source = RowSource::of_participant(participant);
        source.append_cells(layout, &layout.columns.wide_of_participant, &mut cells);
        for (index, visit) in visits.iter().enumerate() {
            source.visit = visit;
            source.session = sessions[index];
            source.missed_visit = Some(&missed_visits[index]);
            source.append_cells(layout, &layout.columns.wide_of_visit, &mut cells);
        }
        self.check_texts_fit(participant, Table::Wide, &cells)?;
        self.write_row(Table::Wide, &cells)
    }

    fn check_texts_fit(
        &self,
        participant: &ParticipantRow,
        table: Table,
        cells: &[Cell<'_>],
    ) -> Result<(), FormatLimit> {
        for (heading, cell) in iter::zip(self.layout.headings(table), cells) {
            if let Some(text) = cell.as_text()
                && !self.layout.format.can_hold(text)
            {
                return Err(FormatLimit::TextTooLong {
                    code: participant.participant.code.clone(),
                    column: heading.name.clone(),
                });
            }
        }
        Ok(())
    }

    /// Adds the codebook, and completes the files.
    pub(crate) fn finish(mut self) -> io::Result<WrittenTables> {
        let layout = self.layout;
        for &table in Table::ALL {
            if table != Table::Codebook && layout.format.has_table(table) {
                for heading in layout.headings(table) {
                    self.write_row(Table::Codebook, &codebook::row(table, heading))?;
                }
            }
        }
        self.writer.finish()?;
        Ok(WrittenTables {
            row_counts: self.row_counts,
            data_sha256: hex(&self.data_hasher.finalize()),
        })
    }

    fn write_row(&mut self, table: Table, cells: &[Cell<'_>]) -> io::Result<()> {
        self.row_counts[table.index()] += 1;
        if matches!(table, Table::Sessions | Table::Wide) {
            self.data_hasher.update(format!("{cells:?}"));
        }
        self.writer.write_row(table, cells)
    }
}

/// What the columns of one row read. Columns that find nothing to read are left empty.
struct RowSource<'a> {
    participant: &'a ParticipantRow,
    visit: &'a str,
    missed_visit: Option<&'a MissedVisit>,
    session: Option<&'a SessionRow>,
    trial: Option<&'a ScoredTrial>,
    attempt: Option<&'a ScoredAttempt>,
    planned_problem: Option<&'a ScoredProblem>,
    structure: Option<&'a Structure>,
    reaction: Option<&'a ScoredReaction>,
}

impl<'a> RowSource<'a> {
    fn of_participant(participant: &'a ParticipantRow) -> Self {
        Self {
            participant,
            visit: "",
            missed_visit: None,
            session: None,
            trial: None,
            attempt: None,
            planned_problem: None,
            structure: None,
            reaction: None,
        }
    }

    fn of_session(participant: &'a ParticipantRow, session: &'a SessionRow) -> Self {
        Self {
            visit: &session.info.visit,
            session: Some(session),
            ..Self::of_participant(participant)
        }
    }

    fn append_cells(&self, layout: &Layout, sets: &[ColumnSet], cells: &mut Vec<Cell<'a>>) {
        let session_info = self.session.map(|session| &session.info);
        let session_scores = self.session.map(|session| &session.scored.scores);
        let entry = match self.planned_problem {
            Some(planned) => planned.entry.as_ref(),
            None => self.trial.map(|trial| &trial.entry),
        };
        let problem = entry.map(|entry| &entry.problem);
        let trial_scores = self.trial.map(|trial| &trial.scores);
        let gains = self.session.map(|session| &session.gains);
        let mut row = RowCells {
            cells,
            is_for_sharing: layout.contents.optional.is_for_sharing,
        };
        for &set in sets {
            match set {
                ColumnSet::Participant(columns) => row.append(columns, Some(self.participant)),
                ColumnSet::MissedVisit(columns) => row.append(columns, self.missed_visit),
                ColumnSet::SessionInfo(columns) => row.append(columns, session_info),
                ColumnSet::Session(columns) => row.append(columns, self.session),
                ColumnSet::SessionScores(columns) => row.append(columns, session_scores),
                ColumnSet::Trial(columns) => row.append(columns, self.trial),
                ColumnSet::Problem(columns) => row.append(columns, problem),
                ColumnSet::TrialScores(columns) => row.append(columns, trial_scores),
                ColumnSet::Attempt(columns) => row.append(columns, self.attempt),
                ColumnSet::PlannedProblem(columns) => row.append(columns, self.planned_problem),
                ColumnSet::Reaction(columns) => row.append(columns, self.reaction),
                ColumnSet::Structure(columns) => row.append(columns, self.structure),
                ColumnSet::Gains(columns) => row.append(columns, gains),
                ColumnSet::ParticipantFields => {
                    self.append_answers(row.cells, &layout.participant_fields, "")
                }
                ColumnSet::VisitFields => {
                    self.append_answers(row.cells, &layout.visit_fields, self.visit)
                }
            }
        }
    }

    fn append_answers(&self, cells: &mut Vec<Cell<'a>>, fields: &[FieldColumn], visit: &str) {
        cells.extend(
            fields
                .iter()
                .map(|field| field.cell(self.participant, visit)),
        );
    }
}

/// The cells of a row that is being put together.
struct RowCells<'row, 'a> {
    cells: &'row mut Vec<Cell<'a>>,
    is_for_sharing: bool,
}

impl<'a> RowCells<'_, 'a> {
    fn append<Row>(&mut self, columns: &[Column<Row>], row: Option<&'a Row>) {
        self.cells.extend(columns.iter().map(|column| {
            let is_withheld = self.is_for_sharing && column.info.is_identifying;
            match row {
                Some(row) if !is_withheld => column.cell(row),
                _ => Cell::Empty,
            }
        }));
    }
}
