//! The clinical report.

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum ReportError {}
