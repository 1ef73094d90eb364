//! A made-up participant who plays through the real state machine.
//!
//! The numbers below are chosen to give varied, plausible-looking data. They are not a model of
//! people, and were fitted to none. A seed gives the same data only as long as the random draws
//! stay in the same order.

use hanoi_core::micros::Micros;
use hanoi_core::protocol::Plan;
use hanoi_core::puzzle::{Peg, Problem, Solver, SolverCache, State, Step};
use hanoi_core::random::Random;
use hanoi_core::session::{Command, Device, Event, Input, Phase, Session, StampSource};

use crate::error::{Result, SimulationError};

const INPUT: Input = Input {
    device: Device::Simulated,
    stamp: StampSource::Simulated,
    lag: Micros::ZERO,
};

// How long each thing typically takes. Every actual time varies around these.
const READING_S: f64 = 3.0;
const ONSET_S: f64 = 0.02;
const REACTION_S: f64 = 0.35;
const EARLY_PRESS_S: f64 = 0.6;
const GUIDED_MOVE_S: f64 = 0.5;
const THINKING_S: f64 = 1.0;
const HESITATION_S: f64 = 5.0;
const CARRYING_S: f64 = 0.7;
const GIVING_UP_S: f64 = 4.0;

const HESITATION_CHANCE: f64 = 0.06;
/// The chance of giving up at each move, once the player has made three times the fewest moves.
const GIVE_UP_CHANCE: f64 = 0.05;
/// After this many attempts the player stops erring, so that a trial without limits still ends.
const MAX_FALLIBLE_ATTEMPTS: usize = 300;
/// Errors are likelier far from the goal, up to this many moves away.
const HARDEST_DISTANCE: u64 = 12;

#[derive(Clone, Copy)]
pub(super) struct Player {
    /// Skill is on a standard normal scale.
    skill: f64,
    /// Every time is multiplied by this.
    slowness: f64,
    /// The chance of a careless press, whatever the problem.
    slip_chance: f64,
}

impl Player {
    pub(super) fn draw(random: &mut Random) -> Self {
        let skill = random.normal();
        let slowness = (0.25 * random.normal() - 0.1 * skill).exp();
        let slip_chance = 0.05 * random.uniform();
        Self {
            skill,
            slowness,
            slip_chance,
        }
    }

    /// The same player on another day, a little better for each earlier visit.
    pub(super) fn at_visit(self, earlier_visits: usize, random: &mut Random) -> Self {
        let practice_gain = 0.3 * (earlier_visits as f64).ln_1p();
        let daily_variation = 0.2 * random.normal();
        Self {
            skill: self.skill + practice_gain + daily_variation,
            ..self
        }
    }

    /// Plays one session, and returns its whole log.
    pub(super) fn play(
        self,
        plan: Plan,
        solvers: &mut SolverCache,
        random: &mut Random,
    ) -> Result<Vec<Event>> {
        let playthrough = Playthrough {
            player: self,
            session: Session::default(),
            log: Vec::new(),
            now: Micros::ZERO,
            random,
        };
        playthrough.run(plan, solvers)
    }
}

/// A move to try, which may be illegal.
#[derive(Clone, Copy)]
struct Attempt {
    from: Peg,
    to: Peg,
}

impl Attempt {
    fn of(step: Step) -> Self {
        Self {
            from: step.played.from,
            to: step.played.to,
        }
    }
}

/// One session that is being played, on a clock of its own.
struct Playthrough<'a> {
    player: Player,
    session: Session,
    log: Vec<Event>,
    now: Micros,
    random: &'a mut Random,
}

