//! All that is round the picture.

mod state;
mod story;

use eframe::egui::{self, Color32, RichText, Ui};

use crate::app::{App, Notice};
use crate::controls::{CAMERA_HELP, PLAY_HELP, REPLAY_HELP};
use crate::overlays::Overlay;
use crate::palette::{self, Colour, tint};
use crate::session::Session;

pub fn style(context: &egui::Context) {
    context.set_theme(egui::Theme::Dark);
    context.all_styles_mut(|style| style.visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(205));
}

pub fn show(ui: &mut Ui, app: &mut App) {
    egui::Panel::left("body").exact_size(250.0).resizable(false).show(ui, |ui| {
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| side(ui, app));
    });
    if let Session::Replay(replay) = &mut app.session {
        egui::Panel::bottom("timeline").resizable(false).show(ui, |ui| story::timeline(ui, replay));
        let panel = egui::Panel::right("story").default_size((ui.available_width() * 0.36).round());
        if let Err(error) = panel.show(ui, |ui| story::show(ui, replay)).inner {
            app.notice = Some(Notice::Failed(error));
        }
    }
    if let Some(notice) = &app.notice {
        let text = match notice {
            Notice::Saved(path) => RichText::new(format!("Saved the capture {}", path.display())),
            Notice::Failed(error) => RichText::new(format!("{error:#}")).color(ui.visuals().warn_fg_color),
        };
        let bar = |ui: &mut Ui| ui.horizontal_wrapped(|ui| (ui.button("OK").clicked(), ui.label(text)).0).inner;
        if egui::Panel::top("notice").resizable(false).show(ui, bar).inner {
            app.notice = None;
        }
    }
}

fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(8.0);
    ui.label(RichText::new(text).strong().size(15.0));
}

fn swatch(ui: &mut Ui, colour: Colour) {
    let (rect, _) = ui.allocate_exact_size(egui::vec2(11.0, 11.0), egui::Sense::hover());
    ui.painter().rect_filled(rect, 2.0, tint(colour));
}

fn side(ui: &mut Ui, app: &mut App) {
    state::show(ui, &app.session.moment());
    if let Session::Play(play) = &mut app.session {
        let edit =
            ui.add(egui::TextEdit::singleline(&mut app.destination).hint_text("Go to: 42.1N 33.6E, or a /loc line"));
        if edit.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter)) {
            let went = app.destination.parse().map_err(anyhow::Error::new).and_then(|place| play.go_to(place));
            app.notice = went.err().map(Notice::Failed);
        }
    }

    heading(ui, "Show");
    for (index, (_, name, colour)) in Overlay::ALL.into_iter().enumerate() {
        ui.horizontal(|ui| {
            ui.checkbox(&mut app.shown[index], format!("{}  {name}", index + 1));
            swatch(ui, colour);
        });
    }
    ui.checkbox(&mut app.chase.cutaway, "V  cutaway");
    for row in palette::CLASSES.chunks(3) {
        ui.horizontal(|ui| {
            for &(class, name) in row {
                swatch(ui, palette::of(class));
                ui.label(name);
            }
        });
    }

    heading(ui, "Keys");
    let help = if matches!(app.session, Session::Play(_)) { PLAY_HELP } else { REPLAY_HELP };
    egui::Grid::new("keys").min_row_height(14.0).show(ui, |ui| {
        for &(keys, effect) in help.iter().chain(CAMERA_HELP) {
            ui.strong(keys);
            ui.label(effect);
            ui.end_row();
        }
    });
}
