//! Reference values from a site's own control group, fitted to the session in hand.

use super::{Band, Case, Form, MEASURES, Measure, Reference, Retest};
use crate::research::statistics::{Sample, Stability, correlation, skewness};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct ControlGroup {
    pub(crate) group: String,
    /// Only controls within this many years of the participant.
    pub(crate) age_within_years: Option<u8>,
    pub(crate) education_within_years: Option<u8>,
}

fn around(value: Option<u8>, within: Option<u8>) -> Option<Band> {
    // With no value to centre on, any band will do: the reference is refused for the lack of it.
    let (value, within) = (f64::from(value.unwrap_or(0)), f64::from(within?));
    Some(Band {
        least: (value - within).max(0.0),
        most: value + within,
    })
}

impl ControlGroup {
    /// `controls` holds each member's sessions, earliest first. Only a member's first
    /// session, and for change their second, is used, and only if complete: later ones are more practised.
    pub(crate) fn references(
        &self,
        controls: &[Vec<Case>],
        previous: Option<&Case>,
        current: &Case,
    ) -> Vec<Reference> {
        let me = &current.info.participant;
        let histories = controls.iter().map(|sessions| {
            sessions
                .iter()
                .filter(|case| case.scored.scores.problems_given > 0)
                .take_while(|case| case.is_sound())
                .take(2)
                .collect::<Vec<_>>()
        });
        // Nobody is their own control, and simulated people are never a real person's.
        let is_peer = |case: &&Case| {
            case.info.participant.id != me.id && case.info.participant.simulated == me.simulated
        };
        let histories: Vec<Vec<&Case>> = histories
            .filter(|history| history.first().is_some_and(is_peer))
            .collect();
        let single = MEASURES
            .iter()
            .filter_map(|measure| self.reference(measure, &histories, current, None));
        let change = MEASURES
            .iter()
            .filter_map(|measure| self.reference(measure, &histories, previous?, Some(current)));
        single.chain(change).collect()
    }

    fn reference(
        &self,
        measure: &'static Measure,
        histories: &[Vec<&Case>],
        first: &Case,
        later: Option<&Case>,
    ) -> Option<Reference> {
        let education_of = |case: &Case| case.info.participant.details.education_years;
        let (ages, education) = (
            around(first.info.age_years(), self.age_within_years),
            around(education_of(first), self.education_within_years),
        );
        let within = |band: Option<Band>, value: Option<u8>| {
            band.is_none_or(|band| value.is_some_and(|value| band.contains(value.into())))
        };
        let days = later
            .map(|later| later.days_after(first).round())
            .map(|days| Band {
                least: (days / 2.0).floor(),
                most: (2.0 * days).max(1.0),
            });
        let value = |case: &Case| (measure.value)(&case.scored.scores);
        let scores = |history: &Vec<&Case>| {
            let own = history[0];
            let matches = own.is_given_like(first)
                && within(ages, own.info.age_years())
                && within(education, education_of(own));
            let is_like_retest = |again: &&&Case| {
                later.zip(days).is_some_and(|(later, days)| {
                    again.is_given_like(later) && days.contains(again.days_after(own).round())
                })
            };
            let second = if later.is_some() {
                value(history.get(1).filter(is_like_retest)?)?
            } else {
                0.0
            };
            Some((value(own).filter(|_| matches)?, second))
        };
        let (firsts, seconds): (Vec<f64>, Vec<f64>) = histories.iter().filter_map(scores).unzip();
        let sample_of = |values: &[f64]| {
            Sample::of(values).unwrap_or(Sample {
                n: values.len() as u32,
                mean: 0.0,
                sd: 0.0,
            })
        };
        let (sample, again) = (sample_of(&firsts), sample_of(&seconds));
        let reliability = correlation(&firsts, &seconds).unwrap_or(0.0);
        let stability = Stability {
            first_sd: sample.sd,
            reliability,
            practice_gain: Some(again.mean - sample.mean),
            second_sd: Some(again.sd),
        };
        Some(Reference {
            source: format!(
                "this site's {}group {}",
                if first.info.participant.simulated {
                    "SIMULATED "
                } else {
                    ""
                },
                self.group
            ),
            protocol: Form::of(first),
            input: first.scored.input_method?,
            measure,
            sample,
            skew: skewness(&firsts),
            ages,
            education,
            retest: later.zip(days).map(|(later, days)| Retest {
                protocol: Form::of(later),
                days,
                stability,
            }),
        })
    }
}
