//! The names that are suggested for the files saved from a study.

use crate::files::safe_file_stem;
use crate::research::study::Study;

pub(crate) fn allocation_list_name(study: &Study) -> String {
    format!("{} allocation.csv", safe_file_stem(&study.design.name))
}
