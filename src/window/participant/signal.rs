//! The window's raw events, reduced to what a participant can mean by them.
//!
//! egui's own clicks are not used: it drops one that is slow, or that wobbles.

use std::collections::HashSet;

use eframe::egui::{Event, Key, PointerButton, Pos2, TouchId, TouchPhase};

use crate::platform::{Control, Stamp};
use hanoi_core::session::Device;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Signal {
    Press(Pos2, Device),
    Slide(Pos2),
    Release(Pos2, Device),
    /// Any contact, before it is known whether it counts.
    Touch(TouchId, TouchPhase, Pos2),
    /// The contact that was pressing is no finger after all.
    Withdraw,
    /// A palm, or a second finger.
    ExtraContact,
    /// The keys 1 to 9.
    Digit(usize),
    /// Gives up, or plays a recording again.
    Zero,
    Space,
    Escape,
    Focus(bool),
    /// Ctrl+Shift+E.
    ExaminerKeys,
    Other(Key),
}

const DIGITS: [Key; 10] = [
    Key::Num0,
    Key::Num1,
    Key::Num2,
    Key::Num3,
    Key::Num4,
    Key::Num5,
    Key::Num6,
    Key::Num7,
    Key::Num8,
    Key::Num9,
];

#[derive(Default)]
pub(super) struct Signals {
    /// By their places on the keyboard. egui tracks keys by meaning, and so loses one whose
    /// meaning Shift changes between its press and its release.
    held_keys: HashSet<Key>,
}

impl Signals {
    /// Each signal of a frame, with its time.
    pub(super) fn read(
        &mut self,
        events: &[Event],
        mut stamp: impl FnMut(Option<Control>) -> Stamp,
    ) -> Vec<(Signal, Stamp)> {
        // egui follows each touch with a copy that poses as the mouse.
        let touched = events
            .iter()
            .any(|event| matches!(event, Event::Touch { .. }));
        let signal = |event: &Event| {
            let (signal, control) = match *event {
                Event::Touch { id, phase, pos, .. } => (
                    Some(Signal::Touch(id, phase, pos)),
                    (phase != TouchPhase::Move).then_some(Control::Touch {
                        down: phase == TouchPhase::Start,
                    }),
                ),
                Event::PointerMoved(pos) if !touched => (Some(Signal::Slide(pos)), None),
                Event::PointerButton {
                    pos,
                    button: button @ (PointerButton::Primary | PointerButton::Secondary),
                    pressed,
                    ..
                } if !touched => {
                    let signal = if pressed {
                        Signal::Press(pos, Device::Mouse)
                    } else {
                        Signal::Release(pos, Device::Mouse)
                    };
                    (
                        (button == PointerButton::Primary).then_some(signal),
                        Some(Control::Button { down: pressed }),
                    )
                }
                Event::Key {
                    key,
                    physical_key,
                    pressed,
                    modifiers,
                    ..
                } => {
                    let place = self.newly_pressed(physical_key.unwrap_or(key), pressed)?;
                    // The place counts too: a French keyboard's top row gives digits only with Shift.
                    let signal = key_signal(key)
                        .or_else(|| key_signal(place).filter(|_| DIGITS.contains(&place)))
                        .unwrap_or(Signal::Other(key));
                    let is_chord = modifiers.command || modifiers.ctrl || modifiers.alt;
                    let calls_examiner =
                        is_chord && modifiers.shift && [key, place].contains(&Key::E);
                    (
                        if calls_examiner {
                            Some(Signal::ExaminerKeys)
                        } else {
                            (!is_chord).then_some(signal)
                        },
                        key_control(place),
                    )
                }
                Event::WindowFocused(focused) => {
                    if !focused {
                        // Their releases will go elsewhere.
                        *self = Self::default();
                    }
                    (Some(Signal::Focus(focused)), None)
                }
                _ => return None,
            };
            // Even a press that means nothing takes its stamp, so that no later one is given it.
            let stamp = stamp(control);
            Some((signal?, stamp))
        };
        events.iter().filter_map(signal).collect()
    }

    fn newly_pressed(&mut self, place: Key, pressed: bool) -> Option<Key> {
        if !pressed {
            self.held_keys.remove(&place);
        }
        (pressed && self.held_keys.insert(place)).then_some(place)
    }
}

fn key_signal(key: Key) -> Option<Signal> {
    match key {
        Key::Space => Some(Signal::Space),
        Key::Escape => Some(Signal::Escape),
        Key::Num0 => Some(Signal::Zero),
        _ => DIGITS
            .iter()
            .position(|&digit| digit == key)
            .map(Signal::Digit),
    }
}

fn key_control(place: Key) -> Option<Control> {
    match place {
        Key::Space => Some(Control::Space),
        Key::Escape => Some(Control::Escape),
        _ => DIGITS
            .iter()
            .position(|&digit| digit == place)
            .map(|digit| Control::Digit(digit as u8)),
    }
}
