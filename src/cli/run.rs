//! `hanoi run`, which gives one session and goes straight to its instructions.

use std::path::PathBuf;

use clap::Args;
use hanoi_core::protocol::{Accommodations, Protocol, Side};
use hanoi_core::session::BrokenTrial;

use super::choice::one_of;
use super::{GlobalArgs, WindowEntryPoints, output};
use crate::actions::allocation::IfDoubtful;
use crate::actions::session_setup::{self, SessionSetup};
use crate::actions::session_start::{self, SessionRequest};
use crate::actions::{
    Database, database, enrolment, participants, preferences, protocols, session_lookup, studies,
    unlocking,
};
use crate::error::Result;
use crate::platform::{Corner, MarkerSetup};
use crate::research::study::{Administration, Hand, Study};

#[derive(Args)]
pub(super) struct RunArgs {
    /// The participant's code; a new one is added
    #[arg(long, value_name = "ID", allow_hyphen_values = true)]
    participant: String,
    /// A built-in protocol, or a protocol file [default: the study's for this visit, or standard]
    #[arg(long, value_name = "NAME|FILE")]
    protocol: Option<PathBuf>,
    /// The name of this occasion, such as pre or post [default: the study's next that is due, or visit1]
    #[arg(long, value_name = "NAME")]
    visit: Option<String>,
    /// The participant's group, if they have none yet
    #[arg(long, value_name = "NAME")]
    group: Option<String>,
    /// The language of the participant's screens, such as en, es, fr, de, pt, he, ar or zh [default: the protocol's, or the participant's]
    #[arg(long, value_name = "CODE")]
    language: Option<String>,
    /// Who gives the session [default: whoever unlocks a protected database]
    #[arg(
        long,
        value_name = "NAME",
        default_value = "",
        hide_default_value = true
    )]
    examiner: String,
    /// Where it is given
    #[arg(long, value_name = "NAME", default_value = "")]
    site: String,
    /// Allocate at random even away from the participant's home site, or at a later visit
    #[arg(long)]
    allocate_here: bool,
    /// The hand that is used
    #[arg(long, value_parser = one_of(Hand::NAMES, Hand::ALL))]
    hand: Option<Hand>,
    /// Key in moves that are made on a wooden tower
    #[arg(long)]
    wooden: bool,
    /// Take up this participant's interrupted session, instead of starting one. A problem that was broken off continues from its board
    #[arg(
        long,
        conflicts_with_all = [
            "protocol", "visit", "group", "examiner", "site", "hand", "wooden", "language",
            "allocate_here", "AccommodationArgs"
        ]
    )]
    resume: bool,
    /// Present a problem that was broken off from its start. If it is scored, there will be no headline score
    #[arg(long, requires = "resume")]
    start_problem_again: bool,
    #[command(flatten)]
    accommodations: AccommodationArgs,
    #[command(flatten)]
    markers: MarkerArgs,
}

/// Without any of these, a participant keeps those of their last session.
#[derive(Args)]
#[command(next_help_heading = "Accommodations")]
pub(super) struct AccommodationArgs {
    /// Ignore a press that repeats the last within this many milliseconds, and larger wobbles
    #[arg(
        long,
        value_name = "MS",
        num_args = 0..=1,
        default_missing_value = "400",
        value_parser = clap::value_parser!(u32).range(Accommodations::TREMOR_RANGE_MS)
    )]
    tremor: Option<u32>,
    /// Keep everything within half of the screen
    #[arg(long, value_name = "SIDE", value_parser = one_of(Side::NAMES, Side::ALL))]
    narrow_board: Option<Side>,
    #[arg(long)]
    large_text: bool,
    #[arg(long)]
    high_contrast: bool,
    #[arg(long)]
    numbered_disks: bool,
    #[arg(long)]
    reduced_motion: bool,
    /// None, even if their last session had some
    #[arg(long)]
    no_accommodations: bool,
}

