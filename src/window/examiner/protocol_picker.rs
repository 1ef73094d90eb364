//! Choosing a built-in protocol, or a protocol file.

use std::path::PathBuf;

use eframe::egui::{Context, Event, Ui};
use hanoi_core::protocol::{DEFAULT_PROTOCOL, Protocol, built_in_names};

use crate::actions::protocols;
use crate::window::kit::{self, Field, Job, PathInput, PathKind};

#[derive(Clone, Copy, PartialEq)]
enum Source {
    BuiltIn(&'static str),
    File,
}

pub(super) struct ProtocolPicker {
    source: Source,
    file: PathInput,
    /// Checking a protocol may search millions of states, so it has a thread.
    loading: Job<Protocol>,
    is_stale: bool,
}

impl Default for ProtocolPicker {
    fn default() -> Self {
        Self {
            source: Source::BuiltIn(DEFAULT_PROTOCOL),
            file: PathInput::empty(PathKind::FileToOpen),
            loading: Job::default(),
            is_stale: true,
        }
    }
}

impl ProtocolPicker {
    /// The chosen protocol, once it has passed its check.
    pub(super) fn protocol(&mut self) -> Option<&Protocol> {
        self.loading.value()
    }

    /// Reads the file again, in case it has been edited.
    pub(super) fn refresh(&mut self) {
        self.is_stale = true;
    }

    pub(super) fn show(&mut self, ui: &mut Ui) {
        self.show_sources(ui);
        if self.source == Source::File {
            self.show_file(ui);
        }
        if self.is_stale {
            self.load(ui.ctx());
        }
        if let Some(protocol) = self.loading.show(ui) {
            describe(ui, protocol);
        }
    }

    fn show_sources(&mut self, ui: &mut Ui) {
        let built_in = built_in_names().map(|name| (Source::BuiltIn(name), name));
        let options = built_in.chain([(Source::File, "From a file…")]);
        let list = Field::new("Protocol").choice(ui, &mut self.source, options);
        // Opening the list is the way to try again after a cancelled check or an edit of the file.
        let can_be_outdated = self.source == Source::File || self.protocol().is_none();
        if list.changed() || (list.clicked() && can_be_outdated) {
            self.refresh();
        }
    }

    fn show_file(&mut self, ui: &mut Ui) {
        let is_path_entered = Field::new("Protocol file").path(ui, &mut self.file);
        // Someone who comes back to the window may have edited the file elsewhere.
        let has_come_back = ui.input(|input| input.events.contains(&Event::WindowFocused(true)));
        if is_path_entered || has_come_back {
            self.refresh();
        }
    }

    fn load(&mut self, ctx: &Context) {
        self.is_stale = false;
        let name_or_path = match self.source {
            Source::BuiltIn(name) => Some(PathBuf::from(name)),
            Source::File => self.file.path(),
        };
        match name_or_path {
            Some(path) => self.loading.start(ctx, move |_| protocols::load(&path)),
            None => self.loading.clear(),
        }
    }
}

fn describe(ui: &mut Ui, protocol: &Protocol) {
    let mut facts = vec![protocol.length.clone(), protocol.outline()];
    facts.retain(|fact| !fact.is_empty());
    kit::caption(ui, facts.join(" · "));
    if !protocol.purpose.is_empty() {
        kit::paragraph(ui, &protocol.purpose);
    }
    if !protocol.source.is_empty() {
        kit::small(ui, &protocol.source);
    }
}
