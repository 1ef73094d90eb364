//! Reading protocol files and study files.

use std::path::Path;

use super::text::read_text;
use crate::error::Result;
use crate::files::folder_of;
use crate::research::study::Design;
use hanoi_core::protocol::{self, Protocol};
use hanoi_core::text::{closest, quoted};

const LARGEST_PROTOCOL_MB: u64 = 2;
const LARGEST_STUDY_MB: u64 = 10;

/// A built-in protocol by its name, or else a protocol file.
pub(crate) fn load_protocol(name_or_path: &Path) -> Result<Protocol> {
    let name = name_or_path.to_string_lossy();
    if let Some(protocol) = protocol::built_in(&name) {
        return Ok(protocol?);
    }
    if !name_or_path.exists() && !name.contains(['.', '/', '\\']) {
        let meant = closest(&name, protocol::built_in_names())
            .map(|meant| format!(" Did you mean {meant}?"));
        let known = protocol::built_in_names().collect::<Vec<_>>().join(", ");
        let (name, meant) = (quoted(&name), meant.unwrap_or_default());
        return Err(format!(
            "There is no protocol or file named {name}.{meant} The built-in ones are {known}."
        )
        .into());
    }
    let mut protocol = Protocol::parse(&name, &read_text(name_or_path, LARGEST_PROTOCOL_MB)?)?;
    protocol.folder = std::path::absolute(folder_of(name_or_path))
        .ok()
        .map(|folder| folder.to_string_lossy().into());
    Ok(protocol)
}

/// A study file, with the text of each protocol that it only names: a built-in one, or a file beside it.
pub(crate) fn load_study(path: &Path) -> Result<Design> {
    let mut design = Design::parse(&path.to_string_lossy(), &read_text(path, LARGEST_STUDY_MB)?)?;
    let in_file = |error| format!("{}: {error}", path.display());
    let names: std::collections::BTreeSet<String> = design.protocol_names().cloned().collect();
    for name in names {
        let protocol = match design.protocols.get(&name) {
            Some(text) => Protocol::parse(&name, text).map_err(Into::into),
            None if folder_of(path).join(&name).is_file() => {
                load_protocol(&folder_of(path).join(&name))
            }
            None => load_protocol(Path::new(&name)),
        };
        design
            .protocols
            .insert(name, protocol.map_err(in_file)?.text);
    }
    design.check().map_err(in_file)?;
    Ok(design)
}
