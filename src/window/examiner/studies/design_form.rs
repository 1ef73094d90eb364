//! A study's design, as a form.

use std::io::Write;

use eframe::egui::{Button, Ui};

use crate::error::{Error, Result};
use crate::files::{self};
use crate::formats::toml_files::load_protocol;
use crate::research::study::{
    Allocation, COUNTERBALANCED, Design, Field, FieldKind, MAX_FIELD_NAME_CHARS, MAX_VISITS, Per,
    Study, StudyId, Visit,
};
use crate::store::Store;
use crate::window::widgets::{self, PathField, SaveDialog, Task, Wanted};
use hanoi_core::protocol::{self, DEFAULT_PROTOCOL, Protocol, built_in_names};
use hanoi_core::text::{comma_list, quoted, snake_case};

/// The design, with the parts that are typed as text kept as text until it is saved.
#[derive(Clone, PartialEq)]
struct Draft {
    design: Design,
    groups: String,
    block_sizes: String,
    ratio: String,
    /// For each visit.
    days: Vec<String>,
    /// For each field.
    choices: Vec<String>,
}

pub(super) struct DesignForm {
    id: Option<StudyId>,
    draft: Draft,
    as_opened: Draft,
    file: PathField,
    loading: Task<Protocol>,
    saver: SaveDialog,
    failure: Option<Error>,
    was_warned: bool,
}

fn numbers(what: &str, typed: &str) -> Result<Vec<u32>> {
    let parts = typed.split([',', ':', ' ']).filter(|part| !part.is_empty());
    parts
        .map(|part| {
            part.parse().map_err(|_| {
                format!(
                    "{} will not do for {what}. Type whole numbers.",
                    quoted(typed)
                )
                .into()
            })
        })
        .collect()
}

/// The names in a typed list. While it is untouched, they are those that it was made from, commas and all.
fn retyped(names: &[String], typed: &str) -> Vec<String> {
    if names.join(", ") == typed {
        names.into()
    } else {
        comma_list(typed)
    }
}

impl Draft {
    fn new(design: Design) -> Self {
        let joined = |numbers: &[u32], between| {
            numbers
                .iter()
                .map(u32::to_string)
                .collect::<Vec<_>>()
                .join(between)
        };
        let rule = design.allocation.clone().unwrap_or_default();
        Self {
            groups: design.groups.join(", "),
            block_sizes: joined(&rule.block_sizes, ", "),
            ratio: joined(&rule.ratio, ":"),
            days: design
                .visits
                .iter()
                .map(|visit| joined(visit.day.as_slice(), ""))
                .collect(),
            choices: design
                .fields
                .iter()
                .map(|field| field.choices.join(", "))
                .collect(),
            design,
        }
    }

    fn finished(&self) -> Result<Design> {
        let mut design = Design {
            groups: retyped(&self.design.groups, &self.groups),
            ..self.design.clone()
        };
        for (visit, day) in design.visits.iter_mut().zip(&self.days) {
            let day = (!day.trim().is_empty()).then(|| {
                day.trim().parse().map_err(|_| {
                    format!(
                        "{} will not do for a day. Type a whole number, or nothing.",
                        quoted(day)
                    )
                })
            });
            (visit.name, visit.day) = (visit.name.trim().into(), day.transpose()?);
        }
        for (field, choices) in design.fields.iter_mut().zip(&self.choices) {
            field.choices = if field.kind == FieldKind::Choice {
                retyped(&field.choices, choices)
            } else {
                Vec::new()
            };
            field.name = column_name(field);
        }
        let strata: Vec<String> = design.stratification_factors().map(String::from).collect();
        if let Some(rule) = &mut design.allocation {
            (rule.block_sizes, rule.ratio) = (
                numbers("the block sizes", &self.block_sizes)?,
                numbers("the ratio", &self.ratio)?,
            );
            rule.stratify_by.retain(|name| strata.contains(name));
        }
        if !design.is_counterbalanced() {
            design.forms.clear();
        }
        for name in design.protocol_names().cloned().collect::<Vec<_>>() {
            if let (false, Some(text)) = (
                design.protocols.contains_key(&name),
                protocol::built_in_text(&name),
            ) {
                design.protocols.insert(name, text);
            }
        }
        design.check().map(|()| design)
    }

    fn protocol_names(&self) -> Vec<String> {
        let own = self
            .design
            .protocols
            .keys()
            .filter(|name| protocol::built_in_text(name).is_none())
            .cloned();
        built_in_names().map(String::from).chain(own).collect()
    }
}

/// As typed, or else made from the label.
fn column_name(field: &Field) -> String {
    let made = || {
        format!("{:.MAX_FIELD_NAME_CHARS$}", snake_case(&field.label))
            .trim_end_matches('_')
            .to_owned()
    };
    if field.name.trim().is_empty() && !field.label.trim().is_empty() {
        made()
    } else {
        field.name.trim().into()
    }
}

