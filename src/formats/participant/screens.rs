//! What each screen around a trial says, given the state of the session.

use hanoi_core::protocol::{Entry, Look};
use hanoi_core::puzzle::Goal;
use hanoi_core::session::{EndReason, Phase, Session, Trial};

use super::wording::{self, MessageId, Transition, Wording};
use crate::formats::conditions;
use crate::formats::locale::Texts;

/// The entry that the instructions and their example are about.
pub(crate) fn first_puzzle(session: &Session) -> Option<&Entry> {
    let mut remaining = session.plan().entries.iter().skip(session.entries_done());
    remaining.find(|entry| entry.is_puzzle())
}

/// The screen before the first trial.
pub(crate) enum Opening {
    /// The rules have been taught, and this is what is left to say.
    AfterTeaching(String),
    /// They are shown with an example.
    Instructions(String),
}

impl Opening {
    /// `needs_how_to_move` is for a screen whose teaching had no room to say it.
    pub(crate) fn of(
        session: &Session,
        first: &Entry,
        texts: &Texts,
        needs_how_to_move: bool,
    ) -> Self {
        let wording = Wording::for_entry(texts, first);
        let plan = session.plan();
        let has_own_words = plan.instructions.is_some() || plan.recording.is_some();
        let skipped = skipped_introductions(session);
        if session.teaching_counts.lessons == 0 || has_own_words {
            let paragraphs = [vec![wording.instructions(plan, first)], skipped].concat();
            return Self::Instructions(paragraphs.join("\n\n"));
        }
        let mut paragraphs = [vec![wording.advice(plan, first)], skipped].concat();
        paragraphs.extend(conditions::sentences_before(first, plan, texts));
        if needs_how_to_move {
            paragraphs.push(wording.get("how-to-move"));
        }
        if first.is_solving_practice() && first.options.look == Look::Disks {
            paragraphs.push(wording.get("next-practice"));
        }
        Self::AfterTeaching(paragraphs.join("\n\n"))
    }
}

/// The introduction of an entry that is still to come has a screen of its own.
pub(crate) fn skipped_introductions(session: &Session) -> Vec<String> {
    let introduced = session.introduced_entries();
    let skipped = introduced.filter(|entry| Some(*entry) != session.current_entry());
    skipped
        .filter_map(|entry| entry.introduction.clone())
        .collect()
}

/// How the last trial went, and what comes next.
pub(crate) struct BetweenTrials<'a> {
    pub(crate) title: MessageId,
    /// The entry whose look the title is worded for.
    pub(crate) title_entry: &'a Entry,
    pub(crate) body: String,
    /// With no body, there is room to show the animals who have just got home.
    pub(crate) pictured_trial: Option<&'a Trial>,
}

#[derive(Clone, Copy)]
struct EndedTrial<'a> {
    trial: &'a Trial,
    entry: &'a Entry,
    reason: EndReason,
}

impl<'a> EndedTrial<'a> {
    fn of(session: &'a Session) -> Option<Self> {
        let trial = session.trial_just_ended()?;
        let (reason, _) = trial.end?;
        Some(Self {
            trial,
            entry: session.entry_of(trial),
            reason,
        })
    }
}

struct Title<'a> {
    id: MessageId,
    /// The entry whose look the title is worded for.
    about: &'a Entry,
}

impl<'a> BetweenTrials<'a> {
    pub(crate) fn of(session: &'a Session, next: &'a Entry, texts: &Texts) -> Self {
        let ended = EndedTrial::of(session);
        let title = title(session, ended, next);
        let body = body(Wording::for_entry(texts, next), session, ended, next);
        let has_animals = title.about.options.look == Look::Animals;
        let is_pictured = has_animals && title.id == "well-done" && body.is_empty();
        Self {
            title: title.id,
            title_entry: title.about,
            body,
            pictured_trial: session.trial_just_ended().filter(|_| is_pictured),
        }
    }
}

fn title<'a>(session: &Session, ended: Option<EndedTrial<'a>>, next: &'a Entry) -> Title<'a> {
    let about_next = |id| Title { id, about: next };
    if session.break_until().is_some() {
        return about_next("break-title");
    }
    let Some(ended) = ended else {
        return about_next("ready-first");
    };
    let id = wording::ending_title(ended.entry, ended.reason);
    // "The next one" would be wrong for a different kind of task.
    if id == "ready-next" && next.options.kind != ended.entry.options.kind {
        return about_next("ready-first");
    }
    Title {
        id,
        about: ended.entry,
    }
}

fn body(
    wording: Wording<'_>,
    session: &Session,
    ended: Option<EndedTrial<'_>>,
    next: &Entry,
) -> String {
    let mut paragraphs = Vec::new();
    if let Some(ended) = ended
        && ended.entry.shown.result_feedback
        && ended.reason == EndReason::Solved
    {
        paragraphs.extend(wording.result(ended.entry, ended.trial.tally.cost));
    }
    paragraphs.extend(
        wording.announcements(&Transition {
            last: ended.map(|ended| ended.entry),
            last_with_board: session.trials().last().map(|trial| session.entry_of(trial)),
            next,
            is_repeat: session.is_repeating()
                && session
                    .trials()
                    .last()
                    .is_some_and(|last| session.entry_of(last) == next),
        }),
    );
    if !session.is_repeating() {
        paragraphs.extend(conditions::sentences_before(
            next,
            session.plan(),
            wording.texts,
        ));
    }
    let introduced = session.introduced_entries();
    paragraphs.extend(introduced.filter_map(|entry| entry.introduction.clone()));
    paragraphs.join("\n\n")
}

/// One line beside a trial.
pub(crate) enum StatusLine {
    Fixed(String),
    /// A message with a `time`. It counts down to a time limit, and otherwise counts up.
    Clock(MessageId),
    /// A message with a `count`, which is the cost of the moves so far.
    Cost(MessageId),
}

pub(crate) fn status_lines(wording: Wording<'_>, entry: &Entry) -> Vec<StatusLine> {
    let puzzle = &entry.problem.puzzle;
    let [cost_id, optimum_id] = if puzzle.is_weighted() {
        ["cost", "lowest-cost"]
    } else {
        ["moves", "fewest-moves"]
    };
    let mut lines = Vec::new();
    if entry.is_practice {
        lines.push(StatusLine::Fixed(wording.get("practice")));
    }
    if entry.shown.clock {
        lines.push(StatusLine::Clock(match entry.limits.time_us {
            Some(_) => "time-left",
            None => "time",
        }));
    }
    if entry.shown.move_count {
        lines.push(StatusLine::Cost(cost_id));
    }
    if entry.shown.optimum {
        let line = wording.with_count(optimum_id, entry.optimum);
        lines.push(StatusLine::Fixed(line));
    }
    if puzzle.is_weighted() && !puzzle.is_restricted() && puzzle.pegs > 3 {
        lines.push(StatusLine::Fixed(wording.get("other-costs")));
    }
    lines
}

pub(crate) fn goal_title(entry: &Entry) -> MessageId {
    match entry.problem.goal {
        Goal::ColoursApart => "goal-colours",
        Goal::State(_) => "goal",
    }
}

/// The sound file of the screen that is up, if it has one.
pub(crate) fn recording(session: &Session) -> Option<&String> {
    if session.is_paused() || session.teaching().is_some() || session.awaits_practice_decision() {
        return None;
    }
    match session.phase() {
        Phase::Instructions => session.plan().recording.as_ref(),
        Phase::BetweenTrials(_) => session
            .introduced_entries()
            .find_map(|entry| entry.options.recording.as_ref()),
        _ => None,
    }
}
