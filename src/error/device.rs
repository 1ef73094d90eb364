//! Markers, sound and other devices.

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum DeviceError {}
