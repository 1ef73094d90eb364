//! Merging participants, with their details, fields and allocations.

use super::{Differences, Merge, SameCode};
use crate::error::Result;
use crate::research::study::{Lot, Participant};
use crate::store::Change;
use hanoi_core::text::quoted;

impl Merge<'_> {
    pub(super) fn merge_participant(&mut self, theirs: &Participant) -> Result<()> {
        let identities = self.theirs.identities(theirs.id)?;
        let Some(ours) = self.counterpart(theirs, &identities)? else {
            return Ok(());
        };
        let identities: Vec<_> = identities
            .into_iter()
            .map(|(uid, _)| (uid, theirs.code.clone()))
            .collect();
        self.ours.add_identities(ours.id, &identities)?;
        self.merge_details(&ours, theirs)?;
        self.people
            .insert(theirs.id, self.ours.participant_by_id(ours.id)?);
        Ok(())
    }

    /// The same person here, added if new. None after a clash.
    fn counterpart(
        &mut self,
        theirs: &Participant,
        identities: &[(String, String)],
    ) -> Result<Option<Participant>> {
        let (study, name) = (
            theirs
                .study_id()
                .and_then(|study| self.studies.get(&study).copied()),
            quoted(&theirs.code),
        );
        let known_as = "p.id IN (SELECT participant_id FROM identities WHERE uid = ?1)";
        for (uid, _) in identities {
            let Some(ours) = self.ours.participants_where(known_as, [uid])?.pop() else {
                continue;
            };
            if ours.study_id() == study {
                return Ok(Some(ours));
            }
            let [here, there] = [&ours, theirs]
                .map(|one| quoted(one.study.as_ref().map_or("", |study| &study.name)));
            self.clashes.push(format!(
                "{name} is in the study {here} here, and {there} there. Give the study one name in both."
            ));
            return Ok(None);
        }
        let code = match (
            self.ours.participant(study, &theirs.code)?,
            &self.rules.same_code,
        ) {
            (None, _) => theirs.code.clone(),
            (Some(ours), SameCode::SamePerson) if !ours.simulated && !theirs.simulated => {
                return Ok(Some(ours));
            }
            (Some(_), SameCode::Prefix(prefix))
                if self
                    .ours
                    .participant(study, &format!("{prefix}{}", theirs.code))?
                    .is_none() =>
            {
                let code = format!("{prefix}{}", theirs.code);
                self.notes
                    .push(format!("Their {name} is now {}.", quoted(&code)));
                code
            }
            (Some(ours), rule) => {
                self.clashes.push(match rule {
                    SameCode::Prefix(_) => format!("The code {name} is taken even with that prefix."),
                    _ if ours.simulated || theirs.simulated => format!(
                        "The code {name} is in both databases, and is a simulated participant's. It needs a prefix."
                    ),
                    _ => format!("The code {name} was given out in both databases, and may be one person or two."),
                });
                return Ok(None);
            }
        };
        self.added_people += 1;
        self.ours
            .add_identified_participant(study, &code, theirs.simulated, &[])
            .map(Some)
    }

    fn merge_details(&mut self, ours: &Participant, theirs: &Participant) -> Result<()> {
        let (store, take) = (self.ours, self.rules.differences == Some(Differences::Take));
        let mut details = ours.details.clone();
        let mut differing: Vec<String> = details
            .absorb(&theirs.details, take)
            .into_iter()
            .map(String::from)
            .collect();
        let is_known_code = ours.code == theirs.code
            || store
                .identities(ours.id)?
                .iter()
                .any(|(_, code)| *code == theirs.code);
        differing
            .extend((!is_known_code).then(|| format!("code ({} there)", quoted(&theirs.code))));
        store.update_participant(
            ours,
            if take && !is_known_code {
                &theirs.code
            } else {
                &ours.code
            },
            &details,
        )?;

        differing.extend(self.merge_answers(ours, theirs)?);
        differing.extend(self.merge_group(ours, theirs)?.then(|| "group".into()));
        let (name, what) = (quoted(&ours.code), differing.join(", "));
        if !differing.is_empty() && self.settle(format!("The details of {name} differ: {what}.")) {
            store.audit(Change::of(
                ours.id,
                format!("Took the {what} of {name} from another database"),
            ))?;
        }
        Ok(())
    }

    /// Gives the names of those that differ.
    fn merge_answers(&mut self, ours: &Participant, theirs: &Participant) -> Result<Vec<String>> {
        let (answers, mut differing) = (self.ours.answers(ours.id)?, Vec::new());
        let design = ours
            .study_id()
            .map(|study| self.ours.study_by_id(study))
            .transpose()?
            .map(|study| study.design)
            .unwrap_or_default();
        for ((visit, field), value) in self.theirs.answers(theirs.id)?.0 {
            let (known, name) = (
                answers.get(&visit, &field),
                format!("{visit} {field}").trim().to_owned(),
            );
            if !design.can_hold(&visit, &field, &value) {
                self.notes.push(format!(
                    "The {name} of {} was left out: the study's design here has no place for it.",
                    quoted(&ours.code)
                ));
                continue;
            }
            differing.extend(known.is_some_and(|known| known != value).then_some(name));
            if known.is_none() || self.rules.differences == Some(Differences::Take) {
                self.ours
                    .set_answer(ours.id, &visit, &field, Some(&value))?;
            }
        }
        Ok(differing)
    }

    /// With its allocations. True if the groups differ, and either could stand.
    fn merge_group(&mut self, ours: &Participant, theirs: &Participant) -> Result<bool> {
        let (store, their_group) = (self.ours, self.theirs.sealed_group(theirs.id)?);
        let assignments = self
            .theirs
            .assignments_where("participant_id = ?1", [theirs.id.0])?;
        let differs = store
            .sealed_group(ours.id)?
            .zip(their_group.as_ref())
            .is_some_and(|(ours, theirs)| ours != *theirs);
        let mut overrules_a_draw = differs && store.allocated(ours.id, Lot::Group)?.is_some();
        for assignment in &assignments {
            overrules_a_draw |= store
                .allocated(ours.id, assignment.sequence.lot)?
                .is_some_and(|drawn| drawn != assignment.value);
        }
        if overrules_a_draw {
            self.keep_ours(format!(
                "{} has another group or order of forms there than was drawn here, and a draw is never overruled.",
                quoted(&ours.code)
            ));
        } else if their_group.is_some() && !differs
            || differs && self.rules.differences == Some(Differences::Take)
        {
            store.write_group(ours.id, their_group.as_deref())?;
        }
        let agrees = !overrules_a_draw
            && (their_group.is_none() || store.sealed_group(ours.id)? == their_group);
        for (assignment, study) in assignments
            .iter()
            .filter(|_| agrees)
            .filter_map(|assignment| Some((assignment, ours.study_id()?)))
        {
            if store.allocated(ours.id, assignment.sequence.lot)?.is_none() {
                store.insert_assignment(study, Some(ours.id), assignment, true)?;
            }
        }
        Ok(differs && !overrules_a_draw)
    }
}
