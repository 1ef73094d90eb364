//! The window's raw events, reduced to what a participant can mean by them.
//!
//! egui's own clicks are not used: it drops one that is slow, or that wobbles.

use eframe::egui::{Event, Key, PointerButton, Pos2, TouchId, TouchPhase};

use crate::session::Device;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Signal {
    Press(Pos2, Device),
    Slide(Pos2),
    /// No place means that the system took the contact away.
    Release(Option<Pos2>, Device),
    /// The keys 1 to 9.
    Digit(usize),
    GiveUpKey,
    Space,
    Escape,
}

const DIGITS: [Key; 10] =
    [Key::Num0, Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7, Key::Num8, Key::Num9];

#[derive(Default)]
pub(super) struct Signals {
    /// The one finger that counts: the first down.
    finger: Option<TouchId>,
}

impl Signals {
    /// Each signal, with the place of its event among those of the frame.
    pub(super) fn read(&mut self, events: &[Event]) -> Vec<(usize, Signal)> {
        // egui follows each touch with a copy that poses as the mouse.
        let touched = events.iter().any(|event| matches!(event, Event::Touch { .. }));
        let signal = |(place, event): (usize, &Event)| {
            let signal = match *event {
                Event::Touch { id, phase, pos, .. } => self.touch(id, phase, pos),
                Event::PointerMoved(pos) if !touched => Some(Signal::Slide(pos)),
                Event::PointerButton { pos, button: PointerButton::Primary, pressed, .. } if !touched => {
                    Some(if pressed {
                        Signal::Press(pos, Device::Mouse)
                    } else {
                        Signal::Release(Some(pos), Device::Mouse)
                    })
                }
                Event::Key { key, physical_key, pressed: true, repeat: false, modifiers }
                    if !(modifiers.command || modifiers.ctrl || modifiers.alt) =>
                {
                    // The physical key counts too: a French keyboard's top row gives digits only with Shift.
                    key_signal(key).or_else(|| key_signal(physical_key.filter(|key| DIGITS.contains(key))?))
                }
                _ => None,
            };
            Some((place, signal?))
        };
        events.iter().enumerate().filter_map(signal).collect()
    }

    fn touch(&mut self, id: TouchId, phase: TouchPhase, pos: Pos2) -> Option<Signal> {
        match (phase, self.finger) {
            (TouchPhase::Start, None) => {
                self.finger = Some(id);
                Some(Signal::Press(pos, Device::Touch))
            }
            (TouchPhase::Move, Some(finger)) if finger == id => Some(Signal::Slide(pos)),
            (TouchPhase::End | TouchPhase::Cancel, Some(finger)) if finger == id => {
                self.finger = None;
                Some(Signal::Release((phase == TouchPhase::End).then_some(pos), Device::Touch))
            }
            _ => None,
        }
    }
}

fn key_signal(key: Key) -> Option<Signal> {
    match key {
        Key::Space => Some(Signal::Space),
        Key::Escape => Some(Signal::Escape),
        Key::Num0 => Some(Signal::GiveUpKey),
        _ => DIGITS.iter().position(|&digit| digit == key).map(Signal::Digit),
    }
}
