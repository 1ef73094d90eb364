//! Personal links to the participant's page.

use chrono::{DateTime, FixedOffset};
use hanoi_core::protocol::{Accommodations, sha256};
use hanoi_core::session::Delivery;
use rusqlite::{Params, Row, params};
use serde::{Deserialize, Serialize};

use super::Store;
use super::cells::{from_json, required, rfc3339};
use crate::error::Result;
use crate::research::study::{Hand, ParticipantId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct LinkId(pub(super) i64);

#[derive(Clone)]
pub(crate) struct Link {
    pub(crate) id: LinkId,
    pub(crate) participant: ParticipantId,
    pub(crate) terms: LinkTerms,
    pub(crate) expires_at: DateTime<FixedOffset>,
    pub(crate) is_withdrawn: bool,
    pub(crate) agreed_sha256: Option<String>,
}

/// What a link gives. This is a storage format: a new field needs a default.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct LinkTerms {
    pub(crate) delivery: Delivery,
    /// Without one, the link gives whichever visit of the study is due.
    pub(crate) visit: Option<String>,
    /// Without one, it is the study's for the visit, or else the default one.
    pub(crate) protocol: Option<LinkedProtocol>,
    pub(crate) language: Option<String>,
    pub(crate) accommodations: Option<Accommodations>,
    pub(crate) examiner: String,
    pub(crate) site: String,
    pub(crate) hand: Option<Hand>,
    pub(crate) allocates_here: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct LinkedProtocol {
    pub(crate) text: String,
    /// Where its recordings and pictures are.
    pub(crate) folder: Option<String>,
}

impl Link {
    pub(crate) fn is_valid_at(&self, now: DateTime<FixedOffset>) -> bool {
        !self.is_withdrawn && now < self.expires_at
    }
}

pub(crate) struct Links<'a> {
    pub(super) store: &'a Store,
}

impl Links<'_> {
    pub(crate) fn by_secret(&self, secret: &str) -> Result<Option<Link>> {
        Ok(self.select("secret_sha256 = ?1", [sha256(secret)])?.pop())
    }

    pub(crate) fn by_id(&self, id: LinkId) -> Result<Option<Link>> {
        Ok(self.select("id = ?1", [id.0])?.pop())
    }

    /// The oldest first.
    pub(crate) fn of(&self, participant: ParticipantId) -> Result<Vec<Link>> {
        self.select("participant_id = ?1 ORDER BY id", [participant.0])
    }

    /// Those that have not been withdrawn, the oldest first.
    pub(crate) fn standing(&self) -> Result<Vec<Link>> {
        self.select("NOT withdrawn ORDER BY id", [])
    }

    pub(crate) fn insert(
        &self,
        secret: &str,
        participant: ParticipantId,
        terms: &LinkTerms,
        expires_at: DateTime<FixedOffset>,
    ) -> Result<LinkId> {
        let statement = "INSERT INTO links (secret_sha256, participant_id, terms, expires_at) \
                         VALUES (?1, ?2, ?3, ?4)";
        // Plain text and numbers can always be written as JSON.
        let terms = serde_json::to_string(terms).unwrap_or_default();
        let values = params![
            sha256(secret),
            participant.0,
            terms,
            expires_at.to_rfc3339()
        ];
        self.store.insert(statement, values).map(LinkId)
    }

    pub(crate) fn withdraw(&self, id: LinkId) -> Result<()> {
        let statement = "UPDATE links SET withdrawn = 1 WHERE id = ?1";
        self.store.execute(statement, [id.0])
    }

    pub(crate) fn withdrawn_hashes(&self) -> Result<Vec<String>> {
        let query = "SELECT secret_sha256 FROM links WHERE withdrawn";
        self.store.column(query, [])
    }

    pub(crate) fn withdraw_by_hash(&self, secret_sha256: &str) -> Result<()> {
        let statement = "UPDATE links SET withdrawn = 1 WHERE secret_sha256 = ?1";
        self.store.execute(statement, [secret_sha256])
    }

    pub(crate) fn replace_secret(&self, id: LinkId, secret: &str) -> Result<()> {
        let statement = "UPDATE links SET secret_sha256 = ?2 WHERE id = ?1";
        self.store.execute(statement, params![id.0, sha256(secret)])
    }

    pub(crate) fn set_agreed(&self, id: LinkId, information_sha256: &str) -> Result<()> {
        let statement = "UPDATE links SET agreed_sha256 = ?2 WHERE id = ?1";
        self.store
            .execute(statement, params![id.0, information_sha256])
    }

    fn select(&self, condition: &str, values: impl Params) -> Result<Vec<Link>> {
        let query = format!(
            "SELECT id, participant_id, terms, expires_at, withdrawn, agreed_sha256 \
             FROM links WHERE {condition}"
        );
        self.store.rows(&query, values, read_link)
    }
}

fn read_link(row: &Row<'_>) -> rusqlite::Result<Link> {
    Ok(Link {
        id: LinkId(row.get(0)?),
        participant: ParticipantId(row.get(1)?),
        terms: required(row, 2, from_json)?,
        expires_at: required(row, 3, rfc3339)?,
        is_withdrawn: row.get(4)?,
        agreed_sha256: row.get(5)?,
    })
}
