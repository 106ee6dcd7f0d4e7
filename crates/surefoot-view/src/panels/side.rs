//! The body, the camera, the overlays, and the skills and rules.

use eframe::egui::{self, CollapsingHeader, DragValue, RichText, Ui};
use surefoot::{Rule, Rules};

use super::{rules, state};
use crate::app::App;
use crate::controls::CAMERAS;
use crate::opening::Opening;
use crate::options::Options;
use crate::overlays::Overlay;
use crate::palette::{self, Colour, tint};

pub fn show(ui: &mut Ui, app: &mut App) {
    let mut section = |title: &str, is_open: bool, contents: fn(&mut Ui, &mut App)| {
        ui.add_space(4.0);
        let header = CollapsingHeader::new(RichText::new(title).strong().size(15.0)).default_open(is_open);
        header.show_unindented(ui, |ui| contents(ui, app));
    };
    section("Level", true, level);
    section("Skills and rules", false, options);
    section("Body", true, body);
    section("Camera", true, camera);
    section("Show", true, overlays);
}

fn body(ui: &mut Ui, app: &mut App) {
    state::show(ui, &app.session.moment());
    let cell = app.stage.mesh.as_ref().map(|mesh| mesh.start.cell);
    let hint = if cell.is_some() { "Go to: x y z, with z up" } else { "Go to: 42.1N 33.6E, or a /loc line" };
    let edit = ui.add(egui::TextEdit::singleline(&mut app.destination).hint_text(hint));
    if edit.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter)) {
        app.notice = None;
        let in_mesh = cell.and_then(|cell| format!("{cell} [{}]", app.destination).parse().ok());
        let went = in_mesh.map_or_else(|| app.destination.parse(), Ok).map(|place| app.go_to(place));
        app.tell(went.map_err(Into::into));
    }
}

fn camera(ui: &mut Ui, app: &mut App) {
    for (mode, key, name) in CAMERAS {
        if ui.radio(app.camera.mode == mode, format!("{}  {name}", key.name())).clicked() {
            app.camera.set_mode(mode, app.session.moment().focus);
        }
    }
    ui.checkbox(&mut app.camera.cutaway, "V  cutaway").on_hover_text("Pass through walls, and slice the top off rooms");
}

fn swatch(ui: &mut Ui, colour: Colour) {
    let (rect, _) = ui.allocate_exact_size(egui::vec2(11.0, 11.0), egui::Sense::hover());
    ui.painter().rect_filled(rect, 2.0, tint(colour));
}

fn overlays(ui: &mut Ui, app: &mut App) {
    for (index, (_, name, colour)) in Overlay::ALL.into_iter().enumerate() {
        ui.horizontal(|ui| {
            ui.checkbox(&mut app.shown[index], format!("{}  {name}", index + 1));
            swatch(ui, colour);
        });
    }
}

fn level(ui: &mut Ui, app: &mut App) {
    ui.label(app.stage.level.name());
    for row in palette::CLASSES.chunks(3) {
        ui.horizontal(|ui| {
            for &(class, name) in row {
                swatch(ui, palette::of(class));
                ui.label(name);
            }
        });
    }
    ui.checkbox(&mut app.surveys_from_body, "survey from where the body is")
        .on_hover_text("Otherwise a survey starts on the largest floor");
    if app.stage.mesh.is_some() && !app.has_example_level && ui.button("On its side? Use the other up axis").clicked() {
        app.open(Opening { level: Some(app.stage.level.clone().turned()), ..Opening::default() });
    }
}

fn options(ui: &mut Ui, app: &mut App) {
    let (before, retail, mut is_dragged) = (app.options.clone(), Rules::default(), false);
    let Options { run_skill, jump_skill, changes } = &mut app.options;
    egui::Grid::new("options").num_columns(2).show(ui, |ui| {
        for (name, skill) in [("run skill", run_skill), ("jump skill", jump_skill)] {
            ui.label(name);
            is_dragged |= ui.add(DragValue::new(skill).update_while_editing(false)).dragged();
            ui.end_row();
        }
        for &rule in Rule::ALL {
            let (usual, name) = (retail.get(rule), RichText::new(rule.name()));
            let colour =
                if changes.contains_key(&rule) { ui.visuals().warn_fg_color } else { ui.visuals().text_color() };
            ui.label(name.color(colour)).on_hover_ui(|ui| {
                rules::linked(ui, &format!("{} Retail has {}.", rule.about(), usual as f32));
            });
            let mut value = changes.get(&rule).copied().unwrap_or(usual);
            let edit = DragValue::new(&mut value).range(rule.range()).speed(usual.abs().clamp(0.5, 100.0) / 200.0);
            // People write a decimal comma too.
            let edit =
                edit.custom_parser(|text| text.trim().replace(',', ".").parse().ok().filter(|it: &f64| it.is_finite()));
            let response = ui.add(edit.update_while_editing(false));
            is_dragged |= response.dragged();
            if response.changed() {
                changes.insert(rule, value);
            }
            ui.end_row();
        }
    });
    if ui.add_enabled(before != Options::default(), egui::Button::new("Back to retail")).clicked() {
        app.options = Options::default();
    }

    // To apply them may run a whole file again, so that waits for the end of a drag.
    let id = ui.scope_id().with("is changed");
    let is_changed = ui.data(|data| data.get_temp(id)).unwrap_or(false) || app.options != before;
    ui.data_mut(|data| data.insert_temp(id, is_changed && is_dragged));
    if is_changed && !is_dragged {
        app.apply_options();
    }
}
