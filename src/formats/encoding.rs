//! Which encoding a text file has. Firefox's libraries detect it and decode it.

use std::fmt;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use serde::{Deserialize, Serialize};

use crate::error::text_file::UnknownEncoding;

/// The detector takes a country's domain as a hint. With a Western European one it still finds
/// other scripts, and does not take a lone `Hélène` or `Anaïs` for Czech or Latvian.
const WESTERN_DOMAIN: &[u8] = b"de";
/// The detector is slow, and needs far less than this.
const MAX_DETECTED_BYTES: usize = 200_000;

/// The encodings that the window offers, with the languages that use each.
const COMMON: [(&Encoding, &str); 15] = [
    (UTF_8, "Unicode"),
    (UTF_16LE, "Unicode"),
    (encoding_rs::WINDOWS_1252, "Western European"),
    (encoding_rs::MACINTOSH, "Western European, Mac"),
    (encoding_rs::WINDOWS_1250, "Central European"),
    (encoding_rs::WINDOWS_1257, "Baltic"),
    (encoding_rs::WINDOWS_1254, "Turkish"),
    (encoding_rs::WINDOWS_1253, "Greek"),
    (encoding_rs::WINDOWS_1251, "Cyrillic"),
    (encoding_rs::WINDOWS_1255, "Hebrew"),
    (encoding_rs::WINDOWS_1256, "Arabic"),
    (encoding_rs::GBK, "Simplified Chinese"),
    (encoding_rs::BIG5, "Traditional Chinese"),
    (encoding_rs::SHIFT_JIS, "Japanese"),
    (encoding_rs::EUC_KR, "Korean"),
];

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct TextEncoding(pub(super) &'static Encoding);

impl TextEncoding {
    pub(crate) const UTF_8: Self = Self(&encoding_rs::UTF_8_INIT);

    pub(crate) fn common() -> impl Iterator<Item = Self> {
        COMMON.into_iter().map(|(encoding, _)| Self(encoding))
    }

    /// Accepts any label that a web page may use, such as `gbk`, `cp1255` or `latin1`.
    pub(crate) fn from_label(label: &str) -> Result<Self, UnknownEncoding> {
        match Encoding::for_label_no_replacement(label.as_bytes()) {
            Some(encoding) => Ok(Self(encoding)),
            None => Err(UnknownEncoding {
                label: label.into(),
            }),
        }
    }

    /// Any other encoding can only be guessed from the letters that it would give.
    pub(super) fn is_unicode(self) -> bool {
        [UTF_8, UTF_16LE, UTF_16BE].contains(&self.0)
    }

    pub(super) fn detect(bytes: &[u8]) -> Self {
        Self(match bytes {
            // The detector knows no UTF-16. Some programs write it without a byte order mark.
            [1..=u8::MAX, 0, ..] => UTF_16LE,
            [0, 1..=u8::MAX, ..] => UTF_16BE,
            // The detector rules UTF-8 out at the first stray byte, which garbles all the rest.
            _ if is_mostly_utf8(bytes) => UTF_8,
            _ => detect_legacy(bytes),
        })
    }
}

/// Text in another encoding has some pairs of bytes that are sound UTF-8 by chance. They are few,
/// and do not spell an accent inside a Latin word.
fn is_mostly_utf8(bytes: &[u8]) -> bool {
    const SOUND_LETTERS_PER_STRAY_BYTE: usize = 3;
    if Encoding::utf8_valid_up_to(bytes) == bytes.len() {
        return true;
    }
    let mut sound_count = 0;
    let mut stray_count = 0;
    for chunk in bytes.utf8_chunks() {
        let letters = chunk.valid().chars();
        let mut pairs = letters.clone().zip(letters.clone().skip(1));
        if pairs
            .any(|(first, second)| first.is_ascii_alphabetic() && matches!(second, 'ß'..='ÿ' | '’'))
        {
            return true;
        }
        sound_count += letters.filter(|letter| !letter.is_ascii()).count();
        stray_count += chunk.invalid().len();
    }
    sound_count >= SOUND_LETTERS_PER_STRAY_BYTE * stray_count
}

fn detect_legacy(bytes: &[u8]) -> &'static Encoding {
    let end = bytes
        .len()
        .min(Encoding::ascii_valid_up_to(bytes) + MAX_DETECTED_BYTES);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end], end == bytes.len());
    detector.guess(Some(WESTERN_DOMAIN), Utf8Detection::Deny)
}

/// For example, `Hebrew (windows-1255)`.
impl fmt::Display for TextEncoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match COMMON.iter().find(|(encoding, _)| *encoding == self.0) {
            Some((_, languages)) => write!(f, "{languages} ({})", self.0.name()),
            None => f.write_str(self.0.name()),
        }
    }
}

impl TryFrom<String> for TextEncoding {
    type Error = UnknownEncoding;

    fn try_from(label: String) -> Result<Self, UnknownEncoding> {
        Self::from_label(&label)
    }
}

impl From<TextEncoding> for String {
    fn from(encoding: TextEncoding) -> Self {
        encoding.0.name().into()
    }
}
