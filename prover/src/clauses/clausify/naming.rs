//! Naming of subformulae, which keeps the number of clauses linear.
//!
//! ```text
//! F[A]   ~>   F[d(X1, ..., Xn)]   and   d(X1, ..., Xn) => A
//! ```
//!
//! where `X1, ..., Xn` are free in `A`. Below an equivalence the converse is added too. Subformulae that differ
//! only in their variables share one name throughout the problem.

use rustc_hash::FxHashMap;
use solvers::{Budget, Stop};

use super::Options;
use crate::clauses::{Cnf, Node, Rule, Step};
use crate::logic::{Formula, Junctor, Literal, Origin, Shape, Sort, Term, Terms};

/// Where a name would save literals but no clauses, the threshold is this many times higher.
const PATIENCE: u64 = 4;

/// The definitions made so far, by their rectified bodies.
#[derive(Default)]
pub(super) struct Names(FxHashMap<Formula, Definition>);

struct Definition {
    atom: Term,
    step: Step,
    /// Whether the clauses already say that the name implies the body, and the converse.
    stated: [bool; 2],
}

/// A formula with some subformulae named.
pub(super) struct Named {
    pub(super) formula: Formula,
    /// The definitions that lead from the old formula to the new.
    pub(super) definitions: Vec<Step>,
    /// The halves of definitions that have yet to become clauses.
    pub(super) obligations: Vec<(Formula, Step)>,
}

/// A formula, with the numbers of clauses that it and its negation multiply out to.
struct Counted {
    formula: Formula,
    clauses: [u64; 2],
}

impl Names {
    /// The halves of the definitions that were stated, the oldest first: a name or its negation, what that implies, and the step.
    pub(super) fn halves(&self, terms: &Terms) -> Vec<(Literal, Formula, Step)> {
        let mut all = Vec::new();
        for (body, definition) in &self.0 {
            for (positive, _) in [true, false].into_iter().zip(definition.stated).filter(|it| it.1) {
                all.push((
                    Literal::predicate(positive, definition.atom),
                    body.signed(terms, positive),
                    definition.step,
                ));
            }
        }
        all.sort_unstable_by_key(|&(name, _, step)| (step, name.positive));
        all
    }

    pub(super) fn shorten(
        &mut self,
        formula: &Formula,
        options: &Options,
        cnf: &mut Cnf,
        budget: &mut Budget,
    ) -> Result<Named, Stop> {
        let (definitions, obligations) = Default::default();
        let (threshold, names_all) = (options.naming.into(), options.modal);
        let mut pass = Pass { names: self, threshold, names_all, cnf, budget, definitions, obligations };
        let formula = if threshold == 0 { formula.clone() } else { pass.visit(formula, false)?.formula };
        let Pass { mut definitions, obligations, .. } = pass;
        definitions.sort_unstable();
        definitions.dedup();
        Ok(Named { formula, definitions, obligations })
    }
}

struct Pass<'a> {
    names: &'a mut Names,
    threshold: u64,
    /// Whether every quantified subformula with a free variable is named.
    names_all: bool,
    cnf: &'a mut Cnf,
    budget: &'a mut Budget,
    definitions: Vec<Step>,
    obligations: Vec<(Formula, Step)>,
}

