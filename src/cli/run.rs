//! `hanoi run`: straight to the instructions.

use std::path::{Path, PathBuf};

use clap::Args;

use super::{one_of, output};
use crate::error::Result;
use crate::formats::toml_files::load_protocol;
use crate::platform::{Corner, MarkerSetup};
use crate::research::study::{Administration, Hand};
use crate::store::Store;
use crate::window::{self, Appointment, Request};
use hanoi_core::protocol::{Accommodations, Side};
use hanoi_core::text::quoted;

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
    /// Who gives the session
    #[arg(long, value_name = "NAME", default_value = "")]
    examiner: String,
    /// Where it is given
    #[arg(long, value_name = "NAME", default_value = "")]
    site: String,
    /// The hand that is used
    #[arg(long, value_parser = one_of(Hand::NAMES, Hand::ALL))]
    hand: Option<Hand>,
    /// Key in moves that are made on a wooden tower
    #[arg(long)]
    wooden: bool,
    /// Take up this participant's interrupted session, instead of starting one
    #[arg(long, conflicts_with_all = ["protocol", "visit", "group", "examiner", "site", "hand", "wooden", "language", "AccommodationArgs"])]
    resume: bool,
    #[command(flatten)]
    accommodations: AccommodationArgs,
    #[command(flatten)]
    markers: MarkerArgs,
}

/// Without any of these, a participant keeps those of their last session.
#[derive(Args)]
#[command(next_help_heading = "Accommodations")]
struct AccommodationArgs {
    /// Ignore a press that repeats the last within this many milliseconds, and larger wobbles
    #[arg(long, value_name = "MS", num_args = 0..=1, default_missing_value = "400", value_parser = clap::value_parser!(u32).range(Accommodations::TREMOR_RANGE_MS))]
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
    fn chosen(self) -> Option<Accommodations> {
        let Self {
            tremor: tremor_ms,
            narrow_board,
            large_text,
            high_contrast,
            numbered_disks,
            reduced_motion,
            no_accommodations,
        } = self;
        let chosen = Accommodations {
            tremor_ms,
            narrow_board,
            large_text,
            high_contrast,
            numbered_disks,
            reduced_motion,
        };
        (no_accommodations || chosen != Accommodations::default()).then_some(chosen)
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
    fn added_to(self, usual: MarkerSetup) -> MarkerSetup {
        MarkerSetup {
            serial_port: self.serial.or(usual.serial_port),
            baud: self.baud.unwrap_or(usual.baud),
            reset_to_zero: self.serial_reset || usual.reset_to_zero,
            lsl: self.lsl || usual.lsl,
            patch: self.photodiode.or(usual.patch),
        }
    }
}

pub(super) fn run(
    database: &Path,
    study: Option<&str>,
    args: RunArgs,
    windowed: bool,
) -> Result<()> {
    let RunArgs {
        participant: code,
        protocol,
        visit,
        group,
        language,
        examiner,
        site,
        hand,
        wooden,
        resume,
        accommodations,
        markers,
    } = args;
    let (protocol, setting) = (
        protocol.as_deref().map(load_protocol).transpose()?,
        Administration {
            examiner,
            site,
            hand,
        },
    );
    let store = Store::open(database)?;
    store
        .location_warning()
        .into_iter()
        .for_each(output::message);
    let study = study.map(|name| store.study(name)).transpose()?;
    let known = store.participant(study.as_ref().map(|study| study.id), &code)?;
    store.check_study_is_meant(study.as_ref().map(|study| study.id), &code)?;
    let interrupted = store
        .resume_offers()?
        .into_iter()
        .find(|session| Some(&session.participant) == known.as_ref());
    let request = if resume {
        let session = interrupted.ok_or_else(|| {
            format!(
                "{} has no interrupted session to resume. Leave --resume out to start one.",
                quoted(&code)
            )
        })?;
        store
            .storage_warnings()
            .into_iter()
            .for_each(output::message);
        Request::Resume {
            session: Box::new(session),
            is_windowed: windowed,
        }
    } else {
        let visit =
            visit.map_or_else(|| Appointment::due_visit(&store, study.as_ref(), known), Ok)?;
        let appointment = Appointment {
            study,
            code,
            group,
            visit,
            protocol,
            language,
            accommodations: accommodations.chosen(),
            setting,
            is_wooden: wooden,
            is_windowed: windowed,
        };
        let hint = interrupted.map(|_| {
            "This participant has an interrupted session. It is kept as it is; next time, --resume takes such a session up instead.".into()
        });
        appointment
            .check(&store)?
            .into_iter()
            .chain(hint)
            .for_each(output::message);
        Request::Start(Box::new(appointment))
    };
    let markers = markers.added_to(store.preference()?);
    window::give_session(store, &request, &markers, windowed)
}
