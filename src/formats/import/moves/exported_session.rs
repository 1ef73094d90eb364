//! Rebuilding a session from our own export: its attempts from the moves, and the rest from the
//! other tables.

use std::collections::HashMap;

use hanoi_core::micros::Micros;
use hanoi_core::protocol::{Entry, EntryKind, MAX_TRIALS, Plan, Protocol};
use hanoi_core::puzzle::ProblemText;
use hanoi_core::session::{
    EndReason, Event, Reaction, Session, SessionEvent, StatedSession, Status,
};

use super::RecordedTrial;
use super::columns::ImportColumn;
use super::export_tables::{
    AttemptCounts, ExportedProblem, ExportedReaction, ExportedSession, ExportedTrial,
};
use super::recorded_session::{
    RecordedSession, ScoredTrial, find_or_add_entry, parse_protocol_name, session_events,
};
use super::trial::cell_error;
use crate::error::ImportError;
use crate::error::import::{CellFault, Place};
use crate::formats::import::dates::DateReader;
use crate::research::study::{ImportOrigin, compose_accents};

impl ExportedSession {
    /// Whether it has attempts that count, and so must have rows in the file of moves.
    pub(super) fn has_attempts(&self) -> bool {
        let mut trials = self.trials.iter();
        trials.any(|trial| trial.counts != AttemptCounts::default())
    }

    /// `moves` are this session's trials in the file of moves.
    pub(super) fn rebuild(
        mut self,
        moves: &[ScoredTrial],
        dates: &DateReader,
    ) -> Result<RecordedSession, ImportError> {
        let counts = [
            self.trials.len(),
            self.problems.len(),
            self.problems_planned.into(),
        ];
        if counts.iter().any(|&count| count > MAX_TRIALS) {
            return Err(cell_error(
                &self.place,
                "session_id",
                CellFault::SessionTooLong { limit: MAX_TRIALS },
            ));
        }
        if let Some((first, _)) = moves.first() {
            self.take_names_from_moves(first);
        }
        self.trials.sort_unstable_by_key(|trial| trial.number);

        let mut plan = self.plan();
        let mut events = self.trial_events(moves, &mut plan)?;
        for exported in &self.reactions {
            events.extend(reaction_event(exported, &mut plan));
        }
        events.push(SessionEvent::SessionImported(self.stated(&plan)?).at(Micros::ZERO));
        let status = match self.status {
            // The rest of it will never arrive here.
            Status::Running => Status::Interrupted,
            status => status,
        };

        let started_at = match self.started_at.as_str() {
            "" => None,
            text => Some(
                dates
                    .parse_start_time(text)
                    .map_err(|cause| cell_error(&self.place, "started_at", cause))?,
            ),
        };
        let protocol_name = parse_protocol_name(&self.protocol)
            .map_err(|cause| cell_error(&self.place, "protocol", cause))?;
        Ok(RecordedSession {
            place: self.place,
            import: ImportOrigin {
                session_id: self.key.session_id,
                participant: self.key.participant,
                visit: self.key.visit,
                is_dated: started_at.is_some(),
            },
            study: non_empty(&self.study),
            group: non_empty(&self.group),
            may_lack_group: false,
            started_at,
            is_simulated: self.is_simulated,
            inclusion: self.inclusion,
            is_from_tables: status != Status::Unknown,
            counts_for_visit: self.is_in_wide_table,
            administration: self.administration,
            language: self.language,
            protocol: Protocol::recorded_elsewhere(protocol_name, &plan),
            events: session_events(plan, events, status),
        })
    }

    /// The file of moves is the one that the user chose, so any recoding there holds.
    fn take_names_from_moves(&mut self, first: &RecordedTrial) {
        self.key = first.key.session.clone();
        self.study = first.cell(ImportColumn::Study).into();
        self.group = first.cell(ImportColumn::Group).into();
    }

    /// The entries that are not scored come first, so that the discontinued ones are last.
    fn plan(&self) -> Plan {
        let mut plan = Plan {
            has_wooden_tower: self.is_wooden,
            accommodations: self.accommodations,
            headline: self.headline,
            passes_per_level: self.passes_per_level,
            translation: self.translation.clone(),
            ..Plan::default()
        };
        for trial in self.trials.iter().filter(|trial| !trial.entry.is_scored()) {
            find_or_add_entry(&mut plan, trial.entry.clone());
        }
        plan.entries
            .extend(self.problems.iter().map(|problem| problem.entry.clone()));
        plan
    }

