//! Planning apart from movement: a trial set against its motor baseline, and simple reaction time.

use super::ScoredTrial;
use crate::micros::Micros;
use crate::named_enum;
use crate::prelude::*;
use crate::protocol::EntryKind;
use crate::session::{EndReason, Reaction, Session};

/// Sooner than this, a press cannot be an answer to the signal.
const ANTICIPATION: Micros = Micros::from_ms(100);

/// What a trial's baseline took, and what is left of the trial's own times without that.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Baseline {
    pub trial: u64,
    pub first_move: Option<Micros>,
    pub total: Option<Micros>,
    pub thinking_first_move: Option<Micros>,
    /// Only where both had the same number of moves.
    pub thinking: Option<Micros>,
}

impl ScoredTrial {
    /// Whether it is a baseline in which every move that was shown was made.
    pub fn was_followed_through(&self) -> bool {
        self.entry.manner.kind == EntryKind::Baseline
            && matches!(
                self.end_reason,
                Some(EndReason::Solved | EndReason::MoveLimit)
            )
    }
}

/// A baseline belongs to the first presentation of the problem that it replays, or else of one just like it.
pub(super) fn pair_baselines(trials: &mut [ScoredTrial]) {
    let baselines: Vec<ScoredTrial> = trials
        .iter()
        .filter(|trial| trial.was_followed_through())
        .cloned()
        .collect();
    let less = |own: Option<Micros>, motor: Option<Micros>| Some(own? - motor?);
    for trial in trials.iter_mut().filter(|trial| {
        !trial.entry.is_motor()
            && trial.exposure == 1
            && trial.end_reason.is_some_and(EndReason::is_result)
    }) {
        let replays_it =
            |other: &&ScoredTrial| other.entry.manner.replay.as_ref() == Some(&trial.entry.id);
        let is_like_it = |other: &&ScoredTrial| {
            other.entry.manner.replay.is_none()
                && !other.entry.practice
                && other.entry.problem == trial.entry.problem
        };
        let Some(baseline) = baselines
            .iter()
            .find(replays_it)
            .or_else(|| baselines.iter().find(is_like_it))
        else {
            continue;
        };
        let (own, motor) = (&trial.scores, &baseline.scores);
        trial.baseline = Some(Baseline {
            trial: baseline.number,
            first_move: motor.first_move,
            total: motor.total,
            thinking_first_move: less(own.first_move, motor.first_move),
            thinking: less(own.total, motor.total).filter(|_| own.moves == motor.moves),
        });
    }
}

named_enum! {
    Response {
        Valid = "valid",
        Anticipation = "anticipation",
        /// Slow, or missing.
        Lapse = "lapse",
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct ScoredReaction {
    /// Counts signals within the session, from 1.
    pub number: u64,
    pub block: String,
    pub practice: bool,
    pub made: Reaction,
    pub response: Response,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ReactionScores {
    pub stimuli: u64,
    pub anticipations: u64,
    pub lapses: u64,
    pub median: Option<Micros>,
}

pub(super) fn score_reactions(session: &Session) -> Vec<ScoredReaction> {
    let score = |(&made, number): (&Reaction, u64)| {
        let entry = &session.plan().entries[made.entry];
        let response = match (made.input, made.time) {
            (None, _) => Response::Lapse,
            (_, time) if time < Some(ANTICIPATION) => Response::Anticipation,
            (_, time)
                if time
                    > entry
                        .manner
                        .signals
                        .as_ref()
                        .map(|signals| signals.lapse_us) =>
            {
                Response::Lapse
            }
            _ => Response::Valid,
        };
        ScoredReaction {
            number,
            block: entry.block.clone(),
            practice: entry.practice,
            made,
            response,
        }
    };
    session.reactions.iter().zip(1..).map(score).collect()
}

impl ReactionScores {
    /// Slow responses count towards the median, or someone slower could seem faster.
    pub(super) fn of(reactions: &[ScoredReaction]) -> Option<Self> {
        let counted = || reactions.iter().filter(|reaction| !reaction.practice);
        let count = |response| {
            counted()
                .filter(|reaction| reaction.response == response)
                .count() as u64
        };
        let times = counted()
            .filter(|reaction| reaction.response != Response::Anticipation)
            .filter_map(|reaction| reaction.made.time);
        counted().next().map(|_| Self {
            stimuli: counted().count() as u64,
            anticipations: count(Response::Anticipation),
            lapses: count(Response::Lapse),
            median: Micros::median(times.collect()),
        })
    }
}
