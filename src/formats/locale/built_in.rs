//! The languages that are compiled into the program, from `locales/`.

pub(super) struct BuiltIn {
    pub(super) code: &'static str,
    english_name: &'static str,
    /// The text of its Fluent file.
    pub(super) source: &'static str,
}

macro_rules! built_in {
    ($code:literal, $english_name:literal) => {
        BuiltIn {
            code: $code,
            english_name: $english_name,
            source: include_str!(concat!("../../../locales/", $code, ".ftl")),
        }
    };
}

/// In the order in which they are offered.
pub(super) static ALL: [BuiltIn; 8] = [
    built_in!("en", "English"),
    built_in!("es", "Spanish"),
    built_in!("fr", "French"),
    built_in!("de", "German"),
    built_in!("pt", "Portuguese"),
    built_in!("he", "Hebrew"),
    built_in!("ar", "Arabic"),
    built_in!("zh", "Chinese"),
];

/// The original, which defines what messages there are.
pub(super) static ENGLISH: &BuiltIn = &ALL[0];

pub(super) fn find(code: &str) -> Option<&'static BuiltIn> {
    ALL.iter().find(|language| language.code == code)
}

/// For a language that is not built in, this is the code itself.
pub(crate) fn english_name(code: &str) -> &str {
    find(code).map_or(code, |language| language.english_name)
}
