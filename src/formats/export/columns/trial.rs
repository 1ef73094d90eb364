use crate::formats::export::column::Column;
use hanoi_core::protocol::{EntryKind, InputRule, Look, Repeats};
use hanoi_core::puzzle::{self, Rules};
use hanoi_core::scoring::{InputMethod, ScoredTrial, TrialScores};
use hanoi_core::session::EndReason;

type Trial = Column<ScoredTrial>;
type Problem = Column<puzzle::Problem>;
type Score = Column<TrialScores>;

#[rustfmt::skip]
pub(in crate::formats::export) static TRIAL: &[Trial] = &[
    Trial::count("trial", "Trial number", |t| Some(t.number))
        .means("Counts presentations within the session from 1, practice and repeats included."),
    Trial::text("block", "Block", |t| t.entry.block.as_str().into())
        .means("The block's name in the protocol; practice or test if it gives none."),
    Trial::text("problem_id", "Problem", |t| t.entry.id.as_str().into())
        .means("The trial's id in the protocol, or p and its place in the file. The same whatever the order."),
    Trial::count("exposure", "Presentation of this problem", |t| Some(t.exposure.into()))
        .means("1 for the first presentation in this session, 2 for the next, and so on."),
    Trial::flag("counts_in_score", "Counts in the session scores", |t| Some(t.counts_in_score))
        .means("The first presentation of a problem that is not practice, and whose kind is problem."),
    Trial::flag("practice", "Practice trial", |t| Some(t.entry.practice))
        .means("Practice never enters a session score."),
    Trial::choice("kind", "Kind of trial", EntryKind::NAMES, |t| Some(t.entry.manner.kind.name()))
        .means("Only problem is scored. In a baseline each move is shown, and any other is refused as other_violation."),
];

#[rustfmt::skip]
pub(in crate::formats::export) static PROBLEM: &[Problem] = &[
    Problem::text("start", "Start state", |p| p.start.to_string().into())
        .means("One peg letter per disk, smallest first. A is the leftmost peg."),
    Problem::text("goal", "Goal", |p| p.goal.to_string().into())
        .means("A state, or colours-apart."),
    Problem::count("disks", "Number of disks", |p| Some(p.disks().into())),
    Problem::count("pegs", "Number of pegs", |p| Some(p.puzzle.pegs.into())),
    Problem::text("routes", "Allowed routes", |p| p.puzzle.routes.to_string().into())
        .means("any, adjacent, cyclic, or a list of from-to pairs."),
    Problem::text("costs", "Costs of routes", |p| p.puzzle.costs.to_string().into())
        .means("A route that is not listed costs 1. Empty where the problem is judged by moves."),
    Problem::choice("rules", "Rules", Rules::NAMES, |p| Some(p.puzzle.rules.name())),
];

#[rustfmt::skip]
pub(in crate::formats::export) static TRIAL_RESULT: &[Trial] = &[
    Trial::choice("end_reason", "Why the trial ended", EndReason::NAMES, |t| t.end_reason.map(EndReason::name))
        .means("The three limits, gave_up and unsolved (imported, with no reason given) are failures. skipped, aborted and interrupted say nothing about the participant. Empty while the trial runs."),
    Trial::count("points", "Points earned", |t| t.points).unit("points")
        .means("For a counted trial that was solved or failed, where the protocol awards points."),
    Trial::flag("criterion_met", "Criterion was met", |t| matches!(t.entry.repeats, Repeats::ToCriterion { .. }).then_some(t.trials_to_criterion.is_some()))
        .means("For a problem repeated to a criterion. The same in each of its rows."),
    Trial::count("trials_to_criterion", "Tries to the criterion", |t| t.trials_to_criterion.map(u64::from)).unit("trials")
        .means("The tries up to and including the one that met the criterion. The same in each of the problem's rows; empty if it was never met."),
    Trial::flag("solution_shown", "Solution was demonstrated", |t| Some(t.entry.shown.solution))
        .means("The protocol showed this problem being solved before its first presentation."),
    Trial::millis("onset_ms", "Onset within the session", |t| t.onset)
        .means("From the session's start to the first frame that showed the problem, leaving out any time between an interruption and its resumption."),
    Trial::millis("paused_ms", "Time paused", |t| t.paused)
        .means("Left out of every other time of the trial."),
    Trial::millis("slept_ms", "Time for which the computer slept", |t| t.slept)
        .means("Above 0, the computer went to sleep during the trial. That time is left out of the trial's other times, but the participant was disturbed."),
    Trial::millis("longest_frame_ms", "Longest frame", |t| t.longest_frame)
        .means("The longest that the screen took to be redrawn, or to answer an input, during the trial. A large value means that the participant saw it freeze."),
    Trial::count("focus_losses", "Losses of focus", |t| t.focus_losses.map(u64::from))
        .means("How often another window took the keyboard during the trial. Being without it at the onset counts as one."),
    Trial::choice("look", "Look of the puzzle", Look::NAMES, |t| t.onset.filter(|_| t.input_method != Some(InputMethod::Wooden)).map(|_| t.entry.manner.look.name()))
        .means("Empty on a wooden tower, and for an imported trial."),
    Trial::choice("input_asked", "Input that the protocol asked for", InputRule::NAMES, |t| t.onset.map(|_| t.entry.manner.input.name())),
    Trial::choice("input_method", "Way of input", InputMethod::NAMES, |t| t.input_method.map(InputMethod::name))
        .means("The device of at least nine in ten of the trial's attempts, or else mixed."),
    Trial::count("ignored_presses", "Ignored presses", |t| t.ignored_presses.map(u64::from))
        .means("Taken for a tremor, a palm or a second finger, or made with another device than was asked for. Each is in the log."),
    Trial::millis("delay_ms", "Timed delay before it", |t| t.entry.manner.delay_us.filter(|_| t.exposure == 1))
        .means("As the protocol set it. onset_ms tells the whole time since the trial before."),
    Trial::count("baseline_trial", "Its motor baseline", |t| Some(t.baseline?.trial))
        .means("The number of the trial that replayed this one, or else that showed a shortest solution of the same problem."),
    Trial::millis("baseline_first_move_ms", "Baseline time to the first move", |t| t.baseline?.first_move),
    Trial::millis("baseline_total_ms", "Baseline time", |t| t.baseline?.total),
    Trial::millis("thinking_first_move_ms", "Thinking time before the first move", |t| t.baseline?.thinking_first_move)
        .means("first_move_ms - baseline_first_move_ms. It can be negative."),
    Trial::millis("thinking_ms", "Thinking time", |t| t.baseline?.thinking)
        .means("total_ms - baseline_total_ms, where both had the same number of moves. It can be negative."),
];