/// `week8` after `week7`.
fn next_name(last: &str) -> String {
    let stem = last.trim_end_matches(|c: char| c.is_ascii_digit());
    last[stem.len()..]
        .parse::<u32>()
        .map_or(String::new(), |number| {
            format!("{stem}{}", u64::from(number) + 1)
        })
}

impl DesignForm {
    pub(super) fn new(id: Option<StudyId>, design: Design) -> Self {
        let (draft, file, (loading, saver, failure, was_warned)) = (
            Draft::new(design),
            PathField::new(Wanted::FileToOpen, "".as_ref()),
            Default::default(),
        );
        Self {
            id,
            as_opened: draft.clone(),
            draft,
            file,
            loading,
            saver,
            failure,
            was_warned,
        }
    }

    /// Once only, so that the window can always be closed.
    pub(super) fn objects_to_closing(&mut self) -> bool {
        let objects =
            self.draft != self.as_opened && !std::mem::replace(&mut self.was_warned, true);
        if objects {
            self.failure = Some(Error::new(
                "This design is not saved. Save it, or do the same again to lose the changes.",
            ));
        }
        objects
    }

    /// Gives something when the form is done with: the study, if it was saved.
    pub(super) fn show(&mut self, ui: &mut Ui, store: &Store) -> Option<Option<Study>> {
        let (mut save, title) = (
            false,
            if self.id.is_some() {
                "The study's design"
            } else {
                "A new study"
            },
        );
        let cancel = widgets::page_title_with_back(ui, title, "", "Cancel", |ui| {
            if widgets::large_button(ui, "Save as a file…")
                .on_hover_text("To set the same study up on another computer")
                .clicked()
            {
                self.saver.open(&format!(
                    "{}.toml",
                    files::safe_file_stem(&self.draft.design.name)
                ));
            }
            save = widgets::primary_button(ui, "Save the study", true).clicked();
        });
        widgets::failure(ui, &self.failure);
        widgets::card(ui, "", |ui| self.draft.groups_card(ui));
        widgets::card(ui, "Visits, in order", |ui| {
            self.draft.visits_card(ui);
            self.own_protocol(ui);
        });
        widgets::card(ui, "Fields of its own", |ui| self.draft.fields_card(ui));
        if let Some(path) = self.saver.show(ui, "Save the study file as", |_| ()) {
            let design = self.draft.finished();
            self.saver.job.start(ui.ctx(), move |_| {
                let text = design?.to_text()?;
                files::write_new(&path, |file| file.write_all(text.as_bytes()))
                    .map(|()| format!("Saved {}. It holds no participants.", path.display()))
            });
        }
        if save {
            return self
                .draft
                .finished()
                .and_then(|design| store.save_study(self.id, &design))
                .map_err(|error| self.failure = Some(error))
                .ok()
                .map(Some);
        }
        (cancel && !self.objects_to_closing()).then_some(None)
    }

    fn own_protocol(&mut self, ui: &mut Ui) {
        if let (true, Some(path)) = (
            self.file
                .show(ui, "Add a protocol of your own to the lists above"),
            self.file.path(),
        ) {
            self.loading.start(ui.ctx(), move |_| load_protocol(&path));
        }
        if let Some(Protocol { name, text, .. }) = self.loading.show(ui) {
            let is_taken = name == COUNTERBALANCED || protocol::built_in_text(name).is_some();
            let name = if is_taken {
                format!("{name} (own)")
            } else {
                name.clone()
            };
            widgets::small(
                ui,
                &format!(
                    "{name} is in the lists. The study keeps a copy, so later edits of the file change nothing."
                ),
            );
            self.draft.design.protocols.insert(name, text.clone());
        }
    }
}

impl Draft {
    fn groups_card(&mut self, ui: &mut Ui) {
        ui.columns(2, |columns| {
            widgets::field(
                &mut columns[0],
                "Name of the study",
                &mut self.design.name,
                "required",
            );
            widgets::field(
                &mut columns[1],
                "Groups",
                &mut self.groups,
                "optional, with commas between them",
            );
        });
        let mut allocates = self.design.allocation.is_some();
        ui.columns(2, |columns| {
            columns[0].checkbox(&mut self.design.is_blinded, "Blinded: show nobody's group");
            if columns[1]
                .checkbox(&mut allocates, "Allocate to the groups at random")
                .changed()
            {
                let round = comma_list(&self.groups).len().max(2);
                (self.design.allocation, self.block_sizes) = (
                    allocates.then(Allocation::default),
                    format!("{round}, {}", 2 * round),
                );
            }
        });
        let fields = self
            .design
            .fields
            .iter()
            .map(|field| Field {
                name: column_name(field),
                ..field.clone()
            })
            .collect();
        let strata: Vec<String> = Design {
            fields,
            ..Design::default()
        }
        .stratification_factors()
        .map(String::from)
        .collect();
        let Some(rule) = &mut self.design.allocation else {
            return;
        };
        ui.horizontal_wrapped(|ui| {
            widgets::inline_field(ui, "Block sizes", &mut self.block_sizes, "", 90.0);
            widgets::inline_field(ui, "Ratio", &mut self.ratio, "equal", 70.0);
            ui.label("Stratify by site, and by");
            strata
                .iter()
                .for_each(|name| widgets::member_box(ui, &mut rule.stratify_by, name));
        });
        ui.horizontal(|ui| {
            widgets::choice(
                ui,
                "Allocate",
                240.0,
                &mut rule.is_on_request,
                [
                    (false, "at the first session"),
                    (true, "only when I press Allocate"),
                ],
            );
            ui.checkbox(&mut rule.is_closed, "Recruitment is over, for good")
                .on_hover_text("Nobody more is allocated, and the audit shows the seeds");
        });
    }

