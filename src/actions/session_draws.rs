//! What is drawn at random when a session starts, and when that is refused.
//!
//! One roster may be on several laptops. A laptop that has no allocation for someone cannot tell
//! whether another has, so it draws only at their home site and at the first visit.

use super::session_setup::SessionSetup;
use super::{Database, allocation};
use crate::error::Result;
use crate::error::record::DrawDoubt;
use crate::research::study::{AllocationKind, GivenForm, Participant, Study};

#[derive(Default)]
pub(super) struct Draws {
    pub(super) has_group: bool,
    pub(super) has_form_order: bool,
    /// Why they should not be made here without an override.
    pub(super) doubt: Option<DrawDoubt>,
}

/// `known` is missing for someone who is about to be enrolled.
pub(super) fn needed(
    database: &Database,
    setup: &SessionSetup,
    known: Option<&Participant>,
) -> Result<Draws> {
    let Some(study) = &setup.study else {
        return Ok(Draws::default());
    };
    let has_group = needs_group(database, setup, study, known)?;
    let has_form_order = needs_form_order(database, setup, known)?;

    let visit = setup.visit_name();
    let mut visits = study.design.visits.iter();
    let is_later = if has_group {
        visits.next().is_some_and(|first| first.name != visit)
    } else {
        let first = visits.find(|visit| visit.is_counterbalanced());
        has_form_order && first.is_some_and(|first| first.name != visit)
    };
    let mut doubt = None;
    if let Some(known) = known
        && (has_group || has_form_order)
    {
        doubt = allocation::doubt_about_site(known, &setup.setting.site);
    }
    if doubt.is_none() && is_later {
        doubt = Some(DrawDoubt::LaterVisit {
            visit: visit.into(),
        });
    }
    Ok(Draws {
        has_group,
        has_form_order,
        doubt,
    })
}

fn needs_group(
    database: &Database,
    setup: &SessionSetup,
    study: &Study,
    known: Option<&Participant>,
) -> Result<bool> {
    let Some(rule) = &study.design.allocation else {
        return Ok(false);
    };
    if rule.is_on_request || rule.is_closed || setup.group.is_some() {
        return Ok(false);
    }
    match known {
        Some(known) => allocation::awaits_group(database, study, known),
        None => Ok(true),
    }
}

/// Someone who has had one of the forms already needs no draw: that form has settled their order.
fn needs_form_order(
    database: &Database,
    setup: &SessionSetup,
    known: Option<&Participant>,
) -> Result<bool> {
    if !setup.is_counterbalanced() {
        return Ok(false);
    }
    let (Some(study), Some(known)) = (&setup.study, known) else {
        return Ok(true);
    };
    let drawn = database
        .store()
        .allocations()
        .drawn_for(known.id, AllocationKind::Forms)?;
    Ok(drawn.is_none() && given_forms(database, study, known)?.is_empty())
}

/// The order in which someone gets the forms: as drawn, unless they have been given them otherwise.
pub(super) fn form_order(
    database: &Database,
    study: &Study,
    participant: &Participant,
) -> Result<Vec<String>> {
    let store = database.store();
    let drawn = store
        .allocations()
        .drawn_for(participant.id, AllocationKind::Forms)?;
    let given = given_forms(database, study, participant)?;
    Ok(study
        .design
        .form_order_after(&given, drawn.as_deref(), &participant.code))
}

fn given_forms(
    database: &Database,
    study: &Study,
    participant: &Participant,
) -> Result<Vec<GivenForm>> {
    let sessions = database.store().sessions().of(participant.id)?;
    Ok(study.design.given_forms(&sessions))
}
