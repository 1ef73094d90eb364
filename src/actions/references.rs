//! Loading, listing and removing reference values.
