//! Reading text files in the encodings and with the line ends that people save them in.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::encoding::TextEncoding;
use crate::error::text_file::DecodeError;
use crate::error::{Error, Result, TextFileError};
use crate::files::MEGABYTE;

/// How `.xlsx`, `.ods`, `.docx` and other zip archives start.
pub(super) const ZIP_MAGIC: &[u8] = b"PK\x03\x04";
/// How `.xls` and `.doc` files start.
pub(super) const OLD_OFFICE_MAGIC: &[u8] = b"\xd0\xcf\x11\xe0";
const RTF_MAGIC: &[u8] = b"{\\rtf";
const DOS_END_OF_FILE: char = '\x1a';

pub(super) struct DecodedText {
    /// Its lines end in `\n`.
    pub(super) text: String,
    pub(super) encoding: TextEncoding,
    /// Some bytes are not of the encoding. The replacement character stands for each of them.
    pub(super) has_stray_bytes: bool,
    /// It is sound UTF-8 with letters beyond ASCII, but another encoding was stated.
    pub(super) is_overruled_utf8: bool,
}

/// Reads a text file in any usual encoding. Its lines end in `\n`.
pub(crate) fn read_text(path: &Path, limit_mb: u64) -> Result<String> {
    let not_text = |cause| TextFileError::NotText {
        path: path.into(),
        cause,
    };
    let decoded = decode(read_bytes(path, limit_mb)?, None).map_err(not_text)?;
    if decoded.has_stray_bytes {
        let lines = decoded.text.lines();
        let sound_lines = lines.take_while(|line| !line.contains(char::REPLACEMENT_CHARACTER));
        let line = sound_lines.count() + 1;
        return Err(not_text(DecodeError::StrayByte { line }).into());
    }
    Ok(decoded.text)
}

pub(crate) fn read_bytes(path: &Path, limit_mb: u64) -> Result<Vec<u8>> {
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

/// A byte order mark overrules `stated`, which overrules detection.
pub(super) fn decode(
    bytes: Vec<u8>,
    stated: Option<TextEncoding>,
) -> Result<DecodedText, DecodeError> {
    let office_magics = [ZIP_MAGIC, OLD_OFFICE_MAGIC, RTF_MAGIC];
    if office_magics.iter().any(|magic| bytes.starts_with(magic)) {
        return Err(DecodeError::OfficeDocument);
    }
    let expected = stated.unwrap_or_else(|| TextEncoding::detect(&bytes));
    let (text, encoding, has_stray_bytes) = expected.0.decode(&bytes);
    let text = text.into_owned();
    let encoding = TextEncoding(encoding);
    let is_overruled_utf8 =
        !encoding.is_unicode() && !bytes.is_ascii() && str::from_utf8(&bytes).is_ok();
    drop(bytes);
    if text.contains('\0') {
        return Err(DecodeError::Binary);
    }
    let mut text = with_plain_line_ends(text);
    text.truncate(text.trim_end_matches(DOS_END_OF_FILE).len());
    Ok(DecodedText {
        text,
        encoding,
        has_stray_bytes,
        is_overruled_utf8,
    })
}

/// Like `decode`, for some lines of a file. It is `None` unless they are sound UTF-8 and nothing else.
pub(super) fn decode_utf8(bytes: Vec<u8>) -> Option<String> {
    let mut text = String::from_utf8(bytes).ok()?;
    if text.contains('\0')
        || text.contains(DOS_END_OF_FILE)
        || text.as_bytes().starts_with(RTF_MAGIC)
    {
        return None;
    }
    if text.starts_with('\u{feff}') {
        text.remove(0);
    }
    Some(with_plain_line_ends(text))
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
