//! Simulated participants, so that an analysis can be tried before anyone is tested.

mod player;

use chrono::{DateTime, FixedOffset, TimeDelta};

pub(crate) use player::Player;

use crate::error::Result;
use crate::named::quoted;
use crate::progress::Progress;
use crate::protocol::Protocol;
use crate::puzzle::Solvers;
use crate::random::Random;
use crate::store::{NewSession, Store};
use crate::study::{DEFAULT_LANGUAGE, Setting, label};

pub(crate) const MAX_PARTICIPANTS: u32 = 1_000_000;
const MAX_VISITS: usize = 500;
const DAYS_BETWEEN_VISITS: i32 = 7;

pub(crate) struct Simulation {
    pub(crate) participants: u32,
    pub(crate) protocol: Protocol,
    pub(crate) visits: Vec<String>,
    /// Dealt out in turn. They do not differ in skill.
    pub(crate) groups: Vec<String>,
    pub(crate) seed: u64,
    pub(crate) last_visit_at: DateTime<FixedOffset>,
}

impl Simulation {
    /// Stores all the sessions or none, and returns their number.
    pub(crate) fn run(&self, store: &Store, progress: &Progress) -> Result<u64> {
        self.check()?;
        if store.has_running_session()? {
            return Err("A session is being given with this database, and simulating could hold it up. Wait for its end, or use another database.".to_owned().into());
        }
        progress.expect(self.participants.into());
        let (mut random, mut solvers) = (Random::new(self.seed), Solvers::default());
        store.atomically(|| {
            let mut number = 0;
            for index in 0..self.participants as usize {
                let code = loop {
                    number += 1;
                    let code = format!("SIM{number:03}");
                    if store.participant(&code)?.is_none() {
                        break code;
                    }
                };
                let group = self.groups.get(index % self.groups.len().max(1));
                self.one_participant(store, &code, group.map(String::as_str), &mut solvers, &mut random)?;
                progress.advance(1)?;
            }
            Ok(u64::from(self.participants) * self.visits.len() as u64)
        })
    }

    fn check(&self) -> Result<()> {
        if !(1..=MAX_VISITS).contains(&self.visits.len()) {
            return Err(
                format!("Name between 1 and {MAX_VISITS} visits, with commas between them, as in pre,post.").into()
            );
        }
        let visits = self.visits.iter().map(|visit| label("visit", visit)).collect::<Result<Vec<_>>>()?;
        match visits.iter().enumerate().find(|(place, visit)| visits[..*place].contains(visit)) {
            Some((_, twice)) => {
                Err(format!("The visit {} is named twice. Give each visit its own name.", quoted(twice)).into())
            }
            None => Ok(()),
        }
    }

    fn one_participant(
        &self,
        store: &Store,
        code: &str,
        group: Option<&str>,
        solvers: &mut Solvers,
        random: &mut Random,
    ) -> Result<()> {
        let participant = &store.add_participant(code, group, true)?;
        let player = Player::draw(random);
        for (earlier, visit) in self.visits.iter().enumerate() {
            let later = (self.visits.len() - 1 - earlier) as i32;
            let started_at = self.last_visit_at - TimeDelta::days(1) * DAYS_BETWEEN_VISITS * later;
            let (protocol, seed) = (&self.protocol, random.seed());
            let info = store.add_session(&NewSession {
                participant,
                visit,
                protocol,
                language: DEFAULT_LANGUAGE,
                setting: Setting::default(),
                seed,
                started_at,
            })?;
            store.append(info.id, &player.at_visit(earlier, random).play(protocol.plan(seed), solvers, random)?)?;
        }
        Ok(())
    }
}
