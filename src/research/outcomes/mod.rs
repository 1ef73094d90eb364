//! A whole study at a glance: how far everyone has got, and what the data look like so far.

mod cohort;
mod learning;
mod member;

pub(crate) use cohort::{AnalysisSample, Cohort};
pub(crate) use learning::{TRIAL_MEASURES, TrialMeasure};
pub(crate) use member::{LoadedSession, Member};