impl AccommodationArgs {
    /// `None` if none of the flags was given.
    pub(super) fn chosen(&self) -> Option<Accommodations> {
        let chosen = Accommodations {
            tremor_ms: self.tremor,
            narrow_board: self.narrow_board,
            large_text: self.large_text,
            high_contrast: self.high_contrast,
            numbered_disks: self.numbered_disks,
            reduced_motion: self.reduced_motion,
        };
        if chosen == Accommodations::default() && !self.no_accommodations {
            return None;
        }
        Some(chosen)
    }
}

/// Each is in addition to what is turned on under Settings.
#[derive(Args)]
#[command(next_help_heading = "Markers")]
struct MarkerArgs {
    /// Send markers to a trigger box on this port
    #[arg(long, value_name = "PORT")]
    serial: Option<String>,
    /// The port's speed [default: 115200]
    #[arg(long, value_name = "N", requires = "serial")]
    baud: Option<u32>,
    /// Follow each marker with a 0
    #[arg(long, requires = "serial")]
    serial_reset: bool,
    /// Send markers as a Lab Streaming Layer stream
    #[arg(long)]
    lsl: bool,
    /// Show a patch for a photodiode in this corner
    #[arg(long, value_name = "CORNER", value_parser = one_of(Corner::NAMES, Corner::ALL))]
    photodiode: Option<Corner>,
}

impl MarkerArgs {
    fn added_to(self, saved: MarkerSetup) -> MarkerSetup {
        MarkerSetup {
            serial_port: self.serial.or(saved.serial_port),
            baud: self.baud.unwrap_or(saved.baud),
            reset_to_zero: self.serial_reset || saved.reset_to_zero,
            lsl: self.lsl || saved.lsl,
            patch: self.photodiode.or(saved.patch),
            origin: saved.origin,
        }
    }
}

pub(super) fn execute(
    global: &GlobalArgs,
    args: RunArgs,
    is_windowed: bool,
    window: &WindowEntryPoints,
) -> Result<()> {
    // The protocol is loaded first, so that a faulty one leaves no empty database behind.
    let protocol = args.protocol.as_deref().map(protocols::load).transpose()?;
    let database = global.open_or_create_database()?;
    output::messages(database::location_warning(&database));
    let study = studies::if_named(&database, global.study_name())?;
    let study_id = study.as_ref().map(|study| study.id);
    enrolment::check_study_is_meant(&database, study_id, &args.participant)?;

    let request = if args.resume {
        let session = session_start::session_to_resume(&database, study_id, &args.participant)?;
        output::messages(database::storage_warnings(&database));
        SessionRequest::Resume {
            session: Box::new(session),
            broken_trial: if args.start_problem_again {
                BrokenTrial::StartAgain
            } else {
                BrokenTrial::Continue
            },
            is_windowed,
        }
    } else {
        let setup = setup_from_flags(&database, &args, study, protocol, is_windowed)?;
        output::messages(session_setup::check(&database, &setup)?);
        SessionRequest::Start(Box::new(setup))
    };
    let markers = args.markers.added_to(preferences::marker_setup(&database)?);
    (window.give_session)(database, &request, &markers)
}

fn setup_from_flags(
    database: &Database,
    args: &RunArgs,
    study: Option<Study>,
    protocol: Option<Protocol>,
    is_windowed: bool,
) -> Result<SessionSetup> {
    let visit = match &args.visit {
        Some(visit) => visit.clone(),
        None => due_visit(database, study.as_ref(), args)?,
    };
    let examiner = match args.examiner.as_str() {
        "" => unlocking::signed_in_examiner(database).unwrap_or_default(),
        named => named,
    };
    Ok(SessionSetup {
        study,
        code: args.participant.clone(),
        seen: None,
        group: args.group.clone(),
        visit,
        protocol,
        language: args.language.clone(),
        accommodations: args.accommodations.chosen(),
        setting: Administration {
            examiner: examiner.into(),
            site: args.site.clone(),
            hand: args.hand,
        },
        if_doubtful: IfDoubtful::allocate_here_if(args.allocate_here),
        is_wooden: args.wooden,
        is_windowed,
    })
}

fn due_visit(database: &Database, study: Option<&Study>, args: &RunArgs) -> Result<String> {
    let known = participants::find(database, study.map(|study| study.id), &args.participant)?;
    session_lookup::due_visit(database, study, known.as_ref(), args.group.as_deref())
}
