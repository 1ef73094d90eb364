//! Loading a study's members and their results.
