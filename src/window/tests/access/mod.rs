//! Using the program in another language, with a disability, or with only one input device.

mod accommodations;
mod languages;
mod one_device;
mod recordings;
mod tab_order;
