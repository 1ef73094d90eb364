//! What a link has for its participant at this moment.

use chrono::{DateTime, FixedOffset, NaiveDate};
use hanoi_core::protocol::{Accommodations, Protocol, sha256};
use hanoi_core::puzzle::SolverCache;
use hanoi_core::session::{Delivery, Status};

use super::Link;
use crate::actions::allocation::IfDoubtful;
use crate::actions::presentation::own_language;
use crate::actions::session_lookup::usual_accommodations;
use crate::actions::session_setup::SessionSetup;
use crate::actions::{Database, database, outcomes, session_start, sessions};
use crate::error::Result;
use crate::research::study::{
    Administration, DEFAULT_LANGUAGE, Participant, SessionInfo, Study, VisitState, comparison_key,
};

pub(crate) struct OpenedLink {
    pub(in crate::actions) link: Link,
    pub(crate) offer: Offer,
    /// The language in which the offer is made.
    pub(crate) language: String,
    pub(crate) accommodations: Accommodations,
    /// The study's information, if it has any for this link.
    information: Option<String>,
}

pub(crate) enum Offer {
    New(Box<SessionSetup>),
    /// A session that a page began, and that is running or interrupted.
    Unfinished(Box<SessionInfo>),
    NotYet(Due),
    Nothing,
}

pub(crate) enum Due {
    On(NaiveDate),
    At(DateTime<FixedOffset>),
}

impl OpenedLink {
    pub(crate) fn is_for_home(&self) -> bool {
        self.link.terms.delivery == Delivery::Home
    }

    pub(crate) fn information_to_agree_to(&self) -> Option<&str> {
        let is_agreed = self.link.agreed_sha256 == self.information_sha256();
        let is_starting = matches!(self.offer, Offer::New(_));
        if is_starting && !is_agreed {
            self.information.as_deref()
        } else {
            None
        }
    }

    pub(crate) fn information_sha256(&self) -> Option<String> {
        self.information.as_deref().map(sha256)
    }
}

/// It is `None` for a link that is unknown, withdrawn or expired. Nothing is stored.
pub(crate) fn open(
    database: &Database,
    secret: &str,
    now: DateTime<FixedOffset>,
) -> Result<Option<OpenedLink>> {
    let store = database.store();
    store.snapshot(|| {
        let link = store.links().by_secret(secret)?;
        let Some(link) = link.filter(|link| link.is_valid_at(now)) else {
            return Ok(None);
        };
        let participant = store.participants().by_id(link.participant)?;
        let study = participant.study_id().map(|id| store.studies().by_id(id));
        let study = study.transpose()?;
        let holder = Holder {
            database,
            link: &link,
            participant: &participant,
            study: study.as_ref(),
        };
        let offer = holder.offer(now)?;
        let language = holder.language(&offer)?;
        let accommodations = match link.terms.accommodations {
            Some(chosen) => chosen,
            None => usual_accommodations(database, Some(&participant))?,
        };
        let information = study.map(|study| study.design.information.trim().to_owned());
        let is_shown = |text: &String| !text.is_empty() && link.terms.delivery == Delivery::Home;
        Ok(Some(OpenedLink {
            accommodations,
            information: information.filter(is_shown),
            link,
            offer,
            language,
        }))
    })
}

/// A link with the person whose it is.
struct Holder<'a> {
    database: &'a Database,
    link: &'a Link,
    participant: &'a Participant,
    study: Option<&'a Study>,
}

