//! Draws the world into a texture.

use std::sync::Arc;

use surefoot::geometry::Block;
use surefoot::{BlockId, Rule, Vec3};
use wgpu::{BufferUsages, PrimitiveTopology, TextureUsages};

use crate::gpu::{COLOUR, Gpu};
use crate::moment::Moment;
use crate::overlays::Sketch;
use crate::palette;
use crate::scene::{self, BlockScene, Layer, Vertex};
use crate::view::{Projection, View};

const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
const SAMPLES: u32 = 4;
const UPLOAD_TIME: std::time::Duration = std::time::Duration::from_millis(6);

pub struct Renderer {
    pub gpu: Gpu,
    surface: wgpu::RenderPipeline,
    edge: wgpu::RenderPipeline,
    glass: wgpu::RenderPipeline,
    camera: wgpu::Buffer,
    bindings: wgpu::BindGroup,
    blocks: Vec<Uploaded>,
    /// The floor limit and the landing limit by which the blocks were coloured.
    limits: [f64; 2],
    target: Option<Target>,
}

struct Uploaded {
    block: Arc<Block>,
    outdoors: Buffers,
    rest: Buffers,
    /// The corners of the triangles of those two, for picking.
    corners: [Vec<Vec3>; 2],
}

/// Triangles and lines.
type Buffers = [wgpu::Buffer; 2];

struct Target {
    size: [u32; 2],
    samples: wgpu::TextureView,
    depth: wgpu::TextureView,
    picture: wgpu::TextureView,
}

