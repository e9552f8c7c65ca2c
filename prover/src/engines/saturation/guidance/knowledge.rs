//! All that was learned, as it is stored in `data`.

use std::sync::{LazyLock, PoisonError, RwLock};

use super::experience::Experience;
use super::features::CLAUSE_FEATURES;
use super::network::Network;
use super::offer::{INFERENCE_FEATURES, INFERENCE_UNITS};

pub(super) const CLAUSE_UNITS: usize = 64;

static BUILT_IN: LazyLock<Knowledge> = LazyLock::new(Knowledge::built_in);
static ADOPTED: RwLock<Option<&Knowledge>> = RwLock::new(None);

/// What guides a search.
#[derive(Clone, Debug)]
pub struct Knowledge {
    /// It orders the passive clauses.
    pub clauses: Network<CLAUSE_FEATURES, CLAUSE_UNITS>,
    /// It orders the backlog.
    pub inferences: Network<INFERENCE_FEATURES, INFERENCE_UNITS>,
    /// Both are told what it has on the clauses at hand.
    pub experience: Experience,
}

impl Knowledge {
    fn built_in() -> Knowledge {
        Knowledge {
            clauses: include_str!("../../../../data/clauses.txt").parse().expect("the trainer wrote it"),
            inferences: include_str!("../../../../data/inferences.txt")
                .parse()
                .expect("the trainer wrote it"),
            experience: Experience::read(include_bytes!("../../../../data/experience.bin")),
        }
    }

    /// What searches use.
    pub fn current() -> &'static Knowledge {
        ADOPTED.read().unwrap_or_else(PoisonError::into_inner).unwrap_or_else(|| &BUILT_IN)
    }

    /// Takes the place of the built-in one, in the searches that start from now on.
    pub fn adopt(&'static self) {
        *ADOPTED.write().unwrap_or_else(PoisonError::into_inner) = Some(self);
    }
}
