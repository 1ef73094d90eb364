//! A whole study: how far everyone has got, what the data look like, and how reliable they are.

mod baseline;
mod cohort;
mod flow;
mod forms;
mod grouping;
mod learning;
mod member;
mod reliability;
mod split;
mod summary;
mod visit_order;
mod visit_result;

pub(crate) use baseline::{Characteristic, CharacteristicValue, baseline};
pub(crate) use cohort::{AnalysisSample, Arm, Cohort, Population};
pub(crate) use flow::{ArmFlow, Flow, Tally};
pub(crate) use forms::{FormComparison, FormVerdict, MIN_PER_FORM, compare_forms};
pub(super) use grouping::grouped_by;
pub(crate) use learning::{Gains, TRIAL_MEASURES, TrialMeasure, VisitTrials};
pub(crate) use member::{LoadedSession, Member};
pub(crate) use reliability::{
    ItemStatistics, MIN_FOR_RELIABILITY, RetestSample, ScoreConsistency, VisitSample,
    retest_samples, visit_samples,
};
pub(crate) use split::Split;
pub(crate) use summary::SessionSummary;
