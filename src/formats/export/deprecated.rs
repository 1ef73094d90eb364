//! Old paths into `actions::export`. Delete this file once no caller uses them.

use std::io;
use std::path::Path;

use hanoi_core::graph::{Graph, Node};
use hanoi_core::progress::Progress;

use super::{AuditRow, Colour, Drawing, Format, GraphFormat, Overlay};
use crate::actions::Database;
use crate::actions::export::{self as action, BlindedGroups, ExportSummary};
use crate::error::Result;
use crate::research::study::Study;
use crate::store::AuditEntry;

#[deprecated(note = "use: actions::export::Selection")]
pub(crate) type Selection = action::Selection;

#[deprecated(note = "use: actions::export::AllocationAudit")]
pub(crate) type AllocationAudit = action::AllocationAudit;

#[deprecated(note = "use: actions::export::export_tables")]
pub(crate) fn export(
    database: &Database,
    folder: &Path,
    format: Format,
    selection: &action::Selection,
    progress: &Progress,
) -> Result<ExportSummary> {
    action::export_tables(database, folder, format, selection, progress)
}

#[deprecated(note = "use: actions::export::list_audit_trail and formats::export::write_audit_rows")]
pub(crate) fn write_audit_trail(out: impl io::Write, trail: &[AuditEntry]) -> io::Result<()> {
    let rows: Vec<AuditRow> = trail.iter().cloned().map(AuditRow::from).collect();
    super::write_audit_rows(out, &rows)
}

#[deprecated(note = "use: formats::export::GraphFormat::of_path")]
pub(crate) fn graph_writer(path: &Path) -> Result<GraphFormat> {
    GraphFormat::of_path(path)
}

#[deprecated(note = "use: formats::export::coloured_edges")]
pub(crate) fn shaded_edges(graph: &Graph) -> impl Iterator<Item = (Node, Node, Colour)> {
    let edges = super::coloured_edges(graph).into_iter();
    edges.map(|edge| (edge.from, edge.to, edge.colour))
}

impl action::Selection {
    #[deprecated(note = "use: actions::export::filter_choices")]
    pub(crate) fn choices(&self, database: &Database) -> Result<[Vec<String>; 2]> {
        let choices = action::filter_choices(database, self)?;
        Ok([choices.groups, choices.visits])
    }
}

impl action::AllocationAudit {
    #[deprecated(note = "use: actions::export::audit_allocations")]
    pub(crate) fn new(database: &Database, study: &Study, include_groups: bool) -> Result<Self> {
        action::audit_allocations(database, study, BlindedGroups::shown_if(include_groups))
    }
}

impl Drawing<'_> {
    #[deprecated(note = "use: actions::export::save_graph or save_graph_as_seen")]
    pub(crate) fn save(&self, path: &Path) -> Result<()> {
        action::save_drawing(self, path)
    }
}

impl Overlay {
    #[deprecated(note = "use: Overlay::segments")]
    pub(crate) fn strokes(&self) -> impl Iterator<Item = (Node, Node, f32)> {
        self.segments()
            .map(|segment| (segment.from, segment.to, segment.width))
    }
}
