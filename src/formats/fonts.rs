//! The typefaces that the window and the report share.

use std::sync::LazyLock;

pub(crate) struct Typeface {
    pub(crate) name: &'static str,
    /// Regular, then strong.
    pub(crate) weights: [&'static [u8]; 2],
}

macro_rules! font {
    ($file:literal) => {
        include_bytes!(concat!("../../assets/fonts/", $file))
    };
}

static CHINESE: &[u8] = font!("NotoSansSC-Regular.otf");

/// A letter is taken from the first that has it.
pub(crate) static TYPEFACES: [Typeface; 4] = [
    Typeface {
        name: "Inter",
        weights: [font!("Inter-Regular.otf"), font!("Inter-SemiBold.otf")],
    },
    Typeface {
        name: "Hebrew",
        weights: [
            font!("NotoSansHebrew-Regular.ttf"),
            font!("NotoSansHebrew-Bold.ttf"),
        ],
    },
    Typeface {
        name: "Arabic",
        weights: [
            font!("NotoSansArabic-Regular.ttf"),
            font!("NotoSansArabic-Bold.ttf"),
        ],
    },
    Typeface {
        name: "Chinese",
        weights: [CHINESE, CHINESE],
    },
];

static FACES: LazyLock<Vec<[Option<rustybuzz::Face<'static>>; 2]>> = LazyLock::new(|| {
    TYPEFACES
        .iter()
        .map(|typeface| {
            typeface
                .weights
                .map(|bytes| rustybuzz::Face::from_slice(bytes, 0))
        })
        .collect()
});

/// `typeface` is a place in `TYPEFACES`.
pub(crate) fn face(typeface: usize, strong: bool) -> Option<&'static rustybuzz::Face<'static>> {
    FACES.get(typeface)?[usize::from(strong)].as_ref()
}

/// The place of the first typeface that has this letter.
pub(crate) fn typeface_of(letter: char) -> Option<usize> {
    (0..TYPEFACES.len()).find(|&typeface| {
        face(typeface, false).is_some_and(|face| face.glyph_index(letter).is_some())
    })
}

/// The visible letters of a text that no bundled typeface has.
pub(crate) fn missing_letters(text: &str) -> std::collections::BTreeSet<char> {
    text.chars()
        .filter(|&letter| {
            !letter.is_control()
                && !crate::formats::typeset::is_direction_mark(letter)
                && typeface_of(letter).is_none()
        })
        .collect()
}
