use std::io::Write;

use anyhow::Result;
use surefoot::CellId;
use surefoot_dat::{Dats, FileInfo};

use crate::options::DatOption;
use crate::output::{Out, progress_bar};
use crate::verdict::Verdict;

/// Says what the DAT files hold, and can check every record that movement needs
#[derive(clap::Args)]
#[command(after_help = "Examples:
  surefoot info
  surefoot info --dat ~/ac --verify")]
pub struct Args {
    #[command(flatten)]
    dat: DatOption,
    /// Loads every block, and exits with status 1 if a record is bad
    #[arg(long)]
    verify: bool,
}

pub fn run(args: Args, out: &mut Out) -> Result<Verdict> {
    let dats = args.dat.open()?;
    match dats.info() {
        Ok(info) => {
            let edition = if info.is_end_of_retail { "end of retail" } else { "not the end-of-retail files" };
            writeln!(out, "world    {}", args.dat.describe())?;
            writeln!(out, "region   {}", info.region.escape_debug())?;
            writeln!(out, "edition  {:016x}, {edition}", dats.identity())?;
            print_file(&info.portal, out)?;
            print_file(&info.cell, out)?;
            print_uncounted(&info.uncounted_rooms, out)?;
        }
        // The check goes on past this fault, and lists it with the others.
        Err(_) if args.verify => {}
        Err(error) => return Err(error.into()),
    }
    if args.verify { verify(&dats, out) } else { Ok(Verdict::Pass) }
}

fn print_file(file: &FileInfo, out: &mut Out) -> Result<()> {
    let iterations = file.iterations.map(|count| format!(", iteration {count}")).unwrap_or_default();
    writeln!(out, "\n{}: {} bytes, {} records{iterations}", file.name, file.size, file.record_count())?;
    for (kind, count) in &file.records {
        writeln!(out, "{count:>9}  {kind}")?;
    }
    Ok(())
}

fn print_uncounted(rooms: &[CellId], out: &mut Out) -> Result<()> {
    if !rooms.is_empty() {
        writeln!(out, "\ninterior cells past their LandBlockInfo's count, and so not loaded: {}", rooms.len())?;
    }
    for rooms in rooms.chunk_by(|a, b| a.block() == b.block()) {
        writeln!(out, "{:>9}  in landblock {}, from {}", rooms.len(), rooms[0].block(), rooms[0])?;
    }
    Ok(())
}

fn verify(dats: &Dats, out: &mut Out) -> Result<Verdict> {
    writeln!(out)?;
    out.flush()?;
    let bar = progress_bar("verifying");
    let report = dats.verify(|progress| {
        bar.set_length(progress.total as u64);
        bar.set_position(progress.done as u64);
    });
    drop(bar);
    writeln!(
        out,
        "Read {} portal records and {} landblocks, with {} interior cells, {} buildings and {} fixed objects.",
        report.portal_records, report.blocks, report.rooms, report.buildings, report.objects
    )?;
    if report.compared_with_retail {
        writeln!(out, "Compared them with the known values of the end-of-retail files.")?;
    }
    for fault in &report.faults {
        writeln!(out, "fault: {fault}")?;
    }
    match report.faults.len() {
        0 => writeln!(out, "No faults.")?,
        1 => writeln!(out, "1 fault.")?,
        count => writeln!(out, "{count} faults.")?,
    }
    Ok(Verdict::of(report.faults.is_empty()))
}
