//! Reading a protocol's own pictures and recordings.

use std::io::Cursor;
use std::path::Path;

use hanoi_core::protocol::Plan;
use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, Limits, RgbaImage};

use crate::error::{Result, WebError};
use crate::formats::text::read_bytes;
use crate::platform::is_wav;

/// Every graphics card holds a texture of this size.
const MAX_PICTURE_SIDE_PX: u32 = 2048;
const MAX_PICTURE_MB: u64 = 5;
const MAX_RECORDING_MB: u64 = 30;

pub(crate) struct MediaFile {
    pub(crate) content_type: &'static str,
    pub(crate) bytes: Vec<u8>,
}

/// The files that a session's page may ask for, which it does by their places in this list.
/// The pictures come first.
pub(crate) fn files_of(plan: &Plan) -> Vec<&String> {
    let entries = plan.entries.iter();
    let recordings = entries.filter_map(|entry| entry.options.recording.as_ref());
    let files = plan.pictures.iter().chain(&plan.recording);
    files.chain(recordings).collect()
}

/// It is `None` unless the file is a picture or a sound, so that a protocol can publish nothing else.
pub(crate) fn read(path: &Path) -> Option<MediaFile> {
    if is_wav(path) {
        return Some(MediaFile {
            content_type: "audio/wav",
            bytes: read_bytes(path, MAX_RECORDING_MB).ok()?,
        });
    }
    let bytes = read_bytes(path, MAX_PICTURE_MB).ok()?;
    let format = image::guess_format(&bytes).ok()?;
    format.reading_enabled().then(|| MediaFile {
        content_type: format.to_mime_type(),
        bytes,
    })
}

/// Reads only the header, so that it is quick enough for a form.
pub(super) fn check_picture(path: &Path) -> Result<()> {
    with_decoder(path, |_| Ok(()))
}

/// It is turned as its camera says, as a browser would.
pub(crate) fn decode_picture(path: &Path) -> Result<RgbaImage> {
    with_decoder(path, |mut decoder| {
        let orientation = decoder.orientation()?;
        let mut picture = DynamicImage::from_decoder(decoder)?;
        picture.apply_orientation(orientation);
        Ok(picture.into_rgba8())
    })
}

fn with_decoder<T>(
    path: &Path,
    work: impl FnOnce(Box<dyn ImageDecoder>) -> Result<T, ImageError>,
) -> Result<T> {
    let bytes = read_bytes(path, MAX_PICTURE_MB)?;
    let outcome = decoder_of(bytes).and_then(work);
    outcome.map_err(|cause| {
        WebError::PictureUnusable {
            path: path.into(),
            cause: cause.to_string(),
            max_side_px: MAX_PICTURE_SIDE_PX,
        }
        .into()
    })
}

fn decoder_of(bytes: Vec<u8>) -> Result<Box<dyn ImageDecoder>, ImageError> {
    let mut limits = Limits::default();
    limits.max_image_width = Some(MAX_PICTURE_SIDE_PX);
    limits.max_image_height = Some(MAX_PICTURE_SIDE_PX);
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    reader.limits(limits);
    Ok(Box::new(reader.into_decoder()?))
}
