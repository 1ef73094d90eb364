//! The charts of a session and of a participant's history.

use super::chart::{Anchor, Chart, INK, Mark, RULE};
use crate::formats::export::Colour;
use crate::research::assessment::{Case, Measure};
use hanoi_core::scoring::{Quality, ScoredSession, ScoredTrial};

// They differ in lightness too, for printers and eyes without colour.
const PALE: Colour = [190, 196, 204];
const BLUE: Colour = [16, 88, 150];
const ORANGE: Colour = [235, 140, 40];

/// Every presentation of a scored problem.
fn plotted(scored: &ScoredSession) -> Vec<&ScoredTrial> {
    scored
        .trials
        .iter()
        .filter(|trial| trial.entry.is_scored())
        .collect()
}

pub(crate) fn moves_chart(scored: &ScoredSession, size: [f32; 2]) -> Chart {
    let trials = plotted(scored);
    let spent =
        |trial: &ScoredTrial| trial.scores.in_cost.spent.unwrap_or(trial.scores.moves) as f64;
    let highest = trials
        .iter()
        .map(|trial| spent(trial).max(trial.entry.optimum as f64))
        .fold(2.0, f64::max);
    let has_costs = trials
        .iter()
        .any(|trial| trial.entry.problem.puzzle.is_weighted());
    let title = if has_costs {
        "Moves or cost against the optimum, by trial"
    } else {
        "Moves against the optimum, by trial"
    };
    let mut chart = Chart::new(
        title,
        &[("optimum", PALE), ("solved", BLUE), ("not solved", ORANGE)],
        size,
        highest,
        trials.len().max(4),
    );
    for (slot, trial) in trials
        .into_iter()
        .enumerate()
        .map(|(slot, trial)| (slot as f32, trial))
    {
        chart.bar([slot + 0.14, slot + 0.5], trial.entry.optimum as f64, PALE);
        chart.bar(
            [slot + 0.5, slot + 0.86],
            spent(trial),
            if trial.scores.solved { BLUE } else { ORANGE },
        );
        chart.name_slots([slot, slot + 1.0], &trial.number.to_string());
    }
    chart
}

pub(crate) fn thinking_chart(scored: &ScoredSession, size: [f32; 2]) -> Chart {
    const GAP_SLOTS: usize = 3;
    let moves = |trial: &ScoredTrial| -> Vec<(f64, bool)> {
        let timed = trial.attempts.iter().filter(|attempt| attempt.is_move());
        timed
            .filter_map(|attempt| {
                Some((
                    attempt.since_move?.as_s(),
                    attempt.quality == Some(Quality::Optimal),
                ))
            })
            .collect()
    };
    let trials: Vec<(u64, Vec<(f64, bool)>)> = plotted(scored)
        .into_iter()
        .map(|trial| (trial.number, moves(trial)))
        .collect();
    let highest = trials
        .iter()
        .flat_map(|(_, moves)| moves)
        .map(|&(seconds, _)| seconds)
        .fold(1.0, f64::max);
    let slots = trials
        .iter()
        .map(|(_, moves)| moves.len() + GAP_SLOTS)
        .sum::<usize>()
        .max(20);
    let mut chart = Chart::new(
        "Seconds of thinking for each move, by trial",
        &[("optimal move", BLUE), ("other move", ORANGE)],
        size,
        highest,
        slots,
    );
    let mut first = 0.0;
    for (number, moves) in trials {
        let end = first + (moves.len() + GAP_SLOTS) as f32;
        for (place, (seconds, optimal)) in moves.into_iter().enumerate() {
            let slot = first + GAP_SLOTS as f32 / 2.0 + place as f32;
            chart.bar(
                [slot + 0.08, slot + 0.92],
                seconds,
                if optimal { BLUE } else { ORANGE },
            );
        }
        chart.name_slots([first - 1.0, end + 1.0], &number.to_string());
        chart.marks.push(Mark::Line {
            ends: [
                [chart.x(end), chart.y(0.0)],
                [chart.x(end), chart.y(0.0) + 6.0],
            ],
            width: 0.6,
            colour: RULE,
        });
        first = end;
    }
    chart
}

/// Complete sessions only. A line joins two only if they had the same protocol.
pub(crate) fn history_chart(history: &[Case], measure: &Measure, size: [f32; 2]) -> Chart {
    let value = |case: &Case| (measure.value)(&case.scored.scores).filter(|_| case.is_sound());
    let points: Vec<(&Case, f64)> = history
        .iter()
        .filter_map(|case| Some((case, value(case)?)))
        .collect();
    let shown = |value: f64| value / measure.per_shown_unit();
    let highest = points
        .iter()
        .map(|&(case, value)| shown((measure.most)(&case.scored.scores).unwrap_or(1.15 * value)))
        .fold(0.0, f64::max);
    let mut chart = Chart::new(
        &format!(
            "{} across visits ({})",
            measure.label,
            measure.which_is_better()
        ),
        &[],
        size,
        highest,
        points.len().max(2),
    );
    for (place, &(case, value)) in points.iter().enumerate() {
        let (slot, at) = (
            place as f32,
            [chart.x(place as f32 + 0.5), chart.y(shown(value))],
        );
        if let Some(&(_, before)) = points[..place]
            .last()
            .filter(|(earlier, _)| earlier.info.protocol_sha256 == case.info.protocol_sha256)
        {
            chart.marks.push(Mark::Line {
                ends: [[chart.x(slot - 0.5), chart.y(shown(before))], at],
                width: 1.2,
                colour: BLUE,
            });
        }
        chart.marks.push(Mark::Box {
            corners: [[at[0] - 2.5, at[1] - 2.5], [at[0] + 2.5, at[1] + 2.5]],
            colour: INK,
        });
        if chart.x(1.0) - chart.x(0.0) > 26.0 {
            let is_low = at[1] > chart.y(0.0) - 18.0;
            chart.label(
                [at[0], at[1] + if is_low { -9.0 } else { 9.0 }],
                Anchor::Middle,
                &measure.show(value),
            );
        }
        chart.name_slots(
            [slot, slot + 1.0],
            &format!(
                "{}, {}",
                case.info.visit,
                super::words::day(case.info.started_at.date_naive())
            ),
        );
    }
    chart
}

pub(crate) fn history_warning(history: &[Case]) -> Option<String> {
    let mut versions: Vec<&Case> = history.iter().filter(|case| case.is_sound()).collect();
    versions.sort_by_key(|case| (&case.info.protocol, &case.info.protocol_sha256));
    versions.dedup_by_key(|case| &case.info.protocol_sha256);
    let names: Vec<&str> = versions
        .iter()
        .map(|case| case.info.protocol.as_str())
        .collect();
    (names.len() > 1).then(|| {
        format!(
            "These visits used different protocols, or versions of one ({}), so their scores may not be comparable.",
            names.join(", ")
        )
    })
}
