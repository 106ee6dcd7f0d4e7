//! The viewer in a window.

use anyhow::{Result, anyhow};
use eframe::egui;

use crate::app::App;
use crate::viewer::Viewer;

pub fn open(app: App, size: [u32; 2]) -> Result<()> {
    super::adapter()?;
    let viewport =
        egui::ViewportBuilder::default().with_inner_size(size.map(|side| side as f32)).with_drag_and_drop(true);
    let create: eframe::AppCreator = Box::new(|creation| Ok(Box::new(Viewer::new(app, creation)?)));
    eframe::run_native("surefoot", eframe::NativeOptions { viewport, ..Default::default() }, create).map_err(|cause| {
        // The windowing library puts the path of its own source before the cause.
        let cause = cause.to_string();
        let cause =
            cause.rsplit_once(".rs:").and_then(|(_, rest)| rest.split_once(": ")).map_or(&*cause, |(_, cause)| cause);
        anyhow!("cannot open a window (`--screenshot FILE.png` needs none): {cause}")
    })
}
