//! Writing files safely: whole or not at all, and readable by their owner alone.

mod atomic_file;
mod network_disk;
mod paths;
mod private;
mod removal;
mod sync;
#[cfg(test)]
mod tests;
mod write;

pub(crate) use atomic_file::{AtomicFile, TEMPORARY_FILE_PREFIX};
pub(crate) use paths::{
    folder_of, has_extension, looks_synced_or_remote, real_path, safe_file_stem,
};
pub(crate) use private::{
    create_folder, create_private_file, private_file_options, private_folder_builder,
};
pub(crate) use removal::{remove_if_there, temporary_folder};
pub(crate) use sync::sync_to_disk;
pub(crate) use write::{
    SIGNATURE, check_unused, write_new, write_new_text, write_replacing, write_signed,
};

pub(crate) const MEGABYTE: u64 = 1_000_000;
