//! Files as people save them, and as health data should be kept.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::error::{Error, Result};
use crate::named::{closest, quoted};
use crate::progress::Progress;
use crate::protocol::{self, FormRequest, Protocol};
use crate::study::Design;

pub(crate) const MEGABYTE: u64 = 1_000_000;
const LARGEST_PROTOCOL_MB: u64 = 2;
const LARGEST_STUDY_MB: u64 = 10;

/// A text file in any usual encoding, with plain line ends.
pub(crate) fn read_text(path: &Path, largest_mb: u64) -> Result<String> {
    decode(read_bytes(path, largest_mb)?).map_err(|why| format!("{}: {why}", path.display()).into())
}

pub(crate) fn read_bytes(path: &Path, largest_mb: u64) -> Result<Vec<u8>> {
    let too_large = || {
        format!(
            "{}: it is larger than the limit of {largest_mb} MB. Check that it is the right file, or split it.",
            path.display()
        )
    };
    let largest = largest_mb * MEGABYTE;
    let file = File::open(path).map_err(|cause| Error::file("read", path, &cause))?;
    let size = file.metadata().map_or(0, |about| about.len());
    if size > largest {
        return Err(too_large().into());
    }
    let mut bytes = Vec::with_capacity(size as usize);
    // A pipe has no size to look at beforehand.
    file.take(largest + 1)
        .read_to_end(&mut bytes)
        .map_err(|cause| Error::file("read", path, &cause))?;
    if bytes.len() as u64 > largest {
        return Err(too_large().into());
    }
    Ok(bytes)
}

pub(crate) fn decode(bytes: Vec<u8>) -> Result<String, &'static str> {
    const NOT_TEXT: &str = "it is not plain text. Save it again as CSV or plain text, in UTF-8.";
    if [&b"PK\x03\x04"[..], b"\xd0\xcf\x11\xe0", b"{\\rtf"]
        .iter()
        .any(|magic| bytes.starts_with(magic))
    {
        return Err(
            "it is a workbook or a word processor's document. Use Save As to make a CSV or plain text file of it.",
        );
    }
    let encoding = Encoding::for_bom(&bytes)
        .map(|(encoding, _)| encoding)
        .or(match bytes[..] {
            [1..=u8::MAX, 0, ..] => Some(UTF_16LE),
            [0, 1..=u8::MAX, ..] => Some(UTF_16BE),
            _ => None,
        });
    let mut text = match encoding {
        Some(encoding) => match encoding.decode_with_bom_removal(&bytes) {
            (text, false) => text.into_owned(),
            (_, true) => return Err(NOT_TEXT),
        },
        None => String::from_utf8(bytes)
            .unwrap_or_else(|other| WINDOWS_1252.decode(other.as_bytes()).0.into_owned()),
    };
    if text.contains('\0') {
        return Err(NOT_TEXT);
    }
    if text.contains('\r') {
        // A program that writes CRLF through Windows' text mode doubles the CR.
        for line_end in ["\r\r\n", "\r\n", "\r"] {
            if text.contains(line_end) {
                text = text.replace(line_end, "\n");
            }
        }
    }
    // The end-of-file mark of old DOS programs.
    text.truncate(text.trim_end_matches('\x1a').len());
    Ok(text)
}

/// A built-in protocol by its name, or else a protocol file.
pub(crate) fn load_protocol(name_or_path: &Path) -> Result<Protocol> {
    let name = name_or_path.to_string_lossy();
    if let Some(protocol) = protocol::built_in(&name) {
        return protocol;
    }
    if !name_or_path.exists() && !name.contains(['.', '/', '\\']) {
        let meant = closest(&name, protocol::built_in_names())
            .map(|meant| format!(" Did you mean {meant}?"));
        let known = protocol::built_in_names().collect::<Vec<_>>().join(", ");
        let (name, meant) = (quoted(&name), meant.unwrap_or_default());
        return Err(format!(
            "There is no protocol or file named {name}.{meant} The built-in ones are {known}."
        )
        .into());
    }
    let mut protocol = Protocol::parse(&name, &read_text(name_or_path, LARGEST_PROTOCOL_MB)?)?;
    protocol.folder = std::path::absolute(folder_of(name_or_path)).ok();
    Ok(protocol)
}

/// A study file, with the text of each protocol that it only names: a built-in one, or a file beside it.
pub(crate) fn load_study(path: &Path) -> Result<Design> {
    let mut design = Design::parse(&path.to_string_lossy(), &read_text(path, LARGEST_STUDY_MB)?)?;
    let in_file = |error| format!("{}: {error}", path.display());
    let names: std::collections::BTreeSet<String> = design.protocol_names().cloned().collect();
    for name in names {
        let protocol = match design.protocols.get(&name) {
            Some(text) => Protocol::parse(&name, text),
            None if folder_of(path).join(&name).is_file() => {
                load_protocol(&folder_of(path).join(&name))
            }
            None => load_protocol(Path::new(&name)),
        };
        design
            .protocols
            .insert(name, protocol.map_err(in_file)?.text);
    }
    design.check().map_err(in_file)?;
    Ok(design)
}

/// Generates parallel forms into a folder, and says what was written and with what compromises.
pub(crate) fn write_forms(
    model: &Protocol,
    request: &FormRequest,
    folder: &Path,
    progress: &Progress,
) -> Result<String> {
    let forms = protocol::generate_forms(model, request, progress)?;
    let file_name = |form: &Protocol| name_part(&form.name) + ".toml";
    let names: Vec<String> = forms.protocols.iter().map(file_name).collect();
    names
        .iter()
        .try_for_each(|name| check_unused(&folder.join(name)))?;
    for (form, name) in forms.protocols.iter().zip(&names) {
        write_new(&folder.join(name), |file| {
            io::Write::write_all(file, form.text.as_bytes())
        })?;
    }
    let written = format!("Wrote {} in {}.", names.join(", "), folder.display());
    Ok([vec![written], forms.notes].concat().join("\n"))
}

