//! From the database to rows of cells, one participant at a time.

use std::collections::HashMap;
use std::iter;
use std::path::Path;

use sha2::{Digest, Sha256};

use super::column::{Cell, Column, cells};
use super::columns::*;
use super::formats::{Format, Sink};
use super::manifest::{Manifest, UsedProtocol};
use super::tables::{Layout, SharedField, Table};
use super::{Selection, Summary, methods};
use crate::error::{Error, Result};
use crate::platform::wall_time;
use crate::research::assessment::remark_line;
use crate::research::study::{
    Age, FieldKind, Lot, MISSED, Participant, SessionInfo, Standing, Study, counting_session,
};
use crate::store::Store;
use hanoi_core::progress::Progress;
use hanoi_core::puzzle::Solvers;
use hanoi_core::text::hex;

pub(super) struct Export<'a> {
    store: &'a Store,
    selection: &'a Selection,
    studies: &'a [Study],
    layout: &'a Layout,
    out: Output<'a>,
    solvers: Solvers,
    /// In the order of their first sessions, and each one's place there by its hash.
    protocols: Vec<UsedProtocol>,
    protocol_places: HashMap<String, usize>,
    group_numbers: HashMap<&'a str, u64>,
    visit_numbers: HashMap<&'a str, u64>,
    summary: Summary,
}

struct Output<'a> {
    sink: Box<dyn Sink + 'a>,
    folder: &'a Path,
    /// In the order of `Table::ALL`.
    row_counts: [u64; Table::ALL.len()],
    /// Of the rows of sessions and of people, which is enough to tell two exports' data apart.
    fingerprint: Sha256,
}

impl Output<'_> {
    fn row(&mut self, table: Table, cells: &[Cell<'_>]) -> Result<()> {
        self.row_counts[table as usize] += 1;
        if matches!(table, Table::Sessions | Table::Wide) {
            self.fingerprint.update(format!("{cells:?}"));
        }
        self.sink
            .row(table, cells)
            .map_err(|cause| Error::file("write", self.folder, &cause))
    }
}

fn session_cells<'a>(
    person: &'a PersonRow,
    info: &'a SessionInfo,
) -> impl Iterator<Item = Cell<'a>> {
    cells(SESSION_KEY, info)
        .chain(cells(PARTICIPANT, person))
        .chain(cells(VISIT, info))
        .chain(cells(PROTOCOL, info))
}

fn asked_cells<'a, T>(
    is_asked: bool,
    columns: &'a [Column<T>],
    row: &'a T,
) -> impl Iterator<Item = Cell<'a>> {
    cells(if is_asked { columns } else { &[] }, row)
}

fn field_cells<'a>(
    fields: &'a [SharedField],
    person: &'a PersonRow,
    visit: &'a str,
) -> impl Iterator<Item = Cell<'a>> {
    fields.iter().map(move |(field, studies)| {
        let is_theirs = person
            .participant
            .study_id()
            .is_some_and(|study| studies.contains(&study));
        match (
            field.kind,
            person.answers.get(visit, &field.name).filter(|_| is_theirs),
        ) {
            (FieldKind::Number, Some(value)) => value.parse().map_or(Cell::Empty, Cell::Entered),
            (_, value) => Cell::text(value.unwrap_or_default().into()),
        }
    })
}

fn numbered(names: &[String]) -> HashMap<&str, u64> {
    names.iter().map(String::as_str).zip(1..).collect()
}

impl<'a> Export<'a> {
    pub(super) fn new(
        store: &'a Store,
        selection: &'a Selection,
        studies: &'a [Study],
        layout: &'a Layout,
        sink: Box<dyn Sink + 'a>,
        folder: &'a Path,
    ) -> Self {
        let (row_counts, fingerprint, solvers, protocols, protocol_places, summary) =
            Default::default();
        Self {
            store,
            selection,
            studies,
            layout,
            out: Output {
                sink,
                folder,
                row_counts,
                fingerprint,
            },
            solvers,
            protocols,
            protocol_places,
            group_numbers: numbered(&layout.groups),
            visit_numbers: numbered(&layout.visits),
            summary,
        }
    }

    /// Gives the manifest, still without its files, and the methods paragraph.
    pub(super) fn run(mut self, progress: &Progress) -> Result<(Summary, Manifest, String)> {
        progress.set_total(self.store.session_count()?.into());
        self.store
            .for_each_participant(self.selection.only_study(self.studies), |participant| {
                self.participant(participant, progress)
            })?;
        for &table in Table::ALL
            .iter()
            .filter(|&&table| table != Table::Codebook && self.layout.format.has(table))
        {
            self.layout.headings(table).iter().try_for_each(|heading| {
                self.out.row(Table::Codebook, &heading.codebook_row(table))
            })?;
        }
        let Output {
            sink,
            folder,
            row_counts,
            fingerprint,
        } = self.out;
        sink.finish()
            .map_err(|cause| Error::file("write", folder, &cause))?;
        let [attempts, trials, _, sessions, participants, _] = row_counts;
        let summary = Summary {
            participants,
            sessions,
            trials,
            attempts,
            ..self.summary
        };
        let designs = self.studies.iter().map(|study| {
            Ok((
                &study.design,
                self.store
                    .assignments(study.id)?
                    .into_iter()
                    .map(|one| one.sequence.lot)
                    .collect(),
            ))
        });
        let methods = methods::draft(
            &designs.collect::<Result<Vec<_>>>()?,
            &self.protocols,
            &summary,
            self.selection,
        );
        let manifest = Manifest::new(
            self.layout.format,
            self.selection,
            &summary.left_out,
            row_counts,
            self.protocols,
            hex(&fingerprint.finalize()),
        );
        Ok((summary, manifest, methods))
    }

