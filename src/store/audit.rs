//! Deliberate changes to what was recorded, and the trail that they leave.

use rusqlite::{Params, params};

use super::Store;
use crate::error::Result;
use crate::platform::{account_name, wall_time};
use crate::research::study::{
    LONGEST_NOTES_CHARS, Participant, ParticipantId, SessionId, SessionInfo, Standing, label,
};
use hanoi_core::text::quoted;

/// What can be done to a session. Its log is never touched.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Amendment {
    Mark(Standing),
    Move {
        to: Box<Participant>,
        visit: String,
    },
    /// It counts for its visit, whatever the usual rule says.
    Choose,
}

#[derive(Default)]
pub(crate) struct Change {
    pub(super) session: Option<SessionId>,
    /// Those whom the words name.
    pub(super) people: [Option<ParticipantId>; 2],
    pub(super) words: String,
    pub(super) reason: String,
}

impl Change {
    pub(crate) fn new(words: String) -> Self {
        Self {
            words,
            ..Self::default()
        }
    }

    pub(crate) fn of(participant: ParticipantId, words: String) -> Self {
        Self {
            people: [Some(participant), None],
            ..Self::new(words)
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct AuditEntry {
    pub(super) uid: String,
    pub(super) people: [Option<ParticipantId>; 2],
    pub(crate) session_uid: Option<String>,
    /// In RFC 3339.
    pub(crate) made_at: String,
    pub(crate) account: String,
    pub(crate) change: String,
    pub(crate) reason: String,
}

fn filed_under(code: &str, visit: &str) -> String {
    format!("{}, visit {}", quoted(code), quoted(visit))
}

impl Store {
    pub(crate) fn amend(
        &self,
        session_uid: &str,
        amendment: &Amendment,
        reason: &str,
    ) -> Result<SessionInfo> {
        if !(1..=LONGEST_NOTES_CHARS).contains(&reason.trim().chars().count()) {
            return Err(format!(
                "The audit trail needs a reason, of at most {LONGEST_NOTES_CHARS} characters. Give one."
            )
            .into());
        }
        self.atomically(|| {
            let before = self.required_session(session_uid)?;
            let (mut after, was) = (
                before.clone(),
                filed_under(&before.participant.code, &before.visit),
            );
            let words = match amendment {
                Amendment::Mark(standing) => {
                    (after.standing, after.chosen) =
                        (*standing, before.chosen && *standing == Standing::Included);
                    format!("Marked the session of {was} as {}", standing.name())
                }
                Amendment::Choose if before.standing != Standing::Included => {
                    return Err(format!(
                        "The session is marked {}, so it cannot count. Include it first.",
                        before.standing.name()
                    )
                    .into());
                }
                Amendment::Choose => {
                    after.chosen = true;
                    format!("Chose this session to count for {was}")
                }
                Amendment::Move { to, .. } if to.simulated != before.participant.simulated => {
                    return Err(
                        "Simulated and real data are never mixed. Choose another participant."
                            .to_owned()
                            .into(),
                    );
                }
                Amendment::Move { to, visit } => {
                    (after.participant, after.visit) =
                        ((**to).clone(), self.visit_name(to, visit)?);
                    after.chosen &= after == before;
                    format!(
                        "Moved the session of {was} to {}",
                        filed_under(&to.code, &after.visit)
                    )
                }
            };
            if after == before {
                return Err("The session is so already. Nothing was changed."
                    .to_owned()
                    .into());
            }
            self.refile(&after)?;
            let people = [&before, &after].map(|info| Some(info.participant.id));
            self.audit(Change {
                session: Some(before.id),
                people,
                words,
                reason: reason.trim().into(),
            })
            .map(|()| after)
        })
    }

    /// A visit as this participant's study spells it. A study that lists its visits takes no other.
    pub(crate) fn visit_name(&self, participant: &Participant, typed: &str) -> Result<String> {
        let study = participant
            .study_id()
            .map(|study| self.study_by_id(study))
            .transpose()?;
        let Some(design) = study
            .map(|study| study.design)
            .filter(|design| !design.visits.is_empty())
        else {
            return label("visit", typed);
        };
        design
            .visit(typed)
            .map(|visit| visit.name.clone())
            .ok_or_else(|| {
                let names: Vec<&str> = design
                    .visits
                    .iter()
                    .map(|visit| visit.name.as_str())
                    .collect();
                format!(
                    "The study has no visit {}. Use one of {}, or add it to the design.",
                    quoted(typed),
                    names.join(", ")
                )
                .into()
            })
    }

    pub(crate) fn required_session(&self, uid: &str) -> Result<SessionInfo> {
        self.session(uid.trim())?.ok_or_else(|| {
            format!(
                "{}: there is no session {}. Copy its session_id from an export.",
                self.given_path.display(),
                quoted(uid)
            )
            .into()
        })
    }

    /// Stores where a session is filed, and how it stands.
    pub(super) fn refile(&self, info: &SessionInfo) -> Result<()> {
        if info.chosen {
            self.change(
                "UPDATE sessions SET chosen = 0 WHERE participant_id = ?1 AND visit = ?2",
                params![info.participant.id.0, info.visit],
            )?;
        }
        self.change(
            "UPDATE sessions SET participant_id = ?2, visit = ?3, standing = ?4, chosen = ?5 WHERE id = ?1",
            params![info.id.0, info.participant.id.0, info.visit, info.standing.name(), info.chosen],
        )
    }

    pub(crate) fn audit(&self, change: Change) -> Result<()> {
        let Change {
            session,
            people,
            words,
            reason,
        } = change;
        let made_at = wall_time().to_rfc3339_opts(chrono::SecondsFormat::Secs, false);
        let uid = uuid::Uuid::new_v4().to_string();
        self.insert_audit(
            session,
            &AuditEntry {
                uid,
                people,
                session_uid: None,
                made_at,
                account: account_name(),
                change: words,
                reason,
            },
        )
    }

    pub(super) fn insert_audit(
        &self,
        session: Option<SessionId>,
        entry: &AuditEntry,
    ) -> Result<()> {
        let [one, other] = entry.people.map(|person| person.map(|person| person.0));
        self.change(
            "INSERT OR IGNORE INTO audit (uid, made_at, account, session_id, participant_id, other_id, change, reason) \
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)",
            params![
                entry.uid,
                entry.made_at,
                entry.account,
                session.map(|session| session.0),
                one,
                other,
                entry.change,
                entry.reason
            ],
        )
    }

    /// The whole trail, oldest first.
    pub(crate) fn audit_trail(&self) -> Result<Vec<AuditEntry>> {
        self.audit_where("true", [])
    }

    pub(crate) fn audit_of(&self, session: SessionId) -> Result<Vec<AuditEntry>> {
        self.audit_where("session_id = ?1", [session.0])
    }

    fn audit_where(&self, condition: &str, values: impl Params) -> Result<Vec<AuditEntry>> {
        let query = format!(
            "SELECT a.uid, a.participant_id, other_id, s.uid, made_at, account, change, reason FROM audit AS a \
             LEFT JOIN sessions AS s ON s.id = session_id WHERE {condition} ORDER BY unixepoch(made_at), a.id"
        );
        self.rows(&query, values, |row| {
            let (uid, one, other, session_uid, made_at, account, change, reason) =
                row.try_into()?;
            let people = [one, other].map(|person: Option<i64>| person.map(ParticipantId));
            Ok(AuditEntry {
                uid,
                people,
                session_uid,
                made_at,
                account,
                change,
                reason,
            })
        })
    }
}
