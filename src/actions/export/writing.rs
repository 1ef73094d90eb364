//! What the walk hands to the thread that writes the tables.

use std::collections::HashMap;
use std::io;
use std::sync::Arc;

use hanoi_core::puzzle::Problem;
use hanoi_core::scoring::{ScoredProblem, ScoredTrial};

use crate::formats::export::{ParticipantRow, RowWriter, SessionRow, Structure};

pub(super) type Structures = HashMap<Problem, Arc<Structure>>;

/// For each participant there is a `Participant`, a `Trials` for each session, and then `Sessions`.
pub(super) enum Rows {
    Participant(Arc<ParticipantRow>),
    Trials {
        participant: Arc<ParticipantRow>,
        session: Box<SessionRow>,
        trials: Vec<ScoredTrial>,
        problems: Vec<ScoredProblem>,
        structures: Structures,
    },
    Sessions {
        participant: Arc<ParticipantRow>,
        sessions: Vec<SessionRow>,
        /// For each visit of the wide table, the index of the session that counts.
        counted: Vec<Option<usize>>,
    },
}

impl Rows {
    pub(super) fn write(self, writer: &mut RowWriter<'_>) -> io::Result<()> {
        match self {
            Self::Participant(participant) => {
                writer.begin_participant(&participant);
                Ok(())
            }
            Self::Trials {
                participant,
                session,
                trials,
                problems,
                structures,
            } => writer.write_trials(&participant, &session, &trials, &problems, &structures),
            Self::Sessions {
                participant,
                sessions,
                counted,
            } => {
                for session in &sessions {
                    writer.write_session(&participant, session)?;
                }
                let by_visit = counted.iter().map(|&index| Some(&sessions[index?]));
                writer.write_wide_row(&participant, &Vec::from_iter(by_visit))
            }
        }
    }
}
