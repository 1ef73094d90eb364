//! Keeps typing and clicking in the order in which they happened.
//!
//! egui handles all of a frame's clicks before its text. After a slow frame, text that was typed
//! before a click would be lost, or land in the wrong field. So the two never share a frame.

use eframe::egui::{self, Context, Event, Key, RawInput, Ui};

#[derive(Default)]
pub(super) struct TypingOrder {
    is_suspended: bool,
    /// Events that wait for a later frame.
    waiting: Vec<Event>,
}

/// Nothing may be held back while a participant plays, since their presses are timed.
pub(super) fn suspend(ctx: &Context, is_suspended: bool) {
    ctx.with_plugin(|order: &mut TypingOrder| order.is_suspended = is_suspended);
}

impl egui::Plugin for TypingOrder {
    fn debug_name(&self) -> &'static str {
        "order of typing and clicking"
    }

    fn input_hook(&mut self, _: &Context, input: &mut RawInput) {
        input.events.splice(0..0, self.waiting.drain(..));
        if !self.is_suspended {
            self.waiting = input.events.split_off(count_for_one_frame(&input.events));
        }
    }

    fn on_end_pass(&mut self, ui: &mut Ui) {
        if !self.waiting.is_empty() {
            ui.request_repaint();
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Effect {
    EditsText,
    /// It can move the focus, or press a button that reads the text.
    MovesOn,
}

/// How many of these events come before the first change between typing and moving on.
fn count_for_one_frame(events: &[Event]) -> usize {
    let first_effect = events.iter().find_map(effect_of);
    let differs = |event| effect_of(event).is_some_and(|effect| Some(effect) != first_effect);
    events.iter().position(differs).unwrap_or(events.len())
}

fn effect_of(event: &Event) -> Option<Effect> {
    match event {
        Event::Text(_) | Event::Paste(_) | Event::Cut | Event::Ime(_) => Some(Effect::EditsText),
        Event::PointerButton { .. } | Event::Touch { .. } => Some(Effect::MovesOn),
        Event::Key { pressed: false, .. } => None,
        Event::Key {
            key: Key::Tab | Key::Enter | Key::Escape,
            ..
        } => Some(Effect::MovesOn),
        Event::Key { .. } => Some(Effect::EditsText),
        _ => None,
    }
}
