//! Making a verified copy of the database, and going back to one.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use rusqlite::{Connection, OpenFlags};

use super::check::{Depth, verify_pages};
use super::shelf::{Occasion, Shelf};
use super::{Change, Store, copy_pages, live, side_file};
use crate::error::{Error, Result};
use crate::files::{self, Draft};
use hanoi_core::text::counted;

impl Store {
    pub(crate) fn shelf(&self) -> Shelf {
        Shelf::of(&self.real_path)
    }

    /// Adds a backup to the shelf. Old ones go only once the new one is verified.
    pub(crate) fn back_up(&self, occasion: Occasion) -> Result<PathBuf> {
        let shelf = self.shelf();
        let turn = shelf.take_turn()?;
        let path = shelf.next_name(&turn, occasion);
        self.write_copy(&path)?;
        shelf.rotate(&turn);
        Ok(path)
    }

    /// A copy under a name of the user's own, which must be new. It is never rotated.
    pub(crate) fn copy_to(&self, path: &Path) -> Result<()> {
        if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(format!(
                "{}: this is a folder. Name a file in it, or use --folder.",
                path.display()
            )
            .into());
        }
        files::check_unused(path)?;
        files::create_folder(files::folder_of(path))?;
        let real =
            files::real_path(files::folder_of(path))?.join(path.file_name().unwrap_or_default());
        if [
            "wal",
            "shm",
            "journal",
            "pin",
            "erased",
            "backups",
            "backups.json",
        ]
        .iter()
        .any(|side| self.side_file(side) == real)
        {
            return Err(format!(
                "{}: the database needs this name itself. Choose another.",
                path.display()
            )
            .into());
        }
        self.write_copy(path)?;
        self.shelf().remember_copy(real)
    }

    /// One closed file, which needs no other beside it, and appears only once it has been verified.
    fn write_copy(&self, path: &Path) -> Result<()> {
        let draft = Draft::new(path)?;
        let write = || {
            let mut copy = Connection::open(draft.path())?;
            copy.pragma_update(None, "journal_mode", "OFF")?;
            copy_pages(&self.connection, &mut copy)?;
            copy.pragma_update(None, "journal_mode", "DELETE")?;
            drop(copy);
            verify_pages(
                &Connection::open_with_flags(draft.path(), OpenFlags::SQLITE_OPEN_READ_ONLY)?,
                Depth::Full,
            )
        };
        write().map_err(|fault| {
            let culprit = if fault.is_damage() {
                &self.given_path
            } else {
                path
            };
            fault.explain(culprit)
        })?;
        draft.publish()
    }

    /// Puts a backup in the place of the database, which may be damaged or gone, and is kept.
    /// Those who were erased since the backup stay erased.
    pub(crate) fn restore(database: &Path, backup: &Path) -> Result<String> {
        let source = Self::open_copy(backup)?;
        source.read(|copy| verify_pages(copy, Depth::Full))?;
        // A link may have outlived the file that it leads to.
        let target = fs::read_link(database).map(|target| files::folder_of(database).join(target));
        files::create_private(target.as_deref().unwrap_or(database))?;
        let mut current = Self::connect(database, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        if current.real_path == source.real_path {
            return Err(format!(
                "{}: this is the database itself. Name a backup of it.",
                backup.display()
            )
            .into());
        }
        current.check_is_not_foreign()?;
        live::check_no_life_sign(&current.real_path)?;

        // A damaged file gives up no markers, but those beside it are the same.
        let markers = [
            current.stored_markers().unwrap_or_default(),
            current.markers_beside()?,
        ]
        .concat();
        let left_out = source.uphold_erasures(&markers)?;
        let name = backup.file_name().unwrap_or_default().to_string_lossy();
        let name = if current
            .shelf()
            .backups()
            .iter()
            .any(|own| own.path == source.real_path)
        {
            &name
        } else {
            "a copy"
        };
        source.audit(Change::new(format!("Restored the database from {name}")))?;
        source.scrub()?;

        let kept = current.keep_before_replacing()?;
        match copy_pages(&source.connection, &mut current.connection) {
            Err(fault) if fault.is_damage() => {
                let path = current.real_path.clone();
                drop(current);
                // A log that was left beside the new file would be taken for its own.
                remove_if_there(&side_file(&path, "wal"))
                    .and_then(|()| remove_if_there(&side_file(&path, "shm")))?;
                source.write_copy(&path)?;
            }
            copied => copied.map_err(|fault| fault.explain(database))?,
        }
        let sessions = counted(Self::open_existing(database)?.session_count()?, "session");
        let erased = left_out
            .describe()
            .map(|erased| format!("Left out, as erased since: {erased}."));
        let kept =
            kept.map(|kept| format!("The file that it replaced is kept as {}.", kept.display()));
        let lines = [
            Some(format!("Restored {sessions} from {}.", backup.display())),
            erased,
            kept,
        ];
        Ok(lines.into_iter().flatten().collect::<Vec<_>>().join("\n"))
    }

    /// As a backup if it can be one, or else byte for byte. None if there is nothing in it.
    fn keep_before_replacing(&self) -> Result<Option<PathBuf>> {
        if self.size_bytes() == 0 {
            return Ok(None);
        }
        if !verify_pages(&self.connection, Depth::Full).is_err_and(|fault| fault.is_damage()) {
            return self.back_up(Occasion::Replaced).map(Some);
        }
        let shelf = self.shelf();
        let turn = shelf.take_turn()?;
        let kept = shelf.next_name(&turn, Occasion::Damaged);
        for (from, to) in [
            (self.side_file("wal"), side_file(&kept, "wal")),
            (self.real_path.clone(), kept.clone()),
        ] {
            if fs::metadata(&from).is_ok_and(|about| about.len() > 0) {
                let mut original =
                    File::open(&from).map_err(|cause| Error::file("read", &from, &cause))?;
                files::write_whole(&to, |copy| io::copy(&mut original, copy).map(drop))?;
                // On Unix, closing any handle to a file drops every lock that this program has on it.
                #[cfg(unix)]
                std::mem::forget(original);
            }
        }
        Ok(Some(kept))
    }
}

fn remove_if_there(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(cause) if cause.kind() != io::ErrorKind::NotFound => {
            Err(Error::file("remove", path, &cause))
        }
        _ => Ok(()),
    }
}
