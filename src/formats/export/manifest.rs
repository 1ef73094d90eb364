//! What an export holds, and what it was made from. It is written last, so it also marks one as whole.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::tables::Table;
use super::{Format, LeftOut, Selection};
use crate::files::SIGNATURE;
use crate::platform::wall_time;
use crate::research::study::SessionInfo;
use hanoi_core::protocol::Plan;
use hanoi_core::scoring::{InputMethod, ScoredSession};

pub(super) const MANIFEST: &str = "manifest.json";
pub(super) const METHODS: &str = "methods.txt";

#[derive(Serialize)]
pub(super) struct UsedProtocol {
    pub(super) name: String,
    pub(super) sha256: String,
    pub(super) sessions: u64,
    /// As its first session had it. None for sessions recorded elsewhere.
    #[serde(skip)]
    pub(super) plan: Option<Plan>,
    #[serde(skip)]
    pub(super) inputs: BTreeSet<InputMethod>,
}

impl UsedProtocol {
    pub(super) fn new(info: &SessionInfo, plan: Plan, scored: &ScoredSession) -> Self {
        let (name, sha256, plan) = (
            info.protocol.clone(),
            info.protocol_sha256.clone(),
            info.import.is_none().then_some(plan),
        );
        Self {
            name,
            sha256,
            sessions: 1,
            plan,
            inputs: scored.input_method.into_iter().collect(),
        }
    }

    pub(super) fn count(&mut self, scored: &ScoredSession) {
        self.sessions += 1;
        self.inputs.extend(scored.input_method);
    }
}

/// The part by which a later export knows which files it may replace.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Inventory {
    pub(super) program: String,
    /// The same for two exports of the same data, in whichever format.
    pub(super) data_sha256: String,
    /// Each file's SHA-256, by its path within the folder.
    pub(super) files: BTreeMap<String, String>,
}

#[derive(Serialize)]
pub(super) struct Manifest {
    app_version: &'static str,
    exported_at: String,
    format: Format,
    filters: Selection,
    sessions_left_out: LeftOut,
    row_counts: BTreeMap<&'static str, u64>,
    protocols: Vec<UsedProtocol>,
    #[serde(flatten)]
    pub(super) inventory: Inventory,
}

impl Manifest {
    pub(super) fn new(
        format: Format,
        selection: &Selection,
        left_out: &LeftOut,
        row_counts: [u64; Table::ALL.len()],
        protocols: Vec<UsedProtocol>,
        data_sha256: String,
    ) -> Self {
        let counts = Table::ALL
            .iter()
            .zip(row_counts)
            .filter(|&(&table, _)| format.has(table));
        Self {
            app_version: env!("CARGO_PKG_VERSION"),
            exported_at: wall_time().to_rfc3339_opts(chrono::SecondsFormat::Secs, false),
            format,
            filters: selection.clone(),
            sessions_left_out: left_out.clone(),
            row_counts: counts.map(|(table, count)| (table.name(), count)).collect(),
            protocols,
            inventory: Inventory {
                program: SIGNATURE.into(),
                data_sha256,
                files: BTreeMap::new(),
            },
        }
    }
}
