//! Finding and adding participants.

use rusqlite::types::Type;
use rusqlite::{OptionalExtension, Params, Row, params};

use super::Store;
use crate::error::Result;
use crate::named::quoted;
use crate::study::{Age, Details, Hand, Participant, ParticipantId, Sex, label};

const SELECT: &str = include_str!("sql/select_participants.sql");

/// A text cell as a value, if it has one. Text that is not understood is an error, never an empty value.
pub(super) fn parsed<T>(
    row: &Row<'_>,
    column: usize,
    parse: impl Fn(&str) -> Option<T>,
) -> rusqlite::Result<Option<T>> {
    let unknown = |text: &str| {
        rusqlite::Error::FromSqlConversionFailure(
            column,
            Type::Text,
            format!("{} is not understood", quoted(text)).into(),
        )
    };
    row.get::<_, Option<String>>(column)?.map(|text| parse(&text).ok_or_else(|| unknown(&text))).transpose()
}

pub(super) fn from_row(row: &Row<'_>) -> rusqlite::Result<Participant> {
    let years: Option<u8> = row.get(5)?;
    let details = Details {
        age: parsed(row, 4, |date| date.parse().ok())?
            .map(|on| years.map_or(Age::Born(on), |years| Age::Stated { years, on })),
        sex: parsed(row, 6, Sex::from_name)?,
        education_years: row.get(7)?,
        handedness: parsed(row, 8, Hand::from_name)?,
        language: row.get(9)?,
        notes: row.get(10)?,
    };
    Ok(Participant {
        id: ParticipantId(row.get(0)?),
        code: row.get(1)?,
        group: row.get(2)?,
        simulated: row.get(3)?,
        details,
    })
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

    /// Simulated ones too, in the order of their codes.
    pub(crate) fn list_participants(&self, part: &str, most: u32) -> Result<Vec<Participant>> {
        self.participants_where("instr(code_key, ?1) ORDER BY code_key LIMIT ?2", params![code_key(part), most])
    }

    pub(crate) fn members_of(&self, group: &str) -> Result<Vec<Participant>> {
        self.participants_where("group_name = ?1", [group])
    }

    pub(crate) fn groups(&self) -> Result<Vec<String>> {
        self.rows("SELECT DISTINCT group_name FROM participants WHERE group_name NOT NULL ORDER BY 1", [], |row| {
            row.get(0)
        })
    }

    fn participants_where(&self, condition: &str, values: impl Params) -> Result<Vec<Participant>> {
        self.rows(&format!("{SELECT} WHERE {condition}"), values, from_row)
    }

    /// Adds a participant, or with `id` changes one.
    pub(crate) fn save_participant(
        &self,
        id: Option<ParticipantId>,
        code: &str,
        group: Option<&str>,
        details: &Details,
    ) -> Result<Participant> {
        let (code, group) = (label("participant code", code)?, group.map(|group| label("group", group)).transpose()?);
        self.atomically(|| {
            if let Some(other) = self.participant(&code)?.filter(|other| Some(other.id) != id) {
                return Err(
                    format!("There is already a participant {}. Choose another code.", quoted(&other.code)).into()
                );
            }
            let id = id.map_or_else(|| self.add_participant(&code, None, false).map(|added| added.id), Ok)?;
            let (date, years) = match details.age {
                Some(Age::Born(date)) => (Some(date.to_string()), None),
                Some(Age::Stated { years, on }) => (Some(on.to_string()), Some(years)),
                None => (None, None),
            };
            let (sex, handedness) = (details.sex.map(Sex::name), details.handedness.map(Hand::name));
            let values = params![
                id.0,
                code,
                code_key(&code),
                group,
                date,
                years,
                sex,
                details.education_years,
                handedness,
                details.language,
                details.notes
            ];
            self.change(include_str!("sql/update_participant.sql"), values)?;
            self.participant(&code)?.ok_or_else(|| "That participant is no longer in the database.".to_owned().into())
        })
    }

    pub(crate) fn add_participant(&self, code: &str, group: Option<&str>, simulated: bool) -> Result<Participant> {
        let code = label("participant code", code)?;
        let group = group.map(|group| label("group", group)).transpose()?;
        self.write(|connection| {
            let insert = "INSERT INTO participants (code, code_key, group_name, simulated) VALUES (?1, ?2, ?3, ?4)";
            let id = connection.prepare_cached(insert)?.insert(params![code, code_key(&code), group, simulated])?;
            Ok(Participant { id: ParticipantId(id), code, group, simulated, details: Details::default() })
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
            self.change("UPDATE participants SET group_name = ?2 WHERE id = ?1", params![known.id.0, group])?;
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
