//! The columns of a trial's scores. Scoring a file of moves gives the same ones.

use hanoi_core::scoring::TrialScores;

use crate::formats::export::column::Column;

type ScoreColumn = Column<TrialScores>;

#[rustfmt::skip]
pub(crate) static TRIAL_SCORES: &[ScoreColumn] = &[
    ScoreColumn::count("optimal_moves", "Fewest possible moves", |scores| scores.in_moves.optimal).unit("moves")
        .means("The fewest legal moves from the start to the goal. Empty where routes have costs."),
    ScoreColumn::count("moves", "Moves", |scores| Some(scores.moves)).unit("moves")
        .means("Legal moves. Refused attempts and slips are not moves."),
    ScoreColumn::flag("solved", "Solved", |scores| Some(scores.solved))
        .means("The last state is the goal."),
    ScoreColumn::flag("solved_optimally", "Solved optimally", |scores| Some(scores.solved_optimally))
        .means("Solved in the fewest moves or, where routes have costs, at the least cost."),
    ScoreColumn::count("excess_moves", "Moves beyond the optimum", |scores| scores.in_moves.excess).unit("moves")
        .means("Moves made, less the fewest possible. Empty if unsolved, or where routes have costs."),
    ScoreColumn::number("efficiency", "Efficiency", |scores| scores.in_moves.efficiency).unit("ratio")
        .means("The fewest possible moves divided by the moves made. Empty if unsolved, or where routes have costs."),
    ScoreColumn::count("distance_remaining", "Distance left to the goal", |scores| scores.distance_remaining)
        .means("The fewest moves, or the least cost, from the last state to the goal."),
    ScoreColumn::count("wasted_moves", "Wasted moves", |scores| scores.wasted_moves).unit("moves")
        .means("moves + distance_remaining - optimal_moves; defined for unsolved trials too. Never pool it across rule sets."),
    ScoreColumn::count("rule_violations", "Rule violations", |scores| Some(scores.rule_violations)).unit("attempts")
        .means("Attempts that broke a rule, such as a larger disk on a smaller one."),
    ScoreColumn::count("slips", "Slips", |scores| Some(scores.slips)).unit("attempts")
        .means("Presses on an empty peg, and disks put back. Motor or interface noise, kept apart from rule violations."),
    ScoreColumn::count("suboptimal_moves", "Moves that were not optimal", |scores| Some(scores.suboptimal_moves)).unit("moves")
        .means("Legal moves that are sideways or away."),
    ScoreColumn::count("first_suboptimal_move", "First move that was not optimal", |scores| scores.first_suboptimal_move)
        .means("Its place among the legal moves, from 1. Empty if there was none."),
    ScoreColumn::count("reversals", "Reversals", |scores| Some(scores.reversals)).unit("moves")
        .means("Legal moves that restore the state from before the previous legal move."),
    ScoreColumn::count("revisits", "Revisits", |scores| Some(scores.revisits)).unit("moves")
        .means("Legal moves that reach a state already seen in this trial, the start included."),
    ScoreColumn::millis("first_pickup_ms", "Time to the first pick-up", |scores| scores.first_pickup_time)
        .means("From the onset to the first time that a disk is lifted."),
    ScoreColumn::millis("first_move_ms", "Planning time", |scores| scores.first_move_time)
        .means("From the problem's appearance to the end of the first legal move, since people also think with a disk in hand."),
    ScoreColumn::millis("total_ms", "Time taken", |scores| scores.total_time)
        .means("From the problem's appearance to the trial's end, without pauses. For an interrupted trial, to the last thing recorded."),
    ScoreColumn::millis("median_intermove_ms", "Median time between moves", |scores| scores.median_intermove_time)
        .means("The median gap between the drops of successive legal moves."),
    ScoreColumn::millis("ms_per_move", "Time per move", |scores| scores.time_per_move)
        .means("total_ms / moves."),
    ScoreColumn::millis("ms_per_optimal_move", "Time per necessary move", |scores| scores.time_per_optimal_move)
        .means("total_ms / optimal_moves. Empty if unsolved, or where routes have costs."),
    ScoreColumn::count("cost", "Cost", |scores| scores.in_cost.spent).unit("cost")
        .means("The summed cost of the legal moves. Only where routes have costs."),
    ScoreColumn::count("optimal_cost", "Least possible cost", |scores| scores.in_cost.optimal).unit("cost")
        .means("Only where routes have costs."),
    ScoreColumn::count("excess_cost", "Cost beyond the optimum", |scores| scores.in_cost.excess).unit("cost")
        .means("cost - optimal_cost. Empty if unsolved."),
    ScoreColumn::number("cost_efficiency", "Efficiency in cost", |scores| scores.in_cost.efficiency).unit("ratio")
        .means("optimal_cost / cost. Empty if unsolved."),
];
