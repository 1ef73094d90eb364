//! Allocating at random, to a group or to an order of forms.
//!
//! Each assignment is drawn only when it is stored, so that nobody can look at it and then decide.

use super::{Database, audit};
use crate::error::{RecordError, Result};
use crate::platform::new_uid;
use crate::research::study::{
    AllocationKind, AllocationSequence, Participant, ParticipantId, Study, StudyId,
};
pub(crate) use crate::store::Assignment;
use crate::store::{Origin, SiteSeed, code_key};

/// Whether the study allocates at random, and this participant has no group yet.
pub(crate) fn awaits_group(
    database: &Database,
    study: &Study,
    participant: &Participant,
) -> Result<bool> {
    if study.design.allocation.is_none() || participant.is_simulated {
        return Ok(false);
    }
    Ok(database
        .store()
        .participants()
        .unblinded_group(participant.id)?
        .is_none())
}

/// Returns the participant as they now are. In a blinded study, that shows no group.
pub(crate) fn allocate_group(
    database: &Database,
    study: StudyId,
    participant: &Participant,
    site: &str,
) -> Result<Participant> {
    let store = database.store();
    store.atomically(|| {
        let study = store.studies().by_id(study)?;
        let code = participant.code.clone();
        if study.design.is_allocation_closed() {
            return Err(RecordError::AllocationClosed { code }.into());
        }
        if !awaits_group(database, &study, participant)? {
            return Err(RecordError::NotAwaitingGroup { code }.into());
        }
        let answers = store.participants().answers(participant.id)?;
        let stratum = study.design.stratum(participant, &answers)?;
        let group = draw(
            database,
            &study,
            participant.id,
            site,
            AllocationKind::Group,
            stratum,
        )?;
        store
            .participants()
            .set_group(participant.id, Some(&group))?;
        store.participants().by_id(participant.id)
    })
}

/// Someone's order of forms, drawn now if they have none. Orders are balanced within each group.
pub(super) fn form_order(
    database: &Database,
    study: &Study,
    participant: ParticipantId,
    site: &str,
) -> Result<Vec<String>> {
    let store = database.store();
    let drawn = store.atomically(|| {
        if let Some(drawn) = store
            .allocations()
            .drawn_for(participant, AllocationKind::Forms)?
        {
            return Ok(drawn);
        }
        let group = store.participants().unblinded_group(participant)?;
        draw(
            database,
            study,
            participant,
            site,
            AllocationKind::Forms,
            group.unwrap_or_default(),
        )
    })?;
    Ok(study.design.parse_form_order(&drawn))
}

/// Takes the next position of a sequence, and returns what is there.
fn draw(
    database: &Database,
    study: &Study,
    participant: ParticipantId,
    site: &str,
    kind: AllocationKind,
    stratum: String,
) -> Result<String> {
    let allocations = database.store().allocations();
    let SiteSeed { site, seed } = seed_of_site(database, study.id, site)?;
    let sequence = AllocationSequence {
        kind,
        seed,
        stratum,
    };
    let position = allocations.next_position(&sequence)?;
    let value = sequence
        .draw(&study.design, position)
        .ok_or(RecordError::NothingToAllocate)?;
    let assignment = Assignment {
        code: None,
        site,
        sequence,
        position,
        value,
        made_at: audit::now_rfc3339(),
    };
    allocations.insert(study.id, Some(participant), &assignment, Origin::DrawnHere)?;
    Ok(assignment.value)
}

/// A site gets its seed with its first assignment.
fn seed_of_site(database: &Database, study: StudyId, site: &str) -> Result<SiteSeed> {
    for known in database.store().allocations().own_seeds(study)? {
        if code_key(&known.site) == code_key(site) {
            return Ok(known);
        }
    }
    Ok(SiteSeed {
        site: site.trim().into(),
        seed: new_uid().replace('-', ""),
    })
}