    fn participant(&mut self, mut participant: Participant, progress: &Progress) -> Result<()> {
        let (selection, sessions) = (self.selection, self.store.sessions_of(participant.id)?);
        if participant.is_blinded() && selection.include_groups {
            participant.group = self.store.sealed_group(participant.id)?;
        }
        let is_unwanted = participant.simulated && !selection.include_simulated;
        if is_unwanted || !selection.takes_group_of(&participant) {
            let left_out = &mut self.summary.left_out;
            *(if is_unwanted {
                &mut left_out.simulated
            } else {
                &mut left_out.by_filters
            }) += sessions.len() as u64;
            return Ok(progress.advance(sessions.len() as u64)?);
        }
        let person = self.person(participant, &sessions)?;
        self.out.sink.begin_participant(&person.participant);
        // A session outside the dates is still the one that counts, or a filter would change a visit's scores.
        let (mut rows, mut candidates, mut previous) = (Vec::new(), Vec::new(), None);
        for info in &sessions {
            let gap = info
                .given_at()
                .and_then(|at| Some(at - previous.replace(at)?));
            progress.advance(1)?;
            if self.takes(info) {
                let row = self.session(
                    &person,
                    info.clone(),
                    gap.map(|gap| gap.as_seconds_f64() / 3600.0),
                )?;
                candidates.push((info, row.scored.scores.complete, Some(rows.len())));
                rows.push(row);
            } else if info.standing == Standing::Included && selection.takes_visit(&info.visit) {
                candidates.push((
                    info,
                    self.store.score(info, &mut self.solvers)?.scores.complete,
                    None,
                ));
            }
        }
        let counting = |visit: &String| {
            candidates[counting_session(
                candidates
                    .iter()
                    .map(|&(info, complete, _)| (info, complete)),
                visit,
            )?]
            .2
        };
        let by_visit: Vec<Option<usize>> = self.layout.wide_visits.iter().map(counting).collect();
        by_visit
            .iter()
            .flatten()
            .for_each(|&place| rows[place].in_wide_table = true);
        rows.iter()
            .try_for_each(|row| self.session_row(&person, row))?;
        self.wide_row(
            &person,
            by_visit.into_iter().map(|place| Some(&rows[place?])),
        )
    }

    fn person(&mut self, participant: Participant, sessions: &[SessionInfo]) -> Result<PersonRow> {
        self.summary.groups_withheld |= participant.is_blinded() && !self.selection.include_groups;
        let code = &participant.code;
        if matches!(self.layout.format, Format::CsvExcel | Format::CsvExcelEu)
            && code
                .parse::<f64>()
                .is_ok_and(|number| number.to_string() != *code)
        {
            self.summary
                .fragile_code
                .get_or_insert_with(|| code.clone());
        }
        let first_day = sessions
            .iter()
            .filter(|info| info.standing == Standing::Included)
            .find_map(SessionInfo::given_at);
        let first_age_years = participant
            .details
            .age
            .and_then(|age| match (age, first_day) {
                (Age::Stated { years, .. }, None) => Some(years),
                _ => age.years_on(first_day.unwrap_or_else(wall_time).date_naive()),
            });
        Ok(PersonRow {
            group_number: participant
                .group
                .as_deref()
                .and_then(|group| self.group_numbers.get(group).copied()),
            form_order: self
                .store
                .allocated(participant.id, Lot::Forms)?
                .unwrap_or_default(),
            answers: self.store.answers(participant.id)?,
            first_age_years,
            participant,
        })
    }

    /// Counts it if it is left out.
    fn takes(&mut self, info: &SessionInfo) -> bool {
        let (selection, left_out) = (self.selection, &mut self.summary.left_out);
        *match info.standing {
            _ if !selection.takes_visit(&info.visit) || !selection.takes_day_of(info) => {
                &mut left_out.by_filters
            }
            Standing::Pilot if !selection.include_excluded => &mut left_out.pilot,
            Standing::Excluded if !selection.include_excluded => &mut left_out.excluded,
            _ => return true,
        } += 1;
        false
    }

