use std::fs::File;
use std::io::Write;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use surefoot_wire::pcap::{Captured, Counts, Damage, Item, Messages, SERVER_PORTS};
use surefoot_wire::{Direction, Message};

use crate::options::parse_range;
use crate::output::{self, Out};
use crate::verdict::Verdict;

/// Lists the messages in a packet capture, or decodes one
#[derive(clap::Args)]
#[command(after_help = "Examples:
  surefoot messages game.pcapng
  surefoot messages game.pcap --json --ports 9050..9051
  surefoot messages --hex 51f7000001000000 --dir s2c --json")]
pub struct Args {
    /// A pcap or pcapng file
    #[arg(value_name = "PCAP", required_unless_present = "hex", conflicts_with_all = ["hex", "dir"])]
    path: Option<PathBuf>,
    /// One whole message, from its opcode on
    #[arg(long, requires = "dir")]
    hex: Option<String>,
    /// Which way that message went
    #[arg(long, value_parser = ["s2c", "c2s"], ignore_case = true)]
    dir: Option<String>,
    /// Prints one JSON object a line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    ports: PortsOption,
}

/// `--ports A..B`.
#[derive(clap::Args)]
pub struct PortsOption {
    /// The server's ports [default: 9000..10013]
    #[arg(long, value_name = "A..B", value_parser = parse_ports)]
    ports: Option<RangeInclusive<u16>>,
}

fn parse_ports(text: &str) -> Result<RangeInclusive<u16>> {
    parse_range(text, 0..=u16::MAX)
}

impl PortsOption {
    pub fn open(&self, path: &Path) -> Result<Messages<File>> {
        let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
        let messages = Messages::new(file).with_context(|| path.display().to_string())?;
        Ok(messages.with_server_ports(self.ports.clone().unwrap_or(SERVER_PORTS)))
    }
}

pub fn warn_of(path: &Path, damage: &Damage) {
    output::warn(format_args!("{}: {damage}", path.display()));
}

/// Warns of what the counts show to be amiss, and returns them in words.
pub fn sum_up(path: &Path, counts: Counts) -> String {
    let Counts { frames, foreign, repeated, messages, damaged, incomplete, .. } = counts;
    if damaged > 0 {
        output::warn(format_args!("{}: skipped as damaged: {damaged}", path.display()));
    }
    if frames > 0 && frames == foreign {
        output::warn(format_args!("{}: no UDP packet is to or from a server's port; see --ports", path.display()));
    }
    format!(
        "messages: {messages}, incomplete: {incomplete}, packets: {frames}, repeated: {repeated}, \
         other traffic: {foreign}, damaged: {damaged}"
    )
}

#[derive(Serialize)]
struct Arrival {
    frame: u64,
    t: f64,
}

#[derive(Serialize)]
struct Transport {
    message_id: String,
    queue: u16,
    fragments: u16,
}

#[derive(Serialize)]
struct Line<'a> {
    #[serde(flatten)]
    arrival: Option<Arrival>,
    dir: &'static str,
    #[serde(flatten)]
    transport: Option<Transport>,
    opcode: String,
    kind: Option<&'static str>,
    hex: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    fields: Option<&'a Message>,
}

impl<'a> Line<'a> {
    fn new(direction: Direction, bytes: &[u8], fields: Option<&'a Message>) -> Self {
        let opcode = format!("0x{:04X}", bytes.first_chunk().copied().map_or(0, u32::from_le_bytes));
        let digits = bytes.iter().flat_map(|byte| [byte >> 4, byte & 15]);
        let hex = digits.filter_map(|digit| char::from_digit(digit.into(), 16)).collect();
        let (dir, kind) = (direction.name(), fields.map(Message::kind));
        Self { arrival: None, dir, transport: None, opcode, kind, hex, fields }
    }

    fn of(it: &'a Captured) -> Self {
        Self {
            arrival: Some(Arrival { frame: it.frame, t: it.time }),
            transport: Some(Transport {
                message_id: format!("0x{:016X}", it.id),
                queue: it.queue,
                fragments: it.fragments,
            }),
            ..Self::new(it.direction, &it.bytes, it.message.as_ref())
        }
    }

    fn print(&self, as_json: bool, out: &mut Out) -> Result<()> {
        if as_json {
            return Ok(output::json_line(out, self)?);
        }
        if let Some(Arrival { frame, t }) = self.arrival {
            write!(out, "{frame:>6} {t:>12.6}  ")?;
        }
        let about = match self.fields {
            None => format!("{} bytes", self.hex.len() / 2),
            Some(message) if self.arrival.is_none() => serde_json::to_string_pretty(message)?,
            Some(message) => gist(message),
        };
        Ok(writeln!(out, "{}  {}  {:<19}  {about}", self.dir, self.opcode, self.kind.unwrap_or("-"))?)
    }
}

/// Whom a message is about.
fn gist(message: &Message) -> String {
    match (message.sequence(), message.object(), message.name()) {
        (Some(sequence), ..) => format!("action {sequence}"),
        (_, Some(object), Some(name)) => format!("0x{object:08X} {name:?}"),
        (_, Some(object), None) => format!("0x{object:08X}"),
        _ => "the player".to_owned(),
    }
}

/// Spaces, colons and a leading `0x` are allowed, as other tools copy them.
fn parse_hex(text: &str) -> Result<Vec<u8>> {
    let text = text.trim().trim_start_matches("0x").trim_start_matches("0X");
    let digit = |letter: char| letter.to_digit(16).with_context(|| format!("{letter:?} is not a hexadecimal digit"));
    let digits = text.chars().filter(|&letter| !letter.is_whitespace() && letter != ':').map(digit);
    let digits: Vec<u32> = digits.collect::<Result<_>>()?;
    ensure!(digits.len().is_multiple_of(2), "the number of digits is odd");
    Ok(digits.chunks(2).map(|pair| (pair[0] * 16 + pair[1]) as u8).collect())
}

pub fn run(args: Args, out: &mut Out) -> Result<Verdict> {
    let Some(path) = &args.path else {
        let is_clients = args.dir.is_some_and(|dir| dir.eq_ignore_ascii_case("c2s"));
        let direction = if is_clients { Direction::ToServer } else { Direction::ToClient };
        let bytes = parse_hex(&args.hex.unwrap_or_default()).context("--hex")?;
        let message = Message::decode(direction, &bytes).context("--hex")?;
        Line::new(direction, &bytes, message.as_ref()).print(args.json, out)?;
        return Ok(Verdict::Pass);
    };
    let mut messages = args.ports.open(path)?;
    for item in &mut messages {
        match item.with_context(|| format!("cannot read {}", path.display()))? {
            Item::Message(captured) => Line::of(&captured).print(args.json, out)?,
            Item::Damage(damage) => warn_of(path, &damage),
        }
        if out.is_closed() {
            return Ok(Verdict::Pass);
        }
    }
    let summary = sum_up(path, messages.counts());
    if !args.json {
        writeln!(out, "{summary}")?;
    }
    Ok(Verdict::Pass)
}
