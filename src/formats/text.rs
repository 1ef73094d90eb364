//! Reading text files in the encodings and with the line ends that people save them in.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::error::text_file::DecodeError;
use crate::error::{Error, Result, TextFileError};
use crate::files::MEGABYTE;

pub(super) const BYTE_ORDER_MARK: &str = "\u{feff}";
/// How `.xlsx`, `.docx` and other zip archives start.
pub(super) const ZIP_MAGIC: &[u8] = b"PK\x03\x04";
/// How `.xls` and `.doc` files start.
const OLD_OFFICE_MAGIC: &[u8] = b"\xd0\xcf\x11\xe0";
const RTF_MAGIC: &[u8] = b"{\\rtf";
const DOS_END_OF_FILE: char = '\x1a';

/// Reads a text file in any usual encoding. Its lines end in `\n`.
pub(crate) fn read_text(path: &Path, limit_mb: u64) -> Result<String> {
    let bytes = read_bytes(path, limit_mb)?;
    let text = decode(bytes).map_err(|cause| TextFileError::NotText {
        path: path.into(),
        cause,
    })?;
    Ok(text)
}

pub(super) fn read_bytes(path: &Path, limit_mb: u64) -> Result<Vec<u8>> {
    match read_at_most(path, limit_mb * MEGABYTE) {
        Ok(Some(bytes)) => Ok(bytes),
        Ok(None) => {
            let path = path.into();
            Err(TextFileError::TooLarge { path, limit_mb }.into())
        }
        Err(cause) => Err(Error::file("read", path, &cause)),
    }
}

/// None if the file is larger than the limit.
fn read_at_most(path: &Path, limit_bytes: u64) -> io::Result<Option<Vec<u8>>> {
    let file = File::open(path)?;
    let size_bytes = file.metadata().map_or(0, |metadata| metadata.len());
    if size_bytes > limit_bytes {
        return Ok(None);
    }
    // A pipe states no size, so the reading itself is limited too.
    let mut bytes = Vec::with_capacity(size_bytes as usize);
    file.take(limit_bytes + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit_bytes {
        return Ok(None);
    }
    Ok(Some(bytes))
}

/// Decodes UTF-8, UTF-16 or Windows-1252, and ends each line in `\n`.
pub(super) fn decode(bytes: Vec<u8>) -> Result<String, DecodeError> {
    let office_magics = [ZIP_MAGIC, OLD_OFFICE_MAGIC, RTF_MAGIC];
    if office_magics.iter().any(|magic| bytes.starts_with(magic)) {
        return Err(DecodeError::OfficeDocument);
    }
    let text = match evident_encoding(&bytes) {
        Some(encoding) => decode_as(encoding, &bytes)?,
        None => decode_utf8_or_windows(bytes),
    };
    if text.contains('\0') {
        return Err(DecodeError::Binary);
    }
    let mut text = with_plain_line_ends(text);
    text.truncate(text.trim_end_matches(DOS_END_OF_FILE).len());
    Ok(text)
}

/// The encoding that a byte order mark names, or UTF-16 if the first character has a zero byte.
fn evident_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    if let Some((encoding, _mark_length)) = Encoding::for_bom(bytes) {
        return Some(encoding);
    }
    match bytes {
        [1..=u8::MAX, 0, ..] => Some(UTF_16LE),
        [0, 1..=u8::MAX, ..] => Some(UTF_16BE),
        _ => None,
    }
}

fn decode_as(encoding: &'static Encoding, bytes: &[u8]) -> Result<String, DecodeError> {
    let (text, has_errors) = encoding.decode_with_bom_removal(bytes);
    if has_errors {
        return Err(DecodeError::Binary);
    }
    Ok(text.into_owned())
}

fn decode_utf8_or_windows(bytes: Vec<u8>) -> String {
    match String::from_utf8(bytes) {
        Ok(text) => text,
        Err(not_utf8) => {
            let (text, ..) = WINDOWS_1252.decode(not_utf8.as_bytes());
            text.into_owned()
        }
    }
}

fn with_plain_line_ends(mut text: String) -> String {
    if !text.contains('\r') {
        return text;
    }
    // A program that writes CRLF through Windows' text mode doubles the CR.
    for line_end in ["\r\r\n", "\r\n", "\r"] {
        // `replace` copies the text even if it finds nothing.
        if text.contains(line_end) {
            text = text.replace(line_end, "\n");
        }
    }
    text
}
