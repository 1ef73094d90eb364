//! `hanoi run`: straight to the instructions.

use std::path::{Path, PathBuf};

use clap::Args;

use super::output;
use crate::error::Result;
use crate::files::load_protocol;
use crate::protocol::DEFAULT_PROTOCOL;
use crate::store::Store;
use crate::study::{DEFAULT_LANGUAGE, DEFAULT_VISIT};
use crate::ui::{self, Appointment};

#[derive(Args)]
pub(super) struct RunArgs {
    /// The participant's code; a new one is added
    #[arg(long, value_name = "ID", allow_hyphen_values = true)]
    participant: String,
    /// A built-in protocol, or a protocol file
    #[arg(long, value_name = "NAME|FILE", default_value = DEFAULT_PROTOCOL)]
    protocol: PathBuf,
    /// The name of this occasion, such as pre or post
    #[arg(long, value_name = "NAME", default_value = DEFAULT_VISIT)]
    visit: String,
    /// The participant's group, if they have none yet
    #[arg(long, value_name = "NAME")]
    group: Option<String>,
    /// The language of the participant's screens
    #[arg(long, value_name = "CODE", default_value = DEFAULT_LANGUAGE, value_parser = [DEFAULT_LANGUAGE])]
    language: String,
}

pub(super) fn run(database: &Path, args: RunArgs, windowed: bool) -> Result<()> {
    let RunArgs { participant, protocol, visit, group, language } = args;
    let appointment =
        Appointment { code: participant, group, visit, protocol: load_protocol(&protocol)?, language, windowed };
    let store = Store::open(database)?;
    store.location_warning().into_iter().chain(appointment.check(&store)?).for_each(output::message);
    ui::give_session(store, appointment)
}
