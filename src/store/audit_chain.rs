//! The chain of hashes that shows whether the audit trail has been altered.
//!
//! The latest link of an entry says what that entry must be.

use std::collections::HashMap;

use hanoi_core::protocol::sha256;
use rusqlite::{Params, Row, params};
use sha2::{Digest, Sha256};

use super::Store;
use crate::error::Result;
use crate::error::database::CheckFault;

const SELECT_ENTRIES: &str = include_str!("sql/select_audit_for_hashing.sql");
const HASHED_COLUMN_COUNT: usize = 14;
/// Stands for the hash of an entry that has been erased.
const ERASED: &str = "";

pub(crate) struct AuditChain<'a> {
    pub(super) store: &'a Store,
}

struct HashedEntry {
    id: i64,
    made_at: String,
    sha256: String,
}

struct ChainLink {
    position: i64,
    audit_id: i64,
    entry_sha256: String,
    chain_sha256: String,
}

impl AuditChain<'_> {
    /// Adds a link for an entry that has just been added, reworded or erased.
    pub(super) fn link(&self, audit_id: i64) -> Result<()> {
        let entry = self.hashed_entries("id = ?1", [audit_id])?.pop();
        let entry_sha256 = entry.as_ref().map_or(ERASED, |entry| &entry.sha256);
        let chain_sha256 = chain_hash(&self.last_hash()?, audit_id, entry_sha256);
        self.store.execute(
            "INSERT INTO audit_chain (audit_id, entry_sha256, chain_sha256) VALUES (?1, ?2, ?3)",
            params![audit_id, entry_sha256, chain_sha256],
        )
    }

    pub(super) fn link_every_entry(&self) -> Result<()> {
        let ids: Vec<i64> = self.store.column("SELECT id FROM audit ORDER BY id", [])?;
        ids.into_iter().try_for_each(|id| self.link(id))
    }

    fn last_hash(&self) -> Result<String> {
        let query = "SELECT chain_sha256 FROM audit_chain ORDER BY position DESC LIMIT 1";
        Ok(self.store.value(query, [])?.unwrap_or_default())
    }

    pub(crate) fn faults(&self) -> Result<Vec<CheckFault>> {
        let mut faults = Vec::new();
        let links = self.links()?;
        let mut previous_hash = "";
        let mut latest_links = HashMap::new();
        for link in &links {
            if link.chain_sha256 != chain_hash(previous_hash, link.audit_id, &link.entry_sha256) {
                let position = link.position;
                faults.push(CheckFault::AuditChainBroken { position });
            }
            previous_hash = &link.chain_sha256;
            latest_links.insert(link.audit_id, link);
        }
        for entry in self.hashed_entries("true", [])? {
            let made_at = entry.made_at;
            match latest_links.remove(&entry.id) {
                Some(link) if link.entry_sha256 == entry.sha256 => {}
                Some(_) => faults.push(CheckFault::AuditEntryChanged { made_at }),
                None => faults.push(CheckFault::AuditEntryAdded { made_at }),
            }
        }
        let without_entry = latest_links.values();
        let count = without_entry
            .filter(|link| link.entry_sha256 != ERASED)
            .count();
        if count > 0 {
            faults.push(CheckFault::AuditEntriesRemoved { count });
        }
        Ok(faults)
    }

    fn links(&self) -> Result<Vec<ChainLink>> {
        let query = "SELECT position, audit_id, entry_sha256, chain_sha256 \
                     FROM audit_chain ORDER BY position";
        self.store.rows(query, [], |row| {
            Ok(ChainLink {
                position: row.get(0)?,
                audit_id: row.get(1)?,
                entry_sha256: row.get(2)?,
                chain_sha256: row.get(3)?,
            })
        })
    }

    fn hashed_entries(&self, condition: &str, values: impl Params) -> Result<Vec<HashedEntry>> {
        let query = format!("{SELECT_ENTRIES} WHERE {condition} ORDER BY id");
        self.store.rows(&query, values, hash_entry)
    }
}

fn hash_entry(row: &Row<'_>) -> rusqlite::Result<HashedEntry> {
    let mut hasher = Sha256::new();
    for index in 0..HASHED_COLUMN_COUNT {
        let text = row.get_ref(index)?.as_bytes()?;
        // With its length in front, no text can be moved from one column into the next.
        hasher.update(format!("{}:", text.len()));
        hasher.update(text);
    }
    Ok(HashedEntry {
        id: row.get(HASHED_COLUMN_COUNT)?,
        made_at: row.get(1)?,
        sha256: hex::encode(hasher.finalize()),
    })
}

fn chain_hash(previous_hash: &str, audit_id: i64, entry_sha256: &str) -> String {
    sha256(&format!("{previous_hash} {audit_id} {entry_sha256}"))
}
