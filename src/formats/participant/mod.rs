//! What a participant reads and is shown, whether in the window or on the page.

pub(crate) mod example_script;
pub(crate) mod pacing;
pub(crate) mod screens;
pub(crate) mod sub_goals;
pub(crate) mod wording;
