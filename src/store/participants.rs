//! Finding and adding participants.

use rusqlite::types::Type;
use rusqlite::{Params, Row, params};

use super::Store;
use crate::error::Result;
use crate::research::study::{
    Age, Details, Hand, Lot, Membership, Participant, ParticipantId, Sex, StudyId, label,
};
use hanoi_core::text::quoted;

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
    row.get::<_, Option<String>>(column)?
        .map(|text| parse(&text).ok_or_else(|| unknown(&text)))
        .transpose()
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
    let membership = |id| {
        Ok::<_, rusqlite::Error>(Membership {
            id: StudyId(id),
            name: row.get(12)?,
            blinded: row.get(13)?,
        })
    };
    Ok(Participant {
        id: ParticipantId(row.get(0)?),
        study: row.get::<_, Option<i64>>(11)?.map(membership).transpose()?,
        code: row.get(1)?,
        group: row.get(2)?,
        simulated: row.get(3)?,
        details,
    })
}

/// The same for every way of writing a name: in any letter case, with accents composed or not.
pub(crate) fn code_key(code: &str) -> String {
    unicode_normalization::UnicodeNormalization::nfc(code.trim().to_lowercase().as_str()).collect()
}

impl Store {
    /// The participant with this code, in any letter case, in this study or else in none.
    pub(crate) fn participant(
        &self,
        study: Option<StudyId>,
        code: &str,
    ) -> Result<Option<Participant>> {
        Ok(self
            .namesakes(code)?
            .into_iter()
            .find(|found| found.study_id() == study))
    }

    /// Everyone with this code, in whichever study.
    pub(crate) fn namesakes(&self, code: &str) -> Result<Vec<Participant>> {
        self.participants_where("code_key = ?1", [code_key(code)])
    }

    pub(crate) fn participant_by_id(&self, id: ParticipantId) -> Result<Participant> {
        let found = self.participants_where("p.id = ?1", [id.0])?.pop();
        found.ok_or_else(|| {
            "That participant is no longer in the database."
                .to_owned()
                .into()
        })
    }

    /// The most recently added real participants whose code contains `part`, in this study or else in none.
    pub(crate) fn search_participants(
        &self,
        study: Option<StudyId>,
        part: &str,
        most: u32,
    ) -> Result<Vec<Participant>> {
        self.participants_where(
            "NOT simulated AND study_id IS ?3 AND instr(code_key, ?1) ORDER BY p.id DESC LIMIT ?2",
            params![code_key(part), most, study.map(|study| study.0)],
        )
    }

    /// Visits a study's participants, or everyone, in the order of their codes, without holding them all in memory.
    pub(crate) fn for_each_participant(
        &self,
        study: Option<StudyId>,
        mut visit: impl FnMut(Participant) -> Result<()>,
    ) -> Result<()> {
        let mut after = (String::new(), 0);
        loop {
            let page = self.participants_where(
                "(code_key, coalesce(study_id, 0)) > (?1, ?2) AND (?3 IS NULL OR study_id = ?3) \
                 ORDER BY code_key, coalesce(study_id, 0) LIMIT 500",
                params![after.0, after.1, study.map(|study| study.0)],
            )?;
            let Some(last) = page.last() else {
                return Ok(());
            };
            let key = self
                .rows(
                    "SELECT code_key FROM participants WHERE id = ?1",
                    [last.id.0],
                    |row| row.get(0),
                )?
                .pop();
            after = (
                key.unwrap_or_default(),
                last.study_id().map_or(0, |study| study.0),
            );
            page.into_iter().try_for_each(&mut visit)?;
        }
    }

    /// Of every study, simulated ones too, in the order of their codes.
    pub(crate) fn list_participants(&self, part: &str, most: u32) -> Result<Vec<Participant>> {
        self.participants_where(
            "instr(code_key, ?1) ORDER BY code_key LIMIT ?2",
            params![code_key(part), most],
        )
    }

    /// Without those of blinded studies.
    pub(crate) fn members_of(&self, group: &str) -> Result<Vec<Participant>> {
        self.participants_where("group_name = ?1 AND y.blinded IS NOT 1", [group])
    }

