//! Reference values from a site's own control group, matched to the participant.

use hanoi_core::scoring::ProcessScores;

use super::{Band, MEASURES, Measure, Reference, ReferenceProtocol, Retest, SessionWithScores};
use crate::research::statistics::{RetestStatistics, SampleSummary, skewness};
use crate::research::study::Participant;

/// A group of the site's participants who serve as controls.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct ControlGroup {
    pub(crate) group: String,
    /// Uses only the controls whose age is within this many years of the participant's.
    pub(crate) age_within_years: Option<u8>,
    /// The same, for years of education.
    pub(crate) education_within_years: Option<u8>,
}

/// One control's first two sessions. Later ones are not used, because they are more practised.
struct Control<'a> {
    first: &'a SessionWithScores,
    second: Option<&'a SessionWithScores>,
}

/// The controls who were tested like one of the participant's sessions, and are like them.
struct MatchedControls<'a> {
    group: &'a str,
    session: &'a SessionWithScores,
    ages: Option<Band>,
    education: Option<Band>,
    controls: Vec<Control<'a>>,
}

impl ControlGroup {
    /// A reference for each measure of `current`, and one for each change since `baseline`.
    /// `histories` holds each member's sessions, earliest first.
    pub(crate) fn references(
        &self,
        histories: &[Vec<SessionWithScores>],
        baseline: Option<&SessionWithScores>,
        current: &SessionWithScores,
    ) -> Vec<Reference> {
        let participant = &current.info.participant;
        let mut references = Vec::new();
        let matched = self.match_controls(histories, participant, current);
        for measure in MEASURES {
            references.extend(matched.single_session_reference(measure));
        }
        if let Some(baseline) = baseline {
            let matched = self.match_controls(histories, participant, baseline);
            for measure in MEASURES {
                references.extend(matched.change_reference(measure, current));
            }
        }
        references
    }

    /// How the controls who are like this participant went about the same test.
    pub(crate) fn process_scores(
        &self,
        histories: &[Vec<SessionWithScores>],
        current: &SessionWithScores,
    ) -> Vec<ProcessScores> {
        let matched = self.match_controls(histories, &current.info.participant, current);
        let firsts = matched.controls.iter().map(|control| control.first);
        firsts.map(|first| first.scored.scores.process).collect()
    }

    fn match_controls<'a>(
        &'a self,
        histories: &'a [Vec<SessionWithScores>],
        participant: &Participant,
        session: &'a SessionWithScores,
    ) -> MatchedControls<'a> {
        let ages = band_around(session.info.nearest_age_years(), self.age_within_years);
        let education = band_around(session.education_years(), self.education_within_years);
        let controls = histories
            .iter()
            .filter_map(|history| Control::of(history))
            .filter(|control| control.can_be_control_for(participant))
            .filter(|control| control.first.has_same_protocol_and_input(session))
            .filter(|control| is_within(ages, control.first.info.age_years()))
            .filter(|control| is_within(education, control.first.education_years()))
            .collect();
        MatchedControls {
            group: &self.group,
            session,
            ages,
            education,
            controls,
        }
    }
}

impl<'a> Control<'a> {
    /// A session that is not comparable still gave practice, so none after it is used.
    fn of(history: &'a [SessionWithScores]) -> Option<Self> {
        let mut usable = history
            .iter()
            .filter(|session| session.has_given_problems())
            .take_while(|session| session.is_comparable());
        let first = usable.next()?;
        let second = usable.next();
        Some(Self { first, second })
    }

    /// Nobody is their own control, and real and simulated people are never compared.
    fn can_be_control_for(&self, participant: &Participant) -> bool {
        let control = &self.first.info.participant;
        control.id != participant.id && control.is_simulated == participant.is_simulated
    }

    /// The second session, if it was given like `retest` and after an interval within `days`.
    fn retest_like(&self, retest: &SessionWithScores, days: Band) -> Option<&'a SessionWithScores> {
        let second = self.second?;
        if !second.has_same_protocol_and_input(retest)
            || !days.contains(second.days_after(self.first))
        {
            return None;
        }
        Some(second)
    }
}

impl MatchedControls<'_> {
    fn single_session_reference(&self, measure: &'static Measure) -> Option<Reference> {
        let scores: Vec<f64> = self
            .controls
            .iter()
            .filter_map(|control| control.first.score(measure))
            .collect();
        self.reference(measure, &scores, None)
    }

    fn change_reference(
        &self,
        measure: &'static Measure,
        retest: &SessionWithScores,
    ) -> Option<Reference> {
        let days = similar_intervals(retest.days_after(self.session));
        let mut first_scores = Vec::new();
        let mut second_scores = Vec::new();
        for control in &self.controls {
            if let Some(second) = control.retest_like(retest, days)
                && let Some(first_score) = control.first.score(measure)
                && let Some(second_score) = second.score(measure)
            {
                first_scores.push(first_score);
                second_scores.push(second_score);
            }
        }
        let retest = Retest {
            protocol: ReferenceProtocol::of(retest),
            days,
            statistics: RetestStatistics::of(&first_scores, &second_scores).unwrap_or_default(),
        };
        self.reference(measure, &first_scores, Some(retest))
    }

    /// It is `None` if the participant's session had no input to match.
    fn reference(
        &self,
        measure: &'static Measure,
        scores: &[f64],
        retest: Option<Retest>,
    ) -> Option<Reference> {
        let source = if self.session.info.participant.is_simulated {
            format!("this site's SIMULATED group {}", self.group)
        } else {
            format!("this site's group {}", self.group)
        };
        Some(Reference {
            source,
            protocol: ReferenceProtocol::of(self.session),
            input: self.session.scored.input_method?,
            device: self.session.device(),
            measure,
            sample: summarise(scores),
            skew: skewness(scores),
            ages: self.ages,
            education: self.education,
            adjustment: None,
            retest,
            sample_caveat: None,
        })
    }
}

fn band_around(years: Option<u8>, within_years: Option<u8>) -> Option<Band> {
    let within_years = f64::from(within_years?);
    // If the years are not known, any band will do: the reference is refused for the lack of them.
    let years = f64::from(years.unwrap_or(0));
    Some(Band {
        min: (years - within_years).max(0.0),
        max: years + within_years,
    })
}

fn is_within(band: Option<Band>, years: Option<u8>) -> bool {
    let Some(band) = band else {
        return true;
    };
    years.is_some_and(|years| band.contains(years.into()))
}

/// From half to twice the participant's own interval between sessions.
fn similar_intervals(days: f64) -> Band {
    Band {
        min: (days / 2.0).floor(),
        max: (2.0 * days).max(1.0),
    }
}

/// Too few scores still give a sample, so that the assessment can say how few there are.
fn summarise(scores: &[f64]) -> SampleSummary {
    SampleSummary::of(scores).unwrap_or(SampleSummary {
        n: scores.len() as u32,
        mean: 0.0,
        sd: 0.0,
    })
}
