//! Gathering the trials of a file of moves into sessions that are ready to be stored.

use std::collections::HashMap;
use std::mem;
use std::sync::Arc;

use chrono::{DateTime, FixedOffset};
use hanoi_core::micros::Micros;
use hanoi_core::protocol::{Entry, EntryKind, MAX_TRIALS, Plan, Protocol};
use hanoi_core::scoring::TrialScores;
use hanoi_core::session::{
    EndReason, Event, Session, SessionEvent, StatedSession, StatedTrial, Status,
};

use super::columns::{EXPORT_COLUMNS, ImportColumn, Purpose, canonical_name};
use super::{Limits, RecordedTrial, export_tables, read_and_score};
use crate::error::import::{CellFault, ImportWarning, Origin, Place};
use crate::error::{ImportError, Result};
use crate::formats::import::dates::{DateOrder, DateReader};
use crate::formats::import::grid::TableFile;
use crate::formats::import::numbers::{parse_whole, parse_yes_or_no};
use crate::research::study::{
    Administration, ImportOrigin, Inclusion, checked_name, compose_accents,
};

const DEFAULT_PROTOCOL_NAME: &str = "imported";

pub(crate) struct RecordedSessions {
    pub(crate) sessions: Vec<RecordedSession>,
    pub(crate) warnings: Vec<ImportWarning>,
}

pub(crate) struct RecordedSession {
    /// The first row of its first trial.
    pub(crate) place: Place,
    pub(crate) import: ImportOrigin,
    pub(crate) study: Option<String>,
    pub(crate) group: Option<String>,
    pub(crate) started_at: Option<DateTime<FixedOffset>>,
    pub(crate) is_simulated: bool,
    pub(crate) inclusion: Inclusion,
    /// An export says that this is the session of its visit that is used in the wide table.
    pub(crate) counts_for_visit: bool,
    pub(crate) administration: Administration,
    pub(crate) language: String,
    pub(crate) protocol: Protocol,
    pub(crate) events: Vec<Event>,
}

pub(super) type ScoredTrial = (RecordedTrial, TrialScores);

/// Reads every session in a file, or lists the first fault of each bad row or session.
pub(crate) fn read_sessions(
    file: TableFile,
    date_order: Option<DateOrder>,
    now: DateTime<FixedOffset>,
    limits: Limits,
) -> Result<RecordedSessions> {
    let file_name = file.name().to_owned();
    let is_export = is_our_export(&file)?;
    let exported = if is_export {
        export_tables::read_beside(&file, limits)?
    } else {
        Vec::new()
    };
    let moves = read_and_score(file, Purpose::Import, limits)?;
    let mut dates = DateReader::new(date_order, now);
    for (trial, _) in &moves.trials {
        dates.observe(trial.cell(ImportColumn::StartedAt));
    }
    for session in &exported {
        dates.observe(&session.started_at);
    }

    let mut groups = group_by_session(&moves.origin, moves.trials, limits.sessions)?;
    let mut outcomes = Vec::new();
    let mut warnings = moves.warnings;
    let listed_count = exported.len();
    let group_indices = indices_by_session_id(&groups);
    for session in exported {
        let index = group_indices.get(&session.key.session_id);
        let trials = index
            .map(|&index| mem::take(&mut groups[index]))
            .unwrap_or_default();
        // Someone who has removed a session from the file of moves does not want it.
        if !trials.is_empty() || !session.has_attempts() {
            outcomes.push(session.rebuild(&trials, &dates));
        }
    }
    if outcomes.len() < listed_count {
        let session_count = listed_count - outcomes.len();
        warnings.push(ImportWarning::SessionsWithoutMoves {
            file: file_name.clone(),
            session_count,
        });
    }

    groups.retain(|trials| !trials.is_empty());
    if is_export && !groups.is_empty() {
        warnings.push(ImportWarning::ExportedMovesAlone {
            file: file_name,
            session_count: groups.len(),
        });
    }
    for trials in groups {
        outcomes.push(SessionTrials::new(&moves.origin, trials, is_export).to_session(&dates));
    }
    let sessions = all_or_faults(outcomes)?;
    Ok(RecordedSessions { sessions, warnings })
}

fn is_our_export(file: &TableFile) -> Result<bool, ImportError> {
    let table = file.table(&Purpose::Import.columns())?;
    Ok(EXPORT_COLUMNS.iter().all(|column| table.has_column(column)))
}

fn indices_by_session_id(groups: &[Vec<ScoredTrial>]) -> HashMap<String, usize> {
    let mut indices = HashMap::new();
    for (index, trials) in groups.iter().enumerate() {
        let (first, _) = &trials[0];
        indices.insert(first.key.session.session_id.clone(), index);
    }
    indices
}

