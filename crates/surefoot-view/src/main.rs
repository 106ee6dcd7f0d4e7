//! A 3D viewer for surefoot, for the desktop and the browser. It moves bodies only through the engine's public API, as
//! any client would.

mod app;
mod camera;
mod clip;
mod controls;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;
mod examples;
mod file;
mod gpu;
mod host;
mod job;
mod level;
#[cfg(any(target_arch = "wasm32", test))]
mod link;
mod mesh;
mod moment;
mod opening;
mod options;
mod orbit;
mod overlays;
#[cfg(target_arch = "wasm32")]
mod page;
mod paged;
mod palette;
mod panels;
mod picture;
mod play;
mod render;
mod replay;
mod report;
mod scene;
mod session;
mod spec;
mod stage;
mod task;
mod view;
mod viewer;
mod worker;

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    desktop::main()
}

/// The page and its workers each call what they need.
#[cfg(target_arch = "wasm32")]
fn main() {}
