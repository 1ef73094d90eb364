//! Exporting tables, listings and graph files.
