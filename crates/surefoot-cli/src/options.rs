//! Arguments that several commands share.

use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};
use clap::builder::RangedI64ValueParser;
use surefoot::{Rule, Rules};
use surefoot_dat::Dats;
use surefoot_lab::Setting;

/// `--dat DIR`.
#[derive(clap::Args)]
pub struct DatOption {
    /// The folder with client_portal.dat and client_cell_1.dat, or `auto` to look for the game [default: the built-in synthetic world]
    #[arg(long, value_name = "DIR", env = "SUREFOOT_DAT", value_hint = clap::ValueHint::DirPath)]
    dat: Option<OsString>,
    #[arg(skip)]
    found: OnceLock<PathBuf>,
}

impl DatOption {
    /// The folder, unless the built-in world is meant. An empty name, as of a cleared variable, names none.
    pub fn folder(&self) -> Option<&Path> {
        self.found.get().map(PathBuf::as_path).or(self.dat.as_deref().filter(|name| !name.is_empty()).map(Path::new))
    }

    /// Which world is meant, in words.
    pub fn describe(&self) -> String {
        self.folder().map_or_else(|| "built-in (synthetic)".to_owned(), |folder| folder.display().to_string())
    }

    pub fn open(&self) -> Result<Dats> {
        if self.folder().is_some_and(|name| name.as_os_str().eq_ignore_ascii_case("auto") && !name.is_dir()) {
            let folder = surefoot_dat::find_installed().context("--dat auto")?;
            crate::output::note(format_args!("using the DAT files in {}", self.found.get_or_init(|| folder).display()));
        }
        Ok(self.folder().map_or_else(|| Ok(surefoot_dat::embedded()), surefoot_dat::open)?)
    }
}

/// `--set RULE=VALUE`.
#[derive(clap::Args)]
pub struct SetOption {
    /// Changes a constant of the physics; may be repeated. `--help` lists them
    #[arg(long = "set", value_name = "RULE=VALUE", long_help = list_rules())]
    settings: Vec<Setting>,
}

impl SetOption {
    pub fn settings(&self) -> &[Setting] {
        &self.settings
    }

    pub fn rules(&self) -> Rules {
        Setting::rules(&self.settings)
    }
}

fn list_rules() -> String {
    let line =
        |&rule: &Rule| format!("\n  {:<26}{}", format!("{rule}={}", Rules::default().get(rule) as f32), rule.about());
    let lines: String = Rule::ALL.iter().map(line).collect();
    format!("Changes a constant of the physics; may be repeated. Retail's values:\n{lines}")
}

pub fn thread_count() -> RangedI64ValueParser<u16> {
    clap::value_parser!(u16).range(1..=256)
}

pub fn parse_body(text: &str) -> Result<u32> {
    let hex = text.strip_prefix("0x").or(text.strip_prefix("0X"));
    u32::from_str_radix(hex.unwrap_or(text), if hex.is_some() { 16 } else { 10 })
        .context("expected as in 7 or 0x50000001")
}

pub fn parse_tolerance(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|&value| value >= 0.0).ok_or("expected a number, 0 or more")
}

pub fn parse_ticks(text: &str) -> Result<RangeInclusive<u32>> {
    parse_range(text, 0..=u32::MAX)
}

/// `A..B`, `A-B` or one number, with both ends included. An end that is left out is that of `all`.
pub fn parse_range<T: FromStr + PartialOrd>(text: &str, all: RangeInclusive<T>) -> Result<RangeInclusive<T>> {
    let dashed = || text.split_once('-').filter(|(from, _)| !from.is_empty());
    let (from, to) = text.split_once("..").or_else(dashed).unwrap_or((text, text));
    let end = |text: &str, open| if text.is_empty() { Some(open) } else { text.trim().parse().ok() };
    let (least, most) = all.into_inner();
    let (from, to) = end(from, least).zip(end(to.trim_start_matches('='), most)).context("expected as in 10..40")?;
    ensure!(from <= to, "it ends before it begins");
    Ok(from..=to)
}

/// Keeps a word such as the `-12]` of an unquoted `/loc` line from being read as options, by a space in front.
pub fn shield_coordinate(word: OsString) -> OsString {
    let digits = word.to_str().and_then(|word| word.strip_prefix('-')?.strip_suffix([']', ')', ',']));
    let is_coordinate = digits.is_some_and(|digits| digits.parse::<f32>().is_ok());
    if is_coordinate { format!(" {}", word.display()).into() } else { word }
}
