//! The typeface that the window and the report share.

pub(crate) static REGULAR: &[u8] = include_bytes!("../assets/fonts/Inter-Regular.otf");
pub(crate) static STRONG: &[u8] = include_bytes!("../assets/fonts/Inter-SemiBold.otf");
