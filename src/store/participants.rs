//! Finding and adding participants.

use rusqlite::{OptionalExtension, Params, Row, params};

use super::Store;
use crate::error::Result;
use crate::named::quoted;
use crate::study::{Participant, ParticipantId, label};

const SELECT: &str = include_str!("sql/select_participants.sql");

pub(super) fn from_row(row: &Row<'_>) -> rusqlite::Result<Participant> {
    Ok(Participant { id: ParticipantId(row.get(0)?), code: row.get(1)?, group: row.get(2)?, simulated: row.get(3)? })
}

pub(super) fn code_key(code: &str) -> String {
    code.trim().to_lowercase()
}

impl Store {
    /// The participant with this code, in any letter case.
    pub(crate) fn participant(&self, code: &str) -> Result<Option<Participant>> {
        let query = format!("{SELECT} WHERE code_key = ?1");
        self.read(|connection| {
            Ok(connection.prepare_cached(&query)?.query_one([code_key(code)], from_row).optional()?)
        })
    }

    /// The most recently added real participants whose code contains `part`.
    pub(crate) fn search_participants(&self, part: &str, most: u32) -> Result<Vec<Participant>> {
        self.participants_where(
            "NOT simulated AND instr(code_key, ?1) ORDER BY id DESC LIMIT ?2",
            params![code_key(part), most],
        )
    }

    /// Visits everyone in the order of their codes, without holding them all in memory.
    pub(crate) fn for_each_participant(&self, mut visit: impl FnMut(Participant) -> Result<()>) -> Result<()> {
        let mut after = String::new();
        loop {
            let page = self.participants_where("code > ?1 ORDER BY code LIMIT 500", [&after])?;
            let Some(last) = page.last() else { return Ok(()) };
            after = last.code.clone();
            page.into_iter().try_for_each(&mut visit)?;
        }
    }

    fn participants_where(&self, condition: &str, values: impl Params) -> Result<Vec<Participant>> {
        self.read(|connection| {
            let mut query = connection.prepare_cached(&format!("{SELECT} WHERE {condition}"))?;
            Ok(query.query_map(values, from_row)?.collect::<Result<_, _>>()?)
        })
    }

    pub(crate) fn add_participant(&self, code: &str, group: Option<&str>, simulated: bool) -> Result<Participant> {
        let code = label("participant code", code)?;
        let group = group.map(|group| label("group", group)).transpose()?;
        self.write(|connection| {
            let insert = "INSERT INTO participants (code, code_key, group_name, simulated) VALUES (?1, ?2, ?3, ?4)";
            let id = connection.prepare_cached(insert)?.insert(params![code, code_key(&code), group, simulated])?;
            Ok(Participant { id: ParticipantId(id), code, group, simulated })
        })
    }

    /// The participant whom `enrol` would find, if any. Anything doubtful is refused.
    pub(crate) fn check_enrolment(&self, code: &str, group: Option<&str>) -> Result<Option<Participant>> {
        label("participant code", code)?;
        group.map(|group| label("group", group)).transpose()?;
        self.participant(code)?.map(|known| check_same_person(&known, code, group).map(|()| known)).transpose()
    }

    /// The real participant whom a session is for, added if new.
    pub(crate) fn enrol(&self, code: &str, group: Option<&str>) -> Result<Participant> {
        self.atomically(|| {
            let Some(known) = self.check_enrolment(code, group)? else {
                return self.add_participant(code, group, false);
            };
            let Some(group) = group.filter(|_| known.group.is_none()) else { return Ok(known) };
            let group = label("group", group)?;
            self.write(|connection| {
                Ok(connection
                    .execute("UPDATE participants SET group_name = ?2 WHERE id = ?1", params![known.id.0, group])?)
            })?;
            Ok(Participant { group: Some(group), ..known })
        })
    }
}

fn check_same_person(known: &Participant, code: &str, group: Option<&str>) -> Result<()> {
    let name = quoted(&known.code);
    let refusal = match (&known.group, group) {
        _ if known.simulated => format!("{name} is a simulated participant. Choose another code for a real person."),
        _ if known.code != code.trim() => {
            format!(
                "There is already a participant {name}. Type the code exactly so if this is the same person, or choose another."
            )
        }
        (Some(stored), Some(given)) if stored != given.trim() => {
            format!(
                "{name} is in the group {}, not {}. Check the code, or leave the group out.",
                quoted(stored),
                quoted(given)
            )
        }
        _ => return Ok(()),
    };
    Err(refusal.into())
}
