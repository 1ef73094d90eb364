//! Reads and scores the selected sessions, one participant at a time, and hands them to the writer.
//!
//! Memory holds the trials of a few sessions and the scores of one participant, whatever the study's size.

use std::collections::HashMap;
use std::mem;
use std::sync::Arc;

use chrono::{DateTime, FixedOffset, NaiveDate};
use hanoi_core::progress::Progress;
use hanoi_core::protocol::{Entry, Plan};
use hanoi_core::puzzle::SolverCache;
use hanoi_core::scoring::{ScoredSession, score_problems};

use super::folder::ExportFolder;
use super::protocol_tally::ProtocolTally;
use super::selection::Selection;
use super::sharing::Sharing;
use super::summary::ExportSummary;
use super::writing::{Rows, Structures};
use crate::actions::pipeline::{self, Outbox};
use crate::error::Result;
use crate::formats::export::{
    Contents, Layout, ParticipantRow, RowWriter, SessionPlace, SessionRow, Structure, Table,
    UsedProtocol, VisitGains, WrittenTables,
};
use crate::platform::wall_time;
use crate::research::assessment::{remark_history, remark_line};
use crate::research::outcomes::{Gains, VisitTrials};
use crate::research::study::{
    Age, AllocationKind, Candidate, Inclusion, Participant, SessionInfo, StudyId,
    index_of_counted_session,
};
use crate::store::Store;

const SECONDS_PER_HOUR: f64 = 3600.0;
const MAX_KEPT_STRUCTURES: usize = 5000;

pub(super) struct Exported {
    pub(super) summary: ExportSummary,
    pub(super) tables: WrittenTables,
    /// In the order of their first sessions.
    pub(super) protocols: Vec<UsedProtocol>,
    pub(super) sharing: Option<Sharing>,
}

pub(super) struct Walk<'a> {
    store: &'a Store,
    selection: &'a Selection,
    /// With the visits' stored names, which those of the layout may not be.
    contents: &'a Contents,
    layout: &'a Layout,
    progress: &'a Progress,
    sharing: Option<Sharing>,
    structures: Structures,
    today: NaiveDate,
    solvers: SolverCache,
    group_numbers: HashMap<&'a str, u64>,
    visit_numbers: HashMap<&'a str, u64>,
    protocols: ProtocolTally,
    summary: ExportSummary,
}

/// A session that could count for its visit in the wide table.
struct RowCandidate<'a> {
    session: Candidate<'a>,
    /// Its place among the participant's exported sessions, if it is one of them.
    row_index: Option<usize>,
    trials: VisitTrials,
}

/// What is still needed of a session once its trials have gone to the writer.
struct ExportedSession {
    row: SessionRow,
    trials: VisitTrials,
    trial_count: u64,
}

impl<'a> Walk<'a> {
    pub(super) fn new(
        store: &'a Store,
        selection: &'a Selection,
        contents: &'a Contents,
        layout: &'a Layout,
        progress: &'a Progress,
        sharing: Option<Sharing>,
    ) -> Self {
        Self {
            store,
            selection,
            contents,
            layout,
            progress,
            sharing,
            structures: HashMap::new(),
            today: wall_time().date_naive(),
            solvers: SolverCache::default(),
            group_numbers: numbered_from_one(&layout.contents.groups),
            visit_numbers: numbered_from_one(&contents.visits),
            protocols: ProtocolTally::default(),
            summary: ExportSummary::default(),
        }
    }

    /// Exports the participants of one study, or else everyone.
    pub(super) fn run(mut self, study: Option<StudyId>, folder: &ExportFolder) -> Result<Exported> {
        // Some formats record when they were written, which may be the day of a session.
        let written_at = match self.sharing {
            Some(_) => DateTime::UNIX_EPOCH.fixed_offset(),
            None => wall_time(),
        };
        let mut writer =
            folder.explain(RowWriter::new(folder.staging(), self.layout, written_at))?;
        pipeline::run(
            |outbox| self.export_participants(study, outbox),
            |rows: Rows| folder.explain(rows.write(&mut writer)),
        )?;
        let tables = folder.explain(writer.finish())?;
        let summary = ExportSummary {
            participants: tables.row_count(Table::Wide),
            sessions: tables.row_count(Table::Sessions),
            trials: tables.row_count(Table::Trials),
            attempts: tables.row_count(Table::Moves),
            ..self.summary
        };
        Ok(Exported {
            summary,
            tables,
            protocols: self.protocols.used,
            sharing: self.sharing,
        })
    }

