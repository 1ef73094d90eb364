//! Merging participants, with their details, fields and allocations.

use super::{Differences, Merge, SameCode};
use crate::error::Result;
use crate::named::quoted;
use crate::study::Participant;

impl Merge<'_> {
    pub(super) fn merge_participant(&mut self, theirs: &Participant) -> Result<()> {
        let identities = self.theirs.identities(theirs.id)?;
        let Some(ours) = self.counterpart(theirs, &identities)? else { return Ok(()) };
        let identities: Vec<_> = identities.into_iter().map(|(uid, _)| (uid, theirs.code.clone())).collect();
        self.ours.add_identities(ours.id, &identities)?;
        self.merge_details(&ours, theirs)?;
        self.people.insert(theirs.id, self.ours.participant_by_id(ours.id)?);
        Ok(())
    }

    /// The same person here, added if new. None after a clash.
    fn counterpart(&mut self, theirs: &Participant, identities: &[(String, String)]) -> Result<Option<Participant>> {
        let known_as = "p.id IN (SELECT participant_id FROM identities WHERE uid = ?1)";
        for (uid, _) in identities {
            if let Some(ours) = self.ours.participants_where(known_as, [uid])?.pop() {
                return Ok(Some(ours));
            }
        }
        let (study, name) =
            (theirs.study_id().and_then(|study| self.studies.get(&study).copied()), quoted(&theirs.code));
        let code = match (self.ours.participant(study, &theirs.code)?, &self.rules.same_code) {
            (None, _) => theirs.code.clone(),
            (Some(ours), SameCode::SamePerson) if !ours.simulated && !theirs.simulated => return Ok(Some(ours)),
            (Some(_), SameCode::Prefix(prefix))
                if self.ours.participant(study, &format!("{prefix}{}", theirs.code))?.is_none() =>
            {
                let code = format!("{prefix}{}", theirs.code);
                self.notes.push(format!("Their {name} is now {}.", quoted(&code)));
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
        self.ours.add_identified_participant(study, &code, theirs.simulated, &[]).map(Some)
    }

    fn merge_details(&mut self, ours: &Participant, theirs: &Participant) -> Result<()> {
        let (store, take) = (self.ours, self.rules.differences == Some(Differences::Take));
        let mut details = ours.details.clone();
        let mut differing: Vec<String> = details.absorb(&theirs.details, take).into_iter().map(String::from).collect();
        let is_known_code =
            ours.code == theirs.code || store.identities(ours.id)?.iter().any(|(_, code)| *code == theirs.code);
        differing.extend((!is_known_code).then(|| format!("code ({} there)", quoted(&theirs.code))));
        store.update_participant(ours, if take && !is_known_code { &theirs.code } else { &ours.code }, &details)?;

        let answers = store.answers(ours.id)?;
        for ((visit, field), value) in self.theirs.answers(theirs.id)?.0 {
            let known = answers.get(&visit, &field);
            if known.is_some_and(|known| known != value) {
                differing.push(format!("{visit} {field}").trim().into());
            }
            if known.is_none() || take {
                store.set_answer(ours.id, &visit, &field, Some(&value))?;
            }
        }

        let assignments = self.theirs.assignments_where("participant_id = ?1", [theirs.id.0])?;
        for (assignment, study) in assignments.iter().filter_map(|assignment| Some((assignment, ours.study_id()?))) {
            match store.allocated(ours.id, assignment.sequence.lot)? {
                None => store.insert_assignment(study, ours.id, assignment, true)?,
                Some(drawn) if drawn != assignment.value => {
                    differing.push(format!("allocated {}", assignment.sequence.lot.name()))
                }
                Some(_) => {}
            }
        }
        match (store.sealed_group(ours.id)?, self.theirs.sealed_group(theirs.id)?) {
            (None, group) => store.write_group(ours.id, group.as_deref())?,
            (Some(known), Some(group)) if known != group => {
                differing.push("group".into());
                store.write_group(ours.id, Some(if take { &group } else { &known }))?;
            }
            _ => {}
        }
        if !differing.is_empty() {
            self.settle(format!("The details of {} differ: {}.", quoted(&ours.code), differing.join(", ")));
        }
        Ok(())
    }
}
