//! One frame, in a window or on a page.

use eframe::egui;

use crate::app::App;
use crate::file::File;
use crate::gpu::Gpu;
use crate::panels;
use crate::picture::Picture;

pub struct Viewer {
    pub app: App,
    picture: Picture,
    state: eframe::egui_wgpu::RenderState,
}

impl Viewer {
    pub fn new(app: App, creation: &eframe::CreationContext) -> Result<Self, &'static str> {
        panels::style(&creation.egui_ctx);
        let state = creation.wgpu_render_state.clone().ok_or("there is no graphics device")?;
        Ok(Self { app, picture: Picture::new(Gpu { device: state.device.clone(), queue: state.queue.clone() }), state })
    }
}

impl eframe::App for Viewer {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        let dropped = ui.input(|input| input.raw.dropped_files.clone());
        #[cfg(not(target_arch = "wasm32"))]
        let dropped = dropped.iter().map(|file| File::at(file.path()));
        #[cfg(target_arch = "wasm32")]
        let dropped = dropped.iter().filter_map(|file| file.web_file().cloned()).map(File::picked);
        let opened = self.app.open_files(dropped.collect());
        self.app.tell(opened);

        self.app.update(ui.ctx());
        panels::show(ui, &mut self.app, |ui, app| self.picture.show(ui, app, &mut self.state.renderer.write()));
    }

    #[cfg(target_arch = "wasm32")]
    fn as_any_mut(&mut self) -> Option<&mut dyn std::any::Any> {
        Some(self)
    }
}
