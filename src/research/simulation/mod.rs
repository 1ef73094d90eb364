//! Simulated participants, so that an analysis can be tried before anyone is tested.

mod player;

use chrono::{DateTime, FixedOffset, TimeDelta};

pub(crate) use player::Player;

use crate::error::Result;
use crate::formats::toml_files::load_protocol;
use crate::research::study::{
    DEFAULT_LANGUAGE, DEFAULT_VISIT, Design, MAX_VISITS, Setting, Study, label,
};
use crate::store::{NewSession, Store};
use hanoi_core::progress::Progress;
use hanoi_core::protocol::{DEFAULT_PROTOCOL, Protocol};
use hanoi_core::puzzle::Solvers;
use hanoi_core::random::Random;
use hanoi_core::text::{counted, quoted};

pub(crate) const MAX_PARTICIPANTS: u32 = 1_000_000;
const DAYS_BETWEEN_VISITS: u32 = 7;

/// Whatever is left out comes from the study's design, if there is one.
#[derive(Default)]
pub(crate) struct Simulation {
    pub(crate) participants: u32,
    /// Started if it is new.
    pub(crate) study: Option<String>,
    pub(crate) protocol: Option<Protocol>,
    pub(crate) visits: Vec<String>,
    /// Dealt out in turn, with no call on a study's allocation. They do not differ in skill.
    pub(crate) groups: Vec<String>,
    pub(crate) seed: u64,
    pub(crate) last_visit_at: DateTime<FixedOffset>,
}

/// A visit, with its protocol for each order of forms.
struct PlannedVisit {
    name: String,
    day: u32,
    protocols: Vec<Protocol>,
}

impl Simulation {
    /// Stores all the sessions or none. Gives a message for whoever asked.
    pub(crate) fn run(&self, store: &Store, progress: &Progress) -> Result<String> {
        store.check_no_session_runs("simulating")?;
        progress.set_total(self.participants.into());
        let (mut random, mut solvers) = (Random::new(self.seed), Solvers::default());
        store.atomically(|| {
            let (study, started) = store.find_or_start_study(self.study.as_deref())?;
            let (study, design) = study
                .map_or((None, Design::default()), |Study { id, design }| {
                    (Some(id), design)
                });
            let (visits, groups) = (
                self.planned_visits(&design)?,
                if self.groups.is_empty() {
                    &design.groups
                } else {
                    &self.groups
                },
            );
            let last_day = visits.iter().map(|visit| visit.day).max().unwrap_or(0);
            let mut codes = (1..).map(|number: u64| format!("SIM{number:03}"));
            for index in 0..self.participants as usize {
                let code = codes
                    .find(|code| !matches!(store.participant(study, code), Ok(Some(_))))
                    .unwrap_or_default();
                let participant = &store.add_participant(study, &code, true)?;
                store.set_group(
                    participant,
                    groups.get(index % groups.len().max(1)).map(String::as_str),
                )?;
                let player = Player::draw(&mut random);
                for (earlier, visit) in visits.iter().enumerate() {
                    let (protocol, seed) = (
                        &visit.protocols[index / groups.len().max(1) % visit.protocols.len()],
                        random.seed(),
                    );
                    let started_at =
                        self.last_visit_at - TimeDelta::days((last_day - visit.day).into());
                    let new = NewSession {
                        participant,
                        visit: &visit.name,
                        protocol,
                        language: DEFAULT_LANGUAGE,
                        setting: Setting::default(),
                        seed,
                        started_at,
                    };
                    let log = player.at_visit(earlier, &mut random).play(
                        protocol.plan(seed),
                        &mut solvers,
                        &mut random,
                    )?;
                    store.append(store.add_session(&new)?.id, &log)?;
                }
                progress.advance(1)?;
            }
            let sessions = counted(
                u64::from(self.participants) * visits.len() as u64,
                "simulated session",
            );
            Ok(format!(
                "{started}Stored {sessions}, with seed {}.",
                self.seed
            ))
        })
    }

    fn planned_visits(&self, design: &Design) -> Result<Vec<PlannedVisit>> {
        let listed = [
            self.visits.clone(),
            design
                .visits
                .iter()
                .map(|visit| visit.name.clone())
                .collect(),
        ]
        .into_iter()
        .find(|names| !names.is_empty());
        let names = listed
            .unwrap_or(vec![DEFAULT_VISIT.into()])
            .iter()
            .map(|name| label("visit", name))
            .collect::<Result<Vec<_>>>()?;
        if names.len() > MAX_VISITS {
            return Err(format!(
                "Name at most {MAX_VISITS} visits, with commas between them, as in pre,post."
            )
            .into());
        }
        if let Some((_, twice)) = names
            .iter()
            .enumerate()
            .find(|(place, name)| names[..*place].contains(name))
        {
            return Err(format!(
                "The visit {} is named twice. Give each visit its own name.",
                quoted(twice)
            )
            .into());
        }
        let orders = if design.is_counterbalanced() {
            design.form_orders()
        } else {
            vec![Vec::new()]
        };
        let plan = |(name, place): (String, u32)| {
            let planned = design.visit(&name);
            let protocol = |order: &Vec<String>| match (&self.protocol, planned) {
                (Some(protocol), _) => Ok(protocol.clone()),
                (None, Some(visit)) => design.protocol_of(visit, order),
                (None, None) => load_protocol(DEFAULT_PROTOCOL.as_ref()),
            };
            let day = planned
                .and_then(|visit| visit.day)
                .unwrap_or(place * DAYS_BETWEEN_VISITS);
            Ok(PlannedVisit {
                protocols: orders.iter().map(protocol).collect::<Result<_>>()?,
                name: planned.map_or(name, |visit| visit.name.clone()),
                day,
            })
        };
        names.into_iter().zip(0..).map(plan).collect()
    }
}
