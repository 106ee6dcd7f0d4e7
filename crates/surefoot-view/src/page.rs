//! The viewer on a page: what `main.js` calls.

use std::cell::OnceCell;
use std::rc::Rc;

use eframe::egui::{self, Shape};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::app::App;
use crate::link;
use crate::options::Options;
use crate::viewer::Viewer;

#[wasm_bindgen]
pub struct Page {
    runner: eframe::WebRunner,
    context: egui::Context,
}

#[wasm_bindgen]
impl Page {
    pub async fn start(canvas: web_sys::HtmlCanvasElement) -> Result<Page, JsValue> {
        let (runner, context) = (eframe::WebRunner::new(), Rc::new(OnceCell::new()));
        let made = context.clone();
        let create: eframe::AppCreator = Box::new(move |creation| {
            made.get_or_init(|| creation.egui_ctx.clone());
            Ok(Box::new(Viewer::new(App::new(Options::default())?, creation)?))
        });
        runner.start(canvas, eframe::WebOptions::default(), create).await?;
        Ok(Self { runner, context: context.get().cloned().ok_or("the viewer was not made")? })
    }

    /// Opens what follows the `#` of a link.
    pub fn follow(&self, fragment: &str) {
        if let Some(mut viewer) = self.runner.app_mut::<Viewer>() {
            let opened = link::follow(fragment, &mut viewer.app);
            viewer.app.tell(opened);
        }
        self.context.request_repaint();
    }

    /// Why the viewer has stopped, if it has.
    pub fn failure(&self) -> Option<String> {
        self.runner.panic_summary().map(|summary| summary.message())
    }

    /// The text of the last frame, with the middle of each piece. A canvas hides it from whatever drives the page.
    pub fn texts(&self) -> Result<JsValue, JsValue> {
        self.context.add_plugin(Transcript::default());
        self.context.request_repaint();
        Ok(serde_wasm_bindgen::to_value(&self.context.plugin::<Transcript>().lock().0)?)
    }
}

#[derive(Default)]
struct Transcript(Vec<Text>);

#[derive(Serialize)]
struct Text {
    text: String,
    x: f32,
    y: f32,
}

impl egui::Plugin for Transcript {
    fn debug_name(&self) -> &'static str {
        "transcript"
    }

    fn output_hook(&mut self, _: &egui::Context, output: &mut egui::FullOutput) {
        let texts = output.shapes.iter().filter_map(|clipped| {
            let Shape::Text(shape) = &clipped.shape else { return None };
            let egui::Pos2 { x, y } =
                Some(shape.visual_bounding_rect().center()).filter(|&at| clipped.clip_rect.contains(at))?;
            Some(Text { text: shape.galley.text().to_owned(), x, y })
        });
        self.0 = texts.collect();
    }
}