#[rustfmt::skip]
pub(crate) static TRIAL_SCORES: &[Score] = &[
    Score::count("optimal_moves", "Fewest possible moves", |s| s.in_moves.optimal).unit("moves")
        .means("The fewest legal moves from the start to the goal. Empty where routes have costs."),
    Score::count("moves", "Moves", |s| Some(s.moves)).unit("moves")
        .means("Legal moves. Refused attempts and slips are not moves."),
    Score::flag("solved", "Solved", |s| Some(s.solved))
        .means("The last state is the goal."),
    Score::flag("solved_optimally", "Solved optimally", |s| Some(s.solved_optimally))
        .means("Solved in the fewest moves or, where routes have costs, at the least cost."),
    Score::count("excess_moves", "Moves beyond the optimum", |s| s.in_moves.excess).unit("moves")
        .means("Moves made, less the fewest possible. Empty if unsolved, or where routes have costs."),
    Score::number("efficiency", "Efficiency", |s| s.in_moves.efficiency).unit("ratio")
        .means("The fewest possible moves divided by the moves made. Empty if unsolved, or where routes have costs."),
    Score::count("distance_remaining", "Distance left to the goal", |s| s.distance_remaining)
        .means("The fewest moves, or the least cost, from the last state to the goal."),
    Score::count("wasted_moves", "Wasted moves", |s| s.wasted_moves).unit("moves")
        .means("moves + distance_remaining - optimal_moves; defined for unsolved trials too. Never pool it across rule sets."),
    Score::count("rule_violations", "Rule violations", |s| Some(s.rule_violations)).unit("attempts")
        .means("Attempts that broke a rule, such as a larger disk on a smaller one."),
    Score::count("slips", "Slips", |s| Some(s.slips)).unit("attempts")
        .means("Presses on an empty peg, and disks put back. Motor or interface noise, kept apart from rule violations."),
    Score::count("suboptimal_moves", "Moves that were not optimal", |s| Some(s.suboptimal_moves)).unit("moves")
        .means("Legal moves that are sideways or away."),
    Score::count("first_suboptimal_move", "First move that was not optimal", |s| s.first_suboptimal_move)
        .means("Its place among the legal moves, from 1. Empty if there was none."),
    Score::count("reversals", "Reversals", |s| Some(s.reversals)).unit("moves")
        .means("Legal moves that restore the state from before the previous legal move."),
    Score::count("revisits", "Revisits", |s| Some(s.revisits)).unit("moves")
        .means("Legal moves that reach a state already seen in this trial, the start included."),
    Score::millis("first_pickup_ms", "Time to the first pick-up", |s| s.first_pickup)
        .means("From the onset to the first time that a disk is lifted."),
    Score::millis("first_move_ms", "Planning time", |s| s.first_move)
        .means("From the problem's appearance to the end of the first legal move, since people also think with a disk in hand."),
    Score::millis("total_ms", "Time taken", |s| s.total)
        .means("From the problem's appearance to the trial's end, without pauses. For an interrupted trial, to the last thing recorded."),
    Score::millis("median_intermove_ms", "Median time between moves", |s| s.median_intermove)
        .means("The median gap between the drops of successive legal moves."),
    Score::millis("ms_per_move", "Time per move", |s| s.per_move)
        .means("total_ms / moves."),
    Score::millis("ms_per_optimal_move", "Time per necessary move", |s| s.per_optimal_move)
        .means("total_ms / optimal_moves. Empty if unsolved, or where routes have costs."),
    Score::count("cost", "Cost", |s| s.in_cost.spent).unit("cost")
        .means("The summed cost of the legal moves. Only where routes have costs."),
    Score::count("optimal_cost", "Least possible cost", |s| s.in_cost.optimal).unit("cost")
        .means("Only where routes have costs."),
    Score::count("excess_cost", "Cost beyond the optimum", |s| s.in_cost.excess).unit("cost")
        .means("cost - optimal_cost. Empty if unsolved."),
    Score::number("cost_efficiency", "Efficiency in cost", |s| s.in_cost.efficiency).unit("ratio")
        .means("optimal_cost / cost. Empty if unsolved."),
];