    /// The groups that have members in a study, or in any.
    pub(crate) fn groups(&self, study: Option<StudyId>, even_blinded: bool) -> Result<Vec<String>> {
        let query = "SELECT DISTINCT group_name FROM participants LEFT JOIN studies AS y ON y.id = study_id \
                     WHERE group_name NOT NULL AND (?2 OR y.blinded IS NOT 1) AND (?1 IS NULL OR study_id = ?1) ORDER BY 1";
        self.rows(
            query,
            params![study.map(|study| study.0), even_blinded],
            |row| row.get(0),
        )
    }

    /// Someone's group, even in a blinded study.
    pub(crate) fn sealed_group(&self, participant: ParticipantId) -> Result<Option<String>> {
        Ok(self
            .rows(
                "SELECT group_name FROM participants WHERE id = ?1",
                [participant.0],
                |row| row.get(0),
            )?
            .pop()
            .flatten())
    }

    pub(super) fn participants_where(
        &self,
        condition: &str,
        values: impl Params,
    ) -> Result<Vec<Participant>> {
        self.rows(&format!("{SELECT} WHERE {condition}"), values, from_row)
    }

    pub(crate) fn add_participant(
        &self,
        study: Option<StudyId>,
        code: &str,
        simulated: bool,
    ) -> Result<Participant> {
        self.add_identified_participant(
            study,
            code,
            simulated,
            &[(uuid::Uuid::new_v4().to_string(), code.trim().into())],
        )
    }

    /// `identities` are each a uid, and the code that went with it.
    pub(super) fn add_identified_participant(
        &self,
        study: Option<StudyId>,
        code: &str,
        simulated: bool,
        identities: &[(String, String)],
    ) -> Result<Participant> {
        let code = label("participant code", code)?;
        self.atomically(|| {
            self.check_code_is_free(study, &code, None)?;
            let insert = "INSERT INTO participants (study_id, code, code_key, simulated) VALUES (?1, ?2, ?3, ?4)";
            self.change(insert, params![study.map(|study| study.0), code, code_key(&code), simulated])?;
            let id = ParticipantId(self.connection.last_insert_rowid());
            self.add_identities(id, identities)?;
            self.participant_by_id(id)
        })
    }

    pub(super) fn add_identities(
        &self,
        participant: ParticipantId,
        identities: &[(String, String)],
    ) -> Result<()> {
        let insert =
            "INSERT OR IGNORE INTO identities (uid, participant_id, code) VALUES (?1, ?2, ?3)";
        identities
            .iter()
            .try_for_each(|(uid, code)| self.change(insert, params![uid, participant.0, code]))
    }

    pub(super) fn identities(&self, participant: ParticipantId) -> Result<Vec<(String, String)>> {
        self.rows(
            "SELECT uid, code FROM identities WHERE participant_id = ?1",
            [participant.0],
            |row| row.try_into(),
        )
    }

    fn check_code_is_free(
        &self,
        study: Option<StudyId>,
        code: &str,
        but_for: Option<ParticipantId>,
    ) -> Result<()> {
        match self
            .participant(study, code)?
            .filter(|other| Some(other.id) != but_for)
        {
            Some(other) => Err(format!(
                "There is already a participant {}. Choose another code.",
                quoted(&other.code)
            )
            .into()),
            None => Ok(()),
        }
    }

    pub(crate) fn update_participant(
        &self,
        participant: &Participant,
        code: &str,
        details: &Details,
    ) -> Result<()> {
        let code = label("participant code", code)?;
        let (date, years) = match details.age {
            Some(Age::Born(date)) => (Some(date.to_string()), None),
            Some(Age::Stated { years, on }) => (Some(on.to_string()), Some(years)),
            None => (None, None),
        };
        let (sex, handedness) = (
            details.sex.map(Sex::name),
            details.handedness.map(Hand::name),
        );
        let Details {
            education_years,
            language,
            notes,
            ..
        } = details;
        self.atomically(|| {
            self.check_code_is_free(participant.study_id(), &code, Some(participant.id))?;
            let values = params![
                participant.id.0,
                code,
                code_key(&code),
                date,
                years,
                sex,
                education_years,
                handedness,
                language,
                notes
            ];
            self.change(include_str!("sql/update_participant.sql"), values)
        })
    }