impl Playthrough<'_> {
    fn run(mut self, plan: Plan, solvers: &mut SolverCache) -> Result<Vec<Event>> {
        self.record(vec![Session::first_event(plan)])?;
        loop {
            match self.session.phase() {
                Phase::Instructions | Phase::BetweenTrials(_) | Phase::Demonstrating => {
                    let break_end = self.session.break_until().unwrap_or_default();
                    self.now = self.now.max(break_end);
                    self.send_after(READING_S, Command::Continue)?;
                }
                Phase::Delay(_) => {
                    self.now = self.session.delay_until().unwrap_or(self.now);
                    self.send_after(0.0, Command::Tick)?;
                }
                Phase::Reacting(None) => self.wait_for_signal()?,
                Phase::Reacting(Some(_)) => self.send_after(REACTION_S, Command::React(INPUT))?,
                Phase::Presenting => self.send_after(ONSET_S, Command::Onset)?,
                Phase::Playing => self.take_turn(solvers)?,
                Phase::Ended(_) => return Ok(self.log),
            }
        }
    }

    fn record(&mut self, events: Vec<Event>) -> Result<()> {
        for event in &events {
            self.session
                .apply_event(event)
                .map_err(|cause| SimulationError::EventRefused { cause })?;
        }
        self.log.extend(events);
        Ok(())
    }

    /// Gives a command after about this many seconds.
    fn send_after(&mut self, typical_s: f64, command: Command) -> Result<()> {
        let variation = (0.4 * self.random.normal()).exp();
        self.now += Micros::from_s(typical_s * self.player.slowness * variation);
        let events = self.session.handle(command, self.now);
        self.record(events)
    }

    /// Waits for a reaction block's signal, or now and then presses before it comes.
    fn wait_for_signal(&mut self) -> Result<()> {
        if self.random.chance(self.player.slip_chance) {
            return self.send_after(EARLY_PRESS_S, Command::React(INPUT));
        }
        let signal_due = self.session.signal_due().unwrap_or_default();
        self.now = self.now.max(signal_due);
        self.send_after(0.0, Command::Onset)
    }

    /// Makes one attempt, or gives up.
    fn take_turn(&mut self, solvers: &mut SolverCache) -> Result<()> {
        let trial = self
            .session
            .open_trial()
            .ok_or(SimulationError::NoOpenTrial)?;
        let entry = self.session.entry_of(trial);
        let is_lost = u64::from(trial.tally.moves) > 3 * entry.optimum;
        if entry.allow_give_up && is_lost && self.random.chance(GIVE_UP_CHANCE) {
            return self.send_after(GIVING_UP_S, Command::GiveUp);
        }

        let problem = entry.problem.clone();
        let state = trial.state;
        let attempts_made = trial.attempts.len();
        // A problem is easier each time that it is seen.
        let skill = self.player.skill + 0.5 * f64::from(trial.exposure).ln();
        let solver = solvers.solver_for(&problem)?;

        if let Some((from, to)) = self.session.guided_move() {
            return self.carry_out(Attempt { from, to }, GUIDED_MOVE_S);
        }
        let options = if attempts_made < MAX_FALLIBLE_ATTEMPTS {
            self.fallible_options(&problem, &solver, state, skill)
        } else {
            optimal_attempts(&solver, state)
        };
        let attempt = self.random.pick(&options).ok_or(SimulationError::NoMove)?;
        let thinking_s = self.thinking_s(&problem, attempts_made);
        self.carry_out(attempt, thinking_s)
    }

    /// The attempts to pick from: usually the best moves, but sometimes all the legal ones, and
    /// after a slip any two pegs.
    fn fallible_options(
        &mut self,
        problem: &Problem,
        solver: &Solver,
        state: State,
        skill: f64,
    ) -> Vec<Attempt> {
        let distance = solver.distance(state).unwrap_or(0).min(HARDEST_DISTANCE);
        let difficulty = distance as f64 / HARDEST_DISTANCE as f64;
        let error_chance = 1.0 / (1.0 + (skill + 2.2 - 1.8 * difficulty).exp());
        if self
            .random
            .chance(self.player.slip_chance + 0.2 * error_chance)
        {
            all_attempts(problem)
        } else if self.random.chance(error_chance) {
            problem.puzzle.steps(state).map(Attempt::of).collect()
        } else {
            optimal_attempts(solver, state)
        }
    }

    fn thinking_s(&mut self, problem: &Problem, attempts_made: usize) -> f64 {
        if attempts_made == 0 {
            // Planning the first move takes a second more for each disk.
            THINKING_S + f64::from(problem.piece_count())
        } else if self.random.chance(HESITATION_CHANCE) {
            HESITATION_S
        } else {
            THINKING_S
        }
    }

    fn carry_out(&mut self, attempt: Attempt, thinking_s: f64) -> Result<()> {
        self.send_after(thinking_s, Command::Lift(attempt.from, INPUT))?;
        // Nothing is held if the peg was empty, or if time ran out.
        let is_holding = self
            .session
            .open_trial()
            .is_some_and(|trial| trial.held.is_some());
        if is_holding {
            self.send_after(CARRYING_S, Command::Drop(Some(attempt.to), INPUT))?;
        }
        Ok(())
    }
}

fn optimal_attempts(solver: &Solver, state: State) -> Vec<Attempt> {
    solver.optimal_steps(state).map(Attempt::of).collect()
}

fn all_attempts(problem: &Problem) -> Vec<Attempt> {
    let mut attempts = Vec::new();
    for from in problem.puzzle.all_pegs() {
        for to in problem.puzzle.all_pegs() {
            attempts.push(Attempt { from, to });
        }
    }
    attempts
}
