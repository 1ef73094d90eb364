//! Seeded random histories on three databases, acted on through pages that may be out of date.

use std::collections::BTreeMap;

use hanoi_core::random::Random;

use super::round_trip_tests::assert_survives_export_and_import;
use super::*;
use crate::actions::merge::{Differences, MergeRules, SameCode, merge};
use crate::actions::participant_edits::{self, Edit, EditSource};
use crate::actions::sessions;
use crate::formats::export::Format;
use crate::research::study::Inclusion;
use crate::testing::Rows;
use crate::testing::restore;

const HISTORIES: u64 = 16;
const STEPS: usize = 36;
const CODES: [&str; 4] = ["P1", "P2", "P3", "P4"];
const VISITS: [&str; 2] = ["pre", "post"];

struct Site {
    scratch: Scratch,
    database: Database,
    backup: Option<PathBuf>,
    /// Every session that a page has ever shown, as it was then.
    seen: Vec<Seen>,
}

#[derive(Clone)]
struct Seen {
    session: SessionInfo,
    /// A random id of its participant, which does not depend on what is being tested.
    identity: String,
}

struct History {
    random: Random,
    sites: [Site; 3],
    sessions_given: u32,
}

impl Site {
    fn new() -> Self {
        let scratch = Scratch::new();
        let database = scratch.database();
        Self {
            scratch,
            database,
            backup: None,
            seen: Vec::new(),
        }
    }

    fn identity_of(&self, participant: &Participant) -> String {
        let identities = self
            .database
            .store()
            .participants()
            .identities(participant.id);
        identities.unwrap().remove(0).uid
    }

    fn look(&mut self) {
        for session in sessions::all(&self.database, None).unwrap() {
            let identity = self.identity_of(&session.participant);
            self.seen.push(Seen { session, identity });
        }
    }

    /// The code that this person has now, if they are still here.
    fn code_of(&self, seen: &Seen) -> Option<String> {
        let found = self
            .database
            .store()
            .participants()
            .by_identity(&seen.identity);
        found.unwrap().map(|participant| participant.code)
    }

    fn owner_of(&self, seen: &Seen) -> Option<String> {
        let found = sessions::by_uid(&self.database, &seen.session.uid).ok()?;
        Some(found.participant.code)
    }

    /// Everything that is stored about each code.
    fn records(&self) -> BTreeMap<String, String> {
        let store = self.database.store();
        let mut records = BTreeMap::new();
        for participant in participants::search(&self.database, "", 99).unwrap() {
            let mut record = format!("{participant:?}");
            for info in store.sessions().of(participant.id).unwrap() {
                record += &format!("{info:?}{:?}", store.events().of(&info).unwrap());
            }
            records.insert(participant.code, record);
        }
        records
    }
}

impl History {
    fn play(seed: u64) -> Self {
        let mut history = Self {
            random: Random::new(seed),
            sites: [(); 3].map(|()| Site::new()),
            sessions_given: 0,
        };
        for _ in 0..STEPS {
            let site = history.random.below(history.sites.len());
            match history.random.below(10) {
                0 | 1 => history.merge_into(site),
                2 => history.back_up_or_restore(site),
                _ => history.act_on_named_people(site),
            }
            history.sites[site].look();
        }
        history
    }

    fn merge_into(&mut self, site: usize) {
        let other = &self.sites[(site + 1 + self.random.below(2)) % 3];
        let rules = MergeRules {
            same_code: SameCode::SamePerson,
            differences: self.random.pick(Differences::ALL),
        };
        merge(
            &self.sites[site].database,
            &[other.scratch.access()],
            &rules,
            &Progress::default(),
        )
        .unwrap();
    }

    fn back_up_or_restore(&mut self, site: usize) {
        let site = &mut self.sites[site];
        match site.backup.take() {
            Some(backup) => drop(restore(&site.scratch.path("hanoi.db"), &backup).unwrap()),
            None => site.backup = Some(back_up(&site.database)),
        }
    }

    fn act_on_named_people(&mut self, site: usize) {
        let before = self.sites[site].records();
        let named = if self.sites[site].seen.is_empty() || self.random.chance(0.35) {
            vec![self.give_session(site)]
        } else {
            self.act_from_a_page(site)
        };
        let after = self.sites[site].records();
        for code in before.keys().chain(after.keys()) {
            assert!(
                named.contains(code) || before.get(code) == after.get(code),
                "{code} was not named"
            );
        }
    }

