//! Redundancy modulo associativity and commutativity (Avenhaus, Hillenbrand and Löchner).
//!
//! ```text
//! s = t ∨ C   is redundant if s and t are equal modulo AC
//! ```
//!
//! The laws themselves and their consequences in three variables stay, for they do the rewriting.

use rustc_hash::FxHashMap;

use super::{Redundant, Simplified};
use crate::engines::saturation::clause::ClauseId;
use crate::engines::saturation::workspace::Workspace;
use crate::logic::{Args, Literal, Symbol, Term, Terms};

/// The size of `x + (y + z) = y + (x + z)`.
const LAW_SIZE: u32 = 10;

const ASSOCIATIVE: u8 = 1;
const COMMUTATIVE: u8 = 2;

/// The laws that are known of each symbol.
#[derive(Default)]
pub(super) struct Ac {
    laws: FxHashMap<Symbol, u8>,
    any: bool,
}

impl Ac {
    /// Takes note if the unit, which is normalised, is one of the laws.
    pub(super) fn detect_axiom(&mut self, work: &mut Workspace, id: ClauseId) {
        let (terms, unit) = (&mut *work.terms, work.clauses.literals(id)[0]);
        let candidate =
            unit.positive && unit.is_equation() && !unit.left.is_variable() && unit.size(terms) <= LAW_SIZE;
        if !candidate || !work.clauses.assertions(id).is_empty() {
            return;
        }
        let (f, sort) = (terms.head(unit.left), terms.sort(unit.left));
        if terms.signature[f].arguments[..] != [sort, sort] {
            return;
        }
        let [x, y, z] = [0, 1, 2].map(|index| Term::variable(index, sort));
        let [xy, yx, yz] = [[x, y], [y, x], [y, z]].map(|args| terms.apply(f, &args));
        let [left, right] = [[xy, z], [x, yz]].map(|args| terms.apply(f, &args));
        for (law, s, t) in [(COMMUTATIVE, xy, yx), (ASSOCIATIVE, left, right)] {
            if unit.same_atom(Literal::equation(true, s, t)) {
                let laws = self.laws.entry(f).or_default();
                *laws |= law;
                self.any |= *laws == ASSOCIATIVE | COMMUTATIVE;
            }
        }
    }

    pub(super) fn simplify(&self, work: &mut Workspace, id: ClauseId) -> Simplified {
        if !self.any {
            return Ok(id);
        }
        let (terms, literals) = (&mut *work.terms, work.clauses.literals(id));
        let trivial =
            literals.iter().filter(|literal| literal.positive && literal.is_equation()).any(|literal| {
                terms.size(literal.left) == terms.size(literal.right)
                    && terms.variable_mask(literal.left) == terms.variable_mask(literal.right)
                    && (literals.len() > 1 || literal.size(terms) > LAW_SIZE)
                    && self.normal_form(terms, literal.left) == self.normal_form(terms, literal.right)
            });
        if trivial { Err(Redundant) } else { Ok(id) }
    }

    fn normal_form(&self, terms: &mut Terms, term: Term) -> Term {
        if term.is_variable() {
            return term;
        }
        let f = terms.head(term);
        if self.laws.get(&f) != Some(&(ASSOCIATIVE | COMMUTATIVE)) {
            return terms.map_args(term, |terms, arg| self.normal_form(terms, arg));
        }
        let (mut open, mut operands) = (Args::from_slice(&[term]), Args::new());
        while let Some(next) = open.pop() {
            if !next.is_variable() && terms.head(next) == f {
                open.extend_from_slice(terms.args(next));
            } else {
                operands.push(self.normal_form(terms, next));
            }
        }
        operands.sort_unstable();
        operands.into_iter().reduce(|sum, operand| terms.apply(f, &[operand, sum])).unwrap_or(term)
    }
}
