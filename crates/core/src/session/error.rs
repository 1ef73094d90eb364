//! Why an event cannot follow the events before it.

/// Each message is written to follow the event's number, as in `event 12: no trial is running`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SessionError {
    #[error("the session has a plan already")]
    SecondPlan,
    #[error("no trial is running")]
    NoOpenTrial,
    #[error("it lifts a disk that cannot be lifted")]
    CannotLift,
    #[error("its outcome is not the one that the rules give")]
    WrongOutcome,
    #[error("its reason does not agree with the board")]
    WrongEndReason,
    #[error("it starts a trial that is not the next")]
    TrialOutOfOrder,
    #[error("no problem is left")]
    NoProblemLeft,
    #[error("there is no problem to skip")]
    NothingToSkip,
    #[error("there is no trial to repeat")]
    NothingToRepeat,
    #[error("there is no attempt to correct")]
    NothingToCorrect,
    #[error("no signal is due")]
    NoSignalDue,
    #[error("no signal is awaited")]
    NoSignalAwaited,
    #[error("its problem is not in the plan")]
    UnknownEntry,
    #[error("it names a peg that is not there")]
    UnknownPeg,
}
