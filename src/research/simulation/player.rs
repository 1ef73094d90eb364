//! A made-up participant who plays through the real state machine.
//!
//! The habits below are chosen to give varied, plausible-looking data. They are not a model of
//! people, and were fitted to none.

use hanoi_core::micros::Micros;
use hanoi_core::protocol::Plan;
use hanoi_core::puzzle::{Peg, Problem, Solver, Solvers, State, Step};
use hanoi_core::random::Random;
use hanoi_core::session::{Command, Device, Event, Input, Phase, Session, StampSource};

const INPUT: Input = Input {
    device: Device::Simulated,
    stamp: StampSource::Simulated,
    lag: Micros::ZERO,
};
/// After this many attempts the player stops erring, so that a trial without limits still ends.
const PATIENCE_ATTEMPTS: usize = 300;

#[derive(Clone, Copy)]
pub(crate) struct Player {
    /// On a standard normal scale.
    skill: f64,
    /// Multiplies every time.
    slowness: f64,
    slip_chance: f64,
}

impl Player {
    pub(crate) fn draw(random: &mut Random) -> Self {
        let skill = random.normal();
        Self {
            skill,
            slowness: (0.25 * random.normal() - 0.1 * skill).exp(),
            slip_chance: 0.05 * random.unit(),
        }
    }

    /// The same player on another day, a little better for each earlier visit.
    pub(crate) fn at_visit(self, earlier_visits: usize, random: &mut Random) -> Self {
        Self {
            skill: self.skill + 0.3 * (earlier_visits as f64).ln_1p() + 0.2 * random.normal(),
            ..self
        }
    }

    /// The whole log of one session.
    pub(crate) fn play(
        self,
        plan: Plan,
        solvers: &mut Solvers,
        random: &mut Random,
    ) -> Result<Vec<Event>, String> {
        let mut game = Game {
            player: self,
            session: Session::default(),
            log: Vec::new(),
            now: Micros::ZERO,
            random,
        };
        game.record(vec![Session::opening(plan)])?;
        loop {
            match game.session.phase() {
                Phase::Instructions | Phase::Between(_) | Phase::Demonstrating => {
                    game.now = game.now.max(game.session.break_until().unwrap_or_default());
                    game.after(3.0, Command::Continue)?;
                }
                Phase::Waiting(_) => {
                    game.now = game.session.delay_until().unwrap_or(game.now);
                    game.after(0.0, Command::Tick)?;
                }
                Phase::Reacting(None) if game.random.chance(self.slip_chance) => {
                    game.after(0.6, Command::React(INPUT))?
                }
                Phase::Reacting(None) => {
                    game.now = game.now.max(game.session.signal_due().unwrap_or_default());
                    game.after(0.0, Command::Show)?;
                }
                Phase::Reacting(Some(_)) => game.after(0.35, Command::React(INPUT))?,
                Phase::Presenting => game.after(0.02, Command::Show)?,
                Phase::Playing => game.attempt(solvers)?,
                Phase::Ended(_) => return Ok(game.log),
            }
        }
    }
}

struct Game<'a> {
    player: Player,
    session: Session,
    log: Vec<Event>,
    now: Micros,
    random: &'a mut Random,
}

impl Game<'_> {
    fn record(&mut self, events: Vec<Event>) -> Result<(), String> {
        events
            .iter()
            .try_for_each(|event| self.session.apply(event))?;
        self.log.extend(events);
        Ok(())
    }

    /// Gives a command after about this many seconds.
    fn after(&mut self, typical_s: f64, command: Command) -> Result<(), String> {
        self.now = self.now
            + Micros::from_s(typical_s * self.player.slowness * (0.4 * self.random.normal()).exp());
        self.record(self.session.handle(command, self.now))
    }

    fn attempt(&mut self, solvers: &mut Solvers) -> Result<(), String> {
        let trial = self.session.open_trial().ok_or("no trial is running")?;
        let entry = self.session.entry_of(trial);
        let (problem, state, made) = (entry.problem.clone(), trial.state, trial.attempts.len());
        let skill = self.player.skill + 0.5 * f64::from(trial.exposure).ln();
        if entry.allow_give_up
            && u64::from(trial.tally.moves) > 3 * entry.optimum
            && self.random.chance(0.05)
        {
            return self.after(4.0, Command::GiveUp);
        }
        let solver = solvers.get(&problem)?;
        let shown = self.session.guided_move();
        let (from, to) = shown
            .or_else(|| {
                self.choose(
                    &problem,
                    &solver,
                    state,
                    Some(skill).filter(|_| made < PATIENCE_ATTEMPTS),
                )
            })
            .ok_or("there is no move")?;
        let think_s = match made {
            _ if shown.is_some() => 0.5,
            0 => 1.0 + f64::from(problem.disks()),
            _ if self.random.chance(0.06) => 5.0,
            _ => 1.0,
        };
        self.after(think_s, Command::Lift(from, INPUT))?;
        if self
            .session
            .open_trial()
            .is_some_and(|trial| trial.held.is_some())
        {
            self.after(0.7, Command::Drop(Some(to), INPUT))?;
        }
        Ok(())
    }

    /// With no skill given, the choice is faultless.
    fn choose(
        &mut self,
        problem: &Problem,
        solver: &Solver,
        state: State,
        skill: Option<f64>,
    ) -> Option<(Peg, Peg)> {
        let route = |step: Step| (step.played.from, step.played.to);
        let mut choices: Vec<(Peg, Peg)> = solver.optimal_steps(state).map(route).collect();
        if let Some(skill) = skill {
            // Errors are likelier far from the goal.
            let far = solver.distance(state).unwrap_or(0).min(12) as f64 / 12.0;
            let error_chance = 1.0 / (1.0 + (skill + 2.2 - 1.8 * far).exp());
            let pegs = || problem.puzzle.all_pegs();
            if self
                .random
                .chance(self.player.slip_chance + 0.2 * error_chance)
            {
                choices = pegs()
                    .flat_map(|from| pegs().map(move |to| (from, to)))
                    .collect();
            } else if self.random.chance(error_chance) {
                choices = problem.puzzle.steps(state).map(route).collect();
            }
        }
        self.random.pick(&choices)
    }
}
