//! Every colour that means something.

use eframe::egui::Color32;
use surefoot_lab::polygons::Class;

/// Red, green and blue, in sRGB.
pub type Colour = [u8; 3];

pub fn tint([red, green, blue]: Colour) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub const SKY: Colour = [170, 200, 228];
pub const VOID: Colour = [18, 20, 26];
pub const BODY: Colour = [90, 170, 255];
pub const OTHER_BODY: Colour = [190, 140, 235];
pub const CONTACT: Colour = [60, 245, 230];
pub const SLIDING: Colour = [255, 90, 220];
pub const VELOCITY: Colour = [255, 235, 70];
pub const CELL: Colour = [255, 255, 255];
pub const PORTAL: Colour = [150, 110, 255];
pub const TRAIL: Colour = [255, 150, 40];
pub const FAULT: Colour = [255, 45, 45];
pub const ROUTE: Colour = [20, 235, 120];
pub const JUMP: Colour = [255, 225, 60];
pub const PIN: Colour = [200, 30, 45];
pub const PROBE: Colour = [255, 255, 255];

pub const CLASSES: [(Class, &str); 5] = [
    (Class::Walkable, "walkable"),
    (Class::TooSteep, "too steep"),
    (Class::Wall, "wall"),
    (Class::Water, "water"),
    (Class::Ceiling, "ceiling"),
];

pub fn of(class: Class) -> Colour {
    match class {
        Class::Walkable => [112, 168, 108],
        Class::TooSteep => [226, 150, 72],
        Class::Water => [66, 132, 208],
        Class::Ceiling => [186, 190, 216],
        _ => [204, 198, 188],
    }
}
