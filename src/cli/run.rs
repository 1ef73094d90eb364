//! `hanoi run`: straight to the instructions.

use std::path::{Path, PathBuf};

use clap::Args;

use super::output;
use crate::error::Result;
use crate::files::load_protocol;
use crate::named::quoted;
use crate::protocol::DEFAULT_PROTOCOL;
use crate::store::Store;
use crate::study::{DEFAULT_LANGUAGE, DEFAULT_VISIT, Hand, Setting};
use crate::ui::{self, Appointment, Request};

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
    /// Who gives the session
    #[arg(long, value_name = "NAME", default_value = "")]
    examiner: String,
    /// Where it is given
    #[arg(long, value_name = "NAME", default_value = "")]
    site: String,
    /// The hand that is used
    #[arg(long, value_parser = Hand::NAMES.to_vec())]
    hand: Option<String>,
    /// Key in moves that are made on a wooden tower
    #[arg(long)]
    wooden: bool,
    /// Take up this participant's interrupted session, instead of starting one
    #[arg(long, conflicts_with_all = ["protocol", "visit", "group", "examiner", "site", "hand", "wooden"])]
    resume: bool,
}

pub(super) fn run(database: &Path, args: RunArgs, windowed: bool) -> Result<()> {
    let RunArgs { participant: code, protocol, visit, group, language, examiner, site, hand, wooden, resume } = args;
    let (protocol, setting) =
        (load_protocol(&protocol)?, Setting { examiner, site, hand: hand.as_deref().and_then(Hand::from_name) });
    let store = Store::open(database)?;
    store.location_warning().into_iter().for_each(output::message);
    let interrupted = store.resume_offers()?.into_iter().find(|session| session.participant.code == code.trim());
    let request = if resume {
        let session = interrupted.ok_or_else(|| {
            format!("{} has no interrupted session to resume. Leave --resume out to start one.", quoted(&code))
        })?;
        Request::Resume { session: Box::new(session), windowed }
    } else {
        let appointment = Appointment { code, group, visit, protocol, language, setting, wooden, windowed };
        let hint = interrupted.map(|_| {
            "This participant has an interrupted session. It is kept as it is; next time, --resume takes such a session up instead.".into()
        });
        appointment.check(&store)?.into_iter().chain(hint).for_each(output::message);
        Request::Start(Box::new(appointment))
    };
    ui::give_session(store, &request, windowed)
}
