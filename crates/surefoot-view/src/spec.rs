//! The text of the specification's rules.

const CHAPTERS: [&str; 6] = [
    include_str!("../../../spec/body.md"),
    include_str!("../../../spec/sweep.md"),
    include_str!("../../../spec/shapes.md"),
    include_str!("../../../spec/world.md"),
    include_str!("../../../spec/motion.md"),
    include_str!("../../../spec/remote.md"),
];

#[derive(Debug, PartialEq)]
pub enum Block {
    Paragraph(String),
    /// The first row is its heading.
    Table(Vec<Vec<String>>),
}

/// Whether a word is written as `S4.2` or `B6` is.
pub fn is_number(word: &str) -> bool {
    let parts = word.strip_prefix(['B', 'S', 'H', 'W', 'M', 'R']).map(|digits| digits.splitn(2, '.'));
    parts.is_some_and(|mut parts| parts.all(|part| part.len() <= 2 && part.parse::<u8>().is_ok()))
}

/// A rule, or a whole section, without its Markdown.
pub fn text(number: &str) -> Vec<Block> {
    let is_section = !number.contains('.');
    let begins = |line: &str| {
        let rest = line.strip_prefix(if is_section { "## " } else { "**" }).and_then(|rest| rest.strip_prefix(number));
        rest.is_some_and(|rest| !rest.starts_with(|next: char| next.is_ascii_digit()))
    };
    let begins_rule =
        |line: &str| line.strip_prefix("**").and_then(|it| it.split([' ', '*']).next()).is_some_and(is_number);
    let mut lines = CHAPTERS.iter().flat_map(|chapter| chapter.lines()).skip_while(|line| !begins(line));
    let first = lines.next();
    let rest = lines.take_while(|line| !line.starts_with('#') && (is_section || !begins_rule(line)));

    let (mut blocks, mut is_open) = (Vec::new(), false);
    for line in first.into_iter().chain(rest) {
        let line = line.trim_start_matches('#').trim().replace(['*', '`'], "");
        let is_item = line.split_once(' ').is_some_and(|(mark, _)| mark == "-" || is_ordinal(mark));
        let cells = line.strip_prefix("| ").and_then(|row| row.strip_suffix('|'));
        let row = cells.map(|cells| Vec::from_iter(cells.split(" | ").map(|cell| cell.trim().replace("\\|", "|"))));
        match (row, blocks.last_mut().filter(|_| is_open)) {
            _ if line.is_empty() || line.starts_with("| ---") => {}
            (Some(row), Some(Block::Table(rows))) => rows.push(row),
            (Some(row), _) => blocks.push(Block::Table(vec![row])),
            (None, Some(Block::Paragraph(text))) if !is_item => *text += &format!(" {line}"),
            (None, _) => blocks.push(Block::Paragraph(line.clone())),
        }
        is_open = !line.is_empty();
    }
    blocks
}

fn is_ordinal(word: &str) -> bool {
    word.strip_suffix('.').is_some_and(|digits| digits.parse::<u8>().is_ok())
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    #[test]
    fn a_rule_ends_where_the_next_begins_and_keeps_its_table() {
        let [Block::Paragraph(rule)] = &text("B6.1")[..] else { panic!() };
        assert!(rule.starts_with("B6.1 If the result has no cell, the body is lost") && rule.ends_with("(B8.7)."));
        assert!(matches!(&text("S4.2")[1], Block::Table(rows) if rows[1] == ["invalid", "no", "v"]));
        assert!(text("B6").len() > 10 && text("B6.99").is_empty());
    }

    fn cited_under(path: &Path) -> Vec<String> {
        let Ok(entries) = path.read_dir() else {
            let source = std::fs::read_to_string(path).unwrap();
            return source.split('"').filter(|word| is_number(word)).map(str::to_owned).collect();
        };
        entries.flat_map(|entry| cited_under(&entry.unwrap().path())).collect()
    }

    #[test]
    fn every_rule_that_an_explanation_can_cite_has_its_text() {
        let cited = cited_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../surefoot-lab/src/diagnose"));
        assert!(cited.len() > 50);
        assert_eq!(Vec::from_iter(cited.iter().filter(|number| text(number).is_empty())), [] as [&String; 0]);
    }
}
