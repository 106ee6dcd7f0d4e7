//! Rule numbers that lead to the rule's text.

use eframe::egui::{self, Id, RichText, Ui};

use crate::spec::{self, Block};

const WIDTH: f32 = 480.0;

fn shown() -> Id {
    Id::unique("the rule that is shown")
}

pub fn number(ui: &mut Ui, number: &str) {
    let link = ui.link(number).on_hover_ui(|ui| {
        ui.set_max_width(WIDTH);
        spec::text(number).iter().take(2).for_each(|it| block(ui, it));
    });
    if link.clicked() {
        ui.data_mut(|data| data.insert_temp(shown(), number.to_owned()));
    }
}

/// A paragraph, in which each rule's number is a link.
pub fn linked(ui: &mut Ui, text: &str) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::ZERO;
        ui.set_row_height(ui.text_style_height(&egui::TextStyle::Body));
        let mut plain = String::new();
        for piece in text.split_inclusive([' ', '(', ')', ',', ';', ':']) {
            let word = piece.trim_end_matches([' ', '(', ')', ',', ';', ':', '.']);
            if spec::is_number(word) {
                ui.label(std::mem::replace(&mut plain, piece[word.len()..].to_owned()));
                number(ui, word);
            } else {
                plain += piece;
            }
        }
        ui.label(plain);
    });
}

fn block(ui: &mut Ui, block: &Block) {
    match block {
        Block::Paragraph(text) => linked(ui, text),
        Block::Table(rows) => {
            for (index, row) in rows.iter().enumerate() {
                ui.columns(row.len(), |columns| {
                    for (ui, cell) in columns.iter_mut().zip(row) {
                        if index == 0 { _ = ui.label(RichText::new(cell).weak()) } else { linked(ui, cell) }
                    }
                });
                ui.separator();
            }
        }
    }
    ui.add_space(4.0);
}

pub fn window(context: &egui::Context) {
    let (Some(number), mut is_open) = (context.data(|data| data.get_temp::<String>(shown())), true) else { return };
    let screen = context.content_rect();
    let window = egui::Window::new(format!("Rule {number}")).id(shown()).collapsible(false).resizable(false);
    window.default_pos(screen.center() - egui::vec2(WIDTH / 2.0, 200.0)).open(&mut is_open).show(context, |ui| {
        ui.set_width(WIDTH.clamp(0.0, screen.width().abs() * 0.9));
        egui::ScrollArea::vertical().max_height(screen.height() * 0.6).show(ui, |ui| {
            spec::text(&number).iter().for_each(|it| block(ui, it));
        });
    });
    if !is_open || context.input(|input| input.key_pressed(egui::Key::Escape)) {
        context.data_mut(|data| data.remove::<String>(shown()));
    }
}
