//! The charts of a session and of a participant's history.

use hanoi_core::scoring::{Quality, ScoredSession, ScoredTrial};

use super::chart::{Chart, Extent};
use super::marks::{Anchor, INK, Mark, RULE};
use super::words;
use crate::formats::export::Colour;
use crate::research::assessment::{Measure, SessionWithScores};

// These differ in lightness too, for black-and-white printers and colour-blind readers.
const PALE: Colour = [190, 196, 204];
const BLUE: Colour = [16, 88, 150];
const ORANGE: Colour = [235, 140, 40];

/// Every presentation of a scored problem.
fn plotted_trials(session: &ScoredSession) -> impl Iterator<Item = &ScoredTrial> {
    session
        .trials
        .iter()
        .filter(|trial| trial.entry.is_scored())
}

/// The cost of a trial's moves if its puzzle has costs, and otherwise their number.
fn moves_or_cost(trial: &ScoredTrial) -> f64 {
    trial.scores.in_cost.spent.unwrap_or(trial.scores.moves) as f64
}

/// Two bars for each trial: the optimum, and what the participant used.
pub(crate) fn moves_chart(session: &ScoredSession, size: [f32; 2]) -> Chart {
    let has_costs = plotted_trials(session).any(|trial| trial.entry.problem.puzzle.is_weighted());
    let title = if has_costs {
        "Moves or cost against the optimum, by trial"
    } else {
        "Moves against the optimum, by trial"
    };
    let extent = Extent {
        highest_value: plotted_trials(session)
            .map(|trial| moves_or_cost(trial).max(trial.entry.optimum as f64))
            .fold(2.0, f64::max),
        slots: plotted_trials(session).count().max(4),
    };
    let mut chart = Chart::with_room_for_key(title, size, extent);
    chart.add_colour_key(&[("optimum", PALE), ("solved", BLUE), ("not solved", ORANGE)]);
    for (index, trial) in plotted_trials(session).enumerate() {
        let slot = index as f32;
        let colour = if trial.scores.solved { BLUE } else { ORANGE };
        chart.add_bar(slot + 0.14..slot + 0.5, trial.entry.optimum as f64, PALE);
        chart.add_bar(slot + 0.5..slot + 0.86, moves_or_cost(trial), colour);
        chart.add_axis_label(slot..slot + 1.0, &trial.number.to_string());
    }
    chart
}

struct TimedMove {
    thinking_s: f64,
    is_optimal: bool,
}

fn timed_moves(trial: &ScoredTrial) -> impl Iterator<Item = TimedMove> {
    let moves = trial.attempts.iter().filter(|attempt| attempt.is_move());
    moves.filter_map(|attempt| {
        Some(TimedMove {
            thinking_s: attempt.time_since_move?.as_s(),
            is_optimal: attempt.quality == Some(Quality::Optimal),
        })
    })
}

/// The empty slots between the bars of one trial and those of the next.
const GAP_SLOTS: usize = 3;

fn thinking_slots(trial: &ScoredTrial) -> usize {
    timed_moves(trial).count() + GAP_SLOTS
}

/// One bar for each move, grouped by trial.
pub(crate) fn thinking_chart(session: &ScoredSession, size: [f32; 2]) -> Chart {
    let used_slots: usize = plotted_trials(session).map(thinking_slots).sum();
    let extent = Extent {
        highest_value: plotted_trials(session)
            .flat_map(timed_moves)
            .map(|timed| timed.thinking_s)
            .fold(1.0, f64::max),
        slots: used_slots.max(20),
    };
    let title = "Seconds of thinking for each move, by trial";
    let mut chart = Chart::with_room_for_key(title, size, extent);
    chart.add_colour_key(&[("optimal move", BLUE), ("other move", ORANGE)]);
    let mut start = 0.0;
    for trial in plotted_trials(session) {
        for (index, timed) in timed_moves(trial).enumerate() {
            let slot = start + GAP_SLOTS as f32 / 2.0 + index as f32;
            let colour = if timed.is_optimal { BLUE } else { ORANGE };
            chart.add_bar(slot + 0.08..slot + 0.92, timed.thinking_s, colour);
        }
        let end = start + thinking_slots(trial) as f32;
        chart.add_axis_label(start - 1.0..end + 1.0, &trial.number.to_string());
        let tick_x = chart.x(end);
        let axis_y = chart.y(0.0);
        chart.add_line([tick_x, axis_y], [tick_x, axis_y + 6.0], 0.6, RULE);
        start = end;
    }
    chart
}

