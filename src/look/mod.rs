//! What the window and the page both draw: the colours and the board.

pub(crate) mod board;
pub(crate) mod theme;
