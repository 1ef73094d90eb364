//! Making paths, and telling what kind of place one names.

use std::path::{Path, PathBuf};

use super::network_disk::is_on_network_disk;
use crate::error::{Error, Result};

const MAX_NAME_CHARS: usize = 100;

/// Windows allows 259 characters. This leaves room for the folder and the name of a backup.
const LONGEST_USUAL_WINDOWS_PATH: usize = 160;

/// How the folders of sync services and of network mounts are named, in small letters.
const SYNCED_FOLDER_PREFIXES: &[&str] = &[
    "onedrive",
    "dropbox",
    "google drive",
    "my drive",
    "icloud",
    "mobile documents",
    "cloudstorage",
    "nextcloud",
    "owncloud",
    "box sync",
    "gvfs",
];

/// The folder that holds `path`. It is `.` for a bare name.
pub(crate) fn folder_of(path: &Path) -> &Path {
    match path.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => folder,
        _ => Path::new("."),
    }
}

/// In any letter case.
pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension()
        .is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// The one path of a file, however it was typed: absolute, with links resolved, and in the capitals
/// that the disk has. Only such paths can be compared.
pub(crate) fn real_path(path: &Path) -> Result<PathBuf> {
    let resolved = match path.canonicalize() {
        Ok(canonical) if cfg!(windows) => Ok(in_usual_windows_form(canonical)),
        // The drivers of some virtual drives cannot name a file that they have opened.
        Err(_) if cfg!(windows) => std::path::absolute(path),
        outcome => outcome,
    };
    resolved.map_err(|cause| Error::file("open", path, &cause))
}

/// Takes off the `\\?\` that Windows puts first, unless the path is too long to work without it.
pub(super) fn in_usual_windows_form(canonical: PathBuf) -> PathBuf {
    let Some(text) = canonical.to_str() else {
        return canonical;
    };
    if text.encode_utf16().count() > LONGEST_USUAL_WINDOWS_PATH {
        return canonical;
    }
    if let Some(share) = text.strip_prefix(r"\\?\UNC\") {
        return format!(r"\\{share}").into();
    }
    match text.strip_prefix(r"\\?\") {
        Some(on_drive) if on_drive.get(1..2) == Some(":") => on_drive.into(),
        _ => canonical,
    }
}

/// Whether a file is on a network disk or, to judge by its path, in a synced folder.
pub(crate) fn looks_synced_or_remote(file: &Path) -> bool {
    let path = file.to_string_lossy().to_lowercase();
    let mut folders = path.rsplit(['/', '\\']).skip(1);
    is_windows_share(&path) || folders.any(is_synced_folder) || is_on_network_disk(file)
}

fn is_windows_share(path: &str) -> bool {
    // `\\?\` starts any long path, whether it is local or not.
    if path.starts_with(r"\\?\") {
        path.starts_with(r"\\?\unc")
    } else {
        path.starts_with(r"\\")
    }
}

fn is_synced_folder(name: &str) -> bool {
    SYNCED_FOLDER_PREFIXES
        .iter()
        .any(|prefix| name.starts_with(prefix))
}

/// A user's text as part of a file's name. It cannot name another folder.
pub(crate) fn safe_file_stem(text: &str) -> String {
    let mut stem = String::new();
    for character in text.chars().take(MAX_NAME_CHARS) {
        let is_safe = character.is_alphanumeric() || character == '-';
        stem.push(if is_safe { character } else { '_' });
    }
    stem
}
