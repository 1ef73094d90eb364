//! Text files as people save them.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::error::{Error, Result};
use crate::files::MEGABYTE;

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
