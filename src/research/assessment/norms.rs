//! Local norms: reference values that are built from a group, and hold nobody's data.

use std::collections::HashMap;

use hanoi_core::protocol::Protocol;
use hanoi_core::scoring::{Difficulty, InputMethod};
use hanoi_core::session::DeviceKind;
use hanoi_core::text::counted;

use super::{
    Adjustment, Band, Measure, Predictor, Reference, ReferenceProtocol, Retest, SessionWithScores,
};
use crate::error::NormError;
use crate::research::outcomes::grouped_by;
use crate::research::statistics::{Regression, RetestStatistics, SampleSummary, skewness, varies};

// These minimums are our own.
const PEOPLE_PER_COEFFICIENT: usize = 10;
const MIN_RETESTED: usize = 10;
const MIN_OF_EACH_SEX: usize = 5;
/// A detail that is known for fewer is not allowed for, since it would cost too many people.
const MIN_KNOWN_SHARE: f64 = 0.8;

#[derive(Clone, PartialEq)]
pub(crate) struct NormOptions {
    /// Shown with every result.
    pub(crate) source: String,
    pub(crate) predictors: Vec<Predictor>,
    /// For sessions that were recorded elsewhere: how the moves were made, if their file did not say.
    pub(crate) imported_input: Option<InputMethod>,
    /// For sessions that were recorded elsewhere: the protocol that gives the same test here.
    pub(crate) imported_protocol: Option<Protocol>,
}

#[derive(Default)]
pub(crate) struct LocalNorms {
    /// One for each protocol, way of input and score. The largest sample and its headline lead.
    pub(crate) fits: Vec<NormFit>,
    pub(crate) for_change: Vec<Reference>,
    /// Who was used and who was not, a sentence each.
    pub(crate) notes: Vec<String>,
}

/// A reference, with the people that it was fitted to. They are for a plot, and are never saved.
pub(crate) struct NormFit {
    pub(crate) reference: Reference,
    /// Each person's predictors, and then their score.
    pub(crate) rows: Vec<Vec<f64>>,
    pub(crate) max_score: Option<f64>,
    pub(crate) is_simulated: bool,
}

#[derive(Clone, Copy)]
struct Control<'a> {
    first: &'a SessionWithScores,
    second: Option<&'a SessionWithScores>,
}

/// The controls who were tested alike, and have all the predictors.
struct NormSample<'a> {
    source: String,
    protocol: ReferenceProtocol,
    input: InputMethod,
    device: DeviceKind,
    predictors: Vec<Predictor>,
    controls: Vec<Control<'a>>,
}

impl LocalNorms {
    /// `histories` holds each member's sessions, earliest first. Simulated people are used only if
    /// there are no real ones.
    pub(crate) fn build(
        histories: &[Vec<SessionWithScores>],
        options: &NormOptions,
    ) -> Result<Self, NormError> {
        let mut controls = first_time_controls(histories);
        if controls.iter().any(|control| !control.is_simulated()) {
            controls.retain(|control| !control.is_simulated());
        }
        let mut groups = grouped_by(controls, |control| conditions(control.first));
        groups.sort_by_key(|controls| std::cmp::Reverse(controls.len()));

        let mut norms = Self::default();
        let mut first_refusal = None;
        let mut unused_count = 0;
        for controls in groups {
            let count = controls.len();
            match NormSample::new(controls, options) {
                Ok(sample) => norms.add(&sample, count, options),
                Err(refusal) => {
                    first_refusal.get_or_insert(refusal);
                    unused_count += count;
                }
            }
        }
        if norms.fits.is_empty() {
            return Err(first_refusal.unwrap_or(NormError::NoScores));
        }
        if let Some(refusal) = first_refusal {
            norms.notes.push(format!(
                "{unused_count} more were tested in other ways, and have no norms. {refusal}"
            ));
        }
        Ok(norms)
    }

    fn add(&mut self, sample: &NormSample<'_>, tested_count: usize, options: &NormOptions) {
        let count = sample.controls.len();
        let on_device = match sample.device {
            DeviceKind::Window => String::new(),
            other => format!(", {}", other.name()),
        };
        let mut note = format!(
            "{}, {} input{on_device}: {count} people, allowing for {}.",
            sample.protocol.name,
            sample.input.name(),
            Predictor::list(&sample.predictors)
        );
        if count < tested_count {
            note += &format!(" Left out for a missing detail: {}.", tested_count - count);
        }
        let mut dropped = options.predictors.clone();
        dropped.retain(|predictor| !sample.predictors.contains(predictor));
        if !dropped.is_empty() {
            let names = Predictor::list(&dropped);
            note += &format!(" Too little is recorded of {names}, or it hardly varies.");
        }

        let retested = sample.retested();
        let headline = sample.controls[0].first.scored.scores.headline;
        let earlier_change_count = self.for_change.len();
        for measure in Measure::led_by(headline) {
            self.fits.extend(sample.fit(measure));
            self.for_change
                .extend(sample.change_reference(&retested, measure));
        }
        note += &if self.for_change.len() > earlier_change_count {
            format!(
                " The figures for change are from {}.",
                counted(retested.len(), "retest")
            )
        } else {
            format!(
                " There are no figures for change, which need {MIN_RETESTED} dated retests that \
                 correlate with the first."
            )
        };
        self.notes.push(note);
    }