    fn export_participants(&mut self, study: Option<StudyId>, outbox: &Outbox<Rows>) -> Result<()> {
        let store = self.store;
        self.progress.set_total(store.sessions().count()?.into());
        let participants = store.participants();
        let Some(ids) = self.sharing.as_ref().map(Sharing::participants) else {
            return participants.for_each(study, |next| self.export_participant(next, outbox));
        };
        for id in ids {
            self.export_participant(participants.by_id(id)?, outbox)?;
        }
        Ok(())
    }

    fn export_participant(
        &mut self,
        mut participant: Participant,
        outbox: &Outbox<Rows>,
    ) -> Result<()> {
        let sessions = self.store.sessions().of(participant.id)?;
        if participant.is_blinded() && self.selection.include_groups {
            participant.group = self.store.participants().unblinded_group(participant.id)?;
        }
        if let Some(left_out_count) = self.counter_if_participant_left_out(&participant) {
            *left_out_count += sessions.len() as u64;
            return Ok(self.progress.advance(sessions.len() as u64)?);
        }
        let mut participant = self.participant_row(participant, &sessions)?;
        if let Some(sharing) = &mut self.sharing {
            sharing.disguise_participant(&mut participant);
        }
        self.note_cautions(&participant.participant);
        let participant = Arc::new(participant);
        outbox.send(Rows::Participant(Arc::clone(&participant)))?;

        let mut rows = Vec::new();
        let mut candidates = Vec::new();
        let mut earlier_trial_count = 0;
        for (index, gap_hours) in hours_since_previous(&sessions).into_iter().enumerate() {
            self.progress.advance(1)?;
            let info = &sessions[index];
            if let Some(left_out_count) = self.counter_if_session_left_out(info) {
                *left_out_count += 1;
                earlier_trial_count += u64::from(self.store.sessions().trial_count(info.id)?);
                candidates.extend(self.unexported_candidate(info)?);
                continue;
            }
            let same_visit = sessions[..=index]
                .iter()
                .filter(|other| other.visit == info.visit);
            let place = SessionPlace {
                number: index as u64 + 1,
                number_in_visit: same_visit.count() as u64,
                earlier_trial_count,
            };
            let ExportedSession {
                row,
                trials,
                trial_count,
            } = self.export_trials(&participant, info, gap_hours, place, outbox)?;
            earlier_trial_count += trial_count;
            candidates.push(RowCandidate {
                session: Candidate {
                    info,
                    is_complete: row.scored.scores.complete,
                },
                row_index: Some(rows.len()),
                trials,
            });
            rows.push(row);
        }
        self.add_gains(&mut rows, &candidates);
        let counted = self.mark_counted_sessions(&mut rows, &candidates);
        outbox.send(Rows::Sessions {
            participant,
            sessions: rows,
            counted,
        })
    }

    fn counter_if_participant_left_out(&mut self, participant: &Participant) -> Option<&mut u64> {
        let left_out = &mut self.summary.left_out;
        if participant.is_simulated && !self.selection.include_simulated {
            Some(&mut left_out.simulated)
        } else if !self.selection.has_group_of(participant) {
            Some(&mut left_out.by_filters)
        } else {
            None
        }
    }

    fn counter_if_session_left_out(&mut self, info: &SessionInfo) -> Option<&mut u64> {
        let selection = self.selection;
        let left_out = &mut self.summary.left_out;
        if !selection.has_visit(&info.visit) || !selection.has_day_of(info) {
            return Some(&mut left_out.by_filters);
        }
        match info.inclusion {
            Inclusion::Pilot if !selection.include_excluded => Some(&mut left_out.pilot),
            Inclusion::Excluded if !selection.include_excluded => Some(&mut left_out.excluded),
            _ => None,
        }
    }

