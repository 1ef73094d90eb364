//! Gathering the trials of a file of moves into sessions that are ready to be stored.

use std::collections::HashMap;
use std::sync::Arc;

use chrono::{DateTime, FixedOffset};
use hanoi_core::micros::Micros;
use hanoi_core::protocol::{Entry, MAX_TRIALS, Plan, Protocol};
use hanoi_core::scoring::TrialScores;
use hanoi_core::session::{EndReason, Event, Session, SessionEvent, Status};

use super::columns::{ImportColumn, Purpose, canonical_name};
use super::{Limits, RecordedTrial, read_and_score};
use crate::error::ImportError;
use crate::error::import::{CellFault, ImportWarning, Origin, Place};
use crate::formats::import::dates::{DateOrder, DateReader};
use crate::formats::import::grid::TableFile;
use crate::formats::import::numbers::{parse_whole, parse_yes_or_no};
use crate::research::study::{ImportOrigin, Inclusion, checked_name, compose_accents};

const DEFAULT_PROTOCOL_NAME: &str = "imported";

pub(crate) struct RecordedSessions {
    /// In the order of their first rows.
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
    pub(crate) protocol: Protocol,
    pub(crate) events: Vec<Event>,
}

type ScoredTrial = (RecordedTrial, TrialScores);

/// Reads every session in a file, or lists the first fault of each bad row or session.
pub(crate) fn read_sessions(
    file: TableFile,
    date_order: Option<DateOrder>,
    now: DateTime<FixedOffset>,
    limits: Limits,
) -> Result<RecordedSessions, ImportError> {
    let moves = read_and_score(file, Purpose::Import, limits)?;
    let mut dates = DateReader::new(date_order, now);
    for (trial, _) in &moves.trials {
        dates.observe(trial.cell(ImportColumn::StartedAt));
    }
    let mut sessions = Vec::new();
    let mut faults = Vec::new();
    for trials in group_by_session(&moves.origin, moves.trials, limits.sessions)? {
        match SessionTrials::new(&moves.origin, trials).to_session(&dates) {
            Ok(session) => sessions.push(session),
            Err(fault) => faults.push(fault),
        }
    }
    if !faults.is_empty() {
        return Err(ImportError::Several(faults));
    }
    let warnings = moves.warnings;
    Ok(RecordedSessions { sessions, warnings })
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
}

impl<'a> SessionTrials<'a> {
    /// Numbered trials are put in the order of their numbers. Others keep the file's order.
    fn new(origin: &'a Arc<Origin>, mut trials: Vec<ScoredTrial>) -> Self {
        if trials.iter().all(|trial| trial_number(trial).is_some()) {
            trials.sort_by_cached_key(trial_number);
        }
        Self { origin, trials }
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
            protocol: Protocol::recorded_elsewhere(protocol_name, &plan),
            events: session_events(plan, trial_events),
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
        let entry = Entry::recorded_elsewhere(id, block, is_practice, problem, optimum);
        let entry_index = find_or_add_entry(plan, entry);
        Ok(Session::imported_trial_event(
            entry_index,
            &trial.attempts,
            end_reason,
        ))
    }
}

fn trial_number((trial, _): &ScoredTrial) -> Option<i64> {
    parse_whole(&trial.key.trial)
}

/// Trials that repeat a problem share its entry, so that they count as further exposures to it.
fn find_or_add_entry(plan: &mut Plan, entry: Entry) -> usize {
    let known_index = plan.entries.iter().position(|known| {
        known.id == entry.id
            && known.is_practice == entry.is_practice
            && known.problem == entry.problem
    });
    if let Some(index) = known_index {
        return index;
    }
    plan.entries.push(entry);
    plan.entries.len() - 1
}

fn session_events(plan: Plan, trial_events: Vec<Event>) -> Vec<Event> {
    let status = Status::Completed;
    let ending = SessionEvent::SessionEnded { status }.at(Micros::ZERO);
    // Collecting allocates exactly, which matters with many thousands of sessions.
    let opening = std::iter::once(Session::first_event(plan));
    opening.chain(trial_events).chain([ending]).collect()
}

fn parse_protocol_name(text: &str) -> Result<String, CellFault> {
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
