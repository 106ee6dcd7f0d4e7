//! The viewer in a window.

use anyhow::{Result, anyhow};
use eframe::egui;

use crate::app::App;
use crate::gpu::{self, Gpu};
use crate::panels;
use crate::render::Renderer;

struct Window<'a> {
    app: App<'a>,
    renderer: Renderer,
    state: eframe::egui_wgpu::RenderState,
}

impl eframe::App for Window<'_> {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.app.update(ui.ctx());
        panels::show(ui, &mut self.app);
        self.app.show(ui, &mut self.renderer, &mut self.state.renderer.write());
    }
}

pub fn open(app: App, size: [u32; 2]) -> Result<()> {
    gpu::adapter()?;
    let viewport = egui::ViewportBuilder::default().with_inner_size(size.map(|side| side as f32));
    let create: eframe::AppCreator = Box::new(|creation| {
        panels::style(&creation.egui_ctx);
        let state = creation.wgpu_render_state.clone().ok_or("the window has no graphics device")?;
        let renderer = Renderer::new(Gpu { device: state.device.clone(), queue: state.queue.clone() });
        Ok(Box::new(Window { app, renderer, state }))
    });
    eframe::run_native("surefoot", eframe::NativeOptions { viewport, ..Default::default() }, create).map_err(|cause| {
        // The windowing library puts the path of its own source before the cause.
        let cause = cause.to_string();
        let cause =
            cause.rsplit_once(".rs:").and_then(|(_, rest)| rest.split_once(": ")).map_or(&*cause, |(_, cause)| cause);
        anyhow!("cannot open a window (`--screenshot FILE.png` needs none): {cause}")
    })
}