    fn give_session(&mut self, site: usize) -> String {
        let mut game =
            ScriptedSession::new("stop_after_failures = 1", &["A C time_limit_s = 9", "A B"]);
        match self.random.below(3) {
            0 => game.start().after(9001, Command::Tick),
            1 => game.start().play("AB BC").start().play("AB"),
            _ => game.start().play("AC").after(1, Command::Interrupt),
        };
        let code = self.random.pick(&CODES).unwrap();
        let visit = self.random.pick(&VISITS).unwrap();
        game.store(&self.sites[site].database, code, visit, self.sessions_given);
        self.sessions_given += 1;
        code.into()
    }

    /// Returns the codes of those whom the action names. It may well be refused.
    fn act_from_a_page(&mut self, site: usize) -> Vec<String> {
        let site = &self.sites[site];
        let database = &site.database;
        let random = &mut self.random;
        let [seen, other] = [(); 2].map(|()| site.seen[random.below(site.seen.len())].clone());
        let participant = &seen.session.participant;
        let amend =
            |amendment| amendments::amend(database, &seen.session.uid, &amendment, "why").map(drop);
        let person = Vec::from_iter(site.code_of(&seen));
        let mut owners = Vec::from_iter(site.owner_of(&seen));
        let _outcome = match random.below(9) {
            0 => {
                let _ = erase(database, participant);
                return person;
            }
            1 => {
                let mut edit = Edit::keeping(participant);
                edit.details.education_years = Some(10 + random.below(2) as u8);
                let _ = participant_edits::edit(database, &edit, EditSource::Form);
                return person;
            }
            2 | 3 => amendments::add_note(database, &seen.session, &random.next_seed().to_string()),
            4 => amend(Amendment::Mark(random.pick(Inclusion::ALL).unwrap())),
            5 | 6 => amend(Amendment::Choose),
            _ => {
                owners.extend(site.code_of(&other));
                amend(Amendment::Move {
                    to: Box::new(other.session.participant),
                    visit: random.pick(&VISITS).unwrap().into(),
                })
            }
        };
        owners
    }

    /// The exports of a new pool, or `None` if a merge reported something for the user to settle.
    fn pooled(&self, order: [usize; 3]) -> Option<[Rows; 3]> {
        let pool = Scratch::new();
        let database = pool.database();
        let rules = MergeRules {
            same_code: SameCode::SamePerson,
            differences: None,
        };
        for site in order {
            let file = self.sites[site].scratch.access();
            match merge(&database, &[file], &rules, &Progress::default()) {
                Ok(message) if message.contains("was erased there") => return None,
                Ok(_) => {}
                Err(error) => {
                    crate::testing::assert_says(&error.to_string(), "Nothing was merged");
                    return None;
                }
            }
        }
        check(&database).unwrap();
        let mut tables = ["sessions", "participants_wide", "moves"]
            .map(|table| pool.exported(table, &everything()));
        // Audit entries are dated to the second, and all of a history falls within a few.
        for row in &mut tables[0] {
            let mut lines: Vec<&str> = row["session_notes"].lines().collect();
            // An erased person's entries say nothing, and come only if their session does.
            lines.retain(|line| !line.contains("who has been erased"));
            lines.sort_by_key(|line| {
                if line.starts_with("Afterwards") {
                    ""
                } else {
                    line
                }
            });
            let notes = lines.join("\n");
            row.insert("session_notes".into(), notes);
        }
        Some(tables)
    }
}

#[test]
#[expect(
    clippy::disallowed_macros,
    reason = "a failure shows the last seed that was printed"
)]
fn whatever_has_happened_nobody_else_changes_scores_survive_and_the_order_of_merges_is_no_matter() {
    let mut comparisons = 0;
    for seed in 0..HISTORIES {
        println!("seed {seed}");
        let history = History::play(seed);
        assert_survives_export_and_import(&history.sites[0].scratch, Format::Csv);
        let orders = [[0, 1, 2], [2, 1, 0], [1, 2, 0]];
        let pools: Vec<_> = orders
            .into_iter()
            .filter_map(|order| history.pooled(order))
            .collect();
        for pair in pools.windows(2) {
            for (one, other) in pair[0].iter().zip(&pair[1]) {
                assert_eq!(one.len(), other.len());
                for (one, other) in one.iter().zip(other) {
                    for (name, cell) in one {
                        assert_eq!(other.get(name), Some(cell), "{name}");
                    }
                }
            }
            comparisons += 1;
        }
    }
    assert!(
        comparisons >= HISTORIES / 2,
        "only {comparisons} pools were free of clashes"
    );
}
