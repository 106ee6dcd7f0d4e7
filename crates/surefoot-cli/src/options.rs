//! Arguments that several commands share.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use surefoot::{Rule, Rules};
use surefoot_dat::Dats;
use surefoot_lab::{OutputFile, Setting};

/// `--dat DIR`.
#[derive(clap::Args)]
pub struct DatOption {
    /// The folder with client_portal.dat and client_cell_1.dat [default: the built-in synthetic world]
    #[arg(long, value_name = "DIR", env = "SUREFOOT_DAT")]
    dat: Option<OsString>,
}

impl DatOption {
    /// The folder, unless the built-in world is meant. An empty name, as of a cleared variable, names none.
    pub fn folder(&self) -> Option<&Path> {
        self.dat.as_deref().filter(|name| !name.is_empty()).map(Path::new)
    }

    /// Which world is meant, in words.
    pub fn describe(&self) -> String {
        self.folder().map_or_else(|| "built-in (synthetic)".to_owned(), |folder| folder.display().to_string())
    }

    pub fn open(&self) -> Result<Dats> {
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

/// `--threads N`.
#[derive(clap::Args)]
pub struct ThreadsOption {
    /// Steps on up to this many threads, from 1 to 256, once 1,024 bodies are awake; the results stay the same
    #[arg(long = "threads", value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=256))]
    pub count: u16,
}

/// Starts an output file, unless it would replace one of the command's inputs or a DAT file.
pub fn create_output(path: &Path, inputs: &[&Path]) -> Result<OutputFile> {
    if let Some(target) = fs::canonicalize(path).ok().filter(|target| target.is_file()) {
        let is_input = inputs.iter().any(|input| fs::canonicalize(input).is_ok_and(|input| input == target));
        ensure!(!is_input, "cannot write {}: it is also an input", path.display());
        let is_dat = |name: &Path| name.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("dat"));
        ensure!(!is_dat(path) && !is_dat(&target), "cannot write {}: a DAT file is never replaced", path.display());
    }
    Ok(OutputFile::create(path)?)
}

/// Keeps a word such as the `-12]` of an unquoted `/loc` line from being read as options, by a space in front.
pub fn shield_coordinate(word: OsString) -> OsString {
    let digits = word.to_str().and_then(|word| word.strip_prefix('-')?.strip_suffix([']', ')', ',']));
    let is_coordinate = digits.is_some_and(|digits| digits.parse::<f32>().is_ok());
    if is_coordinate { format!(" {}", word.display()).into() } else { word }
}