struct HistoryPoint<'a> {
    case: &'a SessionWithScores,
    /// In the export's unit, which may not be the unit that is shown.
    value: f64,
}

fn history_points<'a>(
    history: &'a [SessionWithScores],
    measure: &Measure,
) -> Vec<HistoryPoint<'a>> {
    let mut points = Vec::new();
    for case in history.iter().filter(|case| case.is_comparable()) {
        if let Some(value) = (measure.value)(&case.scored.scores) {
            points.push(HistoryPoint { case, value });
        }
    }
    points
}

/// The scale reaches the most that the score can be. If it has no limit, it leaves some headroom.
fn history_extent(points: &[HistoryPoint<'_>], measure: &Measure) -> Extent {
    let mut highest_value: f64 = 0.0;
    for point in points {
        let ceiling = (measure.max_value)(&point.case.scored.scores).unwrap_or(1.15 * point.value);
        highest_value = highest_value.max(measure.in_shown_unit(ceiling));
    }
    Extent {
        highest_value,
        slots: points.len().max(2),
    }
}

/// One point for each complete session. A line joins two only if they had the same protocol.
pub(crate) fn history_chart(
    history: &[SessionWithScores],
    measure: &Measure,
    size: [f32; 2],
) -> Chart {
    let points = history_points(history, measure);
    let title = format!(
        "{} across visits ({})",
        measure.label,
        measure.which_is_better()
    );
    let mut chart = Chart::without_key(&title, size, history_extent(&points, measure));
    let mut previous: Option<(&SessionWithScores, [f32; 2])> = None;
    for (index, point) in points.iter().enumerate() {
        let info = &point.case.info;
        let slot = index as f32;
        let at = [
            chart.x(slot + 0.5),
            chart.y(measure.in_shown_unit(point.value)),
        ];
        if let Some((previous_case, previous_at)) = previous
            && previous_case.info.protocol_sha256 == info.protocol_sha256
        {
            chart.add_line(previous_at, at, 1.2, BLUE);
        }
        add_labelled_square(&mut chart, at, &measure.format_score(point.value));
        let day = words::day(info.started_at.date_naive());
        chart.add_axis_label(slot..slot + 1.0, &format!("{}, {day}", info.visit));
        previous = Some((point.case, at));
    }
    chart
}

/// The label goes under the square, or above it near the axis. A crowded chart has no labels.
fn add_labelled_square(chart: &mut Chart, [x, y]: [f32; 2], label: &str) {
    chart.marks.push(Mark::Box {
        corners: [[x - 2.5, y - 2.5], [x + 2.5, y + 2.5]],
        colour: INK,
    });
    let slot_width = chart.x(1.0) - chart.x(0.0);
    if slot_width > 26.0 {
        let is_near_axis = y > chart.y(0.0) - 18.0;
        let label_y = if is_near_axis { y - 9.0 } else { y + 9.0 };
        chart.add_label([x, label_y], Anchor::Middle, label);
    }
}

/// A caution to show under the history chart, if its sessions did not all have the same protocol.
pub(crate) fn history_warning(history: &[SessionWithScores]) -> Option<String> {
    let mut versions: Vec<&SessionWithScores> =
        history.iter().filter(|case| case.is_comparable()).collect();
    versions.sort_by_key(|case| (&case.info.protocol, &case.info.protocol_sha256));
    versions.dedup_by_key(|case| &case.info.protocol_sha256);
    if versions.len() < 2 {
        return None;
    }
    let names: Vec<&str> = versions
        .iter()
        .map(|case| case.info.protocol.as_str())
        .collect();
    Some(format!(
        "These visits used different protocols, or versions of one ({}), so their scores may not \
         be comparable.",
        names.join(", ")
    ))
}