    pub(crate) fn references(&self) -> impl Iterator<Item = &Reference> {
        let single = self.fits.iter().map(|fit| &fit.reference);
        single.chain(&self.for_change)
    }
}

/// What must be alike for people to be pooled. An import's hash changes with the order of its
/// problems, so it is known by its name and its difficulties.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Conditions<'a> {
    protocol: &'a str,
    sha256: Option<&'a str>,
    difficulties: &'a [Difficulty],
    input: Option<&'static str>,
    device: DeviceKind,
}

fn conditions(session: &SessionWithScores) -> Conditions<'_> {
    let info = &session.info;
    let was_given_here = info.import.is_none();
    Conditions {
        protocol: &info.protocol,
        sha256: was_given_here.then_some(info.protocol_sha256.as_str()),
        difficulties: &session.scored.difficulties,
        input: session.scored.input_method.map(InputMethod::name),
        device: session.device(),
    }
}

/// Those whose first session is usable. Someone whose first stored visit is a retest for most
/// people has probably had the test before.
fn first_time_controls(histories: &[Vec<SessionWithScores>]) -> Vec<Control<'_>> {
    let mut controls = Vec::new();
    let mut first_minus_later_counts: HashMap<&str, i64> = HashMap::new();
    for history in histories {
        let given = history
            .iter()
            .filter(|session| session.has_given_problems());
        for (index, session) in given.clone().enumerate() {
            let balance = first_minus_later_counts
                .entry(&session.info.visit)
                .or_default();
            *balance += if index == 0 { 1 } else { -1 };
        }
        let mut usable =
            given.take_while(|session| session.is_complete() && session.info.is_included());
        if let Some(first) = usable.next() {
            let second = usable.next();
            controls.push(Control { first, second });
        }
    }
    controls.retain(|control| first_minus_later_counts[control.first.info.visit.as_str()] >= 0);
    controls
}

impl Control<'_> {
    fn is_simulated(&self) -> bool {
        self.first.info.participant.is_simulated
    }
}

impl<'a> NormSample<'a> {
    fn new(mut controls: Vec<Control<'a>>, options: &NormOptions) -> Result<Self, NormError> {
        let example = controls[0];
        let mut predictors = Predictor::ALL.to_vec();
        predictors.retain(|each| options.predictors.contains(each) && is_usable(*each, &controls));
        controls.retain(|control| {
            predictors
                .iter()
                .all(|each| each.value(control.first).is_some())
        });
        let min = PEOPLE_PER_COEFFICIENT * (1 + predictors.len());
        let protocol_name = example.first.info.protocol.clone();
        if controls.len() < min {
            return Err(NormError::TooFewPeople {
                protocol: protocol_name,
                count: controls.len(),
                min,
                predictors: Predictor::list(&predictors),
            });
        }
        let input = example.first.scored.input_method.or(options.imported_input);
        let source = if example.is_simulated() {
            format!("SIMULATED {}", options.source)
        } else {
            options.source.clone()
        };
        Ok(Self {
            source,
            protocol: protocol_of(example.first, options.imported_protocol.as_ref())?,
            input: input.ok_or(NormError::InputUnknown {
                protocol: protocol_name,
            })?,
            device: example.first.device(),
            predictors,
            controls,
        })
    }