    fn trial_events(
        &self,
        moves: &[ScoredTrial],
        plan: &mut Plan,
    ) -> Result<Vec<Event>, ImportError> {
        let mut unmatched: HashMap<&str, &ScoredTrial> = moves
            .iter()
            .map(|scored| (scored.0.key.trial.as_str(), scored))
            .collect();
        let mut events = Vec::with_capacity(self.trials.len());
        for trial in &self.trials {
            let moves = unmatched.remove(trial.number.to_string().as_str());
            events.push(trial_event(trial, moves, plan)?);
        }
        if !unmatched.is_empty() {
            return Err(disagreement(&self.place, "session_id"));
        }
        Ok(events)
    }

    fn stated(&self, plan: &Plan) -> Result<StatedSession, ImportError> {
        let listed = plan
            .entries
            .iter()
            .filter(|entry| entry.is_scored())
            .count();
        let Some(unlisted) = usize::from(self.problems_planned).checked_sub(listed) else {
            return Err(disagreement(&self.place, "problems_planned"));
        };
        let first_discontinued = self.problems.iter().find(|problem| problem.is_discontinued);
        Ok(StatedSession {
            is_complete: self.is_complete,
            medium: self.medium,
            first_discontinued: first_discontinued.and_then(|problem| {
                plan.entries
                    .iter()
                    .position(|entry| *entry == problem.entry)
            }),
            unlisted_problems: unlisted as u16,
            points_possible: self.points_possible,
            has_open_points: self
                .problems
                .iter()
                .any(|problem| self.has_open_points(problem)),
        })
    }

    fn has_open_points(&self, problem: &ExportedProblem) -> bool {
        let mut trials = self
            .trials
            .iter()
            .filter(|trial| trial.entry.id == problem.entry.id);
        problem.has_blank_points && trials.any(|trial| trial.stated.points.is_some())
    }
}

/// `moves` is missing for a trial that has no row in the file of moves.
fn trial_event(
    trial: &ExportedTrial,
    moves: Option<&ScoredTrial>,
    plan: &mut Plan,
) -> Result<Event, ImportError> {
    let mut attempts = &[][..];
    let mut counts = AttemptCounts::default();
    let mut is_solved = false;
    if let Some((recorded, scores)) = moves {
        if recorded.problem != trial.entry.problem {
            return Err(disagreement(&trial.place, "start"));
        }
        attempts = &recorded.attempts;
        counts = AttemptCounts {
            moves: scores.moves,
            rule_violations: scores.rule_violations,
            slips: scores.slips,
        };
        is_solved = scores.solved;
    }
    if counts != trial.counts {
        return Err(disagreement(&trial.place, "moves"));
    }
    let reason = match trial.end_reason {
        Some(reason) => reason,
        // It was still running, or waiting for the examiner to confirm it.
        None if is_solved => EndReason::Solved,
        None => EndReason::Interrupted,
    };
    if is_solved != (reason == EndReason::Solved) {
        return Err(disagreement(&trial.place, "end_reason"));
    }
    let index = find_or_add_entry(plan, trial.entry.clone());
    // The table of trials says more about a problem than the table of problems.
    plan.entries[index] = trial.entry.clone();
    Ok(Session::imported_trial_event(
        index,
        attempts,
        reason,
        Some(trial.stated),
    ))
}

fn reaction_event(exported: &ExportedReaction, plan: &mut Plan) -> Option<Event> {
    // Every entry has a problem, although a reaction block never shows its own.
    let text = ProblemText {
        start: "A".into(),
        goal: "C".into(),
        ..ProblemText::default()
    };
    let block = &exported.block;
    let mut entry = Entry::recorded_elsewhere(
        format!("reactions-{block}"),
        block,
        exported.is_practice,
        text.to_problem().ok()?,
        1,
    );
    entry.options.kind = EntryKind::Reaction;
    let reaction = Reaction {
        entry: find_or_add_entry(plan, entry),
        ..exported.reaction
    };
    Some(SessionEvent::ReactionImported(reaction).at(Micros::ZERO))
}

fn non_empty(text: &str) -> Option<String> {
    (!text.is_empty()).then(|| compose_accents(text))
}

fn disagreement(place: &Place, column: &str) -> ImportError {
    cell_error(place, column, CellFault::TablesDisagree)
}
