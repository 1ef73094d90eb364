//! Tables read and written, the participant's texts, charts and the PDF. No SQL.

pub(crate) mod conditions;
pub(crate) mod encoding;
pub(crate) mod export;
pub(crate) mod fonts;
pub(crate) mod formula_guard;
pub(crate) mod import;
pub(crate) mod locale;
pub(crate) mod participant;
pub(crate) mod qr_code;
pub(crate) mod reference_columns;
pub(crate) mod report;
mod system_fonts;
pub(crate) mod text;
pub(crate) mod toml_files;
pub(crate) mod typeset;
pub(crate) mod wooden_script;
