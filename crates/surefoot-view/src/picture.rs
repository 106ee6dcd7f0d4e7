//! The 3D picture, and what the pointer does in it.

use eframe::egui::{self, Align2, Color32, FontId, Pos2, Rect, Response, Sense, Ui, pos2, vec2};
use eframe::egui_wgpu;
use surefoot::{Position, Vec3};

use crate::app::App;
use crate::camera::Mode;
use crate::controls::seconds;
use crate::gpu::Gpu;
use crate::overlays::Sketch;
use crate::palette::{self, tint};
use crate::render::Renderer;
use crate::scene;
use crate::session::Session;
use crate::view::{FOCAL, Projection, View};

const DEGREES_A_POINT: f32 = 0.3;
const PIN_RADIUS: f32 = 11.0;
/// How high a finding's pin stands, in points.
const PIN_HEIGHT: f32 = 30.0;

pub struct Picture {
    pub renderer: Renderer,
    texture: Option<egui::TextureId>,
}

/// From the world to the screen.
struct Screen {
    rect: Rect,
    projection: Projection,
}

impl Screen {
    fn segment(&self, ends: [Vec3; 2]) -> Option<[Pos2; 2]> {
        Some(self.projection.segment(ends)?.map(|[x, y]| self.rect.center() + vec2(x, -y) * self.rect.size() / 2.0))
    }

    fn point(&self, point: Vec3) -> Option<Pos2> {
        self.segment([point; 2]).map(|[at, _]| at)
    }

    fn ray(&self, at: Pos2) -> Vec3 {
        let share = (at - self.rect.center()) / self.rect.size() * 2.0;
        self.projection.ray([share.x, -share.y])
    }
}

impl Picture {
    pub fn new(gpu: Gpu) -> Self {
        Self { renderer: Renderer::new(gpu), texture: None }
    }

    pub fn show(&mut self, ui: &mut Ui, app: &mut App, painter: &mut egui_wgpu::Renderer) {
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        steer(ui, &response, app);
        let moment = app.session.moment();
        let (view, sketch) = (app.camera.view(&moment, ui.input(seconds)), sketch(app));
        if !self.renderer.stream(&moment) || app.camera.is_moving() {
            ui.request_repaint();
        }

        let device = self.renderer.gpu.device.clone();
        let pixels = |points: f32| (points * ui.pixels_per_point()).round() as u32;
        let size =
            [rect.width(), rect.height()].map(|side| pixels(side).clamp(1, device.limits().max_texture_dimension_2d));
        let outdoors = view.slice.is_none() && scene::sees_outdoors(moment.world, view.cell);
        let (texture, filter) =
            (self.renderer.draw(&moment, &view, &sketch, outdoors, size), wgpu::FilterMode::Nearest);
        let id = *self.texture.get_or_insert_with(|| painter.register_native_texture(&device, texture, filter));
        painter.update_egui_texture_from_wgpu_texture(&device, texture, filter, id);
        ui.painter().image(id, rect, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE);

        let screen = Screen { rect, projection: Projection::new(&view, rect.aspect_ratio()) };
        draw_over(&ui.painter_at(rect), &screen, &sketch);
        let clicked = response.interact_pointer_pos().filter(|_| response.clicked() && app.session.has_player());
        let goal = clicked.map(|at| self.place_along(screen.ray(at), app, &view, outdoors));
        match (pins(ui, &screen, &sketch, app), goal) {
            (Some(finding), _) => app.choose(finding),
            (None, Some(Some(goal))) => app.route_to(goal),
            _ => {}
        }
    }

    fn place_along(&self, ray: Vec3, app: &App, view: &View, outdoors: bool) -> Option<Position> {
        let (moment, here) = (app.session.moment(), view.cell);
        let (block, point) = self.renderer.pick(moment.focus.cell.block(), view, ray, outdoors)?;
        moment.world.find_cell(Position::new(if block == here.block() { here } else { block.cell(1) }, point))
    }
}

