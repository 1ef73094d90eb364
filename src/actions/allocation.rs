//! Allocating at random, to a group or to an order of forms.
//!
//! Each assignment is drawn only when it is stored, so that nobody can look at it and then decide.

use hanoi_core::text::quoted;

use super::Database;
use super::audit::{self, AuditKind, Change};
use crate::error::record::DrawDoubt;
use crate::error::{RecordError, Result};
use crate::platform::new_uid;
use crate::research::study::{
    AllocationKind, AllocationSequence, Participant, ParticipantId, Study, StudyId, comparison_key,
};
pub(crate) use crate::store::Assignment;
use crate::store::{Origin, SiteSeed};

/// Whether the study allocates at random, and this participant has no group yet.
pub(crate) fn awaits_group(
    database: &Database,
    study: &Study,
    participant: &Participant,
) -> Result<bool> {
    let has_group = has_group(database, participant)?;
    Ok(study.design.awaits_group(participant, has_group))
}

/// Even one that a blind hides.
pub(super) fn has_group(database: &Database, participant: &Participant) -> Result<bool> {
    let participants = database.store().participants();
    Ok(participants.unblinded_group(participant.id)?.is_some())
}

/// Allocates someone to a group outside a session. Returns them as they now are.
pub(crate) fn allocate_on_request(
    database: &Database,
    study: StudyId,
    participant: &Participant,
    site: &str,
    if_doubtful: IfDoubtful,
) -> Result<Participant> {
    let store = database.store();
    store.atomically(|| {
        let participant = store.participants().by_id(participant.id)?;
        let allocated = allocate_group(database, study, &participant, site)?;
        // A refusal undoes the draw before anyone has seen it.
        if_doubtful.settle(database, &participant, doubt_about_site(&participant, site))?;
        Ok(allocated)
    })
}

/// Returns the participant as they now are. In a blinded study, that shows no group.
pub(super) fn allocate_group(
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

/// Draws someone's order of forms. Orders are balanced within each group.
pub(super) fn allocate_form_order(
    database: &Database,
    study: &Study,
    participant: ParticipantId,
    site: &str,
) -> Result<()> {
    let group = database
        .store()
        .participants()
        .unblinded_group(participant)?;
    draw(
        database,
        study,
        participant,
        site,
        AllocationKind::Forms,
        group.unwrap_or_default(),
    )?;
    Ok(())
}

pub(super) fn doubt_about_site(participant: &Participant, site: &str) -> Option<DrawDoubt> {
    let home_site = participant.details.home_site.clone();
    if home_site.is_empty() || comparison_key(&home_site) == comparison_key(site) {
        return None;
    }
    Some(match site.trim() {
        "" => DrawDoubt::NoSite { home_site },
        site => DrawDoubt::OtherSite {
            home_site,
            site: site.into(),
        },
    })
}

/// What to do about a draw that may have been made on another computer already.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum IfDoubtful {
    #[default]
    Refuse,
    AllocateHere,
}

impl IfDoubtful {
    pub(crate) fn allocate_here_if(is_asked_for: bool) -> Self {
        if is_asked_for {
            Self::AllocateHere
        } else {
            Self::Refuse
        }
    }

    pub(super) fn check(self, code: &str, doubt: &DrawDoubt) -> Result<()> {
        match self {
            Self::AllocateHere => Ok(()),
            Self::Refuse => Err(RecordError::DoubtfulDraw {
                code: code.into(),
                doubt: doubt.clone(),
            }
            .into()),
        }
    }

    /// Like `check`, and notes an override in the audit trail.
    pub(super) fn settle(
        self,
        database: &Database,
        participant: &Participant,
        doubt: Option<DrawDoubt>,
    ) -> Result<()> {
        let Some(doubt) = doubt else {
            return Ok(());
        };
        self.check(&participant.code, &doubt)?;
        let description = format!(
            "Allocated {} here, although {doubt}",
            quoted(&participant.code)
        );
        let change = Change::new(AuditKind::Group, description);
        audit::record(database, &change.about(participant.id))
    }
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
    let code = quoted(&database.store().participants().by_id(participant)?.code);
    let description = match kind {
        AllocationKind::Group => format!("Drew the group of {code} at random"),
        AllocationKind::Forms => format!("Drew the order of forms of {code} at random"),
    };
    let change = Change::new(AuditKind::Group, description);
    audit::record(database, &change.about(participant))?;
    Ok(assignment.value)
}

/// A site gets its seed with its first assignment.
fn seed_of_site(database: &Database, study: StudyId, site: &str) -> Result<SiteSeed> {
    for known in database.store().allocations().own_seeds(study)? {
        if comparison_key(&known.site) == comparison_key(site) {
            return Ok(known);
        }
    }
    Ok(SiteSeed {
        site: site.trim().into(),
        seed: new_uid().replace('-', ""),
    })
}
