//! The window's raw events, reduced to what a participant can mean by them.
//!
//! egui's own clicks are not used, because it drops a click that is slow or that wobbles.

use std::collections::HashSet;

use eframe::egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, TouchId, TouchPhase};
use hanoi_core::micros::Micros;
use hanoi_core::session::Device;

use crate::platform::{Control, InputStamper, Stamp};

const DIGIT_KEYS: [Key; 10] = [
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

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Touch {
    pub(super) id: TouchId,
    pub(super) phase: TouchPhase,
    pub(super) position: Pos2,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum UserInput {
    Press(Pos2, Device),
    Slide(Pos2),
    Release(Pos2, Device),
    /// Any contact with a touchscreen, before the palm filter has judged it.
    Touch(Touch),
    /// The contact that was pressing turned out to be a palm.
    CancelPress,
    /// A palm, or a second finger.
    ExtraContact,
    /// The keys 1 to 9.
    Digit(usize),
    /// Gives up, or plays a recording again.
    Zero,
    Space,
    Escape,
    /// Whether the window has the keyboard.
    Focus(bool),
    /// Ctrl+Shift+E.
    ExaminerShortcut,
    OtherKey(Key),
}

impl UserInput {
    pub(super) fn is_press_in(self, rect: Rect) -> bool {
        matches!(self, Self::Press(position, _) if rect.contains(position))
    }

    /// The device, if this is a press or a key that could make a move or a response.
    pub(super) fn pressing_device(self) -> Option<Device> {
        match self {
            Self::Press(_, device) => Some(device),
            Self::Digit(_) | Self::Space => Some(Device::Keyboard),
            _ => None,
        }
    }
}

pub(super) struct StampedInput {
    pub(super) input: UserInput,
    pub(super) stamp: Stamp,
}

struct ReadEvent {
    /// Missing if the event means nothing to a session, as a right click does.
    input: Option<UserInput>,
    /// What the listener thread has noted a time for, if it listens for such events.
    control: Option<Control>,
}

#[derive(Default)]
pub(super) struct InputReader {
    /// These are physical keys. egui tracks keys by their meaning, and so loses one whose meaning
    /// Shift changes between the press and the release.
    held_keys: HashSet<Key>,
}

impl InputReader {
    pub(super) fn read(
        &mut self,
        events: &[Event],
        stamps: &mut InputStamper,
        now: Micros,
    ) -> Vec<StampedInput> {
        // egui follows each touch with a copy that poses as the mouse.
        let has_touch = events
            .iter()
            .any(|event| matches!(event, Event::Touch { .. }));
        let mut inputs = Vec::new();
        for event in events {
            let is_mouse = matches!(event, Event::PointerMoved(_) | Event::PointerButton { .. });
            if is_mouse && has_touch {
                continue;
            }
            let Some(read) = self.read_event(event) else {
                continue;
            };
            // Even a press that means nothing claims its stamp, so that no later one is given it.
            let stamp = stamps.claim(read.control, now);
            if let Some(input) = read.input {
                inputs.push(StampedInput { input, stamp });
            }
        }
        inputs
    }

    fn read_event(&mut self, event: &Event) -> Option<ReadEvent> {
        match *event {
            Event::Touch { id, phase, pos, .. } => Some(read_touch(Touch {
                id,
                phase,
                position: pos,
            })),
            Event::PointerMoved(position) => Some(ReadEvent {
                input: Some(UserInput::Slide(position)),
                control: None,
            }),
            Event::PointerButton {
                pos,
                button,
                pressed,
                ..
            } => read_mouse_button(button, pos, pressed),
            Event::Key {
                key,
                physical_key,
                pressed,
                modifiers,
                ..
            } => {
                let physical_key = physical_key.unwrap_or(key);
                if !pressed {
                    self.held_keys.remove(&physical_key);
                    return None;
                }
                let is_new_press = self.held_keys.insert(physical_key);
                is_new_press.then(|| ReadEvent {
                    input: key_input(key, physical_key, modifiers),
                    control: key_control(physical_key),
                })
            }
            Event::WindowFocused(has_focus) => {
                if !has_focus {
                    // The releases of these keys will go to another window.
                    self.held_keys.clear();
                }
                Some(ReadEvent {
                    input: Some(UserInput::Focus(has_focus)),
                    control: None,
                })
            }
            _ => None,
        }
    }
}

fn read_touch(touch: Touch) -> ReadEvent {
    let control = match touch.phase {
        TouchPhase::Start => Some(Control::Touch { is_down: true }),
        TouchPhase::End | TouchPhase::Cancel => Some(Control::Touch { is_down: false }),
        TouchPhase::Move => None,
    };
    ReadEvent {
        input: Some(UserInput::Touch(touch)),
        control,
    }
}

fn read_mouse_button(button: PointerButton, position: Pos2, is_down: bool) -> Option<ReadEvent> {
    let input = match button {
        PointerButton::Primary if is_down => Some(UserInput::Press(position, Device::Mouse)),
        PointerButton::Primary => Some(UserInput::Release(position, Device::Mouse)),
        PointerButton::Secondary => None,
        _ => return None,
    };
    Some(ReadEvent {
        input,
        control: Some(Control::Button { is_down }),
    })
}

fn key_input(key: Key, physical_key: Key, modifiers: Modifiers) -> Option<UserInput> {
    let is_shortcut = modifiers.command || modifiers.ctrl || modifiers.alt;
    if is_shortcut {
        let calls_examiner = modifiers.shift && (key == Key::E || physical_key == Key::E);
        return calls_examiner.then_some(UserInput::ExaminerShortcut);
    }
    // The physical key counts too: a French keyboard's top row gives digits only with Shift.
    let digit = digit_of(key).or(digit_of(physical_key));
    Some(match (key, digit) {
        (Key::Space, _) => UserInput::Space,
        (Key::Escape, _) => UserInput::Escape,
        (_, Some(0)) => UserInput::Zero,
        (_, Some(digit)) => UserInput::Digit(digit),
        (_, None) => UserInput::OtherKey(key),
    })
}

fn key_control(physical_key: Key) -> Option<Control> {
    match physical_key {
        Key::Space => Some(Control::Space),
        Key::Escape => Some(Control::Escape),
        _ => Some(Control::Digit(digit_of(physical_key)? as u8)),
    }
}

fn digit_of(key: Key) -> Option<usize> {
    DIGIT_KEYS.iter().position(|&digit_key| digit_key == key)
}
