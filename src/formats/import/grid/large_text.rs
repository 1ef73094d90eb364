//! A large UTF-8 file, of which only a few megabytes are in memory at a time.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::sheet::has_backslash_before_opening_quote;
use super::{MAX_HEADER_ROW, MAX_ROW_BYTES};
use crate::formats::text::decode_utf8;

/// A block is this long, and then goes on to the end of its line.
const BLOCK_BYTES: u64 = 1_500_000;
const LEAST_BYTES: u64 = 4 * BLOCK_BYTES;
/// More empty lines than this in a row could hide the next row from a reader's look ahead.
pub(super) const MAX_EMPTY_LINES: usize = 1000;

/// All of the file after its first block. It is opened anew for each pass, so that a spreadsheet
/// can save over it while the import page is open.
#[derive(Clone)]
pub(super) struct Remainder {
    path: PathBuf,
    version: Version,
    start_byte: u64,
    pub(super) line_count: usize,
    pub(super) has_backslash_before_opening_quote: bool,
}

#[derive(Clone, PartialEq)]
struct Version {
    size_bytes: u64,
    modified: SystemTime,
}

impl Version {
    fn of(path: &Path) -> io::Result<Self> {
        let metadata = fs::metadata(path)?;
        Ok(Self {
            size_bytes: metadata.len(),
            modified: metadata.modified()?,
        })
    }
}

/// Returns the first block's text, and the rest. It is `None` for a file that is small, or is in any
/// way unusual. Such a file is read whole, which also finds the words for what is wrong with it.
pub(super) fn split(path: &Path, limit_bytes: u64) -> Option<(String, Remainder)> {
    let version = Version::of(path).ok()?;
    if !(LEAST_BYTES..=limit_bytes).contains(&version.size_bytes) {
        return None;
    }
    let mut blocks = Blocks::open(path, 0).ok()?;
    let first = blocks.read_next().ok()??;
    if first.lines().count() <= 2 * MAX_HEADER_ROW {
        return None;
    }
    let mut remainder = Remainder {
        path: path.into(),
        version,
        start_byte: blocks.file.stream_position().ok()?,
        line_count: 0,
        has_backslash_before_opening_quote: false,
    };
    while let Some(block) = blocks.read_next().ok()? {
        remainder.line_count += block.bytes().filter(|&byte| byte == b'\n').count();
        remainder.has_backslash_before_opening_quote |=
            block.contains('\\') && has_backslash_before_opening_quote(&block);
    }
    Some((first, remainder))
}

impl Remainder {
    pub(super) fn blocks(&self) -> io::Result<Blocks> {
        if Version::of(&self.path)? != self.version {
            return Err(io::ErrorKind::InvalidData.into());
        }
        Blocks::open(&self.path, self.start_byte)
    }
}

pub(super) struct Blocks {
    file: BufReader<File>,
}

impl Blocks {
    fn open(path: &Path, start_byte: u64) -> io::Result<Self> {
        let mut file = File::open(path)?;
        file.seek(SeekFrom::Start(start_byte))?;
        let file = BufReader::new(file);
        Ok(Self { file })
    }

    /// Whole lines that end in `\n`. It is `None` at the end of the file, and fails on unusual text.
    pub(super) fn read_next(&mut self) -> io::Result<Option<String>> {
        let mut bytes = Vec::with_capacity(BLOCK_BYTES as usize + 4096);
        (&mut self.file).take(BLOCK_BYTES).read_to_end(&mut bytes)?;
        let rest_of_line = (&mut self.file)
            .take(MAX_ROW_BYTES as u64)
            .read_until(b'\n', &mut bytes)?;
        if bytes.is_empty() {
            return Ok(None);
        }
        let text = decode_utf8(bytes);
        let is_usual = |text: &String| rest_of_line < MAX_ROW_BYTES && !has_long_gap(text);
        Ok(Some(
            text.filter(is_usual).ok_or(io::ErrorKind::InvalidData)?,
        ))
    }
}

/// A gap can lie across two blocks, so each may have only half of it.
fn has_long_gap(block: &str) -> bool {
    // Looking for two line ends first is much faster.
    block.contains("\n\n") && block.contains(&"\n".repeat(MAX_EMPTY_LINES / 2))
}
