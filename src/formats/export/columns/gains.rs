//! The columns of a person's gains within a session, and since their visit before.

use hanoi_core::micros::Micros;

use crate::formats::export::column::Column;
use crate::research::outcomes::Gains;

/// Only a complete, included session that counts for its visit has any.
#[derive(Clone, Default)]
pub(crate) struct VisitGains {
    pub(crate) gains: Gains,
    pub(crate) previous_visit: String,
}

// Places in `TRIAL_MEASURES`.
const EFFICIENCY: usize = 0;
const SOLVING: usize = 1;
const PLANNING: usize = 2;

type GainColumn = Column<VisitGains>;

#[rustfmt::skip]
pub(in crate::formats::export) static GAINS: &[GainColumn] = &[
    GainColumn::number("gain_within_efficiency", "Gain in efficiency within the session", |visit| visit.gains.within[EFFICIENCY]).unit("0 to 100")
        .means("A problem's last try less its first, averaged over the problems that were repeated. A failure has an efficiency of 0. Only for a complete, included session that counts for its visit."),
    GainColumn::millis("gain_within_solve_ms", "Change in time to solve within the session", |visit| visit.gains.within[SOLVING].map(Micros::from_s))
        .means("As gain_within_efficiency, where both tries were solved. Below 0 is faster."),
    GainColumn::millis("gain_within_plan_ms", "Change in planning time within the session", |visit| visit.gains.within[PLANNING].map(Micros::from_s))
        .means("As gain_within_efficiency, for first_move_ms. Below 0 is faster."),
    GainColumn::text("previous_visit", "Visit that gains are measured from", |visit| visit.previous_visit.as_str().into())
        .means("The participant's last visit before this one with a complete, included session, whether it is exported or not."),
    GainColumn::number("gain_between_efficiency", "Gain in efficiency since the previous visit", |visit| visit.gains.between[EFFICIENCY]).unit("0 to 100")
        .means("A problem's first try here less its last at previous_visit, averaged over the problems that both had."),
    GainColumn::millis("gain_between_solve_ms", "Change in time to solve since the previous visit", |visit| visit.gains.between[SOLVING].map(Micros::from_s))
        .means("As gain_between_efficiency, where both tries were solved. Below 0 is faster."),
    GainColumn::millis("gain_between_plan_ms", "Change in planning time since the previous visit", |visit| visit.gains.between[PLANNING].map(Micros::from_s))
        .means("As gain_between_efficiency, for first_move_ms. Below 0 is faster."),
];
