//! One frame: keys, time and the picture. A window and a screenshot share it.

use std::path::{Path, PathBuf};

use anyhow::Result;
use eframe::egui::{self, InputState, Key, Rect, Ui, pos2};
use eframe::egui_wgpu;

use crate::camera::Chase;
use crate::controls::{Controls, struck};
use crate::overlays::{Shown, Sketch};
use crate::palette::tint;
use crate::render::Renderer;
use crate::scene;
use crate::session::Session;

/// A longer frame, as while a block is read, counts as this long.
const LONGEST_FRAME: f32 = 0.2;

/// What came of the last thing that the user asked for.
pub enum Notice {
    Saved(PathBuf),
    Failed(anyhow::Error),
}

pub struct App<'a> {
    pub session: Session<'a>,
    pub chase: Chase,
    pub shown: Shown,
    pub notice: Option<Notice>,
    /// What is typed in the box of where to go.
    pub destination: String,
    controls: Controls,
    picture: Option<egui::TextureId>,
}

impl<'a> App<'a> {
    pub fn new(session: Session<'a>, chase: Chase) -> Self {
        let (notice, destination, controls, picture) = Default::default();
        Self { session, chase, shown: [true; _], notice, destination, controls, picture }
    }

    /// Obeys the keys, and lets time pass.
    pub fn update(&mut self, context: &egui::Context) {
        let mut input = context.input(Clone::clone);
        if context.text_edit_focused() {
            input.keys_down.clear();
            input.events.clear();
        } else if let Some(widget) = context.memory(|memory| memory.focused()) {
            // Space and the arrows are the body's, not the last button's.
            context.memory_mut(|memory| memory.surrender_focus(widget));
        }
        if let Err(error) = self.obey(&input) {
            self.notice = Some(Notice::Failed(error));
        }
        let is_paused = matches!(&self.session, Session::Replay(replay) if !replay.is_playing());
        if !is_paused || self.chase.is_moving() {
            context.request_repaint();
        }
    }

    fn obey(&mut self, input: &InputState) -> Result<()> {
        let digits = [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6];
        self.shown.iter_mut().zip(digits).for_each(|(is_on, key)| *is_on ^= struck(input, key));
        self.chase.cutaway ^= struck(input, Key::V);
        if struck(input, Key::R) {
            self.chase.reset();
        }
        match &mut self.session {
            Session::Play(play) => {
                let moved = play.frame(self.controls.keys(input), seconds(input).into());
                if struck(input, Key::Home) {
                    play.go_to_start()?;
                }
                if struck(input, Key::F9) {
                    self.notice = Some(Notice::Saved(play.save(Path::new(""))?));
                }
                moved
            }
            Session::Replay(replay) => {
                replay.frame(seconds(input).into());
                for event in &input.events {
                    let &egui::Event::Key { key, pressed: true, repeat, modifiers, .. } = event else { continue };
                    let stride = if modifiers.shift { 10 } else { 1 };
                    match key {
                        Key::Space if !repeat => replay.toggle(),
                        Key::ArrowLeft => replay.step(-stride),
                        Key::ArrowRight => replay.step(stride),
                        Key::ArrowUp | Key::ArrowDown => replay.sub_step(key == Key::ArrowDown),
                        Key::P | Key::N => replay.next_finding(key == Key::N)?,
                        Key::Home => replay.seek(0),
                        Key::End => replay.seek(u32::MAX),
                        _ => {}
                    }
                }
                Ok(())
            }
        }
    }

    /// Draws the picture in the room that the panels have left.
    pub fn show(&mut self, ui: &mut Ui, renderer: &mut Renderer, painter: &mut egui_wgpu::Renderer) {
        egui::CentralPanel::no_frame().show(ui, |ui| self.picture(ui, renderer, painter));
    }

    fn picture(&mut self, ui: &mut Ui, renderer: &mut Renderer, painter: &mut egui_wgpu::Renderer) {
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), egui::Sense::DRAG);
        self.chase.orbit(response.drag_delta().x * 0.3, response.drag_delta().y * 0.3);
        if response.hovered() {
            self.chase.zoom(libm::expf(ui.input(|input| input.smooth_scroll_delta.y) * -0.004));
        }
        let moment = self.session.moment();
        let view = self.chase.view(&moment, ui.input(seconds));
        let mut sketch = Sketch::new(&moment, self.shown);
        if let Session::Replay(replay) = &self.session {
            sketch.explain(&moment, &replay.story, replay.picked());
        }

        let device = renderer.gpu.device.clone();
        let pixels = |points: f32| (points * ui.pixels_per_point()).round() as u32;
        let size =
            [rect.width(), rect.height()].map(|side| pixels(side).clamp(1, device.limits().max_texture_dimension_2d));
        let outdoors = view.slice.is_none() && scene::sees_outdoors(moment.world, view.cell);
        let (texture, filter) = (renderer.draw(&moment, &view, &sketch, outdoors, size), wgpu::FilterMode::Nearest);
        let id = *self.picture.get_or_insert_with(|| painter.register_native_texture(&device, texture, filter));
        painter.update_egui_texture_from_wgpu_texture(&device, texture, filter, id);

        let canvas = ui.painter_at(rect);
        canvas.image(id, rect, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), egui::Color32::WHITE);
        for stroke in &sketch.strokes {
            if let Some(ends) = view.project(stroke.ends, size[0] as f32 / size[1] as f32) {
                let ends = ends.map(|[x, y]| rect.center() + egui::vec2(x, -y) * rect.size() / 2.0);
                canvas.line_segment(ends, (stroke.width, tint(stroke.colour)));
            }
        }
    }
}

fn seconds(input: &InputState) -> f32 {
    input.stable_dt.clamp(0.0, LONGEST_FRAME)
}
