//! The user's own protocol files, which are listed beside the built-in protocols.
//!
//! Only a file's place is kept, so its recordings are still found and its edits take effect.

use std::path::{Path, PathBuf};

use hanoi_core::protocol::{Protocol, built_in_text};
use serde::{Deserialize, Serialize};

use super::{Database, preferences, protocols};
use crate::error::{Result, TextFileError};
use crate::files;

const SETTING: &str = "own_protocols";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct OwnProtocol {
    /// The name that the file had when it was last read.
    pub(crate) name: String,
    pub(crate) path: PathBuf,
}

impl OwnProtocol {
    /// Its name, with its file if a built-in protocol or another of `all` has that name too.
    pub(crate) fn label_among(&self, all: &[Self]) -> String {
        let namesakes = all.iter().filter(|other| other.name == self.name);
        if namesakes.count() > 1 || built_in_text(&self.name).is_some() {
            format!("{} ({})", self.name, self.path.display())
        } else {
            self.name.clone()
        }
    }
}

/// In the order in which they were added.
pub(crate) fn list(database: &Database) -> Result<Vec<OwnProtocol>> {
    let stored = database.store().settings().get(SETTING)?;
    Ok(stored.unwrap_or_default())
}

/// Loads the file of a listed protocol.
pub(crate) fn load(path: &Path) -> Result<Protocol> {
    if !path.exists() {
        return Err(TextFileError::ListedProtocolGone { path: path.into() }.into());
    }
    protocols::load(path)
}

/// Lists a file, or brings its name up to date. Returns the path under which it is listed.
pub(crate) fn add(database: &Database, path: &Path, protocol_name: &str) -> Result<PathBuf> {
    let added = OwnProtocol {
        name: protocol_name.into(),
        path: files::real_path(path)?,
    };
    if list(database)?.contains(&added) {
        return Ok(added.path);
    }
    edit_list(database, |all| {
        match all.iter_mut().find(|own| own.path == added.path) {
            Some(listed) => *listed = added.clone(),
            None => all.push(added.clone()),
        }
    })?;
    Ok(added.path)
}

/// The file itself is left alone.
pub(crate) fn remove(database: &Database, path: &Path) -> Result<()> {
    edit_list(database, |all| all.retain(|own| own.path != path))
}

/// Saves a protocol as a new file and lists it. Returns the message to show.
pub(crate) fn save(database: &Database, path: &Path, protocol: &Protocol) -> Result<String> {
    let saved = protocols::save(path, &protocol.text)?;
    let name = &protocol.name;
    Ok(match add(database, path, name) {
        Ok(_) => format!("{saved} It is in the list of protocols, as {name}."),
        Err(cause) => format!("{saved} It could not be added to the list of protocols. {cause}"),
    })
}

fn edit_list(database: &Database, edit: impl Fn(&mut Vec<OwnProtocol>)) -> Result<()> {
    let store = database.store();
    store.atomically(|| {
        let mut all = list(database)?;
        edit(&mut all);
        preferences::set(database, SETTING, &all)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Scratch, assert_says, protocol, refusal};

    fn labels(database: &Database) -> Vec<String> {
        let all = list(database).unwrap();
        all.iter().map(|own| own.label_among(&all)).collect()
    }

    #[test]
    fn a_file_is_listed_once_under_its_latest_name_until_it_is_removed() {
        let scratch = Scratch::new();
        let path = scratch.path("mine.toml");
        save(&scratch.database(), &path, &protocol("", &["A C"])).unwrap();

        let reopened = scratch.database();
        assert_eq!(labels(&reopened), ["test"]);
        let listed = add(&reopened, &scratch.path("./mine.toml"), "renamed").unwrap();
        assert_eq!(labels(&reopened), ["renamed"]);
        remove(&reopened, &listed).unwrap();
        assert_eq!(list(&reopened), Ok(Vec::new()));
        assert!(path.exists());
    }

    #[test]
    fn namesakes_are_told_apart_by_their_files() {
        let scratch = Scratch::new();
        let database = scratch.database();
        let files = [("a.toml", "x"), ("b.toml", "x"), ("c.toml", "quick")];
        for (file, name) in files {
            add(&database, &scratch.file(file, ""), name).unwrap();
        }
        for (index, (file, _)) in files.iter().enumerate() {
            assert_says(&labels(&database)[index], file);
        }
    }

    #[test]
    fn a_file_that_has_gone_says_what_to_do() {
        let gone = Scratch::new().path("gone.toml");
        assert_says(&refusal(load(&gone)), "or remove it from the list");
    }
}
