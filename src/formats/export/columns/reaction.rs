//! The columns of one signal of a reaction-time block.

use hanoi_core::scoring::{Response, ScoredReaction};
use hanoi_core::session::{Device, StampSource};

use crate::formats::export::column::Column;

type ReactionColumn = Column<ScoredReaction>;

#[rustfmt::skip]
pub(in crate::formats::export) static REACTION: &[ReactionColumn] = &[
    ReactionColumn::count("signal", "Signal number", |reaction| Some(reaction.number))
        .means("Counts the reaction signals of the session from 1."),
    ReactionColumn::text("block", "Block", |reaction| reaction.block.as_str().into()),
    ReactionColumn::flag("practice", "Practice", |reaction| Some(reaction.is_practice)),
    ReactionColumn::millis("wait_ms", "Wait before the signal", |reaction| Some(reaction.recorded.wait))
        .means("As drawn for the session. The signal comes with the first frame after it."),
    ReactionColumn::millis("reaction_ms", "Reaction time", |reaction| reaction.recorded.time)
        .means("From the first frame that showed the signal to the press. Empty if the press came first, or never."),
    ReactionColumn::choice("response", "Kind of response", Response::NAMES, |reaction| Some(reaction.response.name()))
        .means("anticipation: before the signal, or within 100 ms of it. lapse: slower than the protocol's lapse_s, or none."),
    ReactionColumn::choice("input_device", "Input device", Device::NAMES, |reaction| Some(reaction.recorded.input?.device.name())),
    ReactionColumn::choice("stamp_source", "Source of the time", StampSource::NAMES, |reaction| Some(reaction.recorded.input?.stamp.name())),
];
