//! A file's timeline, its findings, and the explanation of the tick that is shown.

use eframe::egui::{self, RichText, Ui};
use surefoot_lab::capture::body_id;

use super::{heading, rules};
use crate::app::App;
use crate::palette::{self, tint};
use crate::replay::Replay;
use crate::session::Session;

/// More findings than this get a filter.
const FEW: usize = 8;
const MOST_ROWS: usize = 200;

pub fn timeline(ui: &mut Ui, app: &mut App) {
    let Session::Replay(replay) = &mut app.session else { return };
    let (body, mut tick, range) = (replay.body, replay.tick(), replay.range());
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        let label = if replay.is_playing() { "Pause" } else { "Play" };
        if ui.add_sized([50.0, 18.0], egui::Button::new(label)).clicked() {
            replay.toggle();
        }
        for (label, ticks) in [("-1", -1), ("+1", 1)] {
            if ui.button(label).clicked() {
                replay.step(ticks);
            }
        }
        for (label, speed) in [("0.1×", 0.1), ("1×", 1.0), ("4×", 4.0)] {
            ui.selectable_value(&mut replay.speed, speed, label);
        }
        ui.spacing_mut().slider_width = (ui.available_width() - 70.0).clamp(20.0, f32::MAX);
        let slider = ui.add(
            egui::Slider::new(&mut tick, range.clone())
                .smart_aim(false)
                .clamping(egui::SliderClamping::Never)
                .update_while_editing(false),
        );
        if slider.changed() {
            replay.seek(tick);
        }
        // The handle's centre stops short of each end of the rail by its radius.
        let (inset, length) = (slider.rect.height() / 2.5, (range.end() - range.start()).max(1) as f32);
        for finding in replay.findings.iter().filter(|finding| finding.body == body) {
            let share = (finding.tick - u64::from(*range.start())) as f32 / length;
            let x = slider.rect.left() + inset + share * (ui.spacing().slider_width - 2.0 * inset);
            ui.painter().vline(x, slider.rect.y_range(), (2.0, tint(palette::FAULT)));
        }
    });
    ui.add_space(2.0);
    if !range.contains(&tick) && !replay.is_whole {
        app.replay_again(body, tick);
    }
}

pub fn show(ui: &mut Ui, app: &mut App) {
    let Session::Replay(replay) = &mut app.session else { return };
    let (mut body, mut picked, tick) = (replay.body, None, replay.tick());
    if app.chosen.is_some() {
        ui.collapsing("What the engine did in this tick", |ui| explanation(ui, replay));
        return;
    }
    heading(ui, &replay.source.file.name);
    egui::ScrollArea::vertical().id_salt("warnings").max_height(110.0).show(ui, |ui| {
        for warning in &replay.warnings {
            ui.colored_label(ui.visuals().warn_fg_color, warning);
        }
    });
    let changes =
        Vec::from_iter(replay.moment().world.rules().changes().map(|(rule, value)| format!("{rule}={value}")));
    if !changes.is_empty() {
        ui.colored_label(ui.visuals().warn_fg_color, format!("Not retail's rules: {}", changes.join(", ")));
    }
    egui::ComboBox::from_id_salt("followed").selected_text(body_name(body)).show_ui(ui, |ui| {
        for id in replay.moment().world.bodies().map(body_id) {
            ui.selectable_value(&mut body, id, body_name(id));
        }
    });

    heading(ui, &format!("Findings: {}", replay.findings.len()));
    let id = ui.scope_id().with("filter");
    let mut filter: String =
        ui.data(|data| data.get_temp(id)).filter(|_| replay.findings.len() > FEW).unwrap_or_default();
    if replay.findings.len() > FEW {
        ui.add(egui::TextEdit::singleline(&mut filter).hint_text("Only those with these words"));
        ui.data_mut(|data| data.insert_temp(id, filter.clone()));
    }
    egui::ScrollArea::vertical().id_salt("findings").max_height(150.0).min_scrolled_height(150.0).show(ui, |ui| {
        let texts =
            replay.findings.iter().map(|it| format!("Tick {}, {}: {}", it.tick, body_name(it.body), it.description));
        let filter = filter.to_lowercase();
        let mut rows = texts.enumerate().filter(|(_, text)| text.to_lowercase().contains(&filter));
        for (index, text) in rows.by_ref().take(MOST_ROWS) {
            if ui.add(egui::Button::selectable(replay.finding == Some(index), text).wrap()).clicked() {
                picked = Some(index);
            }
        }
        rows.next().map(|_| ui.weak(format!("These are the first {MOST_ROWS}; type some words to find others.")));
    });
    explanation(ui, replay);
    match picked {
        Some(index) => app.go_to_mined(index),
        None if body != replay.body => app.replay_again(body, tick),
        None => {}
    }
}

fn explanation(ui: &mut Ui, replay: &mut Replay) {
    heading(ui, &format!("Tick {}", replay.tick()));
    let hash = RichText::new(format!("state hash {:016x}", replay.moment().world.hash())).small().weak();
    ui.label(hash).on_hover_text("The same on every machine, for the same file");
    ui.scope(|ui| {
        ui.visuals_mut().override_text_color = replay.story.culprit.as_ref().map(|_| egui::Color32::LIGHT_RED);
        rules::linked(ui, &super::sentence(&replay.story.description));
    });
    ui.separator();
    passages(ui, replay);
}

fn passages(ui: &mut Ui, replay: &mut Replay) {
    let (id, now) = (ui.scope_id().with("scrolled to"), (replay.tick(), replay.passage));
    let is_new = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(id), now)) != now;
    for (index, passage) in replay.story.passages.iter().enumerate() {
        let is_picked = replay.passage == Some(index);
        let fill = if is_picked { egui::Color32::from_rgb(30, 56, 80) } else { egui::Color32::TRANSPARENT };
        let lines = |ui: &mut Ui| {
            ui.style_mut().interaction.selectable_labels = false;
            for line in &passage.lines {
                ui.horizontal_top(|ui| {
                    let left = ui.cursor().left();
                    rules::number(ui, line.rule);
                    ui.add_space(left + 46.0 + 8.0 * line.depth as f32 - ui.cursor().left());
                    let times = if line.times > 1 { format!(" ({} times)", line.times) } else { String::new() };
                    ui.add(egui::Label::new(format!("{}{times}", line.text)).wrap());
                });
            }
        };
        // A scope senses clicks from under its links.
        let scope = egui::UiBuilder::new().sense(egui::Sense::CLICK);
        let frame = ui.scope_builder(scope, |ui| egui::Frame::new().fill(fill).inner_margin(3).show(ui, lines));
        if is_picked && is_new {
            frame.response.scroll_to_me(Some(egui::Align::TOP));
        }
        if passage.sub_step.is_some() && frame.response.clicked() {
            replay.passage = (!is_picked).then_some(index);
        }
    }
}

fn body_name(id: u32) -> String {
    if id < 0x0100_0000 { format!("body {id}") } else { format!("body 0x{id:08X}") }
}
