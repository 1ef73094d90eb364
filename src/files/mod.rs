//! Writing files safely: whole or not at all, and readable by their owner alone.

mod atomic_file;
mod paths;
mod private;
#[cfg(test)]
mod tests;
mod write;

pub(crate) use atomic_file::{DRAFT_PREFIX, Draft};
pub(crate) use paths::{documents_folder, folder_of, looks_synced_or_remote, name_part, real_path};
pub(crate) use private::{create_folder, create_private, private_file, private_folders};
pub(crate) use write::{
    SIGNATURE, check_unused, write_new, write_new_text, write_signed, write_whole,
};

pub(crate) const MEGABYTE: u64 = 1_000_000;
