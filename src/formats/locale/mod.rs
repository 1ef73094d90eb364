//! The languages of the participant's screens: those built in, and a site's own Fluent files.

mod built_in;
#[cfg(test)]
mod fuzz;
mod languages;
mod site_file;
mod source;
#[cfg(test)]
mod tests;
mod texts;

pub(crate) use built_in::english_name;
pub(crate) use languages::{Language, Languages};
pub(crate) use texts::Texts;

pub(crate) fn built_in_code(code: &str) -> Option<&'static str> {
    built_in::find(code).map(|language| language.code)
}
