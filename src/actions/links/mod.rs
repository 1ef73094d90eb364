//! Making and withdrawing personal links to the participant's page.

mod for_study;
mod offer;

use chrono::{DateTime, FixedOffset, TimeDelta};
use hanoi_core::protocol::InputRule;
use hanoi_core::session::Delivery;
use hanoi_core::text::{counted, quoted};

pub(crate) use for_study::{StudyInvitation, file_name, invite_study};
pub(crate) use offer::{Due, Offer, OpenedLink, open};

use super::allocation::IfDoubtful;
use super::audit::{self, Change};
use super::session_setup::{self, SessionSetup};
use super::{Database, enrolment, pages};
use crate::error::{Result, WebError};
use crate::formats::report::words;
use crate::platform::{new_secret, wall_time};
use crate::research::study::{Participant, ParticipantId, comparison_key};
pub(crate) use crate::store::{Link, LinkId};
use crate::store::{LinkTerms, LinkedProtocol};

/// Long enough to print a class's sheet in the week before.
pub(crate) const DAYS_ACROSS_TABLE: u32 = 7;
pub(crate) const USUAL_DAYS_AT_HOME: u32 = 90;
pub(crate) const MAX_DAYS: u32 = 3650;

pub(crate) struct Invitation {
    /// If the link follows the schedule, its visit is the one that is due now.
    pub(crate) setup: SessionSetup,
    /// The link gives each of the study's visits as it falls due, and not just one session.
    pub(crate) follows_schedule: bool,
    pub(crate) delivery: Delivery,
    pub(crate) valid_days: u32,
}

pub(crate) struct NewLink {
    pub(crate) id: LinkId,
    pub(crate) participant: Participant,
    /// It is stored nowhere, so it cannot be shown again.
    pub(crate) secret: String,
    pub(crate) expires_at: DateTime<FixedOffset>,
    pub(crate) warnings: Vec<String>,
}

/// Adds the participant if they are new. An earlier link of theirs for the same thing stops working.
pub(crate) fn invite(database: &Database, invitation: &Invitation) -> Result<NewLink> {
    let setup = &invitation.setup;
    check_needs_no_wooden_tower(setup)?;
    let store = database.store();
    store.atomically(|| {
        let mut warnings = session_setup::check(database, setup)?;
        warnings.extend(input_warning(setup));
        let study = setup.study.as_ref().map(|study| study.id);
        let participant =
            enrolment::enrol_and_audit(database, study, &setup.code, setup.group.as_deref())?;
        let terms = invitation.terms()?;
        for earlier in valid_links_of(database, participant.id)? {
            if gives_the_same(&earlier.terms, &terms) {
                store.links().withdraw(earlier.id)?;
                let code = quoted(&participant.code);
                warnings.push(format!("The earlier link of {code} no longer works."));
            }
        }
        let secret = new_secret();
        let expires_at = wall_time() + TimeDelta::days(invitation.valid_days.into());
        let id = store
            .links()
            .insert(&secret, participant.id, &terms, expires_at)?;
        let description = format!(
            "Made a link for {}, valid until {}",
            quoted(&participant.code),
            words::day(expires_at.date_naive())
        );
        audit::record(database, &Change::of(participant.id, description))?;
        Ok(NewLink {
            id,
            participant,
            secret,
            expires_at,
            warnings,
        })
    })
}

impl Invitation {
    fn terms(&self) -> Result<LinkTerms> {
        let setup = &self.setup;
        let setting = setup.tidy_setting()?;
        let protocol = setup.protocol.as_ref().map(|protocol| LinkedProtocol {
            text: protocol.text.clone(),
            folder: protocol.folder.clone(),
        });
        Ok(LinkTerms {
            delivery: self.delivery,
            visit: (!self.follows_schedule).then(|| setup.visit_name().trim().into()),
            protocol,
            language: setup.language.clone(),
            accommodations: setup.accommodations,
            examiner: setting.examiner,
            site: setting.site,
            hand: setting.hand,
            allocates_here: setup.if_doubtful == IfDoubtful::AllocateHere,
        })
    }
}

