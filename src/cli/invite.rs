//! `hanoi invite`, which makes and withdraws personal links to the participant's page.

use std::path::{Path, PathBuf};

use clap::Args;
use hanoi_core::session::Delivery;

use super::run::AccommodationArgs;
use super::{GlobalArgs, output};
use crate::actions::links::{self, Invitation, StudyInvitation};
use crate::actions::session_setup::SessionSetup;
use crate::actions::{enrolment, participants, protocols, session_lookup, studies};
use crate::error::Result;
use crate::research::study::{Administration, BaseUrl};

#[derive(Args)]
pub(super) struct InviteArgs {
    /// The participant's code; a new one is added
    #[arg(
        long,
        value_name = "ID",
        allow_hyphen_values = true,
        required_unless_present = "out"
    )]
    participant: Option<String>,
    /// The address at which participants reach the server, such as https://study.example.org
    #[arg(long, value_name = "BASE", required_unless_present = "withdraw")]
    url: Option<String>,
    /// A built-in protocol, or a protocol file [default: the study's for the visit, or standard]
    #[arg(long, value_name = "NAME|FILE")]
    protocol: Option<PathBuf>,
    /// Give only this visit [default: each of the study's as it falls due, or visit1]
    #[arg(long, value_name = "NAME")]
    visit: Option<String>,
    /// The participant's group, if they have none yet
    #[arg(long, value_name = "NAME")]
    group: Option<String>,
    /// The language of the page [default: the protocol's, or the participant's]
    #[arg(long, value_name = "CODE")]
    language: Option<String>,
    /// The site that its sessions and allocations belong to
    #[arg(long, value_name = "NAME", default_value = "")]
    site: String,
    /// How many days the link is valid for
    #[arg(
        long,
        value_name = "N",
        default_value_t = links::USUAL_DAYS_AT_HOME,
        value_parser = clap::value_parser!(u32).range(1..=i64::from(links::MAX_DAYS))
    )]
    days: u32,
    /// Invite everyone in the study who lacks a link: a .csv for a mail merge, or a .pdf of QR codes
    #[arg(
        long,
        value_name = "FILE",
        conflicts_with_all = ["participant", "protocol", "group", "language", "AccommodationArgs"]
    )]
    out: Option<PathBuf>,
    /// With --out, also those who have a link; theirs then stops working
    #[arg(long, requires = "out", conflicts_with = "participant")]
    replace: bool,
    /// Withdraw all of this participant's links, instead of making one
    #[arg(long, conflicts_with_all = ["out", "protocol", "visit", "group", "language"])]
    withdraw: bool,
    #[command(flatten)]
    accommodations: AccommodationArgs,
}

pub(super) fn execute(global: &GlobalArgs, args: &InviteArgs) -> Result<()> {
    let code = args.participant.as_deref().unwrap_or_default();
    if args.withdraw {
        let database = global.open_existing_database()?;
        let participant = participants::by_code(&database, global.study_name(), code)?;
        output::message(links::withdraw_all_of(&database, &participant)?);
        return Ok(());
    }
    let base_url = BaseUrl::parse(args.url.as_deref().unwrap_or_default())?;
    match &args.out {
        Some(path) => invite_study(global, args, base_url, path),
        None => invite_one(global, args, &base_url, code),
    }
}

impl InviteArgs {
    fn setting(&self) -> Administration {
        Administration {
            site: self.site.clone(),
            ..Administration::default()
        }
    }
}

fn invite_one(
    global: &GlobalArgs,
    args: &InviteArgs,
    base_url: &BaseUrl,
    code: &str,
) -> Result<()> {
    // The protocol is loaded first, so that a faulty one leaves no empty database behind.
    let protocol = args.protocol.as_deref().map(protocols::load).transpose()?;
    let database = global.open_or_create_database()?;
    let study = studies::if_named(&database, global.study_name())?;
    let study_id = study.as_ref().map(|study| study.id);
    enrolment::check_study_is_meant(&database, study_id, code)?;
    let visit = match &args.visit {
        Some(visit) => visit.clone(),
        None => {
            let known = participants::find(&database, study_id, code)?;
            session_lookup::due_visit(
                &database,
                study.as_ref(),
                known.as_ref(),
                args.group.as_deref(),
            )?
        }
    };
    let has_schedule = study
        .as_ref()
        .is_some_and(|study| !study.design.visits.is_empty());
    let invitation = Invitation {
        follows_schedule: has_schedule && args.visit.is_none() && protocol.is_none(),
        setup: SessionSetup {
            study,
            group: args.group.clone(),
            visit,
            language: args.language.clone(),
            accommodations: args.accommodations.chosen(),
            setting: args.setting(),
            ..SessionSetup::new(code, protocol)
        },
        delivery: Delivery::Home,
        valid_days: args.days,
    };
    let link = links::invite(&database, &invitation)?;
    output::messages(&link.warnings);
    output::result_line(base_url.link(&link.secret))
}

fn invite_study(
    global: &GlobalArgs,
    args: &InviteArgs,
    base_url: BaseUrl,
    path: &Path,
) -> Result<()> {
    let database = global.open_existing_database()?;
    let request = StudyInvitation {
        study: studies::named_or_only(&database, global.study_name())?,
        visit: args.visit.clone(),
        delivery: Delivery::Home,
        valid_days: args.days,
        setting: args.setting(),
        base_url,
        replaces_links: args.replace,
    };
    let message =
        output::with_progress(|progress| links::invite_study(&database, &request, path, progress))?;
    output::message(message);
    Ok(())
}
