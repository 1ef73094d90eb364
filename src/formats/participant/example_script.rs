//! The steps of the animated examples: which moves they show, and which are refused.

use hanoi_core::micros::Micros;
use hanoi_core::protocol::EntryKind;
use hanoi_core::puzzle::{Goal, Outcome, Peg, PieceShape, Problem, Puzzle, Solver, State};
use hanoi_core::session::Topic;

use super::wording::{self, MessageId};

/// A longer solution teaches nothing more, so it is cut short.
const MAX_SHOWN_MOVES: usize = 100;

#[derive(Clone, Copy)]
pub(crate) enum Action {
    None,
    Lift(Peg),
    Drop(Peg),
    Refused {
        from: Peg,
        to: Peg,
    },
    /// The move that has just been made was right.
    Approved(Peg),
    Solved,
}

impl Action {
    fn shown_for(self) -> Micros {
        Micros::from_ms(match self {
            Self::None => 1200,
            Self::Lift(_) => 800,
            Self::Drop(_) => 900,
            Self::Refused { .. } => 3000,
            Self::Approved(_) => 1400,
            Self::Solved => 2800,
        })
    }
}

pub(crate) struct Step {
    pub(crate) state: State,
    pub(crate) action: Action,
    pub(crate) caption: MessageId,
    pub(crate) shown_for: Micros,
}

impl Step {
    fn new(state: State, action: Action) -> Self {
        Self {
            state,
            action,
            caption: "example-move",
            shown_for: action.shown_for(),
        }
    }
}

pub(crate) struct Script {
    pub(crate) problem: Problem,
    pub(crate) steps: Vec<Step>,
    pub(crate) shows_goal: bool,
}

impl Script {
    /// A refused move and then a solution, for a single screen of instructions.
    pub(crate) fn overview(first: &Problem) -> Option<Self> {
        if first.appearance().piece_shape() == PieceShape::Ball {
            return Self::with_own_or_usual_rules(first, Self::about_full_pegs);
        }
        Self::with_own_or_usual_rules(first, |problem| {
            let mut script = Self::starting(problem, true);
            script.add_refusal(script.state().peg_of(2), Peg::A)?;
            script.add_solution()?;
            Some(script)
        })
    }

    /// What a teaching screen shows about this problem. The guided move has no example.
    pub(crate) fn for_topic(topic: Topic, problem: &Problem) -> Option<Self> {
        match topic {
            Topic::GuidedMove => None,
            Topic::Solution => Self::solving(problem.clone()),
            Topic::Aim | Topic::Costs | Topic::Fibonacci => {
                Self::with_own_or_usual_rules(problem, Self::solving)
            }
            Topic::OneAtATime => Self::with_own_or_usual_rules(problem, Self::taking_turns),
            Topic::Size if problem.appearance().piece_shape() == PieceShape::Ball => {
                let script = Self::with_own_or_usual_rules(problem, Self::about_full_pegs)?;
                Some(Self {
                    shows_goal: false,
                    ..script
                })
            }
            Topic::Size => Self::with_own_or_usual_rules(problem, Self::about_size),
            Topic::Routes => Self::about_routes(&problem.puzzle),
        }
    }

    /// Uses the problem's rules, or the usual ones if those allow no such example.
    fn with_own_or_usual_rules(
        problem: &Problem,
        write: impl Fn(Problem) -> Option<Self>,
    ) -> Option<Self> {
        let puzzles = [problem.puzzle.clone(), problem.puzzle.usual_board()];
        puzzles
            .into_iter()
            .find_map(|puzzle| write(small_problem(puzzle, problem.goal)?))
    }

    fn solving(problem: Problem) -> Option<Self> {
        let mut script = Self::starting(problem, true);
        script.add_solution()?;
        Some(script)
    }

    /// A tower of two is taken apart from the top.
    fn taking_turns(problem: Problem) -> Option<Self> {
        let mut script = Self::without_goal(problem.puzzle, &[Peg::A, Peg::A])?;
        for _ in 0..2 {
            let to = script.peg_with_outcome(Peg::A, Outcome::Legal)?;
            script.add_approved_move(Peg::A, to)?;
        }
        Some(script)
    }

    /// The larger is refused a place on the smaller, and then the smaller goes on the larger.
    fn about_size(problem: Problem) -> Option<Self> {
        let larger_peg = problem.start.peg_of(2);
        let mut script = Self::without_goal(problem.puzzle, &[Peg::A, larger_peg])?;
        if script.add_refusal(larger_peg, Peg::A)? != Outcome::LargerOnSmaller {
            return None;
        }
        script.add_approved_move(Peg::A, larger_peg)?;
        Some(script)
    }

