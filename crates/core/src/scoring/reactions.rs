//! The scores of simple reaction time.

use serde::{Deserialize, Serialize};

use crate::micros::Micros;
use crate::named_enum;
use crate::prelude::*;
use crate::protocol::Entry;
use crate::session::{Reaction, Session};

/// A press that comes sooner than this cannot be an answer to the signal.
const MIN_REACTION_TIME: Micros = Micros::from_ms(100);

named_enum! {
    Response {
        Valid = "valid",
        /// The press came before the signal, or too soon after it.
        Anticipation = "anticipation",
        /// The press was slow, or never came.
        Lapse = "lapse",
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct ScoredReaction {
    /// Counts the session's signals from 1.
    pub number: u64,
    pub block: String,
    pub is_practice: bool,
    pub recorded: Reaction,
    pub response: Response,
}

/// A summary of the signals that were not practice.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReactionScores {
    pub stimuli: u64,
    pub anticipations: u64,
    pub lapses: u64,
    /// Slow responses count towards the median, and a signal with none counts as the slowest.
    /// Otherwise someone slower could seem faster.
    pub median: Option<Micros>,
}

pub(super) fn score_reactions(session: &Session) -> Vec<ScoredReaction> {
    let mut scored = Vec::with_capacity(session.reactions.len());
    for (&reaction, number) in session.reactions.iter().zip(1..) {
        let entry = &session.plan().entries[reaction.entry];
        scored.push(ScoredReaction {
            number,
            block: entry.block.clone(),
            is_practice: entry.is_practice,
            recorded: reaction,
            response: classify(reaction, entry),
        });
    }
    scored
}

fn classify(reaction: Reaction, entry: &Entry) -> Response {
    if reaction.input.is_none() || reaction.is_stated_lapse {
        return Response::Lapse;
    }
    let Some(time) = reaction.time else {
        return Response::Anticipation;
    };
    if time < MIN_REACTION_TIME {
        return Response::Anticipation;
    }
    match &entry.options.signals {
        Some(signals) if time > signals.lapse_us => Response::Lapse,
        _ => Response::Valid,
    }
}

impl ReactionScores {
    /// Returns `None` if there was no signal outside practice.
    pub(super) fn new(reactions: &[ScoredReaction]) -> Option<Self> {
        let mut stimuli = 0;
        let mut anticipations = 0;
        let mut lapses = 0;
        let mut times = Vec::new();
        for reaction in reactions.iter().filter(|reaction| !reaction.is_practice) {
            stimuli += 1;
            if reaction.response == Response::Anticipation {
                anticipations += 1;
                continue;
            }
            if reaction.response == Response::Lapse {
                lapses += 1;
            }
            times.push(reaction.recorded.time);
        }
        if stimuli == 0 {
            return None;
        }
        Some(Self {
            stimuli,
            anticipations,
            lapses,
            median: median_with_misses(times),
        })
    }
}

/// A miss has no time. There is no median if it would rest on one.
fn median_with_misses(times: Vec<Option<Micros>>) -> Option<Micros> {
    let miss_count = times.iter().filter(|time| time.is_none()).count();
    if 2 * miss_count >= times.len() {
        return None;
    }
    let slowest = times.iter().flatten().max().copied()?;
    Micros::median(times.iter().map(|time| time.unwrap_or(slowest)).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn median_ms(times_ms: &[Option<i64>]) -> Option<Micros> {
        median_with_misses(times_ms.iter().map(|ms| ms.map(Micros::from_ms)).collect())
    }

    #[test]
    fn missing_a_signal_never_lowers_the_median() {
        let expected = Some(Micros::from_ms(900));
        assert_eq!(median_ms(&[Some(200), Some(900), Some(2900)]), expected);
        assert_eq!(median_ms(&[Some(200), Some(900), None]), expected);
        assert_eq!(median_ms(&[Some(200), None, None]), None);
        assert_eq!(median_ms(&[Some(200), None]), None);
    }
}
