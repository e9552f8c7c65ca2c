//! The truth of clauses in a finite model, worked out apart from the engines that find models.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::components;
use crate::clauses::{Cnf, FiniteModel};
use crate::logic::{Literal, Term, Terms, variable_bound};

struct Evaluator<'a> {
    terms: &'a Terms,
    sizes: &'a [u32],
    /// By symbol: the entries and the default.
    tables: Vec<(FxHashMap<&'a [u32], u32>, u32)>,
    values: Vec<u32>,
    /// The work that is left.
    allowance: u64,
}

/// Whether the clauses hold in the model, unless it takes more than `allowance` units of work to tell.
pub(crate) fn evaluate(cnf: &Cnf, model: &FiniteModel, allowance: u64) -> Option<bool> {
    let terms = &cnf.terms;
    let mut tables = vec![(FxHashMap::default(), 0); terms.signature.len()];
    for table in &model.tables {
        let entries = table.entries.iter().map(|(args, value)| (&**args, *value));
        tables[table.symbol.index()] = (entries.collect(), table.default);
    }
    let mut evaluator = Evaluator { terms, sizes: &model.sizes, tables, values: Vec::new(), allowance };
    'clauses: for clause in &cnf.clauses {
        evaluator.values.resize(variable_bound(terms, &clause.literals), 0);
        let mut parts = components(terms, &clause.literals);
        parts.sort_by_key(Vec::len);
        for part in parts {
            if evaluator.holds(&part, &mut Vec::new())? {
                continue 'clauses;
            }
        }
        return Some(false);
    }
    Some(true)
}

impl Evaluator<'_> {
    fn value(&self, term: Term) -> u32 {
        if term.is_variable() {
            return self.values[term.index()];
        }
        let args: SmallVec<[u32; 8]> = self.terms.args(term).iter().map(|&arg| self.value(arg)).collect();
        let (entries, default) = &self.tables[self.terms.head(term).index()];
        *entries.get(&args[..]).unwrap_or(default)
    }

    fn is_true(&self, literal: Literal) -> bool {
        let right = if literal.is_equation() { self.value(literal.right) } else { 1 };
        (self.value(literal.left) == right) == literal.positive
    }

    fn free_variables(&self, literal: Literal, bound: &[Term]) -> SmallVec<[Term; 8]> {
        let mut free = SmallVec::new();
        for side in literal.sides() {
            self.terms.walk_variables(side, &mut |variable| {
                if !bound.contains(&variable) && !free.contains(&variable) {
                    free.push(variable);
                }
            });
        }
        free
    }

    /// Whether some literal is true, whatever the variables that are not `bound`.
    fn holds(&mut self, literals: &[Literal], bound: &mut Vec<Term>) -> Option<bool> {
        let free = literals.iter().map(|&literal| (self.free_variables(literal, bound), literal.positive));
        let next = free.enumerate().min_by_key(|(_, (free, positive))| (free.len(), *positive));
        let Some((at, (free, _))) = next else { return Some(false) };
        let mut rest = literals.to_vec();
        let literal = rest.swap_remove(at);
        bound.extend(&free);
        free.iter().for_each(|variable| self.values[variable.index()] = 0);
        let holds = loop {
            self.allowance = self.allowance.checked_sub(1 + 3 * self.terms.take_work())?;
            if !self.is_true(literal) && !self.holds(&rest, bound)? {
                break false;
            }
            let advanced = free.iter().any(|variable| {
                let value = &mut self.values[variable.index()];
                *value = (*value + 1) % self.sizes[variable.variable_sort().index()];
                *value != 0
            });
            if !advanced {
                break true;
            }
        };
        bound.truncate(bound.len() - free.len());
        Some(holds)
    }
}
