//! What an export holds, and what it was made from. The fields' names are those of `manifest.json`.

use std::collections::BTreeMap;

use chrono::{DateTime, FixedOffset, SecondsFormat};
use serde::{Deserialize, Serialize};

use super::selection::Selection;
use super::summary::LeftOut;
use super::walk::Exported;
use crate::files::SIGNATURE;
use crate::formats::export::{Format, Table};

/// Each file's SHA-256, by its path within the export's folder.
pub(super) type FileHashes = BTreeMap<String, String>;

#[derive(Serialize)]
pub(super) struct Manifest {
    app_version: &'static str,
    exported_at: String,
    format: Format,
    filters: Selection,
    sessions_left_out: LeftOut,
    row_counts: BTreeMap<&'static str, u64>,
    protocols: Vec<ProtocolEntry>,
    #[serde(flatten)]
    pub(super) inventory: Inventory,
}

#[derive(Serialize)]
struct ProtocolEntry {
    name: String,
    sha256: String,
    sessions: u64,
}

/// The part by which a later export knows which files it may replace.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Inventory {
    pub(super) program: String,
    /// The same for two exports of the same data, in whichever format.
    pub(super) data_sha256: String,
    pub(super) files: FileHashes,
}

impl Manifest {
    /// It lists no files yet. They are hashed when the export is published.
    pub(super) fn new(
        format: Format,
        selection: &Selection,
        exported: &Exported,
        exported_at: DateTime<FixedOffset>,
    ) -> Self {
        let mut row_counts = BTreeMap::new();
        for &table in Table::ALL {
            if format.has_table(table) {
                row_counts.insert(table.name(), exported.tables.row_count(table));
            }
        }
        let protocols = exported.protocols.iter().map(|protocol| ProtocolEntry {
            name: protocol.name.clone(),
            sha256: protocol.sha256.clone(),
            sessions: protocol.session_count,
        });
        let writes_utc_as_z = false;
        Self {
            app_version: env!("CARGO_PKG_VERSION"),
            exported_at: exported_at.to_rfc3339_opts(SecondsFormat::Secs, writes_utc_as_z),
            format,
            filters: selection.clone(),
            sessions_left_out: exported.summary.left_out.clone(),
            row_counts,
            protocols: protocols.collect(),
            inventory: Inventory {
                program: SIGNATURE.into(),
                data_sha256: exported.tables.data_sha256.clone(),
                files: FileHashes::new(),
            },
        }
    }
}
