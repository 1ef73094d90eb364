//! Merging studies, which are matched by name.

use super::{Merge, Side};
use crate::actions::studies;
use crate::error::Result;
use crate::error::merge::Clash;
use crate::research::study::{Design, Study};
use crate::store::Origin;
use hanoi_core::text::quoted;

impl Merge<'_> {
    pub(super) fn merge_studies(&mut self) -> Result<()> {
        for theirs in self.theirs.studies().all()? {
            let before = studies::find(self.database, &theirs.design.name)?;
            let saved = match before.clone() {
                None => studies::save(self.database, None, &theirs.design)?,
                Some(ours) => self.merge_design(ours, theirs.design)?,
            };
            if before.is_none_or(|before| before.design != saved.design) {
                self.counts.added_or_changed_studies += 1;
            }
            self.studies.insert(theirs.id, saved.id);
        }
        Ok(())
    }

    fn merge_design(&mut self, study: Study, mut theirs: Design) -> Result<Study> {
        let mut ours = study.design;
        let was_blinded = ours.is_blinded;
        // A blind on either side holds for both.
        ours.is_blinded |= theirs.is_blinded;
        theirs.is_blinded = ours.is_blinded;
        theirs.name.clone_from(&ours.name);
        // The end of recruitment is each database's own to declare.
        if let Some(allocation) = &mut theirs.allocation {
            allocation.is_closed = ours.is_allocation_closed();
        }
        let winner = if theirs == ours || is_only_a_name(&theirs) {
            Side::Ours
        } else if is_only_a_name(&ours) {
            Side::Theirs
        } else {
            self.settle(Clash::Design {
                study: ours.name.clone(),
            })
        };
        if ours.is_blinded && !was_blinded {
            let name = quoted(&ours.name);
            self.notes.push(format!(
                "The study {name} is blinded there, and so now here too."
            ));
        }
        let design = match winner {
            Side::Ours => ours,
            Side::Theirs => theirs,
        };
        studies::save(self.database, Some(study.id), &design)
    }

    /// Without the positions of erased participants, a trial would seem to have randomised fewer.
    pub(super) fn merge_assignments_of_erased(&mut self) -> Result<()> {
        let allocations = self.ours.allocations();
        for (&their_study, &our_study) in &self.studies {
            for assignment in self
                .theirs
                .allocations()
                .of_erased_participants(their_study)?
            {
                if !allocations.is_position_taken(&assignment.sequence, assignment.position)? {
                    allocations.insert(our_study, None, &assignment, Origin::Merged)?;
                    self.counts.added_allocations += 1;
                }
            }
        }
        Ok(())
    }
}

/// Such a design comes from naming a new study in an import.
fn is_only_a_name(design: &Design) -> bool {
    *design
        == Design {
            is_blinded: design.is_blinded,
            ..Design::named(&design.name)
        }
}
