use crate::formats::export::column::Column;
use hanoi_core::puzzle::{Outcome, Peg};
use hanoi_core::scoring::{Quality, ScoredAttempt};
use hanoi_core::session::{Device, StampSource};

type Attempt = Column<ScoredAttempt>;

#[rustfmt::skip]
pub(in crate::formats::export) static ATTEMPT: &[Attempt] = &[
    Attempt::count("attempt", "Attempt number", |a| Some(a.number))
        .means("Counts pick-ups within the trial from 1, refused ones and presses on an empty peg included."),
    Attempt::count("disk", "Disk lifted", |a| a.disk.map(u64::from))
        .means("1 is the smallest. Empty for a press on an empty peg."),
    Attempt::count("second_disk", "Disk that moved along", |a| a.second_disk.map(u64::from))
        .means("The partner that follows under the Fibonacci rules."),
    Attempt::text("from", "Source peg", |a| a.made.from.map_or("", Peg::name).into())
        .means("The peg that was pressed first; A is the leftmost."),
    Attempt::text("to", "Target peg", |a| a.made.to.map_or("", Peg::name).into())
        .means("Empty if no disk was lifted, or it was let go away from every peg, or it was still held at the end."),
    Attempt::choice("outcome", "What came of the attempt", Outcome::NAMES, |a| Some(a.outcome.name()))
        .means("legal is a move. empty_peg and put_back are slips. forbidden_route, larger_on_smaller and other_violation are rule violations. unfinished counts as nothing."),
    Attempt::choice("quality", "Quality of the move", Quality::NAMES, |a| a.quality.map(Quality::name))
        .means("For legal moves: optimal if it lies on a shortest solution from there, away if the distance rises, otherwise sideways."),
    Attempt::flag("void", "Corrected as a mis-key", |a| Some(a.made.void))
        .means("A void attempt counts as nothing."),
    Attempt::count("move_cost", "Cost of the move", |a| a.cost)
        .means("For legal moves: the cost of the route, which is 1 unless the problem lists another."),
    Attempt::text("state_before", "State before", |a| a.state_before.to_string().into())
        .means("One peg letter per disk, smallest first."),
    Attempt::text("state_after", "State after", |a| a.state_after.to_string().into())
        .means("Only a legal move changes the state."),
    Attempt::count("distance_before", "Distance to the goal before", |a| a.distance_before)
        .means("The fewest legal moves, or the least cost, from state_before to the goal."),
    Attempt::count("distance_after", "Distance to the goal after", |a| a.distance_after)
        .means("The fewest legal moves, or the least cost, from state_after to the goal."),
    Attempt::millis("pickup_ms", "Time of the pick-up", |a| a.made.pickup)
        .means("From the trial's onset, without pauses."),
    Attempt::millis("drop_ms", "Time of the drop", |a| a.made.drop)
        .means("From the trial's onset, without pauses. For an unfinished attempt, when the trial ended or was paused."),
    Attempt::millis("think_ms", "Time before the pick-up", |a| a.think)
        .means("From the previous attempt's drop, or the onset, to this pick-up."),
    Attempt::millis("carry_ms", "Time with the disk in hand", |a| a.carry)
        .means("From this pick-up to this drop."),
    Attempt::millis("since_move_ms", "Time since the last move", |a| a.since_move)
        .means("From the previous legal move's drop, or the onset, to this drop. Slips do not reset it."),
    Attempt::choice("input_device", "Input device", Device::NAMES, |a| a.made.input.map(|input| input.device.name()))
        .means("What the disk was picked up with."),
    Attempt::choice("stamp_source", "Source of the times", StampSource::NAMES, |a| a.made.input.map(|input| input.stamp.name()))
        .means("The less exact of the pick-up's and the drop's. xinput2, wayland and raw_input: a thread that does nothing else. frame: when the window's next frame began."),
    Attempt::millis("pickup_lag_ms", "Wait for the pick-up's frame", |a| a.made.pickup.and(a.made.input).map(|input| input.lag))
        .means("From the pick-up to the frame that handled it. It is not part of any other time."),
    Attempt::millis("drop_lag_ms", "Wait for the drop's frame", |a| a.made.drop_lag)
        .means("From the drop to the frame that handled it. It is not part of any other time."),
];
