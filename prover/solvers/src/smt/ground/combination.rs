//! Model-based theory combination: the theories share only the equalities that the candidate model gets wrong.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Solver;
use crate::number::Rational;
use crate::smt::syntax::{Literal, Meaning};

impl Solver {
    /// Makes atoms where a function has two values at one point. True if there are any.
    pub(super) fn share_equalities(&mut self) -> bool {
        if self.forms.is_empty() {
            return false;
        }
        let (mut graph, mut equations) = (FxHashMap::default(), Vec::new());
        self.exprs.work += 20 * self.applications.len() as u64;
        for &expr in &self.applications {
            let Some((function, args)) = self.exprs.application(expr) else { continue };
            if matches!(self.exprs.declaration(function).meaning, Meaning::Floor | Meaning::Round) {
                continue;
            }
            let point: SmallVec<[Rational; 3]> = args.iter().map(|&arg| self.value(arg)).collect();
            let twin = match graph.entry((function, point)) {
                Entry::Occupied(entry) => *entry.get(),
                Entry::Vacant(entry) => *entry.insert(expr),
            };
            if twin != expr && self.value(twin) != self.value(expr) {
                // Either congruence closure does not know that the arguments are equal, or the simplex the results.
                let pairs = args.iter().copied().zip(self.exprs.parts(twin));
                let before = equations.len();
                equations.extend(pairs.filter(|&(a, b)| self.congruence.root(a) != self.congruence.root(b)));
                if equations.len() == before {
                    equations.push((expr, twin));
                }
            }
        }
        equations.iter().for_each(|&(left, right)| _ = self.lit(Literal::equal(left, right)));
        !equations.is_empty()
    }
}
