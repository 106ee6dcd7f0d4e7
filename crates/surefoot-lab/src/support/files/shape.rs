//! Checks on JSON that need no parser, so that text which would cost without end is refused as it arrives.

/// How deeply brackets may nest.
const DEEPEST: usize = 32;
/// The most items in one list or object, each of which takes memory before any is read.
const MOST_ITEMS: usize = 4_000_000;
/// The most bytes of one value, with the blank space round it.
pub(super) const LONGEST_RUN: usize = 1 << 20;

pub(super) const NOT_TEXT: &str = "this is not UTF-8 text; save the file as UTF-8";

/// What is wrong, and at which byte.
pub(crate) struct Misshapen {
    pub at: usize,
    pub cause: String,
}

/// Refuses a zero byte, which no text has, from `start` on.
pub(crate) fn check_is_text(text: &[u8], start: usize) -> Result<(), Misshapen> {
    if !text[start..].contains(&0) {
        return Ok(());
    }
    let at = start + text[start..].iter().take_while(|&&byte| byte != 0).count();
    Err(Misshapen { at, cause: NOT_TEXT.to_owned() })
}

/// How far the check of one text has got.
#[derive(Default)]
pub(crate) struct Shape {
    next: usize,
    is_quoted: bool,
    /// The byte after the last bracket or comma.
    run_start: usize,
    /// The commas so far in each open bracket.
    commas: Vec<usize>,
    /// Whether the outermost bracket has closed. What follows is left for the parser to refuse, if it is short.
    has_ended: bool,
}

impl Shape {
    /// Checks what has been added to the text since the last call.
    pub(crate) fn check(&mut self, text: &[u8]) -> Result<(), Misshapen> {
        check_is_text(text, self.next.min(text.len()))?;
        while let Some(&byte) = text.get(self.next) {
            self.next += 1;
            match byte {
                b'"' => self.is_quoted = !self.is_quoted,
                b'\\' => self.next += 1,
                b'[' | b'{' | b',' | b']' | b'}' if !self.is_quoted => self.punctuate(byte)?,
                _ => {}
            }
        }
        self.check_run()
    }

    fn punctuate(&mut self, mark: u8) -> Result<(), Misshapen> {
        if self.has_ended || (self.commas.is_empty() && !matches!(mark, b'[' | b'{')) {
            return Ok(());
        }
        self.check_run()?;
        self.run_start = self.next;
        let (at, depth) = (self.next - 1, self.commas.len());
        let refuse = |cause| Err(Misshapen { at, cause });
        match (mark, self.commas.last_mut()) {
            (b'[' | b'{', _) if depth == DEEPEST => {
                return refuse(format!("brackets nest deeper than the limit of {DEEPEST}"));
            }
            (b'[' | b'{', _) => self.commas.push(0),
            (b',', Some(commas)) if *commas + 1 == MOST_ITEMS => {
                return refuse(format!("there are more items here than the limit of {MOST_ITEMS}"));
            }
            (b',', Some(commas)) => *commas += 1,
            _ => _ = self.commas.pop(),
        }
        self.has_ended = self.commas.is_empty();
        Ok(())
    }

    fn check_run(&self) -> Result<(), Misshapen> {
        if self.next - self.run_start <= LONGEST_RUN {
            return Ok(());
        }
        let what = if self.has_ended { "text after the last closing bracket" } else { "a value or blank space" };
        let cause = format!("{what} runs past the limit of {} MiB", LONGEST_RUN >> 20);
        Err(Misshapen { at: self.run_start, cause })
    }
}
