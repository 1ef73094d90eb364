//! Storing a roster.

use std::collections::HashSet;

use super::Intake;
use crate::error::{Error, Result};
use crate::formats::import::{Roster, RosterRow, Source};
use crate::platform::wall_time;
use crate::research::study::{Design, Participant, ParticipantId, Study};
use crate::store::{Change, Store};
use hanoi_core::progress::Progress;
use hanoi_core::text::{counted, quoted};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Effect {
    Added,
    Changed,
    Nothing,
}

/// What an import did, or would do.
pub(crate) struct RosterReport {
    /// The good rows.
    pub(crate) rows: Vec<(RosterRow, Effect)>,
    pub(crate) refusal: Option<Error>,
    pub(crate) unread_columns: Vec<String>,
    /// The study is, so the rows' groups must not be shown.
    pub(crate) is_blinded: bool,
    started: String,
}

impl RosterReport {
    pub(crate) fn count(&self, effect: Effect) -> usize {
        self.rows.iter().filter(|(_, own)| *own == effect).count()
    }

    fn message(&self) -> String {
        let sealed = if self.is_blinded {
            " The study is blinded, so groups that it had were neither compared nor changed."
        } else {
            ""
        };
        let [added, changed, same] =
            [Effect::Added, Effect::Changed, Effect::Nothing].map(|effect| self.count(effect));
        let unread = match self
            .unread_columns
            .iter()
            .take(20)
            .map(|heading| quoted(heading))
            .collect::<Vec<_>>()
            .join(", ")
        {
            none if none.is_empty() => none,
            headings => {
                format!("\nNot read, as neither a detail nor a field of the study: {headings}.")
            }
        };
        format!(
            "{}Added {}; {} added to or changed a known one; {} had nothing new.{sealed}{unread}",
            self.started,
            counted(added, "participant"),
            counted(changed, "row"),
            counted(same, "row")
        )
    }
}

impl Intake {
    pub(crate) fn preview_roster(
        &self,
        store: &Store,
        progress: &Progress,
    ) -> Result<RosterReport> {
        store.rehearse(|| self.store_roster(store, progress))
    }

    /// Gives a message for whoever asked.
    pub(crate) fn import_roster(&self, store: &Store, progress: &Progress) -> Result<String> {
        store.atomically(|| match self.store_roster(store, progress)? {
            RosterReport {
                refusal: Some(faults),
                ..
            } => Err(format!("{faults}\nNothing was imported.").into()),
            report => Ok(report.message()),
        })
    }

    fn store_roster(&self, store: &Store, progress: &Progress) -> Result<RosterReport> {
        store.check_no_session_runs("importing")?;
        let source = Source::read(&self.file, Roster::LARGEST_FILE_MB)?;
        let (study, started) = store.find_or_start_study(self.study.as_deref())?;
        let study = self.with_kept_columns(store, study, &source)?;
        let no_design = Design::default();
        let Roster {
            rows,
            mut faults,
            unread_columns,
        } = Roster::read(
            &source,
            study.as_ref().map_or(&no_design, |study| &study.design),
            self.dates,
            wall_time(),
        )?;
        progress.set_total(rows.len() as u64);
        let (mut seen, mut stored) = (HashSet::new(), Vec::new());
        for row in rows {
            progress.advance(1)?;
            match self.store_row(store, study.as_ref(), &row, &mut seen)? {
                Ok(effect) => stored.push((row, effect)),
                Err(why) => faults.push((
                    row.line,
                    format!("{}:{}: line {1}: {why}", source.origin, row.line),
                )),
            }
        }
        faults.sort_by_key(|&(line, _)| line);
        let refusal =
            (!faults.is_empty()).then(|| Error::list(faults.into_iter().map(|(_, fault)| fault)));
        Ok(RosterReport {
            rows: stored,
            refusal,
            unread_columns,
            is_blinded: study.is_some_and(|study| study.design.blinded),
            started,
        })
    }

