//! Gathering the trials of a file of moves into sessions that are ready to be stored.

use std::collections::HashMap;
use std::mem;
use std::sync::Arc;
use std::thread;

use super::columns::{EXPORT_COLUMNS, ImportColumn, Purpose, propose_table};
use super::export_tables::{self, ExportedSession};
use super::plain_session::{SessionTrials, notes_on_ignored_texts};
use super::recorded_session::{RecordedSession, ScoredTrial};
use super::{Limits, TrialOutline, reader, scoring};
use crate::error::import::{CellFault, ImportNote, ImportWarning, Origin};
use crate::error::{ImportError, Result, panic};
use crate::formats::import::dates::DateReader;
use crate::formats::import::table::{Program, is_missing_mark};
use crate::formats::import::{Context, Mapping, TableFile};

pub(crate) struct RecordedSessions {
    pub(crate) sessions: Vec<RecordedSession>,
    pub(crate) attempt_count: usize,
    pub(crate) trial_count: usize,
    pub(crate) first_trials: Vec<TrialOutline>,
    pub(crate) notes: Vec<ImportNote>,
    pub(crate) warnings: Vec<ImportWarning>,
}

/// Reads every session in a file, or lists the first fault of each bad row or session.
pub(crate) fn read_sessions(
    file: TableFile,
    mapping: &Mapping,
    limits: Limits,
    context: &Context<'_>,
) -> Result<RecordedSessions> {
    let file_name = file.name().to_owned();
    let table = propose_table(&file, mapping, Purpose::Import);
    let is_export = EXPORT_COLUMNS.iter().all(|column| table.has(column));
    let has_literal_groups = table.program() == Some(Program::HanoiLab);
    let mut exported = Ok(Vec::new());
    let unscored = thread::scope(|scope| {
        if is_export {
            let read_beside = || export_tables::read_beside(&file, mapping, limits);
            let exported = &mut exported;
            scope.spawn(move || {
                *exported = panic::catch(read_beside).unwrap_or_else(|panic| Err(panic.into()));
            });
        }
        reader::read_trials(&table, Purpose::Import, limits, context)
    });
    let exported = exported?;
    // The searches need the memory that the file's text takes.
    drop(table);
    drop(file);
    let moves = scoring::score_trials(unscored?, limits)?;
    let attempt_count = moves.attempt_count();
    let trial_count = moves.trials.len();
    let first_trials = moves.first_trials();
    let mut notes = moves.notes;
    notes.extend(notes_on_ignored_texts(&file_name, &moves.trials));
    let mut dates = DateReader::new(mapping.dates, context);
    for (trial, _) in &moves.trials {
        dates.observe(trial.cell(ImportColumn::StartedAt));
    }
    for session in &exported {
        dates.observe(&session.started_at);
    }

    let mut groups = group_by_session(&moves.origin, moves.trials, limits.sessions)?;
    let mut warnings = moves.warnings;
    let listed_count = exported.len();
    let mut outcomes = rebuild_listed(exported, &mut groups, &dates);
    if outcomes.len() < listed_count {
        let session_count = listed_count - outcomes.len();
        warnings.push(ImportWarning::SessionsWithoutMoves {
            file: file_name.clone(),
            session_count,
        });
    }
    if is_export && !groups.is_empty() {
        warnings.push(ImportWarning::ExportedMovesAlone {
            file: file_name,
            session_count: groups.len(),
        });
    }
    for trials in groups {
        outcomes.push(SessionTrials::new(&moves.origin, trials, is_export).to_session(&dates));
    }
    let mut sessions = all_or_faults(outcomes)?;
    for session in &mut sessions {
        session.may_lack_group =
            !has_literal_groups && session.group.as_deref().is_some_and(is_missing_mark);
    }
    Ok(RecordedSessions {
        sessions,
        attempt_count,
        trial_count,
        first_trials,
        notes,
        warnings,
    })
}

/// Rebuilds the sessions that an export's tables list, and takes their trials out of `groups`.
fn rebuild_listed(
    listed: Vec<ExportedSession>,
    groups: &mut Vec<Vec<ScoredTrial>>,
    dates: &DateReader,
) -> Vec<Result<RecordedSession, ImportError>> {
    let mut indices_by_id = HashMap::new();
    for (index, trials) in groups.iter().enumerate() {
        let (first, _) = &trials[0];
        indices_by_id.insert(first.key.session.session_id.clone(), index);
    }
    let mut outcomes = Vec::new();
    for session in listed {
        let trials = match indices_by_id.get(&session.key.session_id) {
            Some(&index) => mem::take(&mut groups[index]),
            None => Vec::new(),
        };
        // Someone who has removed a session from the file of moves does not want it.
        if !trials.is_empty() || !session.has_attempts() {
            outcomes.push(session.rebuild(&trials, dates));
        }
    }
    groups.retain(|trials| !trials.is_empty());
    outcomes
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
