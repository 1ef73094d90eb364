//! A session that is about to be given: who, which protocol, which visit.

use super::staging::Staging;
use crate::error::Result;
use crate::formats::locale::Texts;
use crate::formats::report::words;
use crate::formats::toml_files::load_protocol;
use crate::platform::{fresh_seed, wall_time};
use crate::research::outcomes::Member;
use crate::research::study::{
    COUNTERBALANCED, DEFAULT_VISIT, Participant, SessionInfo, Setting, Study, Visit, VisitState,
    label,
};
use crate::store::{LiveSession, NewSession, Store};
use hanoi_core::protocol::{Accommodations, DEFAULT_PROTOCOL, Protocol};
use hanoi_core::puzzle::Solvers;
use hanoi_core::text::quoted;

/// A reason to give the screen to a sitting.
pub(crate) enum Request {
    Start(Box<Appointment>),
    Resume {
        session: Box<SessionInfo>,
        windowed: bool,
    },
    /// Nothing is stored.
    Try(Box<Appointment>),
}

#[derive(Clone, PartialEq)]
pub(crate) struct Appointment {
    pub(crate) study: Option<Study>,
    pub(crate) code: String,
    pub(crate) group: Option<String>,
    pub(crate) visit: String,
    /// None leaves it to the study, or else gives the usual one.
    pub(crate) protocol: Option<Protocol>,
    /// None leaves it to the protocol, and then to the participant's record.
    pub(crate) language: Option<String>,
    /// None keeps those of the participant's last session.
    pub(crate) accommodations: Option<Accommodations>,
    pub(crate) setting: Setting,
    pub(crate) wooden: bool,
    pub(crate) windowed: bool,
}

impl Appointment {
    pub(crate) fn new(code: &str, protocol: Option<Protocol>) -> Self {
        let (code, visit, language, accommodations) =
            (code.into(), DEFAULT_VISIT.into(), None, None);
        Self {
            study: None,
            code,
            group: None,
            visit,
            protocol,
            language,
            accommodations,
            setting: Setting::default(),
            wooden: false,
            windowed: true,
        }
    }

    /// The visit that a study's schedule has next for someone. A visit that was broken off is still to be given.
    pub(crate) fn due_visit(
        store: &Store,
        study: Option<&Study>,
        known: Option<Participant>,
    ) -> Result<String> {
        let Some((study, first)) =
            study.and_then(|study| Some((study, study.design.visits.first()?)))
        else {
            return Ok(DEFAULT_VISIT.into());
        };
        let Some(participant) = known else {
            return Ok(first.name.clone());
        };
        let member = Member::load(store, study, participant, &mut Solvers::default())?;
        let next =
            VisitState::next(&member.schedule).map(|place| study.design.visits[place].name.clone());
        next.ok_or_else(|| {
            format!(
                "{} has no visit left in this study. Name one to give it again.",
                quoted(&member.participant.code)
            )
            .into()
        })
    }

    pub(crate) fn planned_visit(&self) -> Option<&Visit> {
        self.study.as_ref()?.design.visit(&self.visit)
    }

