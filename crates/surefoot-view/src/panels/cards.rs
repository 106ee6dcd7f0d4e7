//! What lies over the top of the picture: messages, work under way, and the route.

use eframe::egui::{self, Align, Layout, Rect, RichText, Ui};
use surefoot::Presence;

use crate::app::{App, Notice};
use crate::opening::KINDS;

const WIDEST: f32 = 560.0;

pub fn show(context: &egui::Context, picture: Rect, app: &mut App) {
    let width = (picture.width() - 40.0).clamp(100.0, WIDEST);
    let area = egui::Area::new(egui::Id::unique("cards")).fixed_pos(picture.min + egui::vec2(10.0, 10.0));
    area.fade_in(false).constrain(false).default_size([width, picture.height()]).show(context, |ui| {
        ui.set_width(width);
        if ui.input(|input| !input.raw.hovered_files.is_empty()) {
            card(ui, None, |ui| _ = ui.heading(format!("Drop {KINDS}")));
        }
        let is_lost = app.session.moment().body.is_some_and(|body| body.presence() == Presence::Lost);
        if is_lost
            && app.session.has_player()
            && card(ui, Some("Back to the start"), |ui| _ = ui.label("The body has left the world."))
        {
            app.go_home();
        }
        notice(ui, app);
        app.errands.retain(|errand| {
            errand.label.is_empty()
                || !card(ui, Some("Cancel"), |ui| {
                    ui.label(format!("{}…", errand.label));
                    match errand.progress.get() {
                        Some(share) => ui.add(egui::ProgressBar::new(share).show_percentage()),
                        None => ui.spinner(),
                    };
                })
        });
        route(ui, app);
    });
}

/// Returns whether its button was clicked.
fn card(ui: &mut Ui, button: Option<&str>, contents: impl FnOnce(&mut Ui)) -> bool {
    let row = |ui: &mut Ui| {
        let is_clicked = button.is_some_and(|text| ui.button(text).clicked());
        ui.with_layout(Layout::top_down(Align::Min), contents);
        is_clicked
    };
    let frame = egui::Frame::popup(ui.style()).inner_margin(8);
    let size = |ui: &Ui| egui::vec2(ui.available_width(), 0.0);
    frame.show(ui, |ui| ui.allocate_ui_with_layout(size(ui), Layout::right_to_left(Align::Min), row).inner).inner
}

fn notice(ui: &mut Ui, app: &mut App) {
    let (Some(notice), mut retry) = (&app.notice, None) else { return };
    let is_read = card(ui, Some("OK"), |ui| match notice {
        Notice::Said(text) => _ = ui.label(text),
        Notice::Failed(error, other_way) => {
            ui.label(RichText::new(format!("{:.1000}", format!("{error:#}"))).color(ui.visuals().warn_fg_color));
            retry = other_way.as_ref().filter(|(words, _)| ui.button(words).clicked()).map(|(_, it)| it.clone());
        }
    });
    if is_read || retry.is_some() {
        app.notice = None;
    }
    retry.into_iter().for_each(|opening| app.open(*opening));
}

fn route(ui: &mut Ui, app: &mut App) {
    let (Some(route), mut export, mut is_followed) = (&app.route, None, false) else { return };
    let is_closed = card(ui, Some("Close"), |ui| {
        ui.label(&route.summary);
        if route.run.is_some() {
            ui.horizontal(|ui| {
                export = route.export.clone().filter(|_| ui.button("Save as .nav").clicked());
                is_followed = ui.button("Watch again").clicked();
                ui.menu_button("Legs", |ui| {
                    egui::ScrollArea::vertical().max_height(300.0).show(ui, |ui| ui.label(route.notes.join("\n")));
                });
            });
        }
    });
    export.iter().for_each(|file| app.save(file));
    if is_followed {
        app.follow_route();
    } else if is_closed {
        app.route = None;
    }
}