    /// Writes the session's trials and moves. Its own row must wait for the participant's other sessions.
    fn session(
        &mut self,
        person: &PersonRow,
        info: SessionInfo,
        hours_since_previous: Option<f64>,
    ) -> Result<SessionRow> {
        let mut scored = self.store.score(&info, &mut self.solvers)?;
        let place = *self
            .protocol_places
            .entry(info.protocol_sha256.clone())
            .or_insert(self.protocols.len());
        match self.protocols.get_mut(place) {
            Some(used) => used.count(&scored),
            None => self.protocols.push(UsedProtocol::new(
                &info,
                self.store.replay(&info)?.plan().clone(),
                &scored,
            )),
        }
        let trail = if self.selection.include_notes {
            self.store.audit_of(info.id)?
        } else {
            Vec::new()
        };
        let amendments = trail
            .iter()
            .map(|entry| format!("{}: {}", entry.change, entry.reason));
        let remarks = scored
            .remarks
            .iter()
            .map(remark_line)
            .chain(amendments)
            .collect::<Vec<_>>()
            .join("\n");
        let (trials, visit_number) = (
            std::mem::take(&mut scored.trials),
            self.visit_numbers.get(info.visit.as_str()).copied(),
        );
        let row = SessionRow {
            info,
            scored,
            hours_since_previous,
            in_wide_table: false,
            visit_number,
            remarks,
        };
        self.out
            .sink
            .begin_session(&row.info)
            .map_err(|cause| Error::file("write", self.out.folder, &cause))?;
        for trial in &trials {
            let own = || cells(TRIAL, trial).chain(cells(PROBLEM, &trial.entry.problem));
            let numbers = cells(GROUP_NUMBER, person).chain(cells(VISIT_NUMBER, &row));
            let results = cells(TRIAL_RESULT, trial).chain(cells(TRIAL_SCORES, &trial.scores));
            self.out.row(
                Table::Trials,
                &session_cells(person, &row.info)
                    .chain(numbers)
                    .chain(own())
                    .chain(results)
                    .collect::<Vec<_>>(),
            )?;
            let mut line: Vec<Cell<'_>> = session_cells(person, &row.info).chain(own()).collect();
            let shared = line.len();
            for attempt in &trial.attempts {
                line.truncate(shared);
                line.extend(cells(ATTEMPT, attempt));
                self.out.row(Table::Moves, &line)?;
            }
        }
        for reaction in &row.scored.reactions {
            self.out.row(
                Table::Reactions,
                &session_cells(person, &row.info)
                    .chain(cells(REACTION, reaction))
                    .collect::<Vec<_>>(),
            )?;
        }
        Ok(row)
    }

    fn personal_cells<'p>(
        &self,
        person: &'p PersonRow,
    ) -> impl Iterator<Item = Cell<'p>> + use<'p> {
        asked_cells(self.selection.include_birth_dates, BIRTH_DATE, person).chain(asked_cells(
            self.selection.include_notes,
            NOTES,
            person,
        ))
    }

    fn session_row(&mut self, person: &PersonRow, row: &SessionRow) -> Result<()> {
        self.summary.repeated_visits += u64::from(!row.in_wide_table);
        let line = session_cells(person, &row.info)
            .chain(cells(GROUP_NUMBER, person))
            .chain(cells(VISIT_NUMBER, row))
            .chain(cells(DETAILS, person))
            .chain(cells(CONDITIONS, row))
            .chain(cells(SESSION_SCORES, &row.scored.scores))
            .chain(self.personal_cells(person))
            .chain(asked_cells(self.selection.include_notes, REMARKS, row))
            .chain(field_cells(&self.layout.participant_fields, person, ""))
            .chain(field_cells(
                &self.layout.visit_fields,
                person,
                &row.info.visit,
            ));
        self.out.row(Table::Sessions, &line.collect::<Vec<_>>())
    }

    /// `by_visit` has the session that counts for each of the wide table's visits.
    fn wide_row<'r>(
        &mut self,
        person: &PersonRow,
        by_visit: impl Iterator<Item = Option<&'r SessionRow>>,
    ) -> Result<()> {
        let layout = self.layout;
        let missed = |(visit, row): (&'a String, Option<&'r SessionRow>)| {
            (
                visit,
                row,
                person
                    .answers
                    .get(visit, MISSED)
                    .filter(|_| row.is_none())
                    .map(String::from),
            )
        };
        let visits: Vec<_> = layout
            .wide_visits
            .iter()
            .zip(by_visit)
            .map(missed)
            .collect();
        let mut line: Vec<Cell<'_>> = [PARTICIPANT, GROUP_NUMBER, FIRST_AGE, DETAILS]
            .into_iter()
            .flat_map(|columns| cells(columns, person))
            .collect();
        line.extend(self.personal_cells(person).chain(field_cells(
            &layout.participant_fields,
            person,
            "",
        )));
        for (visit, row, missed) in &visits {
            let scores = row.iter().flat_map(|row| {
                cells(PROTOCOL, &row.info).chain(cells(SESSION_SCORES, &row.scored.scores))
            });
            line.extend(
                scores
                    .chain(iter::repeat(Cell::Empty))
                    .take(PROTOCOL.len() + SESSION_SCORES.len()),
            );
            line.extend(cells(MISSED_VISIT, missed).chain(asked_cells(
                self.selection.include_notes,
                MISSED_REASON,
                missed,
            )));
            line.extend(field_cells(&layout.visit_fields, person, visit));
        }
        self.out.row(Table::Wide, &line)
    }
}