impl Pass<'_> {
    /// `both` tells whether the formula lies below an equivalence, so that its negation is clausified too.
    fn visit(&mut self, formula: &Formula, both: bool) -> Result<Counted, Stop> {
        self.budget.spend(6 + self.cnf.terms.take_work())?;
        let below = both || matches!(formula.shape(), Shape::Equivalence(..));
        let mut parts =
            formula.parts().iter().map(|part| self.visit(part, below)).collect::<Result<Vec<_>, _>>()?;
        let clauses = match *formula.shape() {
            Shape::Literal(_) => [1, 1],
            Shape::Quantified(..) => parts[0].clauses,
            Shape::Junction(junctor, _) => self.junction(junctor, &mut parts, both)?,
            Shape::Equivalence(positive, _) => self.equivalence(positive, &mut parts, both)?,
        };
        let formula =
            formula.with_parts(&self.cnf.terms, parts.into_iter().map(|part| part.formula).collect());
        let is_open = matches!(formula.shape(), Shape::Quantified(..)) && !formula.free().is_empty();
        let mut counted = Counted { formula, clauses };
        if self.names_all && is_open {
            self.name(&mut counted, both)?;
        }
        Ok(counted)
    }

    /// Keeps the smallest factors whose product is within the threshold, and names the others.
    fn junction(&mut self, junctor: Junctor, parts: &mut [Counted], both: bool) -> Result<[u64; 2], Stop> {
        let multiplied = usize::from(junctor == Junctor::And);
        if both || junctor == Junctor::Or {
            let mut factors: Vec<&mut Counted> =
                parts.iter_mut().filter(|part| part.clauses[multiplied] > 1).collect();
            factors.sort_by_key(|part| part.clauses[multiplied]);
            let mut product = 1u64;
            for factor in factors {
                let larger = product.saturating_mul(factor.clauses[multiplied]);
                if larger <= self.threshold * if product == 1 { PATIENCE } else { 1 } {
                    product = larger;
                } else {
                    self.name(factor, both)?;
                }
            }
        }
        let mut clauses = [0; 2];
        clauses[multiplied] = parts.iter().map(|part| part.clauses[multiplied]).fold(1, u64::saturating_mul);
        clauses[1 - multiplied] =
            parts.iter().map(|part| part.clauses[1 - multiplied]).fold(0, u64::saturating_add);
        Ok(clauses)
    }

    /// Names the larger side while there are too many clauses.
    fn equivalence(&mut self, positive: bool, sides: &mut [Counted], both: bool) -> Result<[u64; 2], Stop> {
        loop {
            let ([a, not_a], [b, not_b]) = (sides[0].clauses, sides[1].clauses);
            let sum = |[p, q, r, s]: [u64; 4]| p.saturating_mul(q).saturating_add(r.saturating_mul(s));
            let (same, differ) = (sum([not_a, b, a, not_b]), sum([a, b, not_a, not_b]));
            let clauses = if positive { [same, differ] } else { [differ, same] };
            let sizes = [a.saturating_add(not_a), b.saturating_add(not_b)];
            let larger = usize::from(sizes[1] >= sizes[0]);
            // `atom <=> A` is a definition already.
            let defines = !both && sizes[1 - larger] == 2;
            let most = if both { same.saturating_add(differ) } else { clauses[0] };
            if defines || most <= self.threshold || sizes[larger] == 2 {
                return Ok(clauses);
            }
            self.name(&mut sides[larger], true)?;
        }
    }

    fn name(&mut self, part: &mut Counted, both: bool) -> Result<(), Stop> {
        let Cnf { terms, derivation, .. } = &mut *self.cnf;
        let arguments = part.formula.free();
        let body = part.formula.rectified(terms, self.budget)?;
        let definition = self.names.0.entry(body.clone()).or_insert_with(|| {
            // Rectifying keeps the order of the free variables.
            let sorts: Vec<Sort> = arguments.iter().map(|argument| argument.variable_sort()).collect();
            let symbol = terms.signature.add(Origin::Definition, &sorts, Sort::BOOLEAN);
            let atom = terms.apply(symbol, body.free());
            let name = Formula::literal(terms, Literal::predicate(true, atom));
            let formula = Formula::equivalence(terms, true, [name, body.clone()]).closed(terms);
            let step = derivation.push(Node::Definition { name: symbol, formula });
            Definition { atom, step, stated: [false; 2] }
        });
        for (direction, positive) in [true, false].into_iter().enumerate().take(1 + usize::from(both)) {
            if !std::mem::replace(&mut definition.stated[direction], true) {
                let name = Formula::literal(terms, Literal::predicate(!positive, definition.atom));
                let half = Formula::junction(terms, Junctor::Or, vec![name, body.signed(terms, positive)]);
                let half = half.closed(terms);
                let step = derivation.transform(&half, Rule("definition_direction"), &[definition.step]);
                self.obligations.push((half, step));
            }
        }
        self.definitions.push(definition.step);
        let atom = terms.apply(terms.head(definition.atom), arguments);
        *part = Counted { formula: Formula::literal(terms, Literal::predicate(true, atom)), clauses: [1, 1] };
        Ok(())
    }
}
