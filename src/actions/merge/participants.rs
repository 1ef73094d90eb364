//! Merging participants, with their details, answers and allocations.

use super::{Merge, SameCode};
use crate::actions::audit::{self, Change};
use crate::actions::enrolment::free_code;
use crate::actions::record_changes::{EditSource, Record};
use crate::error::Result;
use crate::error::merge::Clash;
use crate::research::study::{
    AllocationKind, Design, OnConflict, Participant, StudyId, looks_the_same,
};
use crate::store::{Assignment, Identity, Origin};
use hanoi_core::text::quoted;

/// Finding the same person here. Each function returns `None` after a clash.
impl Merge<'_> {
    pub(super) fn merge_participant(&mut self, theirs: &Participant) -> Result<()> {
        let identities = self.theirs.participants().identities(theirs.id)?;
        let added_before = self.counts.added_participants;
        let Some(ours) = self.find_or_add(theirs, &identities)? else {
            return Ok(());
        };
        for Identity { uid, .. } in identities {
            let identity = Identity {
                uid,
                code: theirs.code.clone(),
            };
            self.ours.participants().add_identity(ours.id, &identity)?;
        }
        let is_new = self.counts.added_participants > added_before;
        let before = Record::read(self.database, ours.id)?;
        self.merge_record(&ours, theirs)?;
        let after = if is_new {
            Record::read(self.database, ours.id)?
        } else {
            before.audit_changes(self.database, EditSource::Merge)?
        };
        if !is_new && after != before {
            self.counts.updated_participants += 1;
        }
        self.participants.insert(theirs.id, after.participant);
        Ok(())
    }

    /// Gives one of our participants their code, if they have given ours to someone else.
    ///
    /// That happens when our database was merged into theirs with a prefix, and theirs comes back.
    pub(super) fn follow_prefix(&mut self, theirs: &Participant) -> Result<()> {
        let participants = self.ours.participants();
        for identity in self.theirs.participants().identities(theirs.id)? {
            let Some(ours) = participants.by_identity(&identity.uid)? else {
                continue;
            };
            if self.has_had_code(&ours, &theirs.code)? {
                continue;
            }
            let namesake = self
                .theirs
                .participants()
                .by_code(theirs.study_id(), &ours.code)?;
            let is_taken_there = namesake.is_some_and(|namesake| namesake.id != theirs.id);
            if is_taken_there
                && participants
                    .by_code(ours.study_id(), &theirs.code)?
                    .is_none()
            {
                participants.update(ours.id, &theirs.code, &ours.details)?;
                let old_code = quoted(&ours.code);
                let new_code = quoted(&theirs.code);
                self.notes.push(format!(
                    "{old_code} of this database is now {new_code}, as it is there. From now on, \
                     {old_code} is another person."
                ));
                let description = format!("Changed the code {old_code} to {new_code} in a merge");
                let change = Change::of(ours.id, description).replacing(&ours.code);
                audit::record(self.database, &change)?;
            }
        }
        Ok(())
    }

    fn find_or_add(
        &mut self,
        theirs: &Participant,
        identities: &[Identity],
    ) -> Result<Option<Participant>> {
        let study = theirs
            .study_id()
            .and_then(|study| self.studies.get(&study).copied());
        for identity in identities {
            let Some(ours) = self.ours.participants().by_identity(&identity.uid)? else {
                continue;
            };
            if ours.study_id() == study {
                return Ok(Some(ours));
            }
            self.clashes.push(Clash::Study {
                code: theirs.code.clone(),
                here: ours.study_name().unwrap_or_default().into(),
                there: theirs.study_name().unwrap_or_default().into(),
            });
            return Ok(None);
        }
        match self.ours.participants().by_code(study, &theirs.code)? {
            None => self.add(study, &theirs.code, theirs).map(Some),
            Some(namesake) => self.resolve_same_code(namesake, theirs),
        }
    }

    fn resolve_same_code(
        &mut self,
        namesake: Participant,
        theirs: &Participant,
    ) -> Result<Option<Participant>> {
        let study = namesake.study_id();
        let code = theirs.code.clone();
        let clash = match &self.rules.same_code {
            SameCode::Prefix(prefix) => {
                let prefixed = format!("{prefix}{code}");
                if self
                    .ours
                    .participants()
                    .by_code(study, &prefixed)?
                    .is_none()
                {
                    self.notes.push(format!(
                        "Their {} is now {}.",
                        quoted(&code),
                        quoted(&prefixed)
                    ));
                    return self.add_with_prefix(study, &prefixed, theirs).map(Some);
                }
                Clash::PrefixedCode { code }
            }
            _ if namesake.is_simulated || theirs.is_simulated => Clash::SimulatedCode { code },
            SameCode::SamePerson => return Ok(Some(namesake)),
            SameCode::Ask => Clash::Code { code },
        };
        self.clashes.push(clash);
        Ok(None)
    }

    fn add_with_prefix(
        &mut self,
        study: Option<StudyId>,
        code: &str,
        theirs: &Participant,
    ) -> Result<Participant> {
        let added = self.add(study, code, theirs)?;
        let description = format!("Gave {} a prefix in a merge", quoted(&added.code));
        audit::record(
            self.database,
            &Change::of(added.id, description).replacing(&theirs.code),
        )?;
        Ok(added)
    }

    /// They get no new identity, since they bring their own.
    fn add(
        &mut self,
        study: Option<StudyId>,
        code: &str,
        theirs: &Participant,
    ) -> Result<Participant> {
        let code = free_code(self.database, study, code, None)?;
        let id = self
            .ours
            .participants()
            .insert(study, &code, theirs.is_simulated)?;
        self.counts.added_participants += 1;
        self.ours.participants().by_id(id)
    }
}

