//! The keys that apply now. Each can be pressed on the screen, for want of a keyboard.

use eframe::egui::{self, Button, Key, RichText, Ui};

use crate::app::App;
use crate::camera::Mode;
use crate::session::Session;

type Legend = &'static [(&'static [Key], &'static str)];

const PLAY: Legend = &[
    (&[Key::W, Key::S], "run"),
    (&[Key::A, Key::D], "turn"),
    (&[Key::Z, Key::C], "sidestep"),
    (&[Key::Space], "hold to jump"),
    (&[Key::Home], "start"),
];
const REPLAY: Legend = &[
    (&[Key::Space], "play"),
    (&[Key::ArrowLeft, Key::ArrowRight], "tick"),
    (&[Key::ArrowUp, Key::ArrowDown], "sub-step"),
];
const FINDINGS: Legend = &[(&[Key::P, Key::N], "finding")];
const FLIGHT: Legend = &[(&[Key::W, Key::A, Key::S, Key::D], "fly"), (&[Key::E, Key::Q], "up, down")];
const WALK: Legend = &[(&[Key::Enter], "walk from here")];
const BEHIND: Legend = &[(&[Key::R], "behind the body")];
const ABOVE: Legend = &[(&[Key::T], "from above")];

pub fn show(ui: &mut Ui, app: &mut App) {
    let (has_player, mode) = (app.session.has_player(), app.camera.mode);
    let is_replay = matches!(app.session, Session::Replay(_));
    let legends = [
        (PLAY, has_player && mode != Mode::Free),
        (REPLAY, is_replay && app.chosen.is_none()),
        (FINDINGS, app.report.as_ref().map_or(is_replay, |report| !report.findings.is_empty())),
        (FLIGHT, mode == Mode::Free),
        (WALK, !has_player),
        (BEHIND, mode != Mode::Follow),
        (ABOVE, mode != Mode::Above),
    ];
    let legends = legends.into_iter().filter(|&(_, applies)| applies).flat_map(|(legend, _)| legend);
    ui.add_space(3.0);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        for &(keys, effect) in legends {
            // A key stays on one line with what it does.
            if ui.available_size_before_wrap().x < 34.0 * keys.len() as f32 + 6.5 * effect.len() as f32 + 24.0 {
                ui.end_row();
            }
            for &key in keys {
                let cap = Button::new(RichText::new(name(key)).strong()).min_size(egui::vec2(28.0, 26.0));
                let response = ui.add(cap.sense(egui::Sense::CLICK | egui::Sense::DRAG));
                if response.is_pointer_button_down_on() || response.clicked() && app.controls.is_idle() {
                    app.controls.touched = Some(key);
                    ui.request_repaint();
                }
            }
            ui.label(effect);
            ui.add_space(9.0);
        }
        let drag = if mode == Mode::Above { "Drag to pan" } else { "Drag to look" };
        let click = if has_player { ", click to go there" } else { "" };
        ui.weak(format!("{drag}, scroll or pinch to zoom{click}"));
    });
    ui.add_space(1.0);
}

/// The fonts lack egui's own symbols for the arrows.
fn name(key: Key) -> &'static str {
    let arrows = [(Key::ArrowLeft, "←"), (Key::ArrowRight, "→"), (Key::ArrowUp, "↑"), (Key::ArrowDown, "↓")];
    arrows.into_iter().find(|&(arrow, _)| arrow == key).map_or(key.name(), |(_, name)| name)
}
