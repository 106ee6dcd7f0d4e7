//! The viewer's first frame as a PNG file, with no display.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use eframe::{egui, egui_wgpu};
use futures_lite::future::block_on;
use surefoot_lab::OutputFile;

use crate::app::App;
use crate::gpu::{COLOUR, Gpu};
use crate::panels;
use crate::picture::Picture;

/// Tables and panels find their sizes over the first few frames.
const FRAMES: u8 = 6;

pub fn save(app: App, path: &Path, size: [u32; 2]) -> Result<()> {
    let mut file = OutputFile::create(path)?;
    let device = block_on(super::adapter()?.request_device(&Default::default()));
    let (device, queue) = device.context("cannot use the graphics adapter")?;
    let gpu = Gpu { device, queue };
    let pixels = read(&gpu, draw(app, &gpu, size).texture())?;

    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, size[0], size[1]);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header()?.write_image_data(&pixels)?;
    file.write_all(&bytes)?;
    Ok(file.commit()?)
}

fn draw(mut app: App, gpu: &Gpu, size: [u32; 2]) -> wgpu::TextureView {
    let Gpu { device, queue } = gpu;
    let mut painter =
        egui_wgpu::Renderer::new(device, COLOUR, egui_wgpu::RendererOptions { dithering: false, ..Default::default() });
    let (mut picture, context, mut shapes) = (Picture::new(gpu.clone()), egui::Context::default(), Vec::new());
    panels::style(&context);
    let screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, size.map(|side| side as f32).into()));
    while !picture.renderer.stream(&app.session.moment()) {}
    for frame in 0..FRAMES {
        let input = egui::RawInput { screen_rect, time: Some(frame.into()), ..Default::default() };
        let mut output = context.run_ui(input, |ui| {
            panels::show(ui, &mut app, |ui, app| picture.show(ui, app, &mut painter));
        });
        for (&id, changes) in &output.textures_delta.set {
            changes.iter().for_each(|change| painter.update_texture(device, queue, id, change));
        }
        output.textures_delta.clear();
        shapes = output.shapes;
    }

    let jobs = context.tessellate(shapes, 1.0);
    let screen = egui_wgpu::ScreenDescriptor { size_in_pixels: size, pixels_per_point: 1.0 };
    let view = gpu.canvas(size, COLOUR, 1, wgpu::TextureUsages::COPY_SRC);
    let mut encoder = device.create_command_encoder(&Default::default());
    let uploads = painter.update_buffers(device, queue, &mut encoder, &jobs, &screen);
    let target = wgpu::RenderPassColorAttachment {
        view: &view,
        depth_slice: None,
        resolve_target: None,
        ops: Default::default(),
    };
    let pass = encoder
        .begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments: &[Some(target)], ..Default::default() });
    painter.render(&mut pass.forget_lifetime(), &jobs, &screen);
    queue.submit(uploads.into_iter().chain([encoder.finish()]));
    view
}

/// A texture's red, green and blue, row by row.
fn read(gpu: &Gpu, texture: &wgpu::Texture) -> Result<Vec<u8>> {
    let stride = (texture.width() * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: u64::from(stride * texture.height()),
        usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });
    let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(stride), rows_per_image: None };
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    encoder.copy_texture_to_buffer(
        texture.as_image_copy(),
        wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
        texture.size(),
    );
    gpu.queue.submit([encoder.finish()]);
    buffer.map_async(wgpu::MapMode::Read, .., drop);
    gpu.device.poll(wgpu::PollType::wait_indefinitely())?;
    let bytes = buffer.get_mapped_range(..).context("cannot read the picture back")?;
    let pixels = bytes.chunks(stride as usize).flat_map(|row| row.chunks(4).take(texture.width() as usize));
    Ok(pixels.flat_map(|pixel| &pixel[..3]).copied().collect())
}
