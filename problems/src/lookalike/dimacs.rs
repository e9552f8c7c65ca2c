//! Clauses with a planted model or a planted contradiction.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use formats::dimacs::Qbf;

use super::Change;
use crate::{Error, Language, clauses, scramble};

/// A contradiction takes two clauses to the power of this.
const MOST_VARIABLES: usize = 3;

impl Change {
    pub(super) fn clauses(mut self, path: &Path, language: Language) -> Result<Option<String>, Error> {
        let Qbf { prefix, matrix } = clauses::read(path, language)?.0;
        let mut clauses: Vec<_> = matrix.clauses().filter(|it| !it.is_empty()).map(<[i32]>::to_vec).collect();
        if self.aim.satisfiable {
            let universal =
                prefix.iter().filter(|it| it.universal).flat_map(|it| it.variables.iter().copied());
            self.plant_model(&mut clauses, &universal.collect());
        } else {
            self.plant_contradiction(&mut clauses);
        }
        let text = || {
            scramble::dimacs::text(
                matrix.variables(),
                &prefix,
                clauses.iter().map(|it| &it[..]).collect(),
                None,
            )
        };
        Ok((!clauses.is_empty()).then(text))
    }

    /// Flips a sign in each clause that a random assignment of the existential variables does not satisfy.
    fn plant_model(&mut self, clauses: &mut Vec<Vec<i32>>, universal: &HashSet<u32>) {
        let mut model = HashMap::new();
        clauses.retain_mut(|clause| {
            let places: Vec<_> =
                (0..clause.len()).filter(|&at| !universal.contains(&clause[at].unsigned_abs())).collect();
            let mut is_true = |literal: i32| {
                *model.entry(literal.abs()).or_insert_with(|| self.random.chance(0.5)) == (literal > 0)
            };
            places.iter().any(|&at| is_true(clause[at]))
                || self.random.choose(&places).map(|&at| clause[at] = -clause[at]).is_some()
        });
    }

    /// Spreads among the clauses all the sign patterns of a few variables that meet in one of them.
    fn plant_contradiction(&mut self, clauses: &mut Vec<Vec<i32>>) {
        let Some(mut core) = self.random.choose(clauses).cloned() else { return };
        core.truncate(MOST_VARIABLES);
        // They take the place of others, so that the header stays as it is.
        clauses.truncate(clauses.len().saturating_sub(1 << core.len()));
        for signs in 1..1 << core.len() {
            let clause = core.iter().zip(0..).map(|(&it, at)| if signs >> at & 1 == 1 { -it } else { it });
            clauses.insert(self.random.next() as usize % (clauses.len() + 1), clause.collect());
        }
        clauses.insert(self.random.next() as usize % (clauses.len() + 1), core);
    }
}
