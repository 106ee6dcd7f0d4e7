//! Help with names that were mistyped.

/// The most characters of a user's text that are compared or repeated.
const LONGEST: usize = 60;

/// The candidate that `name` is most like, whatever its letter case, unless it is like none.
pub(crate) fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = name.chars().take(LONGEST).collect::<String>().to_lowercase();
    let mut best = (0.5, None);
    for candidate in candidates {
        let lower = candidate.to_lowercase();
        let edits = strsim::normalized_damerau_levenshtein(&name, &lower);
        let is_part = name.len() >= 3 && lower.len() >= 3 && (lower.contains(&name) || name.contains(&lower));
        let likeness = if is_part { 0.6 + 0.4 * edits } else { edits };
        if likeness > best.0 || (likeness == best.0 && best.1.is_none()) {
            best = (likeness, Some(candidate));
        }
    }
    best.1
}

/// "did you mean …?", or else the whole list.
pub(crate) fn advice<'a>(name: &str, candidates: impl Iterator<Item = &'a str> + Clone) -> String {
    match nearest(name, candidates.clone()) {
        Some(near) => format!("did you mean `{near}`?"),
        None => format!("expected one of {}", listed(candidates)),
    }
}

pub(crate) fn listed<'a>(names: impl Iterator<Item = &'a str>) -> String {
    names.map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ")
}

/// A user's text, made short and safe to print.
pub(crate) fn excerpt(text: &str) -> String {
    let mut short: String = text.chars().take(LONGEST).flat_map(char::escape_debug).collect();
    if text.chars().nth(LONGEST).is_some() {
        short.push('…');
    }
    short
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_nearest_name_is_found_for_slips_and_abbreviations_but_not_for_strangers() {
        let near = |name| nearest(name, ["id", "drive", "velocity", "set_velocity"]);
        assert_eq!(near("DRVIE"), Some("drive"));
        assert_eq!(near("vel"), Some("velocity"));
        assert_eq!(near("setvelocity"), Some("set_velocity"));
        assert_eq!(near("banana"), None);
    }
}