    fn visits_card(&mut self, ui: &mut Ui) {
        let (names, mut removed) = (self.protocol_names(), None);
        for (place, (visit, day)) in self
            .design
            .visits
            .iter_mut()
            .zip(&mut self.days)
            .enumerate()
        {
            ui.horizontal(|ui| {
                let number = place + 1;
                widgets::named(
                    ui.add(widgets::text_box(&mut visit.name, "name").desired_width(130.0)),
                    &format!("Name of visit {number}"),
                );
                let protocols = [COUNTERBALANCED]
                    .into_iter()
                    .chain(names.iter().map(String::as_str));
                widgets::name_choice(
                    ui,
                    &format!("Protocol# of visit {number}"),
                    180.0,
                    &mut visit.protocol,
                    None,
                    protocols,
                );
                ui.label("Due on day")
                    .on_hover_text("Counted from the participant's first visit");
                widgets::named(
                    ui.add(widgets::text_box(day, "any").desired_width(56.0)),
                    &format!("Day of visit {number}"),
                );
                if widgets::named(ui.button("Remove"), &format!("Remove visit {number}")).clicked()
                {
                    removed = Some(place);
                }
            });
        }
        removed
            .into_iter()
            .for_each(|place| drop((self.design.visits.remove(place), self.days.remove(place))));
        if ui
            .add_enabled(self.days.len() < MAX_VISITS, Button::new("Add a visit"))
            .clicked()
        {
            let (name, protocol) = self
                .design
                .visits
                .last()
                .map_or(("visit1".into(), DEFAULT_PROTOCOL.into()), |last| {
                    (next_name(&last.name), last.protocol.clone())
                });
            self.design.visits.push(Visit {
                name,
                protocol,
                day: None,
            });
            self.days.push(String::new());
        }
        if self.design.is_counterbalanced() {
            widgets::caption(
                ui,
                "Forms to counterbalance: each person gets them in an order of their own",
            );
            ui.horizontal_wrapped(|ui| {
                names
                    .iter()
                    .for_each(|name| widgets::member_box(ui, &mut self.design.forms, name))
            });
        }
    }

    fn fields_card(&mut self, ui: &mut Ui) {
        widgets::small(
            ui,
            "Other things that you record, such as a Stroop score or sleepiness. Each becomes a labelled column.",
        );
        let mut removed = None;
        for (place, (field, choices)) in self
            .design
            .fields
            .iter_mut()
            .zip(&mut self.choices)
            .enumerate()
        {
            let number = place + 1;
            ui.horizontal(|ui| {
                let suggestion = Some(column_name(field))
                    .filter(|name| !name.is_empty())
                    .unwrap_or("column name".into());
                widgets::named(
                    ui.add(widgets::text_box(&mut field.label, "label").desired_width(150.0)),
                    &format!("Label of field {number}"),
                );
                widgets::named(
                    ui.add(widgets::text_box(&mut field.name, &suggestion).desired_width(130.0)),
                    &format!("Column of field {number}"),
                );
                widgets::choice(
                    ui,
                    &format!("#Kind of field {number}"),
                    112.0,
                    &mut field.kind,
                    FieldKind::ALL.iter().map(|&kind| (kind, kind.name())),
                );
                widgets::choice(
                    ui,
                    &format!("per# for field {number}"),
                    136.0,
                    &mut field.per,
                    Per::ALL.iter().map(|&per| (per, per.name())),
                );
                if widgets::named(ui.button("Remove"), &format!("Remove field {number}")).clicked()
                {
                    removed = Some(place);
                }
            });
            if field.kind == FieldKind::Choice {
                widgets::named(
                    ui.add(widgets::text_box(
                        choices,
                        "its choices, with commas between them",
                    )),
                    &format!("Choices of field {number}"),
                );
            }
        }
        removed
            .into_iter()
            .for_each(|place| drop((self.design.fields.remove(place), self.choices.remove(place))));
        if ui.button("Add a field").clicked() {
            self.design.fields.push(Field {
                name: String::new(),
                label: String::new(),
                per: Per::Visit,
                kind: FieldKind::Number,
                choices: Vec::new(),
            });
            self.choices.push(String::new());
        }
    }
}