fn all_or_faults(
    outcomes: Vec<Result<RecordedSession, ImportError>>,
) -> Result<Vec<RecordedSession>, ImportError> {
    let faults: Vec<ImportError> = outcomes
        .iter()
        .filter_map(|outcome| outcome.as_ref().err().cloned())
        .collect();
    if !faults.is_empty() {
        return Err(ImportError::Several(faults));
    }
    outcomes.into_iter().collect()
}

fn group_by_session(
    origin: &Arc<Origin>,
    trials: Vec<ScoredTrial>,
    limit: usize,
) -> Result<Vec<Vec<ScoredTrial>>, ImportError> {
    let mut groups: Vec<Vec<ScoredTrial>> = Vec::new();
    let mut group_indices = HashMap::<_, usize>::new();
    for (trial, scores) in trials {
        if let Some(&index) = group_indices.get(&trial.key.session) {
            groups[index].push((trial, scores));
            continue;
        }
        if groups.len() == limit {
            return Err(trial.error(origin, "participant", CellFault::TooManySessions { limit }));
        }
        group_indices.insert(trial.key.session.clone(), groups.len());
        groups.push(vec![(trial, scores)]);
    }
    Ok(groups)
}

/// The trials of one session, in the order in which they were given. There is at least one.
struct SessionTrials<'a> {
    origin: &'a Arc<Origin>,
    trials: Vec<ScoredTrial>,
    /// They are from our own export, whose file of moves may lack some planned problems.
    is_export: bool,
}

impl<'a> SessionTrials<'a> {
    /// Numbered trials are put in the order of their numbers. Others keep the file's order.
    fn new(origin: &'a Arc<Origin>, mut trials: Vec<ScoredTrial>, is_export: bool) -> Self {
        if trials.iter().all(|trial| trial_number(trial).is_some()) {
            trials.sort_by_cached_key(trial_number);
        }
        Self {
            origin,
            trials,
            is_export,
        }
    }

    fn to_session(&self, dates: &DateReader) -> Result<RecordedSession, ImportError> {
        if self.trials.len() > MAX_TRIALS {
            let cause = CellFault::SessionTooLong { limit: MAX_TRIALS };
            return Err(self.first_trial().error(self.origin, "trial", cause));
        }
        self.check_session_columns_agree()?;
        let started_at =
            self.parse(ImportColumn::StartedAt, |text| dates.parse_start_time(text))?;
        let mut plan = Plan {
            entries: Vec::with_capacity(self.trials.len()),
            ..Plan::default()
        };
        let mut trial_events = Vec::with_capacity(self.trials.len());
        for (trial, scores) in &self.trials {
            trial_events.push(self.trial_event(trial, scores, &mut plan)?);
        }
        let mut status = Status::Completed;
        if self.is_export {
            status = Status::Unknown;
            let incomplete = StatedSession::default();
            trial_events.push(SessionEvent::SessionImported(incomplete).at(Micros::ZERO));
        }
        let protocol_name = self.parse(ImportColumn::Protocol, parse_protocol_name)?;
        let protocol_name = protocol_name.unwrap_or_else(|| DEFAULT_PROTOCOL_NAME.into());
        let is_simulated = self.parse(ImportColumn::Simulated, parse_yes_or_no)?;
        let inclusion = self.parse(ImportColumn::Inclusion, parse_inclusion)?;
        let key = self.first_trial().key.session.clone();
        Ok(RecordedSession {
            place: Place::new(self.origin, self.first_trial().first_line()),
            import: ImportOrigin {
                session_id: key.session_id,
                participant: key.participant,
                visit: key.visit,
                is_dated: started_at.is_some(),
            },
            study: self.cell(ImportColumn::Study).map(String::from),
            group: self.cell(ImportColumn::Group).map(compose_accents),
            started_at,
            is_simulated: is_simulated.unwrap_or(false),
            inclusion: inclusion.unwrap_or(Inclusion::Included),
            counts_for_visit: false,
            administration: Administration::default(),
            language: String::new(),
            protocol: Protocol::recorded_elsewhere(protocol_name, &plan),
            events: session_events(plan, trial_events, status),
        })
    }

    fn first_trial(&self) -> &RecordedTrial {
        let (trial, _) = &self.trials[0];
        trial
    }

    /// The session's value in a column: the first that any of its trials gives.
    fn cell(&self, column: ImportColumn) -> Option<&str> {
        let mut cells = self.trials.iter().map(|(trial, _)| trial.cell(column));
        cells.find(|text| !text.is_empty())
    }

    fn parse<T>(
        &self,
        column: ImportColumn,
        parse: impl FnOnce(&str) -> Result<T, CellFault>,
    ) -> Result<Option<T>, ImportError> {
        let parsed = self.cell(column).map(parse).transpose();
        parsed.map_err(|cause| self.first_trial().error(self.origin, column.name(), cause))
    }

