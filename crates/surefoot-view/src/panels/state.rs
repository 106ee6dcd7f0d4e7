//! The state of the body that is followed.

use eframe::egui::{self, Ui};
use surefoot::{BodyRef, MapCoordinates, Presence, Vec3};

use crate::moment::Moment;

pub fn show(ui: &mut Ui, moment: &Moment) {
    let Some(body) = moment.body else {
        ui.label("None is here. Enter lets you walk.");
        return;
    };
    egui::Grid::new("state").min_row_height(14.0).show(ui, |ui| {
        for (name, value) in rows(body) {
            ui.weak(name);
            ui.monospace(value);
            ui.end_row();
        }
    });
    let line = body.position().to_string();
    ui.add_space(4.0);
    ui.vertical(|ui| {
        ui.set_min_height(40.0);
        ui.label(egui::RichText::new(&line).monospace().size(10.5));
    });
    if ui.button("L  Copy the /loc line").clicked() {
        ui.ctx().copy_text(line);
    }
}

fn rows(body: BodyRef) -> [(&'static str, String); 9] {
    let (at, none) = (body.position(), || "none".to_owned());
    // Adding zero drops the sign from what rounds to it.
    let three = |v: Vec3| [v.x, v.y, v.z].map(|part| format!("{:.2}", (part * 100.0).round() / 100.0 + 0.0)).join(" ");
    let slope = body.contact_plane().map(|plane| libm::acosf(plane.normal.z.clamp(-1.0, 1.0)).to_degrees());
    let footing = match (body.presence(), slope) {
        (Presence::Lost, _) => "lost: in no cell".to_owned(),
        (Presence::Out, _) => "out of the world".to_owned(),
        (_, None) => "in the air".to_owned(),
        (_, Some(slope)) if !body.is_on_walkable() => format!("too steep, {slope:.0}°"),
        (_, Some(slope)) => format!("{}, {slope:.0}°", if body.is_on_water() { "water" } else { "walkable" }),
    };
    let place = if at.cell.is_outdoor() { MapCoordinates::of(&at).to_string() } else { "indoors".to_owned() };
    [
        ("cell", at.cell.to_string()),
        ("place", place),
        ("position", three(at.origin)),
        ("heading", format!("{:.1}°", at.heading())),
        ("footing", footing),
        ("speed", format!("{:.2} m/s", body.achieved_velocity().length())),
        ("velocity", three(body.achieved_velocity())),
        ("sliding", body.sliding_normal().map_or_else(none, three)),
        ("jump", body.jump_charge().map_or_else(none, |charge| format!("{:.0}% charged", charge * 100.0))),
    ]
}
