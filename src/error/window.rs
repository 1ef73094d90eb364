//! Opening the window, and keeping it open.

use hanoi_core::puzzle::ProblemError;

use super::{Error, Panic};

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum WindowError {
    #[error("The window could not be opened: {cause}. {remedy}")]
    NoWindowSystem { cause: String, remedy: &'static str },
    #[error(
        "The window could not be opened with either renderer ({}). {remedy}",
        list(failures)
    )]
    NoRenderer {
        failures: Vec<RendererFailure>,
        remedy: &'static str,
    },
    #[error("The window was opened twice.")]
    OpenedTwice,
    #[error(
        "The window stopped: {cause}. Every move that it showed is saved. Start Hanoi Lab again \
         to resume."
    )]
    Stopped { cause: String },
    #[error("{panic}\nStart Hanoi Lab again to resume.")]
    Panicked { panic: Panic },
    /// The window that offers the backups of a database that will not open.
    #[error("{refusal}\n{panic}")]
    RescuePanicked { refusal: Box<Error>, panic: Panic },
    #[error("The window was closed before it could be measured.")]
    ClosedBeforeMeasured,
    #[error("Check the {}: {}", .0.field.name(), .0.cause)]
    InvalidProblem(ProblemError),
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum RendererFailure {
    #[error("{renderer}: {cause}")]
    Failed {
        renderer: &'static str,
        cause: String,
    },
    #[error("{renderer}: it stopped unexpectedly")]
    Panicked { renderer: &'static str },
}

fn list(failures: &[RendererFailure]) -> String {
    let texts: Vec<String> = failures.iter().map(ToString::to_string).collect();
    texts.join("; ")
}
