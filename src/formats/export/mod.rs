//! The exported tables, listings and graph files. Everything that is written is handed in.
//!
//! `columns` declares each column, `tables` says which columns each table has, `rows` turns
//! participants and sessions into cells, and `writers` turns cells into the bytes of each format.

mod cell;
mod codebook;
mod column;
mod columns;
mod format;
mod graph;
mod heading;
mod layout;
mod listings;
mod methods;
mod names;
mod output_file;
mod output_folder;
mod rows;
mod study_fields;
mod tables;
mod writers;

pub(crate) use cell::Cell;
pub(crate) use columns::gains::VisitGains;
pub(crate) use columns::participant::{ParticipantRow, age_band};
pub(crate) use columns::session::{SessionPlace, SessionRow};
pub(crate) use columns::session_scores::SESSION_SCORES;
pub(crate) use columns::structure::Structure;
pub(crate) use columns::trial_scores::TRIAL_SCORES;
pub(crate) use format::Format;
pub(crate) use graph::{
    Colour, Drawing, GraphFormat, Overlay, STATE_COLOUR, coloured_edges, to_hex,
};
pub(crate) use layout::{Contents, Layout};
pub(crate) use listings::{
    AllocationRow, AuditRow, LinkRow, write_allocations, write_audit_rows, write_link_rows,
    write_recorded_scores, write_session_list, write_table,
};
pub(crate) use methods::{Methods, UsedDesign, UsedProtocol};
pub(crate) use output_folder::{MANIFEST_FILE, METHODS_FILE, OutputFolder};
pub(crate) use rows::{RowWriter, WrittenTables};
pub(crate) use tables::{OptionalColumns, Table};
