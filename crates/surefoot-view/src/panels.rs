//! All that is round the picture, and over it.

mod cards;
mod findings;
mod legend;
mod rules;
mod side;
mod state;
mod story;
mod toolbar;

use eframe::egui::{self, Color32, FontFamily, Panel, RichText, ScrollArea, TextStyle, Ui};

use crate::app::App;
use crate::session::Session;

/// Below this width the left panel starts folded away.
const LAPTOP: f32 = 1000.0;

pub fn style(context: &egui::Context) {
    context.set_theme(egui::Theme::Dark);
    context.all_styles_mut(|style| {
        style.visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(210);
        style.visuals.widgets.inactive.fg_stroke.color = Color32::from_gray(215);
        style.visuals.weak_text_alpha = 0.72;
        style.spacing.button_padding = egui::vec2(7.0, 3.0);
        style.spacing.scroll = egui::style::ScrollStyle::solid();
        style.text_styles.insert(TextStyle::Small, egui::FontId::proportional(11.5));
    });
    // The specification's symbols are in the monospace font alone.
    let mut fonts = egui::FontDefinitions::default();
    let monospace = fonts.families[&FontFamily::Monospace][0].clone();
    fonts.families.entry(FontFamily::Proportional).or_default().insert(1, monospace);
    context.set_fonts(fonts);
}

pub fn show(ui: &mut Ui, app: &mut App, picture: impl FnOnce(&mut Ui, &mut App)) {
    let size = ui.available_size();
    let id = egui::Id::unique(("side panel", size.x >= LAPTOP));
    let mut has_side = ui.data(|data| data.get_temp(id)).unwrap_or(size.x >= LAPTOP);
    Panel::top("toolbar").resizable(false).show(ui, |ui| toolbar::show(ui, app, &mut has_side));
    ui.data_mut(|data| data.insert_temp(id, has_side));
    if has_side {
        Panel::left("side").exact_size(262.0).resizable(false).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| side::show(ui, app));
        });
    }
    if app.report.is_some() || matches!(app.session, Session::Replay(_)) {
        let panel = if size.x >= size.y {
            Panel::right("right").default_size(350.0).size_range(240.0..=(size.x * 0.45).clamp(240.0, f32::MAX))
        } else {
            Panel::bottom("under").default_size(size.y * 0.33).size_range(120.0..=(size.y * 0.6).clamp(120.0, f32::MAX))
        };
        panel.resizable(true).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                findings::show(ui, app);
                story::show(ui, app);
            });
        });
    }
    if matches!(app.session, Session::Replay(_)) {
        Panel::bottom("timeline").resizable(false).show(ui, |ui| story::timeline(ui, app));
    }
    Panel::bottom("keys").resizable(false).show(ui, |ui| legend::show(ui, app));
    egui::CentralPanel::no_frame().show(ui, |ui| {
        let rect = ui.max_rect();
        picture(ui, app);
        cards::show(ui.ctx(), rect, app);
    });
    rules::window(ui.ctx());
}

fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(8.0);
    ui.label(RichText::new(text).strong().size(15.0));
}

/// With a capital and a full stop.
fn sentence(text: &str) -> String {
    let (first, rest) = text.split_at_checked(1).unwrap_or(("", text));
    format!("{}{}.", first.to_ascii_uppercase(), rest.trim_end_matches('.'))
}