    /// Refuses what could not be stored, and warns of a visit or a form that was given before. Stores nothing.
    pub(crate) fn check(&self, store: &Store) -> Result<Vec<String>> {
        let visit = label(
            "visit",
            self.planned_visit()
                .map_or(&self.visit, |visit| &visit.name),
        )?;
        self.tidy_setting()?;
        let known = store.check_enrolment(
            self.study.as_ref().map(|study| study.id),
            &self.code,
            self.group.as_deref(),
        )?;
        let sessions = known
            .as_ref()
            .map(|known| store.sessions_of(known.id))
            .transpose()?
            .unwrap_or_default();
        let (code, planned) = (quoted(self.code.trim()), self.planned_visit());
        let design = self.study.as_ref().map(|study| &study.design);
        let off_plan = match (
            design.filter(|design| !design.visits.is_empty()),
            planned,
            &self.protocol,
        ) {
            (Some(design), None, None) => {
                let names: Vec<&str> = design
                    .visits
                    .iter()
                    .map(|visit| visit.name.as_str())
                    .collect();
                return Err(format!(
                    "The study has no visit {}. Choose from {}, or name a protocol for it.",
                    quoted(&visit),
                    names.join(", ")
                )
                .into());
            }
            (Some(_), None, Some(_)) => Some(format!(
                "The study has no visit {}. The session is stored under that name.",
                quoted(&visit)
            )),
            (_, Some(planned), Some(given)) if planned.protocol != given.name => Some(format!(
                "The study plans another protocol for this visit than {}.",
                given.name
            )),
            _ => None,
        };
        let same_visit = sessions.iter().rfind(|session| session.visit == visit).map(|session| {
            format!(
                "{code} already has a session for the visit {}, from {}. It is kept, and this one is added.",
                quoted(&visit),
                words::day(session.started_at.date_naive())
            )
        });
        // A study that repeats a protocol means to.
        let name = self
            .protocol
            .as_ref()
            .map_or(DEFAULT_PROTOCOL, |protocol| &protocol.name);
        let same_form = sessions.iter().rfind(|session| planned.is_none() && session.protocol == name).map(|session| {
            format!(
                "{code} was given {name} on {}, and may remember its problems. A parallel form avoids that.",
                words::day(session.started_at.date_naive())
            )
        });
        // Counterbalanced forms are alike in all that is looked at here.
        let protocol = self.protocol_for(design.map_or(&[], |design| &design.forms))?;
        let staging = Staging::new(self, &protocol, known.as_ref(), store, 0)?;
        Ok(store
            .storage_warnings()
            .into_iter()
            .chain([off_plan, same_visit, same_form].into_iter().flatten())
            .chain(staging.warnings)
            .collect())
    }

    fn protocol_for(&self, form_order: &[String]) -> Result<Protocol> {
        match (
            &self.protocol,
            self.study.as_ref().zip(self.planned_visit()),
        ) {
            (Some(protocol), _) => Ok(protocol.clone()),
            (None, Some((study, visit))) => study.design.protocol_of(visit, form_order),
            (None, None) => load_protocol(DEFAULT_PROTOCOL.as_ref()),
        }
    }

    fn tidy_setting(&self) -> Result<Setting> {
        let tidy = |what, text: &str| {
            if text.trim().is_empty() {
                Ok(String::new())
            } else {
                label(what, text)
            }
        };
        Ok(Setting {
            examiner: tidy("examiner", &self.setting.examiner)?,
            site: tidy("site", &self.setting.site)?,
            hand: self.setting.hand,
        })
    }

    /// Enrols and allocates too, so that nobody can look at an assignment and then decide.
    /// `site` has the site's own files; it is `store` too, except in a rehearsal.
    pub(crate) fn begin(&self, store: &Store, site: &Store) -> Result<(LiveSession, Texts)> {
        store.atomically(|| {
            let (setting, study) = (self.tidy_setting()?, self.study.as_ref());
            let enrolled = store.enrol(
                study.map(|study| study.id),
                &self.code,
                self.group.as_deref(),
            )?;
            if let Some(study) = study
                && study
                    .design
                    .allocation
                    .as_ref()
                    .is_some_and(|rule| !rule.on_request && !rule.closed)
                && store.awaits_group(study, &enrolled)?
            {
                store.allocate_group(study, &enrolled, &setting.site)?;
            }
            let counterbalanced = study.filter(|_| {
                self.protocol.is_none()
                    && self
                        .planned_visit()
                        .is_some_and(|visit| visit.protocol == COUNTERBALANCED)
            });
            let form_order = counterbalanced
                .map(|study| store.form_order(study, enrolled.id, &setting.site))
                .transpose()?;
            let (protocol, seed) = (
                &self.protocol_for(&form_order.unwrap_or_default())?,
                fresh_seed(),
            );
            let known = Some(&enrolled).filter(|_| std::ptr::eq(store, site));
            let Staging {
                language,
                texts,
                plan,
                ..
            } = Staging::new(self, protocol, known, site, seed)?;
            let participant = &store.participant_by_id(enrolled.id)?;
            let visit = self
                .planned_visit()
                .map_or(&self.visit, |visit| &visit.name);
            let new = NewSession {
                participant,
                visit,
                protocol,
                language: &language,
                setting,
                seed,
                started_at: wall_time(),
            };
            Ok((LiveSession::begin(store, &new, plan)?, texts))
        })
    }
}
