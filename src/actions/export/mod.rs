//! Exporting tables, listings, graph files, charts and a study's report.

mod allocations;
mod folder;
mod graph;
mod listings;
mod manifest;
mod protocol_tally;
mod rare_combinations;
mod selection;
mod shared_labels;
mod sharing;
mod study_report;
mod summary;
mod tables;
#[cfg(test)]
mod tests;
mod walk;
mod writing;

#[cfg(test)]
pub(crate) use allocations::AllocationAudit;
pub(crate) use allocations::{
    BlindedGroups, audit_allocations, list_allocations, save_allocations,
};
pub(crate) use graph::{
    GraphAnalysis, SecondPath, TrialGraph, analyse_graph, save_graph, save_graph_as_seen,
    save_with_path_of, stored_trial, trial_graph,
};
pub(crate) use listings::{list_audit_trail, list_sessions, save_audit_trail};
pub(crate) use selection::{FilterChoices, Selection, filter_choices};
pub(crate) use study_report::{
    chart_file_name, default_report_folder, save_chart, save_study_report,
};
pub(crate) use summary::ExportSummary;
pub(crate) use tables::{default_export_folder, export_tables};