    fn check_session_columns_agree(&self) -> Result<(), ImportError> {
        let session_cells = ImportColumn::PER_SESSION.map(|column| self.cell(column));
        for (trial, _) in &self.trials {
            for (column, session_cell) in ImportColumn::PER_SESSION.into_iter().zip(session_cells) {
                let text = trial.cell(column);
                if !text.is_empty() && Some(text) != session_cell {
                    let cause = CellFault::DiffersWithinSession;
                    return Err(trial.error(self.origin, column.name(), cause));
                }
            }
        }
        Ok(())
    }

    /// Also adds the trial's problem to the plan.
    fn trial_event(
        &self,
        trial: &RecordedTrial,
        scores: &TrialScores,
        plan: &mut Plan,
    ) -> Result<Event, ImportError> {
        let optimum = match scores.in_moves.optimal.or(scores.in_cost.optimal) {
            Some(optimum) if optimum > 0 => optimum,
            _ => return Err(trial.error(self.origin, "goal", CellFault::UnusableGoal)),
        };
        let end_reason = parse_end_reason(trial.cell(ImportColumn::EndReason), scores)
            .map_err(|cause| trial.error(self.origin, ImportColumn::EndReason.name(), cause))?;
        let is_practice = parse_yes_or_no(trial.cell(ImportColumn::Practice))
            .map_err(|cause| trial.error(self.origin, ImportColumn::Practice.name(), cause))?;
        let id = match trial.cell(ImportColumn::ProblemId) {
            "" => format!("t{}", trial.key.trial),
            id => id.into(),
        };
        let block = trial.cell(ImportColumn::Block);
        let problem = trial.problem.clone();
        let mut entry = Entry::recorded_elsewhere(id, block, is_practice, problem, optimum);
        entry.options.kind =
            EntryKind::from_name(trial.cell(ImportColumn::Kind)).unwrap_or_default();
        let mut stated = None;
        if self.is_export {
            let exposure = parse_whole(trial.cell(ImportColumn::Exposure))
                .and_then(|number| number.try_into().ok());
            stated = exposure.map(|exposure| StatedTrial {
                exposure,
                ..StatedTrial::default()
            });
        } else if entry.is_scored()
            && is_said_not_to_count(trial)
            && index_of_entry(plan, &entry).is_none()
        {
            entry.options.kind = EntryKind::Interference;
        }
        let entry_index = find_or_add_entry(plan, entry);
        Ok(Session::imported_trial_event(
            entry_index,
            &trial.attempts,
            end_reason,
            stated,
        ))
    }
}

fn is_said_not_to_count(trial: &RecordedTrial) -> bool {
    let text = trial.cell(ImportColumn::CountsInScore);
    !text.is_empty() && parse_yes_or_no(text).is_ok_and(|counts| !counts)
}

fn trial_number((trial, _): &ScoredTrial) -> Option<i64> {
    parse_whole(&trial.key.trial)
}

/// Trials that repeat a problem share its entry, so that they count as further exposures to it.
pub(super) fn find_or_add_entry(plan: &mut Plan, entry: Entry) -> usize {
    if let Some(index) = index_of_entry(plan, &entry) {
        return index;
    }
    plan.entries.push(entry);
    plan.entries.len() - 1
}

fn index_of_entry(plan: &Plan, entry: &Entry) -> Option<usize> {
    plan.entries.iter().position(|known| {
        known.id == entry.id
            && known.is_practice == entry.is_practice
            && known.options.kind == entry.options.kind
            && known.problem == entry.problem
    })
}

pub(super) fn session_events(plan: Plan, trial_events: Vec<Event>, status: Status) -> Vec<Event> {
    let ending = SessionEvent::SessionEnded { status }.at(Micros::ZERO);
    // Collecting allocates exactly, which matters with many thousands of sessions.
    let opening = std::iter::once(Session::first_event(plan));
    opening.chain(trial_events).chain([ending]).collect()
}

pub(super) fn parse_protocol_name(text: &str) -> Result<String, CellFault> {
    checked_name("protocol", text).map_err(CellFault::study)
}

fn parse_inclusion(text: &str) -> Result<Inclusion, CellFault> {
    Inclusion::from_name(&canonical_name(text)).ok_or_else(|| CellFault::UnknownName {
        text: text.into(),
        known: Inclusion::NAMES,
    })
}

/// An empty cell takes its reason from the moves. Any other must agree with them.
fn parse_end_reason(text: &str, scores: &TrialScores) -> Result<EndReason, CellFault> {
    if text.is_empty() && scores.solved {
        return Ok(EndReason::Solved);
    }
    if text.is_empty() {
        return Ok(EndReason::Unsolved);
    }
    let Some(reason) = EndReason::from_name(&canonical_name(text)) else {
        return Err(CellFault::UnknownName {
            text: text.into(),
            known: EndReason::NAMES,
        });
    };
    let is_said_to_be_solved = reason == EndReason::Solved;
    if is_said_to_be_solved != scores.solved {
        return Err(CellFault::WrongEndReason);
    }
    Ok(reason)
}