    fn with_kept_columns(
        &self,
        store: &Store,
        study: Option<Study>,
        source: &Source,
    ) -> Result<Option<Study>> {
        if self.keep.is_empty() {
            return Ok(study);
        }
        let Study { id, mut design } = study.ok_or_else(|| {
            "Only a study has fields of its own. Name one, or keep no further columns.".to_owned()
        })?;
        for heading in &self.keep {
            let mut field = Roster::field_for(source, heading)?;
            if !design
                .fields
                .iter()
                .any(|known| known.title() == field.title())
            {
                // Headings in another script all come to the same name.
                if design.fields.iter().any(|known| known.name == field.name) {
                    field.name = format!("{:.20}_{}", field.name, design.fields.len() + 1)
                        .replace("__", "_");
                }
                design.fields.push(field);
            }
        }
        store.save_study(Some(id), &design).map(Some)
    }

    /// The inner error is the row's fault, and the outer one the database's.
    fn store_row(
        &self,
        store: &Store,
        study: Option<&Study>,
        row: &RosterRow,
        seen: &mut HashSet<ParticipantId>,
    ) -> Result<Result<Effect, String>> {
        let study_id = study.map(|study| study.id);
        let known = match store
            .check_study_is_meant(study_id, &row.code)
            .and_then(|()| store.check_enrolment(study_id, &row.code, None))
        {
            Err(refusal) if !store.namesakes(&row.code)?.is_empty() => {
                return Ok(Err(refusal.to_string()));
            }
            checked => checked?,
        };
        let participant = known
            .clone()
            .map_or_else(|| store.add_participant(study_id, &row.code, false), Ok)?;
        // A code's second row may add to its first, but never overrule it.
        let is_first = seen.insert(participant.id);
        let (mut details, group, answers) = (
            participant.details.clone(),
            store.sealed_group(participant.id)?,
            store.answers(participant.id)?,
        );
        // Telling whether a guess was right would lift the blind.
        let is_sealed = participant.is_blinded() && group.is_some();
        let offered = row
            .group
            .as_ref()
            .filter(|_| !is_sealed)
            .map(|group| store.group_name(study_id, group))
            .transpose()?;
        let mut differing: Vec<&str> = details.absorb(&row.details, true);
        differing.extend(
            group
                .as_ref()
                .zip(offered.as_ref())
                .filter(|(ours, theirs)| ours != theirs)
                .map(|_| "group"),
        );
        let new_answers: Vec<_> = row
            .answers
            .0
            .iter()
            .filter(|&(key, value)| answers.0.get(key) != Some(value))
            .collect();
        differing.extend(
            new_answers
                .iter()
                .filter(|(key, _)| answers.0.contains_key(key))
                .map(|((_, field), _)| field.as_str()),
        );
        if !differing.is_empty() {
            let (name, what) = (quoted(&row.code), differing.join(", "));
            match (is_first, self.update) {
                (false, _) => {
                    return Ok(Err(format!(
                        "{name} is on an earlier line too, with another {what}. Give each person their own code."
                    )));
                }
                (true, false) => {
                    return Ok(Err(format!(
                        "{name} is stored with another {what}. Correct the row, or have the file update known participants (--update)."
                    )));
                }
                (true, true) => store.audit(Change::of(
                    participant.id,
                    format!("Updated the {what} of {name} from a file"),
                ))?,
            }
        }
        let has_new_group = offered.is_some() && offered != group;
        if has_new_group && let Err(refusal) = store.set_group(&participant, offered.as_deref()) {
            return if store.is_in_transaction() {
                Ok(Err(refusal.to_string()))
            } else {
                Err(refusal)
            };
        }
        let Participant { id, code, .. } = &participant;
        new_answers.iter().try_for_each(|((visit, field), value)| {
            store.set_answer(*id, visit, field, Some(value))
        })?;
        store.update_participant(&participant, code, &details)?;
        Ok(Ok(match known {
            None => Effect::Added,
            Some(known) if has_new_group || !new_answers.is_empty() || known.details != details => {
                Effect::Changed
            }
            Some(_) => Effect::Nothing,
        }))
    }
}
