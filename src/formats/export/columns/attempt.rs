//! The columns of one attempt at a move.

use hanoi_core::micros::Micros;
use hanoi_core::puzzle::{Outcome, Peg};
use hanoi_core::scoring::{Quality, ScoredAttempt};
use hanoi_core::session::{Device, StampSource};

use crate::formats::export::column::Column;

type AttemptColumn = Column<ScoredAttempt>;

#[rustfmt::skip]
pub(in crate::formats::export) static ATTEMPT: &[AttemptColumn] = &[
    AttemptColumn::count("attempt", "Attempt number", |attempt| Some(attempt.number))
        .means("Counts pick-ups within the trial from 1, refused ones and presses on an empty peg included."),
    AttemptColumn::count("disk", "Disk lifted", |attempt| attempt.disk.map(u64::from))
        .means("A ball of the Tower of London is 1 to 5 for R, G, B, Y and P. 1 is the smallest. Empty for a press on an empty peg."),
    AttemptColumn::count("second_disk", "Disk that moved along", |attempt| attempt.second_disk.map(u64::from))
        .means("The partner that follows under the Fibonacci rules."),
    AttemptColumn::text("from", "Source peg", |attempt| attempt.recorded.from.map_or("", Peg::name).into())
        .means("The peg that was pressed first; A is the leftmost."),
    AttemptColumn::text("to", "Target peg", |attempt| attempt.recorded.to.map_or("", Peg::name).into())
        .means("Empty if no disk was lifted, or it was let go away from every peg, or it was still held at the end."),
    AttemptColumn::choice("outcome", "What came of the attempt", Outcome::NAMES, |attempt| Some(attempt.outcome.name()))
        .means("legal is a move. empty_peg and put_back are slips. forbidden_route, larger_on_smaller and other_violation are rule violations. unfinished counts as nothing."),
    AttemptColumn::choice("quality", "Quality of the move", Quality::NAMES, |attempt| attempt.quality.map(Quality::name))
        .means("For legal moves: optimal if it lies on a shortest solution from there, away if the distance rises, otherwise sideways."),
    AttemptColumn::flag("void", "Corrected as a mis-key", |attempt| Some(attempt.recorded.void))
        .means("A void attempt counts as nothing."),
    AttemptColumn::count("move_cost", "Cost of the move", |attempt| attempt.cost)
        .means("For legal moves: the cost of the route, which is 1 unless the problem lists another."),
    AttemptColumn::text("state_before", "State before", |attempt| attempt.state_before.to_string().into())
        .means("In the notation of start."),
    AttemptColumn::text("state_after", "State after", |attempt| attempt.state_after.to_string().into())
        .means("Only a legal move changes the state."),
    AttemptColumn::count("distance_before", "Distance to the goal before", |attempt| attempt.distance_before)
        .means("The fewest legal moves, or the least cost, from state_before to the goal."),
    AttemptColumn::count("distance_after", "Distance to the goal after", |attempt| attempt.distance_after)
        .means("The fewest legal moves, or the least cost, from state_after to the goal."),
    AttemptColumn::millis("pickup_ms", "Time of the pick-up", |attempt| attempt.recorded.pickup)
        .means("From the trial's onset, without pauses."),
    AttemptColumn::millis("drop_ms", "Time of the drop", |attempt| attempt.recorded.drop)
        .means("From the trial's onset, without pauses. For an unfinished attempt, when the trial ended or was paused."),
    AttemptColumn::millis("think_ms", "Time before the pick-up", |attempt| attempt.think_time)
        .means("From the previous attempt's drop, or the onset, to this pick-up."),
    AttemptColumn::millis("carry_ms", "Time with the disk in hand", |attempt| attempt.carry_time)
        .means("From this pick-up to this drop."),
    AttemptColumn::millis("since_move_ms", "Time since the last move", |attempt| attempt.time_since_move)
        .means("From the previous legal move's drop, or the onset, to this drop. Slips do not reset it."),
    AttemptColumn::choice("input_device", "Input device", Device::NAMES, |attempt| Some(attempt.recorded.input?.device.name()))
        .means("What the disk was picked up with."),
    AttemptColumn::choice("stamp_source", "Source of the times", StampSource::NAMES, |attempt| Some(attempt.recorded.input?.stamp.name()))
        .means("The less exact of the pick-up's and the drop's. xinput2, wayland and raw_input: a thread that does nothing else. win_pointer and nsevent: the system's own date. browser: the date that the browser gave the event. frame: when the window's next frame began."),
    AttemptColumn::millis("pickup_lag_ms", "Wait for the pick-up's frame", pickup_lag)
        .means("From the pick-up to the frame that handled it. It is not part of any other time."),
    AttemptColumn::millis("drop_lag_ms", "Wait for the drop's frame", |attempt| attempt.recorded.drop_lag)
        .means("From the drop to the frame that handled it. It is not part of any other time."),
    AttemptColumn::count("legal_options", "Legal moves on offer", |attempt| Some(attempt.decision.as_ref()?.legal_options.into())).unit("moves")
        .means("For legal moves: how many there were in state_before."),
    AttemptColumn::count("optimal_options", "Optimal moves on offer", |attempt| Some(attempt.decision.as_ref()?.optimal_options.into())).unit("moves")
        .means("For legal moves: how many of legal_options were optimal."),
    AttemptColumn::flag("goal_conflict", "Goal conflict", |attempt| attempt.decision.as_ref()?.has_goal_conflict)
        .means("For legal moves: every optimal move from state_before lowers the number of pieces in their goal place. Empty for colours-apart."),
    AttemptColumn::count("subgoal_depth", "Depth of sub-goals", |attempt| attempt.decision.as_ref()?.subgoal_depth.map(u64::from))
        .means("For legal moves on three pegs with the usual rules: how many disks had to be cleared away, one for the sake of the next, before the largest misplaced disk could move."),
];

fn pickup_lag(attempt: &ScoredAttempt) -> Option<Micros> {
    match (attempt.recorded.pickup, attempt.recorded.input) {
        (Some(_), Some(input)) => Some(input.lag),
        _ => None,
    }
}
