//! The findings of a survey, a route file or a log of sweeps.

use eframe::egui::{self, Button, RichText, Ui};

use super::{heading, rules, sentence};
use crate::app::App;
use crate::opening::Opening;
use crate::spec;

pub fn show(ui: &mut Ui, app: &mut App) {
    let Some(report) = &app.report else { return };
    let (mut picked, mut saved, mut is_closed) = (None, None, false);
    heading(ui, &report.title);
    ui.weak(format!("in {}", app.stage.level.name()));
    ui.label(&report.summary);
    let is_stale = report.options.as_ref().is_some_and(|options| *options != app.options);
    if is_stale {
        ui.colored_label(ui.visuals().warn_fg_color, "The skills or rules have changed since.");
    }
    let mut again = None;
    ui.horizontal(|ui| {
        again = (is_stale && ui.button("Run it again").clicked()).then(|| report.file.clone());
        saved = report.export.clone().filter(|_| ui.button("Save the report").clicked());
        is_closed = ui.button("Close").clicked();
    });
    ui.add_space(4.0);
    let id = ui.scope_id().with("scrolled to");
    let is_new = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(id), app.chosen)) != app.chosen;
    egui::ScrollArea::vertical().id_salt("list").max_height(190.0).auto_shrink([false, true]).show(ui, |ui| {
        for (index, finding) in report.findings.iter().enumerate() {
            let is_chosen = app.chosen == Some(index);
            let row = ui.add(Button::selectable(is_chosen, format!("{}.  {}", index + 1, finding.title)).truncate());
            picked = picked.or(row.clicked().then_some(index));
            if is_chosen && is_new {
                row.scroll_to_me(None);
            }
        }
    });
    if let Some(finding) = app.finding() {
        egui::Frame::group(ui.style()).fill(ui.visuals().extreme_bg_color).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.scope(|ui| {
                ui.visuals_mut().override_text_color = Some(egui::Color32::WHITE);
                rules::linked(ui, &sentence(&finding.text));
            });
            ui.horizontal_wrapped(|ui| {
                if let Some(run) = &finding.run {
                    picked = picked.or(app.chosen.filter(|_| ui.button("Play again").clicked()));
                    saved = saved.take().or(ui.button("Save its scenario").clicked().then(|| run.clone()));
                }
                if ui.button("Copy /teleloc").clicked() {
                    ui.copy_text(format!("/teleloc {}", finding.at));
                }
            });
        });
        for line in finding.account.lines().map(str::trim) {
            // Its columns are set for a terminal.
            let row = line.split_once("  ").map(|(label, text)| {
                format!("{label}{} {}", if spec::is_number(label) { "" } else { ":" }, text.trim())
            });
            rules::linked(ui, row.as_deref().unwrap_or(line));
        }
    }
    if !report.notes.is_empty() {
        ui.collapsing("Notes", |ui| report.notes.iter().for_each(|note| _ = ui.label(RichText::new(note).weak())));
    }
    ui.separator();

    saved.iter().for_each(|file| app.save(file));
    picked.into_iter().for_each(|index| app.choose(index));
    match again {
        Some(None) => app.survey(),
        Some(file) => app.open(Opening { file, ..Opening::default() }),
        None => {}
    }
    if is_closed {
        if app.chosen.is_some() || !app.session.has_player() && app.report.as_ref().is_some_and(|it| it.at.is_some()) {
            app.walk_from_here();
        }
        (app.report, app.chosen) = (None, None);
    }
}
