//! A strategy as a line of `key=value` settings.

use std::fmt::{self, Debug};
use std::str::FromStr;

use super::settings::{self, Visitor};
use super::strategy::Strategy;

/// Strategies that go by a name, which stays from release to release.
const NAMED: &str = include_str!("../../data/named.txt");

impl Strategy {
    /// The settings that matter to it, each with its value and with the values that are worth trying.
    pub(crate) fn settings(&self) -> Vec<(String, String, Vec<String>)> {
        struct List(Vec<(String, String, Vec<String>)>);
        impl Visitor for List {
            fn choice<T: Copy + Debug>(&mut self, key: &str, value: &mut T, choices: &[T]) {
                self.0.push((key.into(), word(value), choices.iter().map(word).collect()));
            }

            fn number<T: Copy + Debug + FromStr>(&mut self, key: &str, value: &mut T, choices: &[T]) {
                self.choice(key, value, choices);
            }
        }
        let mut list = List(Vec::new());
        settings::visit(&mut self.clone(), &mut list);
        list.0
    }

    /// Applies `key=value` settings, and gives back the keys that the resulting strategy does not have.
    pub(crate) fn assign<'a>(&mut self, line: &'a str) -> Result<Vec<&'a str>, StrategyError> {
        let pair = |setting: &'a str| {
            let problem =
                || format!("`{}` is neither the name of a strategy nor `key=value`", setting.escape_debug());
            setting.split_once('=').ok_or_else(|| StrategyError(problem()))
        };
        let open = line.split_whitespace().map(pair).collect::<Result<_, _>>()?;
        let mut assign = Assign { open, error: None };
        settings::visit(self, &mut assign);
        assign.error.map_or_else(|| Ok(assign.open.into_iter().map(|(key, _)| key).collect()), Err)
    }
}

fn word(value: &impl Debug) -> String {
    format!("{value:?}").to_lowercase()
}

struct Assign<'a> {
    open: Vec<(&'a str, &'a str)>,
    error: Option<StrategyError>,
}

impl Assign<'_> {
    fn set<T: Debug>(&mut self, key: &str, value: &mut T, choices: &[T], read: impl Fn(&str) -> Option<T>) {
        for (_, text) in self.open.extract_if(.., |setting| setting.0 == key) {
            match read(text) {
                Some(new) => *value = new,
                None => {
                    let (text, choices) =
                        (text.escape_debug(), choices.iter().map(word).collect::<Vec<_>>().join(", "));
                    self.error =
                        Some(StrategyError(format!("`{text}` is no value for `{key}`; try {choices}")));
                }
            }
        }
    }
}

impl Visitor for Assign<'_> {
    fn choice<T: Copy + Debug>(&mut self, key: &str, value: &mut T, choices: &[T]) {
        self.set(key, value, choices, |text| choices.iter().copied().find(|choice| word(choice) == text));
    }

    fn number<T: Copy + Debug + FromStr>(&mut self, key: &str, value: &mut T, choices: &[T]) {
        self.set(key, value, choices, |text| text.parse().ok());
    }
}

impl FromStr for Strategy {
    type Err = StrategyError;

    fn from_str(text: &str) -> Result<Strategy, StrategyError> {
        let named =
            || NAMED.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(' '));
        let line = named().find(|&(name, _)| name == text.trim()).map_or(text, |(_, line)| line);
        if !line.contains('=') {
            let (text, names) =
                (text.escape_debug(), named().map(|(name, _)| name).collect::<Vec<_>>().join(", "));
            return Err(StrategyError(format!("no strategy is called `{text}`; there are {names}")));
        }
        let mut strategy = Strategy::default();
        match strategy.assign(line)?.first() {
            Some(key) => Err(StrategyError(format!(
                "this strategy has no setting `{}`; many settings need their `engine`, or the setting named before their dot",
                key.escape_debug()
            ))),
            None => Ok(strategy),
        }
    }
}

impl fmt::Display for Strategy {
    /// Names the engine, and then each setting that does not have its default.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A setting may bring others with it, so the defaults are looked up again after each.
        let mut written = Strategy::default();
        let mut defaults = written.settings();
        for (at, (key, value, _)) in self.settings().into_iter().enumerate() {
            if at == 0 || defaults[at].1 != value {
                write!(f, "{}{key}={value}", if at == 0 { "" } else { " " })?;
                written.assign(&format!("{key}={value}")).map_err(|_| fmt::Error)?;
                defaults = written.settings();
            }
        }
        Ok(())
    }
}

/// Why a text is not a [`Strategy`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct StrategyError(String);
