//! The viewer as a program.

mod flags;
mod open;
mod screenshot;
mod window;

use std::process::ExitCode;

use anyhow::{Result, anyhow};
use clap::Parser;
use futures_lite::future::block_on;

use crate::app::Lane;

pub fn main() -> ExitCode {
    match run(flags::Args::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}

fn run(args: flags::Args) -> Result<()> {
    let mut app = args.open()?;
    let Some(path) = &args.screenshot else { return window::open(app, args.size) };
    app.finish(|app| ![Lane::Move, Lane::Survey, Lane::Route].into_iter().any(|lane| app.is_busy(lane)))?;
    screenshot::save(app, path, args.size)
}

fn adapter() -> Result<wgpu::Adapter> {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    block_on(instance.request_adapter(&Default::default())).map_err(|_| {
        anyhow!(
            "no graphics adapter was found; the viewer needs Vulkan, Metal or Direct3D 12. \
             On Debian or Ubuntu, `apt install mesa-vulkan-drivers libvulkan1` gives one that needs no GPU"
        )
    })
}