/// For writing a file that only its owner can read.
pub(crate) fn private_file() -> fs::OpenOptions {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true);
    options
}

pub(crate) fn private_folders() -> fs::DirBuilder {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true);
    builder
}

/// Makes an empty private file, and its folder, unless the file is there.
pub(crate) fn create_private(path: &Path) -> Result<()> {
    create_folder(folder_of(path))?;
    match private_file().create_new(true).open(path) {
        Err(cause) if cause.kind() != io::ErrorKind::AlreadyExists => {
            Err(Error::file("create", path, &cause))
        }
        _ => Ok(()),
    }
}

pub(crate) fn create_folder(path: &Path) -> Result<()> {
    if path.is_file() {
        return Err(format!(
            "{}: this is a file, where a folder is needed. Choose another name.",
            path.display()
        )
        .into());
    }
    private_folders()
        .create(path)
        .map_err(|cause| Error::file("create", path, &cause))
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

/// An absolute path. On Unix links are resolved, as SQLite does for its own side files.
pub(crate) fn real_path(path: &Path) -> Result<PathBuf> {
    let resolved = if cfg!(unix) {
        path.canonicalize()
    } else {
        std::path::absolute(path)
    };
    resolved.map_err(|cause| Error::file("open", path, &cause))
}

/// A guess from the names in the path.
pub(crate) fn looks_synced_or_remote(path: &Path) -> bool {
    const SYNCED: &[&str] = &[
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
    let path = path.to_string_lossy().to_lowercase();
    let is_share =
        path.starts_with(r"\\") && !path.starts_with(r"\\?\") || path.starts_with(r"\\?\unc");
    is_share
        || path
            .split(['/', '\\'])
            .rev()
            .skip(1)
            .any(|folder| SYNCED.iter().any(|name| folder.starts_with(name)))
}

/// Where a person would look for what they saved.
pub(crate) fn documents_folder() -> PathBuf {
    let folders = directories::UserDirs::new();
    folders
        .map(|folders| folders.document_dir().unwrap_or(folders.home_dir()).into())
        .unwrap_or_default()
}

/// Writes a whole file under a name that is not yet taken.
pub(crate) fn write_new(
    path: &Path,
    write: impl FnOnce(&mut Draft) -> io::Result<()>,
) -> Result<()> {
    check_unused(path)?;
    write_whole(path, write)
}

/// With the kind of file after it, the words by which we know that we wrote one.
pub(crate) const SIGNATURE: &str = "Hanoi Lab";

/// Writes a file that carries our signature. It replaces only another of its kind, or an empty one.
pub(crate) fn write_signed(
    path: &Path,
    kind: &str,
    write: impl FnOnce(&mut Draft) -> io::Result<()>,
) -> Result<()> {
    let mut start = Vec::new();
    let was_read = File::open(path)
        .and_then(|file| file.take(2 * MEGABYTE).read_to_end(&mut start))
        .is_ok();
    if !(was_read
        && (start.is_empty()
            || String::from_utf8_lossy(&start).contains(&format!("{SIGNATURE} {kind}"))))
    {
        check_unused(path)?;
    }
    write_whole(path, write)
}

/// Users' text as part of a file's name, so that it can name no other folder.
pub(crate) fn name_part(text: &str) -> String {
    text.chars()
        .take(100)
        .map(|c| {
            if c.is_alphanumeric() || c == '-' {
                c
            } else {
                '_'
            }
        })
        .collect()
}

/// Replaces a file of our own in one step.
pub(crate) fn write_whole(
    path: &Path,
    write: impl FnOnce(&mut Draft) -> io::Result<()>,
) -> Result<()> {
    create_folder(folder_of(path))?;
    let mut draft = Draft::new(path)?;
    write(&mut draft).map_err(|cause| Error::file("write", path, &cause))?;
    draft.publish()
}

pub(crate) fn check_unused(path: &Path) -> Result<()> {
    if path.exists() {
        Err(format!(
            "{}: this exists already, and was left as it is. Choose another name.",
            path.display()
        )
        .into())
    } else {
        Ok(())
    }
}

pub(crate) const DRAFT_PREFIX: &str = ".hanoi-";

/// A file that appears under its name only once it is whole, readable by its owner alone.
pub(crate) struct Draft {
    file: tempfile::NamedTempFile,
    destination: PathBuf,
}

impl Draft {
    pub(crate) fn new(destination: &Path) -> Result<Self> {
        Self::within(folder_of(destination), destination)
    }

    /// `folder` is on the same disk as the destination.
    pub(crate) fn within(folder: &Path, destination: &Path) -> Result<Self> {
        let file = tempfile::Builder::new()
            .prefix(DRAFT_PREFIX)
            .suffix(".part")
            .tempfile_in(folder);
        let file = file
            .map_err(|cause| Error::file("write", destination, &io::Error::from(cause.kind())))?;
        Ok(Self {
            file,
            destination: destination.into(),
        })
    }

    pub(crate) fn path(&self) -> &Path {
        self.file.path()
    }

    pub(crate) fn publish(self) -> Result<()> {
        let Self { file, destination } = self;
        let published = file
            .as_file()
            .sync_all()
            .and_then(|()| Ok(file.persist(&destination)?));
        published.map_err(|cause| Error::file("write", &destination, &cause))?;
        // The new name outlives a power cut only once its folder is synced, which not every system can do.
        let _ = File::open(folder_of(&destination)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

impl io::Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.as_file_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
