//! Trials that were recorded elsewhere. They come whole, and may have no times.

use super::apply::Misfit;
use super::event::ImportedAttempt;
use super::{Attempt, EndReason, Event, Happening, Session, Trial};
use crate::micros::Micros;
use crate::puzzle::Peg;

impl Session {
    /// `entry` is the problem's place in the plan.
    pub fn imported_trial(entry: usize, attempts: &[Attempt], reason: EndReason) -> Event {
        let stored = |&Attempt {
                          from,
                          to,
                          declared,
                          void,
                          pickup,
                          drop,
                          ..
                      }: &Attempt| {
            let [from, to] = [from, to].map(|peg| Some(peg?.index() as u8));
            ImportedAttempt {
                from,
                to,
                declared,
                void,
                pickup_us: pickup,
                drop_us: drop,
            }
        };
        Happening::TrialImported {
            entry,
            attempts: attempts.iter().map(stored).collect(),
            reason,
        }
        .at(Micros::ZERO)
    }

    pub(super) fn add_imported(
        &mut self,
        entry: usize,
        attempts: &[ImportedAttempt],
        reason: EndReason,
    ) -> Result<(), Misfit> {
        let problem = &self
            .plan
            .entries
            .get(entry)
            .ok_or("its problem is not in the plan")?
            .problem;
        let mut trial = Trial {
            is_imported: true,
            ..Trial::new(
                entry,
                self.next_exposure(entry),
                problem.start,
                Micros::ZERO,
            )
        };
        for &ImportedAttempt {
            from,
            to,
            declared,
            void,
            pickup_us,
            drop_us,
        } in attempts
        {
            let peg = |index: Option<u8>| {
                index
                    .map(|index| {
                        Peg::at(index.into(), problem.puzzle.pegs)
                            .ok_or("it names a peg that is not there")
                    })
                    .transpose()
            };
            let (from, to) = (peg(from)?, peg(to)?);
            let step = from
                .filter(|_| declared.is_none() && !void)
                .and_then(|from| problem.puzzle.attempt(trial.state, from, to).ok());
            trial.state = step.map_or(trial.state, |step| step.after);
            trial.attempts.push(Attempt {
                from,
                to,
                declared,
                void,
                pickup: pickup_us,
                drop: drop_us,
                ..Attempt::default()
            });
        }
        if (reason == EndReason::Solved) != problem.goal.is_met_by(trial.state) {
            return Err("its reason does not agree with the board");
        }
        trial.end = Some((reason, Micros::ZERO));
        self.trials.push(trial);
        Ok(())
    }
}
