//! The row of commands and examples.

use eframe::egui::{Button, RichText, Ui};

use crate::app::{App, Lane};
use crate::examples;
use crate::opening::{KINDS, Opening, Then};
use crate::session::Session;

pub fn show(ui: &mut Ui, app: &mut App, has_side: &mut bool) {
    ui.add_space(3.0);
    ui.horizontal_wrapped(|ui| {
        ui.label(RichText::new("surefoot").strong().size(17.0));
        if ui.button("Open…").on_hover_text(format!("Open or drop {KINDS}")).clicked() {
            app.pick_files();
        }
        let survey = ui.add_enabled(!app.is_busy(Lane::Survey), Button::new("Survey"));
        if survey.on_hover_text("Search this level, or this landblock, for traps, leaks and tight doors").clicked() {
            app.survey();
        }
        let save = ui.add_enabled(matches!(app.session, Session::Play(_)), Button::new("Save the last 30 s"));
        if save.on_hover_text("As a capture, which plays again to the same bits (F9)").clicked() {
            app.save_capture();
        }
        #[cfg(target_arch = "wasm32")]
        if ui.button("Copy link").on_hover_text("To this example, place and camera").clicked() {
            copy_link(ui, app);
        }
        ui.add(Button::new("Settings").selected(*has_side)).clicked().then(|| *has_side ^= true);
        if !app.options.changes.is_empty() {
            let names = Vec::from_iter(app.options.settings().iter().map(ToString::to_string)).join("\n");
            let words = RichText::new("Undo changed rules").color(ui.visuals().warn_fg_color);
            if ui.button(words).on_hover_text(names).clicked() {
                app.options.changes.clear();
                app.apply_options();
            }
        }
        ui.separator();
        ui.weak("Examples");
        for example in &examples::ALL {
            if ui.add(Button::new(example.title).selected(app.example == Some(example.name))).clicked() {
                let opened = example.opening().map(|opening| app.open(opening));
                app.tell(opened);
            }
        }
        if let Some((own, _)) = &app.own
            && ui.button(format!("Back to {:.30}", own.name())).clicked()
        {
            app.open(Opening { level: Some(own.clone()), then: Then::Resume, ..Opening::default() });
        }
        #[cfg(target_arch = "wasm32")]
        ui.add(eframe::egui::Label::new(RichText::new("Your files never leave this machine.").weak()).extend())
            .on_hover_text("The page reads them where they are, and makes no request but for its own files.");
    });
    ui.add_space(1.0);
}

#[cfg(target_arch = "wasm32")]
fn copy_link(ui: &Ui, app: &mut App) {
    ui.copy_text(crate::host::link_to(&crate::link::write(app)));
    let caveat = if app.example.is_some() { "" } else { " It holds the place and the camera, but none of your files." };
    app.say(format!("The link is copied, and is in the address bar.{caveat}"));
}
