//! Compresses one part of a workbook on a thread of its own, while the rows are still being made.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::mem;
use std::path::Path;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread::{self, JoinHandle};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::archive_file::ArchiveFile;

/// The usual level of 6 takes five times as long.
const FASTEST_COMPRESSION: i64 = 1;
const CHUNK_BYTES: usize = 128 * 1024;
const WAITING_CHUNKS: usize = 4;

pub(super) fn options() -> SimpleFileOptions {
    SimpleFileOptions::DEFAULT
        .compression_method(CompressionMethod::Deflated)
        .compression_level(Some(FASTEST_COMPRESSION))
}

pub(super) struct Compressor {
    /// Append to it, and then call `send_if_full`.
    pub(super) chunk: Vec<u8>,
    worker: Option<Worker>,
}

struct Worker {
    chunks: SyncSender<Vec<u8>>,
    /// It returns an archive that holds only this part.
    thread: JoinHandle<io::Result<File>>,
}

impl Compressor {
    /// The compressed part waits in a temporary file in `folder`.
    pub(super) fn start(part_path: String, folder: &Path) -> io::Result<Self> {
        let file = tempfile::tempfile_in(folder)?;
        let (chunks, received) = sync_channel(WAITING_CHUNKS);
        let thread = thread::Builder::new().spawn(move || compress(part_path, received, file))?;
        Ok(Self {
            chunk: Vec::new(),
            worker: Some(Worker { chunks, thread }),
        })
    }

    pub(super) fn send_if_full(&mut self) -> io::Result<()> {
        if self.chunk.len() < CHUNK_BYTES {
            return Ok(());
        }
        self.send()
    }

    pub(super) fn add_to(mut self, workbook: &mut ZipWriter<impl Write + Seek>) -> io::Result<()> {
        self.send()?;
        let mut archive = ZipArchive::new(self.join()?)?;
        Ok(workbook.raw_copy_file(archive.by_index_raw(0)?)?)
    }

    fn send(&mut self) -> io::Result<()> {
        let room = Vec::with_capacity(self.chunk.capacity());
        let chunk = mem::replace(&mut self.chunk, room);
        match &self.worker {
            Some(worker) if worker.chunks.send(chunk).is_ok() => Ok(()),
            // The thread ends early only with an error.
            _ => self.join().map(drop),
        }
    }

    fn join(&mut self) -> io::Result<File> {
        let Worker { chunks, thread } = self.worker.take().ok_or(io::ErrorKind::BrokenPipe)?;
        drop(chunks);
        thread.join().map_err(|_panic| io::ErrorKind::Other)?
    }
}

impl Drop for Compressor {
    /// Windows cannot remove the folder of a failed export while the temporary file is open.
    fn drop(&mut self) {
        let _ = self.join();
    }
}

fn compress(part_path: String, chunks: Receiver<Vec<u8>>, file: File) -> io::Result<File> {
    let mut archive = ZipWriter::new(ArchiveFile::new(file));
    // The copy in the workbook has the form for large files only if it needs it.
    archive.start_file(part_path, options().large_file(true))?;
    for chunk in chunks {
        archive.write_all(&chunk)?;
    }
    archive.finish()?.finish()
}
