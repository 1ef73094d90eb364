//! Studies, and the values of their own fields.

use rusqlite::params;

use super::Store;
use super::audit::Change;
use super::participants::{code_key, parsed};
use crate::error::Result;
use crate::research::study::{Answers, Design, Lot, ParticipantId, Study, StudyId};
use hanoi_core::text::{closest, quoted};

impl Store {
    pub(crate) fn studies(&self) -> Result<Vec<Study>> {
        self.studies_where("true ORDER BY name_key", [])
    }

    fn studies_where(&self, condition: &str, values: impl rusqlite::Params) -> Result<Vec<Study>> {
        self.rows(
            &format!("SELECT id, design FROM studies WHERE {condition}"),
            values,
            |row| {
                let parse = |text: &str| {
                    // Imports ask once for each row, and a design with its protocols is slow to read.
                    let mut last = self.last_design.borrow_mut();
                    if last.0 != text {
                        *last = (text.into(), Design::parse("", text).ok()?);
                    }
                    Some(last.1.clone())
                };
                Ok(Study {
                    id: StudyId(row.get(0)?),
                    design: parsed(row, 1, parse)?.unwrap_or_default(),
                })
            },
        )
    }

    pub(crate) fn study_by_id(&self, id: StudyId) -> Result<Study> {
        self.studies_where("id = ?1", [id.0])?
            .pop()
            .ok_or_else(|| "That study is no longer in the database.".to_owned().into())
    }

    /// By its name, in any letter case.
    pub(crate) fn find_study(&self, name: &str) -> Result<Option<Study>> {
        Ok(self.studies_where("name_key = ?1", [code_key(name)])?.pop())
    }

    /// A study that must be there.
    pub(crate) fn study(&self, name: &str) -> Result<Study> {
        if let Some(study) = self.find_study(name)? {
            return Ok(study);
        }
        let names: Vec<String> = self
            .studies()?
            .into_iter()
            .map(|study| study.design.name)
            .collect();
        let advice = match closest(name, names.iter().map(String::as_str)) {
            Some(meant) => format!("Did you mean {}?", quoted(meant)),
            None if names.is_empty() => "Set one up in the window, under Studies.".into(),
            None => format!("Choose from {}.", names.join(", ")),
        };
        Err(format!(
            "{}: there is no study {}. {advice}",
            self.given_path.display(),
            quoted(name)
        )
        .into())
    }

    /// Adds a study, or with `id` changes one. A change that would strand recorded data is refused.
    pub(crate) fn save_study(&self, id: Option<StudyId>, design: &Design) -> Result<Study> {
        let mut design = Design {
            name: design.name.trim().into(),
            ..design.clone()
        };
        design.check()?;
        let used: Vec<String> = design.protocol_names().cloned().collect();
        design.protocols.retain(|name, _| used.contains(name));
        self.atomically(|| {
            if let Some(other) = self.find_study(&design.name)?.filter(|other| Some(other.id) != id) {
                return Err(
                    format!("There is already a study {}. Choose another name.", quoted(&other.design.name)).into()
                );
            }
            let before = id.map(|id| self.study_by_id(id)).transpose()?;
            before.iter().try_for_each(|before| self.check_redesign(before, &design))?;
            let save = "INSERT INTO studies (id, name, name_key, blinded, design) VALUES (?1, ?2, ?3, ?4, ?5) \
                        ON CONFLICT (id) DO UPDATE SET name = ?2, name_key = ?3, blinded = ?4, design = ?5";
            self.change(
                save,
                params![id.map(|id| id.0), design.name, code_key(&design.name), design.blinded, design.to_text()?],
            )?;
            let done = match before.map(|before| before.design) {
                None => Some("Set up"),
                Some(before) if before.blinded && !design.blinded => Some("Unblinded"),
                Some(before) => (before != design).then_some("Changed the design of"),
            };
            done.iter()
                .try_for_each(|done| self.audit(Change::new(format!("{done} the study {}", quoted(&design.name)))))?;
            self.study(&design.name)
        })
    }

