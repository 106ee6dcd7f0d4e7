//! A changed rule, as a user types it.

use std::fmt;
use std::str::FromStr;

use surefoot::{Rule, Rules};

use crate::Error;
use crate::support::suggestions::{advice, excerpt};

/// `RULE=VALUE`: a value that is within its rule's range.
///
/// ```
/// use surefoot::Rule;
/// use surefoot_lab::Setting;
///
/// assert_eq!(Setting::rules(&["gravity=-1.6".parse()?]).get(Rule::Gravity), -1.6);
/// let error = "gravty=-1.6".parse::<Setting>().unwrap_err();
/// assert_eq!(error.to_string(), "unknown rule `gravty`; did you mean `gravity`?");
/// # Ok::<(), surefoot_lab::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Setting {
    rule: Rule,
    value: f64,
}

impl Setting {
    /// It is an error if the value is outside the rule's range.
    pub fn new(rule: Rule, value: f64) -> Result<Self, Error> {
        Rules::default().with(rule, value).map_err(|cause| Error::Refused { cause: cause.to_string() })?;
        Ok(Self { rule, value })
    }

    /// Retail's rules with these changed. Of two settings of one rule, the later holds.
    pub fn rules(settings: &[Self]) -> Rules {
        Self::over(settings, Rules::default())
    }

    /// The rule that it changes.
    pub fn rule(self) -> Rule {
        self.rule
    }

    pub(crate) fn over(settings: &[Self], rules: Rules) -> Rules {
        let change = |rules: Rules, &Self { rule, value }| rules.with(rule, value).expect("checked when parsed");
        settings.iter().fold(rules, change)
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.rule, self.value)
    }
}

impl FromStr for Setting {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let refuse = |cause| Error::Refused { cause };
        let (name, value) = text.split_once('=').unwrap_or((text, ""));
        let (name, value) = (name.trim(), value.trim());
        let rule = Rule::from_name(name).ok_or_else(|| {
            let advice = advice(name, Rule::ALL.iter().map(|rule| rule.name()));
            refuse(format!("unknown rule `{}`; {advice}", excerpt(name)))
        })?;
        let value = value.parse().map_err(|_| {
            let fault = match value {
                "" => "the value is missing".to_owned(),
                _ => format!("`{}` is not a number", excerpt(value)),
            };
            refuse(format!("{fault}; write it as in `{rule}={}`", Rules::default().get(rule)))
        })?;
        Self::new(rule, value)
    }
}