    /// It is `None` if the score is missing or does not vary, or the predictors are one and the same.
    fn fit(&self, measure: &'static Measure) -> Option<NormFit> {
        let mut controls = self.controls.clone();
        controls.retain(|control| control.first.score(measure).is_some());
        if controls.len() < PEOPLE_PER_COEFFICIENT * (1 + self.predictors.len()) {
            return None;
        }
        let row_of = |control: &Control<'_>| {
            let values = self
                .predictors
                .iter()
                .filter_map(|each| each.value(control.first));
            values.chain(control.first.score(measure)).collect()
        };
        let rows: Vec<Vec<f64>> = controls.iter().map(row_of).collect();
        let mut reference = self.reference(&controls, measure)?;
        if !self.predictors.is_empty() {
            let regression = Regression::fit(rows.clone()).filter(|fit| fit.residual_sd > 0.0)?;
            reference.adjustment = Some(Adjustment {
                predictors: self.predictors.clone(),
                regression,
            });
        }
        Some(NormFit {
            reference,
            rows,
            max_score: controls[0].first.max_score(measure),
            is_simulated: controls[0].is_simulated(),
        })
    }

    /// The most controls who had one and the same kind of dated retest.
    fn retested(&self) -> Vec<Control<'a>> {
        let retested = self.controls.iter().copied().filter(|control| {
            control.second.is_some_and(|second| {
                control.first.is_comparable()
                    && second.is_comparable()
                    && second.is_same_test_as(control.first)
                    && second.scored.input_method == control.first.scored.input_method
                    && second.device() == control.first.device()
            })
        });
        let groups = grouped_by(retested, |control| control.second.map(conditions));
        groups.into_iter().max_by_key(Vec::len).unwrap_or_default()
    }

    fn change_reference(
        &self,
        retested: &[Control<'_>],
        measure: &'static Measure,
    ) -> Option<Reference> {
        let mut controls = Vec::new();
        let mut first_scores = Vec::new();
        let mut second_scores = Vec::new();
        let mut days = Vec::new();
        for control in retested {
            if let Some(second) = control.second
                && let Some(first_score) = control.first.score(measure)
                && let Some(second_score) = second.score(measure)
            {
                controls.push(*control);
                first_scores.push(first_score);
                second_scores.push(second_score);
                days.push(second.days_after(control.first));
            }
        }
        let statistics = RetestStatistics::of(&first_scores, &second_scores)?;
        let is_informative = statistics.reliability > 0.0 && statistics.reliability < 1.0;
        if controls.len() < MIN_RETESTED || !is_informative {
            return None;
        }
        let Control { first, second } = controls[0];
        let protocol = match second? {
            second
                if second.info.protocol == first.info.protocol && second.info.import.is_some() =>
            {
                self.protocol.clone()
            }
            second => protocol_of(second, None).ok()?,
        };
        Some(Reference {
            retest: Some(Retest {
                protocol,
                days: Band::spanning(days)?,
                statistics,
            }),
            ..self.reference(&controls, measure)?
        })
    }

    /// It covers no age or education beyond those of its own people.
    fn reference(&self, controls: &[Control<'_>], measure: &'static Measure) -> Option<Reference> {
        let firsts = controls.iter().map(|control| control.first);
        let scores: Vec<f64> = firsts
            .clone()
            .filter_map(|first| first.score(measure))
            .collect();
        let band_of = |predictor: Predictor| {
            let values = firsts.clone().map(|first| predictor.value(first));
            let is_wanted = predictor == Predictor::Age || self.predictors.contains(&predictor);
            Band::spanning(values.collect::<Option<_>>()?).filter(|_| is_wanted)
        };
        Some(Reference {
            source: self.source.clone(),
            protocol: self.protocol.clone(),
            input: self.input,
            device: self.device,
            measure,
            sample: SampleSummary::of(&scores).filter(|_| varies(&scores))?,
            skew: skewness(&scores),
            ages: band_of(Predictor::Age),
            education: band_of(Predictor::Education),
            adjustment: None,
            retest: None,
            sample_caveat: None,
        })
    }
}

fn is_usable(predictor: Predictor, controls: &[Control<'_>]) -> bool {
    let values: Vec<f64> = controls
        .iter()
        .filter_map(|control| predictor.value(control.first))
        .collect();
    let male_count = values.iter().filter(|&&value| value == 1.0).count();
    let has_both_sexes = male_count.min(values.len() - male_count) >= MIN_OF_EACH_SEX;
    values.len() as f64 >= MIN_KNOWN_SHARE * controls.len() as f64
        && varies(&values)
        && (predictor != Predictor::Sex || has_both_sexes)
}

fn protocol_of(
    session: &SessionWithScores,
    given_as: Option<&Protocol>,
) -> Result<ReferenceProtocol, NormError> {
    if session.info.import.is_none() {
        return Ok(ReferenceProtocol::of(session));
    }
    let Some(protocol) = given_as else {
        return Ok(ReferenceProtocol::named(
            session.info.protocol.clone(),
            None,
        ));
    };
    let plan = protocol.plan(0);
    let difficulties = Difficulty::of_plan(&plan);
    let name = protocol.name.clone();
    if difficulties != session.scored.difficulties || plan.task() != session.scored.task {
        return Err(NormError::OtherProblems { protocol: name });
    }
    Ok(ReferenceProtocol::named(name, Some(protocol.sha256())))
}