    /// A group as it will be stored for someone of this study.
    pub(crate) fn group_name(&self, study: Option<StudyId>, typed: &str) -> Result<String> {
        let group = study.map_or_else(
            || label("group", &crate::research::study::composed(typed)),
            |study| self.study_by_id(study)?.design.group(typed),
        )?;
        let in_use = "SELECT group_name FROM participants WHERE study_id IS ?1 AND group_name = ?2 COLLATE NOCASE LIMIT 1";
        Ok(self
            .rows(in_use, params![study.map(|study| study.0), group], |row| {
                row.get(0)
            })?
            .pop()
            .unwrap_or(group))
    }

    /// Refused for someone whose group was drawn at random.
    pub(crate) fn set_group(&self, participant: &Participant, group: Option<&str>) -> Result<()> {
        let group = group
            .map(|group| self.group_name(participant.study_id(), group))
            .transpose()?;
        if self
            .allocated(participant.id, Lot::Group)?
            .is_some_and(|drawn| Some(drawn) != group)
        {
            return Err(format!(
                "{} was allocated at random, so their group cannot be changed. Leave the group out.",
                quoted(&participant.code)
            )
            .into());
        }
        self.write_group(participant.id, group.as_deref())
    }

    pub(super) fn write_group(
        &self,
        participant: ParticipantId,
        group: Option<&str>,
    ) -> Result<()> {
        self.change(
            "UPDATE participants SET group_name = ?2 WHERE id = ?1",
            params![participant.0, group],
        )
    }

    /// The participant whom `enrol` would find, if any. Anything doubtful is refused.
    pub(crate) fn check_enrolment(
        &self,
        study: Option<StudyId>,
        code: &str,
        group: Option<&str>,
    ) -> Result<Option<Participant>> {
        label("participant code", code)?;
        let group = group
            .map(|group| self.group_name(study, group))
            .transpose()?;
        let Some(known) = self.participant(study, code)? else {
            return Ok(None);
        };
        let name = quoted(&known.code);
        let refusal = match (self.sealed_group(known.id)?, group) {
            _ if known.simulated => {
                format!("{name} is a simulated participant. Choose another code for a real person.")
            }
            _ if known.code != code.trim() => format!(
                "There is already a participant {name}. Type the code exactly so if this is the same person, or choose another."
            ),
            // Even a right guess is refused, or guessing would lift the blind.
            (Some(_), Some(_)) if known.is_blinded() => {
                format!("{name} has a group already, in a blinded study. Leave the group out.")
            }
            (Some(stored), Some(given)) if stored != given => format!(
                "{name} is in the group {}, not {}. Check the code, or leave the group out.",
                quoted(&stored),
                quoted(&given)
            ),
            _ => return Ok(Some(known)),
        };
        Err(refusal.into())
    }

    /// Where no study was named, refuses a code that only a study has: it is probably that person.
    pub(crate) fn check_study_is_meant(&self, study: Option<StudyId>, code: &str) -> Result<()> {
        let studies: Option<Vec<Membership>> = self
            .namesakes(code)?
            .into_iter()
            .map(|one| one.study)
            .collect();
        match studies
            .and_then(|mut studies| studies.pop())
            .filter(|_| study.is_none())
        {
            Some(own) => Err(format!(
                "{} is in the study {}. Choose that study (--study), or another code.",
                quoted(code),
                quoted(&own.name)
            )
            .into()),
            None => Ok(()),
        }
    }

    /// The real participant whom a session is for, added if new.
    pub(crate) fn enrol(
        &self,
        study: Option<StudyId>,
        code: &str,
        group: Option<&str>,
    ) -> Result<Participant> {
        self.atomically(|| {
            let known = self.check_enrolment(study, code, group)?;
            let participant = known.map_or_else(|| self.add_participant(study, code, false), Ok)?;
            if group.is_some() {
                self.set_group(&participant, group)?;
            }
            self.participant_by_id(participant.id)
        })
    }
}