fn gives_the_same(one: &LinkTerms, other: &LinkTerms) -> bool {
    let visit_key = |terms: &LinkTerms| terms.visit.as_deref().map(comparison_key);
    one.delivery == other.delivery && visit_key(one) == visit_key(other)
}

pub(crate) fn input_warning(setup: &SessionSetup) -> Option<String> {
    let protocol = setup.any_protocol().ok()?;
    let mut rules = protocol.entries().iter().map(|entry| entry.options.input);
    let rule = rules.find(|rule| matches!(rule, InputRule::Mouse | InputRule::Keyboard))?;
    Some(format!(
        "The protocol takes only the {} in some trials, and ignores a finger there. Use a device that has one.",
        rule.name()
    ))
}

/// The protocol that is really given is checked again when its session begins.
fn check_needs_no_wooden_tower(setup: &SessionSetup) -> Result<(), WebError> {
    let protocol = setup.any_protocol().ok();
    let mut entries = protocol.iter().flat_map(|given| given.entries());
    if setup.is_wooden || entries.any(|entry| entry.options.input == InputRule::Wooden) {
        return Err(WebError::WoodenTower);
    }
    Ok(())
}

pub(crate) fn is_valid(
    database: &Database,
    secret: &str,
    now: DateTime<FixedOffset>,
) -> Result<bool> {
    let link = database.store().links().by_secret(secret)?;
    Ok(link.is_some_and(|link| link.is_valid_at(now)))
}

pub(crate) fn valid_links_of(database: &Database, participant: ParticipantId) -> Result<Vec<Link>> {
    let now = wall_time();
    let mut links = database.store().links().of(participant)?;
    links.retain(|link| link.is_valid_at(now));
    Ok(links)
}

/// Everyone's, the oldest first.
pub(crate) fn valid_links(database: &Database) -> Result<Vec<Link>> {
    let now = wall_time();
    let mut links = database.store().links().standing()?;
    links.retain(|link| link.is_valid_at(now));
    Ok(links)
}

/// Withdraws all of someone's links, and interrupts what a page of theirs is playing.
/// Returns the message to show.
pub(crate) fn withdraw_all_of(database: &Database, participant: &Participant) -> Result<String> {
    let store = database.store();
    store.atomically(|| {
        let links = valid_links_of(database, participant.id)?;
        if links.is_empty() {
            let code = participant.code.clone();
            return Err(WebError::NoLink { code }.into());
        }
        for link in &links {
            store.links().withdraw(link.id)?;
        }
        for page in store.pages().latest_of_each_session(participant.id)? {
            pages::interrupt(database, page)?;
        }
        let description = format!(
            "Withdrew {} of {}",
            counted(links.len(), "link"),
            quoted(&participant.code)
        );
        audit::record(database, &Change::of(participant.id, description.clone()))?;
        Ok(description + ".")
    })
}

/// Withdraws one link. A session that it has begun can still be finished on the page that has it.
pub(crate) fn withdraw(database: &Database, id: LinkId) -> Result<()> {
    change(database, id, "Withdrew", || {
        database.store().links().withdraw(id)
    })
}

/// Gives a link a new secret, which it returns. The old one stops working.
pub(crate) fn renew(database: &Database, id: LinkId) -> Result<String> {
    let secret = new_secret();
    change(database, id, "Renewed", || {
        database.store().links().replace_secret(id, &secret)
    })?;
    Ok(secret)
}

fn change(
    database: &Database,
    id: LinkId,
    verb: &str,
    work: impl FnOnce() -> Result<()>,
) -> Result<()> {
    let store = database.store();
    store.atomically(|| {
        let link = store.links().by_id(id)?.ok_or(WebError::LinkGone)?;
        work()?;
        let code = store.participants().by_id(link.participant)?.code;
        let description = format!("{verb} a link of {}", quoted(&code));
        audit::record(database, &Change::of(link.participant, description))
    })
}
