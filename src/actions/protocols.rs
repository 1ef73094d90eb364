//! Loading, saving and generating protocols.

use std::io;
use std::path::Path;

use crate::error::Result;
use crate::files::{check_unused, name_part, write_new};
use hanoi_core::progress::Progress;
use hanoi_core::protocol::{self, FormRequest, Protocol};

/// Generates parallel forms into a folder, and says what was written and with what compromises.
pub(crate) fn write_forms(
    model: &Protocol,
    request: &FormRequest,
    folder: &Path,
    progress: &Progress,
) -> Result<String> {
    let forms = protocol::generate_forms(model, request, progress)?;
    let file_name = |form: &Protocol| name_part(&form.name) + ".toml";
    let names: Vec<String> = forms.protocols.iter().map(file_name).collect();
    names
        .iter()
        .try_for_each(|name| check_unused(&folder.join(name)))?;
    for (form, name) in forms.protocols.iter().zip(&names) {
        write_new(&folder.join(name), |file| {
            io::Write::write_all(file, form.text.as_bytes())
        })?;
    }
    let written = format!("Wrote {} in {}.", names.join(", "), folder.display());
    Ok([vec![written], forms.notes].concat().join("\n"))
}