    /// A session that is filtered out can still be the one that counts, or the one that a gain is
    /// measured from. Otherwise a filter would change a visit's scores.
    fn unexported_candidate<'s>(
        &mut self,
        info: &'s SessionInfo,
    ) -> Result<Option<RowCandidate<'s>>> {
        if info.inclusion != Inclusion::Included {
            return Ok(None);
        }
        let scored = match self.store.events().score(info, &mut self.solvers) {
            Ok(scored) => scored,
            // A damaged log of another visit must not stop the export of this one.
            Err(_) if !self.selection.has_visit(&info.visit) => return Ok(None),
            Err(error) => return Err(error),
        };
        Ok(Some(RowCandidate {
            session: Candidate {
                info,
                is_complete: scored.scores.complete,
            },
            row_index: None,
            trials: VisitTrials::of(&scored.trials, scored.scores.headline),
        }))
    }

    /// As the study's Learning tab has them.
    fn add_gains(&self, rows: &mut [SessionRow], candidates: &[RowCandidate<'_>]) {
        let sessions = candidates.iter().map(|candidate| candidate.session);
        let mut previous: Option<&RowCandidate<'_>> = None;
        for (index, candidate) in candidates.iter().enumerate() {
            let Candidate { info, is_complete } = candidate.session;
            let is_counted = index_of_counted_session(sessions.clone(), &info.visit) == Some(index);
            if !(is_counted && is_complete && info.is_included()) {
                continue;
            }
            if let Some(row_index) = candidate.row_index {
                let previous_visit = previous.map(|previous| previous.session.info.visit.clone());
                let mut previous_visit = previous_visit.unwrap_or_default();
                if let Some(sharing) = &self.sharing {
                    sharing.rename_visit(&mut previous_visit);
                }
                rows[row_index].gains = VisitGains {
                    gains: Gains::new(&candidate.trials, previous.map(|previous| &previous.trials)),
                    previous_visit,
                };
            }
            previous = Some(candidate);
        }
    }

    fn note_cautions(&mut self, participant: &Participant) {
        if participant.is_blinded() && !self.selection.include_groups {
            self.summary.has_withheld_groups = true;
        }
        if self.summary.code_changed_by_excel.is_none()
            && self.layout.format.lets_excel_change(&participant.code)
        {
            self.summary.code_changed_by_excel = Some(participant.code.clone());
        }
    }

    fn participant_row(
        &self,
        participant: Participant,
        sessions: &[SessionInfo],
    ) -> Result<ParticipantRow> {
        let group = participant.group.as_deref();
        let form_order = self
            .store
            .allocations()
            .drawn_for(participant.id, AllocationKind::Forms)?;
        let first_included = sessions.iter().find(|session| session.is_included());
        let first_site = first_included.map(|first| &first.administration.site);
        let first_day = SessionInfo::first_day(sessions);
        Ok(ParticipantRow {
            first_site: first_site.cloned().unwrap_or_default(),
            first_day,
            has_namesake: self.has_namesake(&participant)?,
            group_number: group.and_then(|group| self.group_numbers.get(group).copied()),
            form_order: form_order.unwrap_or_default(),
            first_age_years: first_age_years(&participant, first_day, self.today),
            answers: self.store.participants().answers(participant.id)?,
            participant,
        })
    }

    fn has_namesake(&self, participant: &Participant) -> Result<bool> {
        for code in self.layout.format.codes_with_same_label(&participant.code) {
            let namesakes = self.store.participants().with_code_in_any_study(&code)?;
            if namesakes
                .iter()
                .any(|namesake| namesake.id != participant.id)
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Writes a session's trials. Its own row must wait for the participant's other sessions.
    fn export_trials(
        &mut self,
        participant: &Arc<ParticipantRow>,
        info: &SessionInfo,
        hours_since_previous: Option<f64>,
        place: SessionPlace,
        outbox: &Outbox<Rows>,
    ) -> Result<ExportedSession> {
        let session = self.store.events().replay(info)?;
        let mut scored = self
            .store
            .events()
            .score_replayed(info, &session, &mut self.solvers)?;
        let mut trials = mem::take(&mut scored.trials);
        let mut problems = score_problems(&session, &trials);
        let day = info.given_at().map(|time| time.date_naive());
        let mut row = SessionRow {
            days_since_first: day.and_then(|day| participant.days_since_first(day)),
            gains: VisitGains::default(),
            info: info.clone(),
            hours_since_previous,
            is_in_wide_table: false,
            visit_number: self.visit_numbers.get(info.visit.as_str()).copied(),
            notes: self.session_notes(info, &scored)?,
            scored,
            place,
        };
        if let Some(sharing) = &mut self.sharing {
            sharing.disguise_session(participant, &mut row);
            sharing.disguise_labels(&mut row, &mut trials, &mut problems);
        }
        self.protocols.count(&row.info, session.plan(), &row.scored);
        let exported = ExportedSession {
            trials: VisitTrials::of(&trials, row.scored.scores.headline),
            trial_count: trials.len() as u64,
            row,
        };
        outbox.send(Rows::Trials {
            participant: Arc::clone(participant),
            session: Box::new(exported.row.clone()),
            trials,
            problems,
            structures: self.structures_of(session.plan()),
        })?;
        Ok(exported)
    }

    fn structures_of(&mut self, plan: &Plan) -> Structures {
        if self.structures.len() > MAX_KEPT_STRUCTURES {
            self.structures.clear();
        }
        let mut of_plan = Structures::new();
        for Entry { problem, .. } in &plan.entries {
            if !self.structures.contains_key(problem)
                && let Ok(solver) = self.solvers.solver_for(problem)
            {
                let structure = Arc::new(Structure::of(problem, &solver));
                self.structures.insert(problem.clone(), structure);
            }
            if let Some(structure) = self.structures.get(problem) {
                of_plan.insert(problem.clone(), Arc::clone(structure));
            }
        }
        of_plan
    }

    fn session_notes(&self, info: &SessionInfo, scored: &ScoredSession) -> Result<String> {
        if !self.selection.include_notes {
            return Ok(String::new());
        }
        let mut lines = Vec::new();
        for note in &scored.examiner_notes {
            lines.push(remark_line(note));
            lines.extend(remark_history(note));
        }
        for entry in self.store.audit_log().filings_of(info.id)? {
            lines.push(format!("{}: {}", entry.change, entry.reason));
        }
        Ok(lines.join("\n"))
    }

    /// Returns, for each visit of the wide table, the index of the row that counts.
    fn mark_counted_sessions(
        &mut self,
        rows: &mut [SessionRow],
        candidates: &[RowCandidate<'_>],
    ) -> Vec<Option<usize>> {
        let visits = self.contents.wide_visits.iter();
        let counted: Vec<Option<usize>> = visits
            .map(|visit| counting_row(candidates, visit))
            .collect();
        for &index in counted.iter().flatten() {
            rows[index].is_in_wide_table = true;
        }
        let repeated = rows.iter().filter(|row| !row.is_in_wide_table);
        self.summary.repeated_visits += repeated.count() as u64;
        counted
    }
}

/// The index of the exported row that counts for a visit.
fn counting_row(candidates: &[RowCandidate<'_>], visit: &str) -> Option<usize> {
    let sessions = candidates.iter().map(|candidate| candidate.session);
    let winner = index_of_counted_session(sessions, visit)?;
    candidates[winner].row_index
}

/// For each session, the time since the last dated one before it.
fn hours_since_previous(sessions: &[SessionInfo]) -> Vec<Option<f64>> {
    let mut gaps = Vec::new();
    let mut previous: Option<DateTime<FixedOffset>> = None;
    for session in sessions {
        let given_at = session.given_at();
        gaps.push(match (previous, given_at) {
            (Some(earlier), Some(later)) => {
                Some((later - earlier).as_seconds_f64() / SECONDS_PER_HOUR)
            }
            _ => None,
        });
        previous = given_at.or(previous);
    }
    gaps
}

fn first_age_years(
    participant: &Participant,
    first_day: Option<NaiveDate>,
    today: NaiveDate,
) -> Option<u8> {
    let age = participant.details.age?;
    match (first_day, age) {
        (Some(day), _) => age.years_on(day),
        (None, Age::Stated { years, .. }) => Some(years),
        (None, Age::Born(_)) => age.years_on(today),
    }
}

fn numbered_from_one(names: &[String]) -> HashMap<&str, u64> {
    names.iter().map(String::as_str).zip(1..).collect()
}
