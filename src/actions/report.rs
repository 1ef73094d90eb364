//! Loading a session's results, and saving its report.
