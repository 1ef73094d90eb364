//! Reading protocol files and study files.

use std::collections::BTreeSet;
use std::path::Path;

use hanoi_core::protocol::{self, Protocol};
use hanoi_core::text::closest;

use super::text::read_text;
use crate::error::{Result, TextFileError};
use crate::files::folder_of;
use crate::research::study::Design;

const MAX_PROTOCOL_FILE_MB: u64 = 2;
const MAX_STUDY_FILE_MB: u64 = 10;

/// Loads a built-in protocol by its name, or else a protocol file.
pub(crate) fn load_protocol(name_or_path: &Path) -> Result<Protocol> {
    let name = name_or_path.to_string_lossy();
    if let Some(protocol) = protocol::built_in(&name) {
        return Ok(protocol?);
    }
    let looks_like_path = name.contains(['.', '/', '\\']);
    if !looks_like_path && !name_or_path.exists() {
        let suggestion = closest(&name, protocol::built_in_names());
        let name = name.into_owned();
        return Err(TextFileError::UnknownProtocol { name, suggestion }.into());
    }
    let text = read_text(name_or_path, MAX_PROTOCOL_FILE_MB)?;
    let mut protocol = Protocol::parse(&name, &text)?;
    if let Ok(folder) = std::path::absolute(folder_of(name_or_path)) {
        protocol.folder = Some(folder.to_string_lossy().into_owned());
    }
    Ok(protocol)
}

/// Loads and checks a study file. The design holds the text of every protocol that it uses.
pub(crate) fn load_study(path: &Path) -> Result<Design> {
    let text = read_text(path, MAX_STUDY_FILE_MB)?;
    let mut design = Design::parse(&path.to_string_lossy(), &text)?;
    let in_study_file = |cause| TextFileError::InvalidStudy {
        path: path.into(),
        cause: Box::new(cause),
    };
    let names: BTreeSet<String> = design.protocol_names().cloned().collect();
    for name in names {
        let protocol = find_protocol(&name, &design, folder_of(path)).map_err(in_study_file)?;
        design.protocols.insert(name, protocol.text);
    }
    design.check().map_err(in_study_file)?;
    Ok(design)
}

/// Looks in the study itself, then beside its file, and then as `load_protocol` does.
fn find_protocol(name: &str, design: &Design, study_folder: &Path) -> Result<Protocol> {
    if let Some(text) = design.protocols.get(name) {
        return Ok(Protocol::parse(name, text)?);
    }
    let beside_study = study_folder.join(name);
    if beside_study.is_file() {
        load_protocol(&beside_study)
    } else {
        load_protocol(Path::new(name))
    }
}
