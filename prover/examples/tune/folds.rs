//! Cross-validation. A table that has seen a problem's proof makes that problem easy, so a problem is tuned on with
//! a table that lacks its *fold*, one sixth of the theorems.

use std::fs;
use std::sync::OnceLock;

use prover::tuning::{Experience, GraphNetwork, Knowledge};

use crate::Result;

pub(crate) const FOLDS: usize = 6;

static KNOWLEDGE: OnceLock<Vec<Knowledge>> = OnceLock::new();

/// What the versions of one theorem have in common: `GRP666` of `GRP666-4`, and `ax1` of `v2__ax1`.
pub(crate) fn theorem(name: &str) -> &str {
    let name = name.rsplit_once("__").map_or(name, |(_, rest)| rest);
    name.split_once(['+', '-', '^', '=']).map_or(name, |(theorem, _)| theorem)
}

pub(crate) fn fold(name: &str) -> usize {
    let seed =
        theorem(name).bytes().fold(0u64, |seed, byte| seed.wrapping_mul(257).wrapping_add(byte.into()));
    fastrand::Rng::with_seed(seed).u8(..FOLDS as u8).into()
}

/// Whether the networks never learn from the problem.
pub(crate) fn is_left_out(name: &str) -> bool {
    fold(name) == 0
}

/// The file of the table without a fold.
pub(crate) fn table(fold: usize) -> String {
    format!("without{fold}.bin")
}

/// Reads the networks and the tables of the working folder. The built-in ones stand in for those that it lacks.
pub(crate) fn load() -> Result<&'static Knowledge> {
    let mut knowledge = Knowledge::current().clone();
    if let Ok(text) = fs::read_to_string("clauses.txt") {
        knowledge.clauses = text.parse()?;
    }
    if let Ok(text) = fs::read_to_string("inferences.txt") {
        knowledge.inferences = text.parse()?;
    }
    if let Ok(text) = fs::read_to_string("axioms.txt") {
        text.parse::<GraphNetwork>()?.adopt();
    }
    let without = |fold| {
        let experience = fs::read(table(fold)).map_or(knowledge.experience, |it| Experience::read(it.leak()));
        Knowledge { experience, ..knowledge.clone() }
    };
    Ok(&KNOWLEDGE.get_or_init(|| (0..FOLDS).map(without).collect())[0])
}

/// Makes the next searches meet the problem as a new one.
pub(crate) fn forget(name: &str) {
    KNOWLEDGE.get().expect("it is loaded at the start")[fold(name)].adopt();
}