    /// A ball is refused a place on the shortest peg, which is full, and then goes elsewhere.
    fn about_full_pegs(problem: Problem) -> Option<Self> {
        let puzzle = problem.puzzle;
        let full = puzzle
            .all_pegs()
            .min_by_key(|&peg| puzzle.capacities.of(peg))?;
        let from = puzzle.all_pegs().find(|&peg| peg != full)?;
        let mut places = vec![from];
        places.extend(vec![full; puzzle.capacities.of(full)?.into()]);
        let mut script = Self::without_goal(puzzle, &places)?;
        if script.add_refusal(from, full)? != Outcome::PegFull {
            return None;
        }
        script.add_approved_move(from, script.peg_with_outcome(from, Outcome::Legal)?)?;
        script.problem.goal = Goal::State(script.state());
        Some(script)
    }

    fn about_routes(puzzle: &Puzzle) -> Option<Self> {
        puzzle.all_pegs().find_map(|from| {
            let mut script = Self::without_goal(puzzle.clone(), &[from, from])
                .or_else(|| Self::without_goal(puzzle.clone(), &[from]))?;
            script.add_refusal(
                from,
                script.peg_with_outcome(from, Outcome::ForbiddenRoute)?,
            )?;
            script.add_approved_move(from, script.peg_with_outcome(from, Outcome::Legal)?)?;
            Some(script)
        })
    }

    /// `places` has the peg of each piece.
    fn without_goal(puzzle: Puzzle, places: &[Peg]) -> Option<Self> {
        let start = puzzle.state_with(places)?;
        let problem = Problem {
            puzzle,
            start,
            goal: Goal::State(start),
        };
        Some(Self::starting(problem, false))
    }

    fn starting(problem: Problem, shows_goal: bool) -> Self {
        Self {
            steps: vec![Step::new(problem.start, Action::None)],
            problem,
            shows_goal,
        }
    }

    fn state(&self) -> State {
        self.steps
            .last()
            .map_or(self.problem.start, |step| step.state)
    }

    fn outcome(&self, from: Peg, to: Peg) -> Outcome {
        let attempt = self.problem.puzzle.attempt(self.state(), from, Some(to));
        attempt.err().unwrap_or(Outcome::Legal)
    }

    fn peg_with_outcome(&self, from: Peg, outcome: Outcome) -> Option<Peg> {
        self.problem
            .puzzle
            .all_pegs()
            .find(|&to| self.outcome(from, to) == outcome)
    }

    fn add_move(&mut self, from: Peg, to: Peg) -> Option<()> {
        let before = self.state();
        let step = self.problem.puzzle.attempt(before, from, Some(to)).ok()?;
        self.steps.push(Step::new(before, Action::Lift(from)));
        self.steps.push(Step::new(step.after, Action::Drop(to)));
        Some(())
    }

    fn add_approved_move(&mut self, from: Peg, to: Peg) -> Option<()> {
        self.add_move(from, to)?;
        self.steps
            .push(Step::new(self.state(), Action::Approved(to)));
        Some(())
    }

    /// Returns why the move is refused, or nothing if it is not.
    fn add_refusal(&mut self, from: Peg, to: Peg) -> Option<Outcome> {
        let state = self.state();
        let outcome = self.outcome(from, to);
        let caption = wording::refusal_message(outcome, EntryKind::Problem)?;
        self.steps.push(Step::new(state, Action::Lift(from)));
        self.steps.push(Step {
            caption,
            ..Step::new(state, Action::Refused { from, to })
        });
        Some(outcome)
    }

    fn add_solution(&mut self) -> Option<()> {
        let solver = Solver::for_problem(&self.problem).ok()?;
        solver.distance(self.state())?;
        for step in solver.shortest_path(self.state()).take(MAX_SHOWN_MOVES) {
            self.add_move(step.played.from, step.played.to)?;
        }
        if self.problem.goal.is_met_by(self.state()) {
            self.steps.push(Step {
                caption: "example-done",
                ..Step::new(self.state(), Action::Solved)
            });
        }
        Some(())
    }
}

/// A problem that starts with the first piece on peg A, and the next on peg B.
fn small_problem(puzzle: Puzzle, kind_of_goal: Goal) -> Option<Problem> {
    let second = Peg::at(1, puzzle.pegs)?;
    let last = Peg::last(puzzle.pegs);
    let (start, goal) = match kind_of_goal {
        Goal::ColoursApart => (puzzle.state_with(&[Peg::A, second, Peg::A])?, kind_of_goal),
        Goal::State(_) => {
            let tower = puzzle.state_with(&[last, last]);
            let goal = tower.or(puzzle.state_with(&[last, Peg::A]))?;
            (puzzle.state_with(&[Peg::A, second])?, Goal::State(goal))
        }
    };
    Some(Problem {
        puzzle,
        start,
        goal,
    })
}