/// Filling in our blanks, and taking their values if the rules say so.
impl Merge<'_> {
    fn merge_record(&mut self, ours: &Participant, theirs: &Participant) -> Result<()> {
        let mut differing = self.merge_details(ours, theirs)?;
        differing.extend(self.merge_answers(ours, theirs)?);
        if self.merge_group(ours, theirs)? {
            differing.push("group".into());
        }
        if !differing.is_empty() {
            self.settle(Clash::Details {
                code: ours.code.clone(),
                details: differing,
            });
        }
        Ok(())
    }

    /// Returns the names of those that differ.
    fn merge_details(&self, ours: &Participant, theirs: &Participant) -> Result<Vec<String>> {
        let mut details = ours.details.clone();
        let on_conflict = if self.is_taking_theirs() {
            OnConflict::TakeTheirs
        } else {
            OnConflict::KeepOurs
        };
        let differing = details.merge(&theirs.details, on_conflict);
        let mut differing: Vec<String> = differing.into_iter().map(String::from).collect();
        let mut code = ours.code.clone();
        if !self.has_had_code(ours, &theirs.code)? {
            differing.push(format!("code ({} there)", quoted(&theirs.code)));
            if self.is_taking_theirs() {
                code = free_code(self.database, ours.study_id(), &theirs.code, Some(ours.id))?;
            }
        }
        self.ours.participants().update(ours.id, &code, &details)?;
        Ok(differing)
    }

    fn has_had_code(&self, ours: &Participant, code: &str) -> Result<bool> {
        if looks_the_same(&ours.code, code) {
            return Ok(true);
        }
        let identities = self.ours.participants().identities(ours.id)?;
        Ok(identities.iter().any(|identity| identity.code == code))
    }

    /// Returns the names of those that differ.
    fn merge_answers(&mut self, ours: &Participant, theirs: &Participant) -> Result<Vec<String>> {
        let our_answers = self.ours.participants().answers(ours.id)?;
        let design = match ours.study_id() {
            Some(study) => self.ours.studies().by_id(study)?.design,
            None => Design::default(),
        };
        let mut differing = Vec::new();
        for ((visit, field), value) in self.theirs.participants().answers(theirs.id)?.0 {
            let visit = self.visits.unify(self.database, ours.study_id(), &visit)?;
            let name = format!("{visit} {field}").trim().to_owned();
            if !design.accepts_answer(&visit, &field, &value) {
                let code = quoted(&ours.code);
                self.notes.push(format!("The {name} of {code} was left out: the study's design here has no place for it."));
                continue;
            }
            let our_value = our_answers.get(&visit, &field);
            if our_value.is_some_and(|our_value| our_value != value) {
                differing.push(name);
            }
            if our_value.is_none() || self.is_taking_theirs() {
                self.ours
                    .participants()
                    .set_answer(ours.id, &visit, &field, Some(&value))?;
            }
        }
        Ok(differing)
    }

    /// Merges their assignments too. Returns whether the groups differ and either could stand.
    fn merge_group(&mut self, ours: &Participant, theirs: &Participant) -> Result<bool> {
        let our_group = self.ours.participants().unblinded_group(ours.id)?;
        let their_group = self.theirs.participants().unblinded_group(theirs.id)?;
        let their_assignments = self.theirs.allocations().of_participant(theirs.id)?;
        let is_different = our_group.is_some() && their_group.is_some() && our_group != their_group;
        let overrules_drawn_group = is_different
            && self
                .ours
                .allocations()
                .drawn_for(ours.id, AllocationKind::Group)?
                .is_some();
        if overrules_drawn_group || self.contradicts_a_draw(ours, &their_assignments)? {
            self.keep_ours(Clash::Allocation {
                code: ours.code.clone(),
            });
            return Ok(false);
        }
        if is_different && !self.is_taking_theirs() {
            // Their assignments go with their group, so they stay out too.
            return Ok(true);
        }
        if let Some(group) = &their_group {
            self.ours.participants().set_group(ours.id, Some(group))?;
        }
        self.add_missing_assignments(ours, &their_assignments)?;
        Ok(is_different)
    }

    fn contradicts_a_draw(&self, ours: &Participant, assignments: &[Assignment]) -> Result<bool> {
        for assignment in assignments {
            let drawn = self
                .ours
                .allocations()
                .drawn_for(ours.id, assignment.sequence.kind)?;
            if drawn.is_some_and(|drawn| drawn != assignment.value) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn add_missing_assignments(
        &mut self,
        ours: &Participant,
        assignments: &[Assignment],
    ) -> Result<()> {
        let Some(study) = ours.study_id() else {
            return Ok(());
        };
        let allocations = self.ours.allocations();
        for assignment in assignments {
            if allocations
                .drawn_for(ours.id, assignment.sequence.kind)?
                .is_none()
            {
                allocations.insert(study, Some(ours.id), assignment, Origin::Merged)?;
                self.counts.added_allocations += 1;
            }
        }
        Ok(())
    }
}