impl Renderer {
    pub fn new(gpu: Gpu) -> Self {
        let device = &gpu.device;
        let module = device.create_shader_module(wgpu::include_wgsl!("scene.wgsl"));
        let camera = gpu.buffer(&[[0f32; 4]; 5], BufferUsages::UNIFORM | BufferUsages::COPY_DST);
        let uniform = wgpu::BindGroupLayoutEntry {
            binding: 0,
            visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
            ty: wgpu::BindingType::Buffer {
                ty: wgpu::BufferBindingType::Uniform,
                has_dynamic_offset: false,
                min_binding_size: None,
            },
            count: None,
        };
        let group =
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &[uniform] });
        let entries = &[wgpu::BindGroupEntry { binding: 0, resource: camera.as_entire_binding() }];
        let bindings = device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout: &group, entries });
        let layout =
            wgpu::PipelineLayoutDescriptor { label: None, bind_group_layouts: &[Some(&group)], immediate_size: 0 };
        let layout = device.create_pipeline_layout(&layout);
        let pipeline = |fragment, topology, is_opaque: bool| {
            device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(fragment),
                layout: Some(&layout),
                vertex: wgpu::VertexState {
                    module: &module,
                    entry_point: Some(if is_opaque { "level" } else { "lifted" }),
                    compilation_options: Default::default(),
                    buffers: &[
                        Some(wgpu::VertexBufferLayout {
                            array_stride: size_of::<Vertex>() as u64,
                            step_mode: wgpu::VertexStepMode::Vertex,
                            attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Unorm8x4],
                        }),
                        Some(wgpu::VertexBufferLayout {
                            array_stride: size_of::<[f32; 3]>() as u64,
                            step_mode: wgpu::VertexStepMode::Instance,
                            attributes: &wgpu::vertex_attr_array![3 => Float32x3],
                        }),
                    ],
                },
                primitive: wgpu::PrimitiveState { topology, cull_mode: Some(wgpu::Face::Back), ..Default::default() },
                depth_stencil: Some(wgpu::DepthStencilState {
                    format: DEPTH,
                    depth_write_enabled: Some(is_opaque),
                    depth_compare: Some(wgpu::CompareFunction::Greater),
                    stencil: Default::default(),
                    bias: Default::default(),
                }),
                multisample: wgpu::MultisampleState { count: SAMPLES, ..Default::default() },
                fragment: Some(wgpu::FragmentState {
                    module: &module,
                    entry_point: Some(fragment),
                    compilation_options: Default::default(),
                    targets: &[Some(wgpu::ColorTargetState {
                        format: COLOUR,
                        blend: (!is_opaque).then_some(wgpu::BlendState::ALPHA_BLENDING),
                        write_mask: wgpu::ColorWrites::COLOR,
                    })],
                }),
                multiview_mask: None,
                cache: None,
            })
        };
        let surface = pipeline("surface", PrimitiveTopology::TriangleList, true);
        let edge = pipeline("edge", PrimitiveTopology::LineList, false);
        let glass = pipeline("glass", PrimitiveTopology::TriangleList, false);
        Self { gpu, surface, edge, glass, camera, bindings, blocks: Vec::new(), limits: [0.0; 2], target: None }
    }

    fn upload(&self, layer: &Layer) -> Buffers {
        [&layer.triangles, &layer.lines].map(|vertices| self.gpu.buffer(vertices, BufferUsages::VERTEX))
    }

    /// Keeps on the GPU just the blocks that the world has loaded. It adds them for a part of a frame, nearest first,
    /// and says whether it has them all.
    pub fn stream(&mut self, moment: &Moment) -> bool {
        let (world, began) = (moment.world, web_time::Instant::now());
        let limits = [Rule::FloorLimit, Rule::LandingLimit].map(|rule| world.rules().get(rule));
        if std::mem::replace(&mut self.limits, limits) != limits {
            self.blocks.clear();
        }
        let is_same =
            |a: &Arc<Block>, b: &Arc<Block>| Arc::ptr_eq(a, b) || a.source().is_some() && a.source() == b.source();
        self.blocks.retain(|held| world.block(held.block.id()).is_some_and(|block| is_same(block, &held.block)));
        let is_missing = |block: &&Arc<Block>| self.blocks.iter().all(|held| held.block.id() != block.id());
        let mut missing: Vec<_> = world.blocks().filter(is_missing).collect();
        missing.sort_by_key(|block| moment.focus.cell.block().offset_to(block.id()).length() as u32);
        for (index, block) in missing.into_iter().enumerate() {
            if index > 0 && began.elapsed() > UPLOAD_TIME {
                return false;
            }
            let BlockScene { outdoors, rest } = BlockScene::new(block, world.rules());
            let corners = [&outdoors, &rest].map(|layer| layer.triangles.iter().map(|it| it.position.into()).collect());
            let (outdoors, rest) = (self.upload(&outdoors), self.upload(&rest));
            self.blocks.push(Uploaded { block: block.clone(), outdoors, rest, corners });
        }
        true
    }

    /// The first surface that is drawn along a ray from the eye: its block, and a point just in front of it there.
    pub fn pick(&self, origin: BlockId, view: &View, ray: Vec3, outdoors: bool) -> Option<(BlockId, Vec3)> {
        let hits = self.blocks.iter().flat_map(|held| {
            let eye = view.eye - origin.offset_to(held.block.id());
            let triangles = held.corners[usize::from(!outdoors)..].iter().flat_map(|corners| corners.as_chunks().0);
            let hits = triangles.filter_map(move |triangle| scene::hit(triangle, eye, ray));
            hits.map(|(share, point)| (share, held.block.id(), point))
        });
        let seen = hits.filter(|(_, _, point)| view.slice.is_none_or(|height| point.z <= height));
        seen.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, block, point)| (block, point))
    }

    /// Draws a frame, with or without the terrain and the shells of buildings.
    pub fn draw(
        &mut self,
        moment: &Moment,
        view: &View,
        sketch: &Sketch,
        outdoors: bool,
        size: [u32; 2],
    ) -> &wgpu::TextureView {
        let gpu = &self.gpu;
        let target = self.target.take().filter(|target| target.size == size).unwrap_or_else(|| Target {
            size,
            samples: gpu.canvas(size, COLOUR, SAMPLES, TextureUsages::empty()),
            depth: gpu.canvas(size, DEPTH, SAMPLES, TextureUsages::empty()),
            picture: gpu.canvas(size, COLOUR, 1, TextureUsages::TEXTURE_BINDING),
        });
        let (backdrop, depth) = if outdoors { (palette::SKY, 400.0) } else { (palette::VOID, 140.0) };
        let haze = 1.0 / (depth + 6.0 * view.distance);
        let backdrop = backdrop.map(|channel| f32::from(channel) / 255.0);
        let Projection { rows: [x, y, w], near, .. } = Projection::new(view, size[0] as f32 / size[1] as f32);
        let rows = [(x, view.slice.unwrap_or(f32::MAX)), (y, 0.0), (w, 0.0), (view.eye, near), (backdrop.into(), haze)];
        gpu.queue.write_buffer(
            &self.camera,
            0,
            bytemuck::bytes_of(&rows.map(|(row, last)| [row.x, row.y, row.z, last])),
        );

        // Each layer is one instance, moved to where its block lies. The last is the sketch.
        let (bodies, origin) = (self.upload(&sketch.solid), moment.focus.cell.block());
        let layers = self.blocks.iter().flat_map(|held| {
            let layers = [Some(&held.rest), outdoors.then_some(&held.outdoors)].into_iter().flatten();
            layers.map(|layer| (layer, origin.offset_to(held.block.id())))
        });
        let layers: Vec<_> = layers.chain([(&bodies, Vec3::ZERO)]).collect();
        let offsets: Vec<[f32; 3]> = layers.iter().map(|&(_, offset)| offset.into()).collect();

        let [r, g, b] = backdrop.map(f64::from);
        let (clear, store) = (wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 }), wgpu::StoreOp::Discard);
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &target.samples,
                depth_slice: None,
                resolve_target: Some(&target.picture),
                ops: wgpu::Operations { load: clear, store },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &target.depth,
                depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_bind_group(0, &self.bindings, &[]);
        pass.set_vertex_buffer(1, gpu.buffer(&offsets, BufferUsages::VERTEX).slice(..));
        for (kind, pipeline) in [&self.surface, &self.edge].into_iter().enumerate() {
            pass.set_pipeline(pipeline);
            layers.iter().enumerate().for_each(|(instance, (layer, _))| draw(&mut pass, &layer[kind], instance));
        }
        pass.set_pipeline(&self.glass);
        draw(&mut pass, &gpu.buffer(&sketch.glass, BufferUsages::VERTEX), layers.len() - 1);
        drop(pass);
        gpu.queue.submit([encoder.finish()]);
        &self.target.insert(target).picture
    }
}

fn draw(pass: &mut wgpu::RenderPass, vertices: &wgpu::Buffer, instance: usize) {
    let (count, instance) = ((vertices.size() / size_of::<Vertex>() as u64) as u32, instance as u32);
    if count > 0 {
        pass.set_vertex_buffer(0, vertices.slice(..));
        pass.draw(0..count, instance..instance + 1);
    }
}
