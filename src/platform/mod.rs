//! All that differs by system: clocks, the times of input, identifiers, folders, markers and sound.

mod clock;
mod control;
pub(crate) mod display;
mod folders;
mod identity;
mod listener;
mod markers;
pub(crate) mod network;
pub(crate) mod process;
#[cfg(target_os = "macos")]
pub(crate) mod quit;
mod sound;
mod stamps;
mod wake_alarm;

pub(crate) use clock::{Clock, SteadyTime, offset_at, wall_time};
pub(crate) use control::Control;
pub(crate) use folders::{documents_folder, local_data_folder};
pub(crate) use identity::{
    account_name, computer_id, fresh_seed, new_secret, new_uid, random_bytes, system_name,
};
pub(crate) use listener::WindowSystem;
pub(crate) use markers::{Corner, LSL_STREAM, Marker, MarkerOutputs, MarkerSetup};
pub(crate) use sound::{Playback, is_wav};
pub(crate) use stamps::{InputStamper, Stamp};