impl Holder<'_> {
    fn offer(&self, now: DateTime<FixedOffset>) -> Result<Offer> {
        let store = self.database.store();
        let answers = store.participants().answers(self.participant.id)?;
        if answers.withdrawal().is_some() {
            return Ok(Offer::Nothing);
        }
        match (&self.link.terms.visit, self.study) {
            (Some(visit), _) => match self.unfinished_session(visit)? {
                Some(info) => Ok(Offer::Unfinished(Box::new(info))),
                None if self.is_used_up()? => Ok(Offer::Nothing),
                None => self.new_session(visit),
            },
            (None, Some(study)) => self.scheduled_offer(study, now),
            (None, None) => Ok(Offer::Nothing),
        }
    }

    fn unfinished_session(&self, visit: &str) -> Result<Option<SessionInfo>> {
        let store = self.database.store();
        let resumable = session_start::resumable(self.database)?;
        for page in store.pages().latest_of_each_session(self.participant.id)? {
            let is_resumable = resumable.iter().any(|info| info.id == page.session);
            if !page.state.has_running_session() && !is_resumable {
                continue;
            }
            let info = sessions::by_uid(self.database, &page.session_uid)?;
            if self.could_have_begun(&info, visit) {
                return Ok(Some(info));
            }
        }
        Ok(None)
    }

    fn could_have_begun(&self, info: &SessionInfo, visit: &str) -> bool {
        let protocol = self.link.terms.protocol.as_ref();
        comparison_key(visit) == comparison_key(&info.visit)
            && protocol.is_none_or(|protocol| sha256(&protocol.text) == info.protocol_sha256)
    }

    /// A link for one session gives no second one, unless the first was broken off and let be.
    fn is_used_up(&self) -> Result<bool> {
        let store = self.database.store();
        let Some(page) = store.pages().latest_of_link(self.link.id)? else {
            return Ok(false);
        };
        let info = sessions::by_uid(self.database, &page.session_uid)?;
        Ok(store.events().replay(&info)?.status() != Status::Interrupted)
    }

    fn scheduled_offer(&self, study: &Study, now: DateTime<FixedOffset>) -> Result<Offer> {
        let solvers = &mut SolverCache::default();
        let member =
            outcomes::load_member(self.database, study, self.participant.clone(), solvers)?;
        // One that a later session has overtaken, or that was excluded, is not taken up.
        if let Some(last) = member
            .sessions
            .last()
            .filter(|last| last.info.is_included())
            && let Some(info) = self.unfinished_session(&last.info.visit)?
            && info.uid == last.info.uid
        {
            return Ok(Offer::Unfinished(Box::new(info)));
        }
        let Some(index) = member.next_visit() else {
            return Ok(Offer::Nothing);
        };
        let visit = &study.design.visits[index].name;
        match member.schedule[index] {
            VisitState::Due(Some(day)) if day > now.date_naive() => Ok(Offer::NotYet(Due::On(day))),
            VisitState::DueAt(time) if time > now => Ok(Offer::NotYet(Due::At(time))),
            _ => self.new_session(visit),
        }
    }

    fn new_session(&self, visit: &str) -> Result<Offer> {
        let terms = self.link.terms.clone();
        let mut protocol = None;
        if let Some(linked) = terms.protocol {
            let mut parsed = Protocol::parse("the link's protocol", &linked.text)?;
            parsed.folder = linked.folder;
            protocol = Some(parsed);
        }
        Ok(Offer::New(Box::new(SessionSetup {
            study: self.study.cloned(),
            seen: Some(self.participant.id),
            visit: visit.into(),
            language: terms.language,
            accommodations: terms.accommodations,
            setting: Administration {
                examiner: terms.examiner,
                site: terms.site,
                hand: terms.hand,
            },
            if_doubtful: IfDoubtful::allocate_here_if(terms.allocates_here),
            ..SessionSetup::new(&self.participant.code, protocol)
        })))
    }

    /// That of the session on offer, or else of their last, or else their own.
    fn language(&self, offer: &Offer) -> Result<String> {
        let known = match offer {
            Offer::Unfinished(info) => Some(info.language.clone()),
            Offer::New(setup) => {
                let of_protocol = setup.any_protocol().ok().and_then(|given| given.language);
                setup.language.clone().or(of_protocol)
            }
            Offer::NotYet(_) | Offer::Nothing => {
                let last = sessions::of_participant(self.database, self.participant.id)?.pop();
                let chosen = self.link.terms.language.clone();
                chosen.or(last.map(|last| last.language))
            }
        };
        let languages = database::languages(self.database);
        let language = match known {
            Some(name) => languages.named(&name),
            None => own_language(&languages, Some(self.participant), &mut Vec::new()),
        };
        Ok(language.map_or(DEFAULT_LANGUAGE.into(), |found| found.code.clone()))
    }
}
