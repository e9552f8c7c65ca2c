//! The key `trial`, or the table `[trial]`.

use std::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

/// After the name of a division, it makes that of its trial.
pub(crate) const SUFFIX: &str = " trial";
const USUAL_COUNT: usize = 3;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Trial {
    count: Option<usize>,
    controls: Option<usize>,
    /// The organiser's own traps, whatever their status.
    #[serde(default)]
    pub problems: Vec<String>,
}

impl Trial {
    pub(crate) fn usual() -> Option<Self> {
        Some(Self::default())
    }

    /// For known systems alone, which only have to be sound.
    pub(crate) fn brief() -> Self {
        Self { count: Some(1), controls: Some(0), problems: Vec::new() }
    }

    /// How many controls each division gets for one answer.
    pub(crate) fn controls(&self) -> usize {
        self.controls.unwrap_or(self.count().min(USUAL_COUNT))
    }

    /// How many decoys, besides the traps.
    pub(crate) fn count(&self) -> usize {
        self.count.unwrap_or(if self.problems.is_empty() { USUAL_COUNT } else { 0 })
    }

    /// Reads `trial = true` as well as `[trial]`. An untagged enum would hide what is wrong with a table.
    pub(crate) fn switch_or_table<'de, D: Deserializer<'de>>(source: D) -> Result<Option<Self>, D::Error> {
        struct Either;
        impl<'de> Visitor<'de> for Either {
            type Value = Option<Trial>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("true, false or a table")
            }

            fn visit_bool<E>(self, is_on: bool) -> Result<Self::Value, E> {
                Ok(is_on.then(Trial::default))
            }

            fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<Self::Value, A::Error> {
                Trial::deserialize(MapAccessDeserializer::new(table)).map(Some)
            }
        }
        source.deserialize_any(Either)
    }
}
