//! The state graph, to turn, zoom, point at and save.

mod camera;
mod legend;
mod picture;
mod state_tooltip;

use eframe::egui::accesskit::Role;
use eframe::egui::{Rect, Sense, Stroke, StrokeKind, Ui, UiBuilder, Vec2, WidgetInfo};
use hanoi_core::graph::{Graph, Node};

use crate::actions::Database;
use crate::actions::export::{save_graph_as_seen, save_with_path_of};
use crate::formats::export::Overlay;
use crate::research::study::SessionInfo;
use crate::window::kit::{self, Button, ButtonRow, SaveDialog};
use crate::window::theme::{self, radius, space};
use camera::Camera;
use picture::Picture;

/// More than this cannot be redrawn smoothly without a graphics card.
pub(in crate::window) const MAX_DRAWN_STATES: usize = 7000;
const DOUBLINGS_PER_PRESS: f32 = 0.5;

const MOUSE_ADVICE: &str = "Drag to turn, Shift and drag to move, and scroll to zoom.";
const FORMAT_ADVICE: &str = "End the name with .svg for a picture, .graphml or .dot for network \
                             analysis, or .gltf or .wrl for a 3D viewer.";

#[derive(Default)]
pub(in crate::window) struct GraphView {
    camera: Camera,
    save_dialog: SaveDialog,
}

/// The session whose path a graph shows. Saving that graph goes into the audit trail.
#[derive(Clone, Copy)]
pub(in crate::window) struct PathOwner<'a> {
    pub(in crate::window) database: &'a Database,
    pub(in crate::window) session: &'a SessionInfo,
}

enum CameraAction {
    ZoomOut,
    ZoomIn,
    Reset,
}

impl GraphView {
    /// `marked` is a state to point out, such as the present one of a replay.
    pub(in crate::window) fn show(
        &mut self,
        ui: &mut Ui,
        size: Vec2,
        graph: &Graph,
        overlays: &[&Overlay],
        marked: Option<Node>,
    ) {
        let (rect, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "State graph picture"));
        self.camera.follow_pointer(ui, &response, graph);

        let painter = ui.painter_at(rect);
        let border = Stroke::new(1.0, theme::LINE);
        painter.rect(rect, radius::CARD, theme::CARD, border, StrokeKind::Inside);
        let projection = self.camera.project(graph, rect);
        let picture = Picture::new(&painter, graph, &projection);
        picture.paint(overlays);
        if let Some(node) = marked {
            picture.mark(node);
        }
        legend::paint(&painter, rect, overlays);
        self.show_camera_buttons(ui, rect);
        state_tooltip::show(ui, &painter, &response, graph, &projection.points);
    }

    fn show_camera_buttons(&mut self, ui: &mut Ui, picture: Rect) {
        let mut inside = ui.new_child(UiBuilder::new().max_rect(picture.shrink(space::SMALL)));
        let reset = Button::new("Reset").tooltip(MOUSE_ADVICE);
        let pressed = ButtonRow::new()
            .button(CameraAction::ZoomOut, "−")
            .button(CameraAction::ZoomIn, "+")
            .button(CameraAction::Reset, reset)
            .show_at_right(&mut inside);
        match pressed {
            Some(CameraAction::ZoomOut) => self.camera.zoom(-DOUBLINGS_PER_PRESS, Vec2::ZERO),
            Some(CameraAction::ZoomIn) => self.camera.zoom(DOUBLINGS_PER_PRESS, Vec2::ZERO),
            Some(CameraAction::Reset) => self.camera = Camera::default(),
            None => {}
        }
    }

    /// Shows a button that saves the graph as it is seen, and the dialog that the button opens.
    pub(in crate::window) fn save_button(
        &mut self,
        ui: &mut Ui,
        graph: &Graph,
        overlays: &[&Overlay],
        owner: Option<PathOwner<'_>>,
    ) {
        if Button::new("Save the graph…").show(ui).clicked() {
            self.save_dialog.open("state-graph.svg");
        }
        let chosen = self.save_dialog.show(ui, "Save the graph as", |ui| {
            kit::small(ui, FORMAT_ADVICE);
        });
        let Some(path) = chosen else {
            return;
        };
        let problem = graph.problem.clone();
        let overlays: Vec<Overlay> = overlays.iter().copied().cloned().collect();
        let view = self.camera.view(graph);
        let saved = format!("Saved {}.", path.display());
        let save = move || save_graph_as_seen(&problem, &overlays, view, &path);
        let job = &mut self.save_dialog.job;
        let Some(PathOwner { database, session }) = owner else {
            return job.start(ui.ctx(), move |_| save().map(|()| saved));
        };
        let session = session.clone();
        job.start_with_database(ui.ctx(), database, move |database, _| {
            save_with_path_of(database, &session, save).map(|()| saved)
        });
    }
}