    fn check_redesign(&self, before: &Study, after: &Design) -> Result<()> {
        let used = |query: &str| -> Result<Vec<String>> {
            self.rows(query, [before.id.0], |row| row.get(0))
        };
        let lots = used("SELECT DISTINCT kind FROM allocations WHERE study_id = ?1")?;
        let has_drawn = |lot: Lot| lots.iter().any(|kind| kind == lot.name());
        let groups = used(
            "SELECT DISTINCT group_name FROM participants WHERE study_id = ?1 AND group_name NOT NULL AND NOT simulated",
        )?;
        let visits = used(
            "SELECT DISTINCT visit FROM (SELECT visit, participant_id FROM sessions WHERE standing = 'included' UNION ALL SELECT visit, participant_id FROM answers) \
             JOIN participants AS p ON p.id = participant_id WHERE study_id = ?1 AND NOT simulated",
        )?;
        let is_listed =
            |design: &Design, name: &String| design.visits.iter().any(|visit| visit.name == *name);
        let refusal = if has_drawn(Lot::Group) && !before.design.allocates_like(after) {
            "People have been allocated, so the groups and the way of allocating can no longer change. Put them back as they were.".into()
        } else if has_drawn(Lot::Forms) && before.design.forms != after.forms {
            "People have been given an order of forms, so the forms can no longer change. Put them back as they were."
                .into()
        } else if before.design.is_closed() && !after.is_closed() {
            "Allocation was closed, and its seeds may have been seen, so it cannot be opened again. Start a new study."
                .into()
        } else if let Some(group) = groups
            .iter()
            .find(|group| !after.groups.is_empty() && !after.groups.contains(group))
        {
            format!(
                "Someone is in the group {}. Keep it among the groups, or change theirs first.",
                quoted(group)
            )
        } else if let Some(visit) = visits
            .iter()
            .find(|visit| is_listed(&before.design, visit) && !is_listed(after, visit))
        {
            format!(
                "The visit {} has data. Keep it under that name, or move its sessions first.",
                quoted(visit)
            )
        } else {
            return self.check_answers_fit(before.id, after);
        };
        Err(refusal.into())
    }

    fn check_answers_fit(&self, study: StudyId, design: &Design) -> Result<()> {
        let query = "SELECT DISTINCT field, visit, value FROM answers JOIN participants AS p ON p.id = participant_id WHERE study_id = ?1";
        let stored: Vec<(String, String, String)> =
            self.rows(query, [study.0], |row| row.try_into())?;
        match stored.iter().find(|(field, visit, value)| !design.can_hold(visit, field, value)) {
            Some((name, _, value)) => Err(format!(
                "The field {} has values, such as {}, that this change would lose. Keep it as it was, or empty them first.",
                quoted(name),
                quoted(value)
            )
            .into()),
            None => Ok(()),
        }
    }

    pub(crate) fn answers(&self, participant: ParticipantId) -> Result<Answers> {
        let query = "SELECT visit, field, value FROM answers WHERE participant_id = ?1";
        let found = self.rows(query, [participant.0], |row| {
            Ok(((row.get(0)?, row.get(1)?), row.get(2)?))
        })?;
        Ok(Answers(found.into_iter().collect()))
    }

    /// `visit` is empty for a field of the participant. No value removes the answer.
    pub(crate) fn set_answer(
        &self,
        participant: ParticipantId,
        visit: &str,
        field: &str,
        value: Option<&str>,
    ) -> Result<()> {
        match value {
            Some(value) => self.change(
                "INSERT OR REPLACE INTO answers VALUES (?1, ?2, ?3, ?4)",
                params![participant.0, visit, field, value],
            ),
            None => self.change(
                "DELETE FROM answers WHERE (participant_id, visit, field) = (?1, ?2, ?3)",
                params![participant.0, visit, field],
            ),
        }
    }
}
