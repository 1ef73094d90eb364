//! Files into the database: all of one, or nothing of it, and nothing new the second time.

mod roster;
mod sessions;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

pub(crate) use roster::{Effect, RosterReport};

use crate::error::Result;
use crate::formats::import::DateOrder;
use crate::research::study::{Design, Study};
use crate::store::Store;
use hanoi_core::text::quoted;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Intake {
    pub(crate) file: PathBuf,
    /// Started if it is new.
    pub(crate) study: Option<String>,
    pub(crate) dates: Option<DateOrder>,
    /// Whether a roster's values replace stored ones that differ.
    pub(crate) update: bool,
    /// Headings of a roster that become fields of the study.
    pub(crate) keep: Vec<String>,
}

impl Store {
    /// The study of this name, started if it is new, with words to say so if it was.
    pub(crate) fn find_or_start_study(
        &self,
        name: Option<&str>,
    ) -> Result<(Option<Study>, String)> {
        match name
            .map(|name| Ok::<_, crate::error::Error>((name, self.find_study(name)?)))
            .transpose()?
        {
            Some((name, None)) => Ok((
                Some(self.save_study(None, &Design::named(name))?),
                format!("Started the study {}. ", quoted(name.trim())),
            )),
            found => Ok((found.and_then(|(_, study)| study), String::new())),
        }
    }
}