fn steer(ui: &Ui, response: &Response, app: &mut App) {
    let (drag, moment) = (response.drag_delta(), app.session.moment());
    if app.camera.mode == Mode::Above {
        let metres = 2.0 * app.camera.orbit.distance / FOCAL / response.rect.height();
        app.camera.shift(Vec3::new(-drag.x, drag.y, 0.0) * metres, moment.world, moment.focus);
    } else {
        app.camera.turn(drag.x * DEGREES_A_POINT, drag.y * DEGREES_A_POINT);
    }
    if response.contains_pointer() {
        app.camera.zoom(ui.input(|input| libm::expf(input.smooth_scroll_delta.y * -0.004) / input.zoom_delta()));
    }
}

fn sketch(app: &App) -> Sketch {
    let moment = app.session.moment();
    let mut sketch = Sketch::new(&moment, app.shown);
    // A finding has its own faces at fault, which a tick's would only muddle.
    if let Session::Replay(replay) = &app.session
        && (app.chosen.is_none() || replay.passage.is_some())
    {
        sketch.explain(&moment, &replay.story, replay.picked());
    }
    let reports = app.report.iter().chain(&app.route).map(|report| &report.marks);
    reports.chain(app.finding().map(|finding| &finding.marks)).flatten().for_each(|mark| sketch.mark(mark));
    sketch
}

fn draw_over(canvas: &egui::Painter, screen: &Screen, sketch: &Sketch) {
    for stroke in &sketch.strokes {
        if let Some(ends) = screen.segment(stroke.ends) {
            canvas.line_segment(ends, (stroke.width, tint(stroke.colour)));
        }
    }
    for (point, text, colour) in &sketch.labels {
        let Some(at) = screen.point(*point) else { continue };
        let words = canvas.layout_no_wrap(text.clone(), FontId::proportional(14.0), tint(*colour));
        let place = Align2::CENTER_BOTTOM.anchor_size(at - vec2(0.0, 9.0), words.size());
        canvas.circle_filled(at, 3.5, tint(*colour));
        canvas.rect_filled(place.expand2(vec2(4.0, 1.0)), 3.0, Color32::from_black_alpha(200));
        canvas.galley(place.min, words, Color32::WHITE);
    }
}

/// Draws a numbered pin at each finding, and returns the one that is clicked.
fn pins(ui: &Ui, screen: &Screen, sketch: &Sketch, app: &App) -> Option<usize> {
    let (canvas, findings) = (ui.painter_at(screen.rect), &app.report.as_ref()?.findings);
    let (mut clicked, mut taken) = (None, Vec::<Pos2>::new());
    let others = (0..findings.len()).filter(|&index| Some(index) != app.chosen);
    for index in app.chosen.into_iter().chain(others) {
        let Some(foot) = screen.point(sketch.point(&findings[index].at)) else { continue };
        let (head, is_chosen) = (foot - vec2(0.0, PIN_HEIGHT), Some(index) == app.chosen);
        let is_hidden = taken.iter().any(|other| other.distance(head) < PIN_RADIUS);
        taken.push(head);
        // The chosen one's pin would cover what it marks.
        if is_hidden || is_chosen && !findings[index].marks.is_empty() {
            continue;
        }
        canvas.line_segment([foot, head], (2.0, Color32::WHITE));
        canvas.circle(head, PIN_RADIUS, tint(palette::PIN), (1.5, Color32::WHITE));
        canvas.text(head, Align2::CENTER_CENTER, index + 1, FontId::proportional(13.0), Color32::WHITE);
        let rect = Rect::from_center_size(head, egui::Vec2::splat(2.5 * PIN_RADIUS)).intersect(screen.rect);
        let response = ui.interact(rect, ui.scope_id().with(("pin", index)), Sense::CLICK);
        let response = response.on_hover_cursor(egui::CursorIcon::PointingHand).on_hover_text(&findings[index].title);
        clicked = clicked.or(response.clicked().then_some(index));
    }
    clicked
}
