use crate::formats::export::column::Column;
use hanoi_core::scoring::{Response, ScoredReaction};
use hanoi_core::session::{Device, StampSource};

type Reaction = Column<ScoredReaction>;

#[rustfmt::skip]
pub(in crate::formats::export) static REACTION: &[Reaction] = &[
    Reaction::count("signal", "Signal number", |r| Some(r.number))
        .means("Counts the reaction signals of the session from 1."),
    Reaction::text("block", "Block", |r| r.block.as_str().into()),
    Reaction::flag("practice", "Practice", |r| Some(r.practice)),
    Reaction::millis("wait_ms", "Wait before the signal", |r| Some(r.made.wait))
        .means("As drawn for the session. The signal comes with the first frame after it."),
    Reaction::millis("reaction_ms", "Reaction time", |r| r.made.time)
        .means("From the first frame that showed the signal to the press. Empty if the press came first, or never."),
    Reaction::choice("response", "Kind of response", Response::NAMES, |r| Some(r.response.name()))
        .means("anticipation: before the signal, or within 100 ms of it. lapse: slower than the protocol's lapse_s, or none."),
    Reaction::choice("input_device", "Input device", Device::NAMES, |r| Some(r.made.input?.device.name())),
    Reaction::choice("stamp_source", "Source of the time", StampSource::NAMES, |r| Some(r.made.input?.stamp.name())),
];
