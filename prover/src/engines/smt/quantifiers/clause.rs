//! Clauses, with the variables solved for that a disequation fixes.

use solvers::number::Rational;
use solvers::smt::{Atom, Expr, Exprs, Literal, Meaning, Shape};

pub(in crate::engines::smt) struct Clause {
    /// One for each given literal.
    pub(in crate::engines::smt) literals: Vec<Literal>,
    /// What each given variable has become.
    pub(in crate::engines::smt) images: Vec<Expr>,
    /// The variables that are left, by index.
    pub(super) variables: Vec<Expr>,
    /// The literals without variables, and the others.
    pub(super) closed: Vec<Literal>,
    pub(super) open: Vec<Literal>,
    pub(super) goal: bool,
    /// The terms of each trigger that the problem suggests.
    pub(super) suggested: Vec<Vec<Expr>>,
}

impl Clause {
    /// `given` has the variables of the literals by index.
    pub(in crate::engines::smt) fn new(
        exprs: &mut Exprs,
        mut literals: Vec<Literal>,
        given: &[Expr],
        goal: bool,
    ) -> Clause {
        let mut images = given.to_vec();
        let mut apply = |exprs: &mut Exprs, literals: &mut [Literal], step: &[Expr]| {
            literals
                .iter_mut()
                .for_each(|literal| *literal = literal.map(|side| exprs.substitute(side, step)));
            images.iter_mut().for_each(|image| *image = exprs.substitute(*image, step));
        };
        let mut is_solved = vec![false; given.len()];
        while let Some((index, value)) = literals.iter().find_map(|&literal| solution(exprs, literal)) {
            let mut step = given.to_vec();
            (step[index], is_solved[index]) = (value, true);
            apply(exprs, &mut literals, &step);
        }
        let (mut variables, mut renaming) = (Vec::new(), given.to_vec());
        for index in (0..given.len()).filter(|&index| !is_solved[index]) {
            renaming[index] = exprs.variable(variables.len(), exprs.sort(given[index]));
            variables.push(renaming[index]);
        }
        apply(exprs, &mut literals, &renaming);
        let is_void = |literal: &&Literal| literal.evaluate(|_| None) == Some(false);
        let kept = literals.iter().filter(|literal| !is_void(literal));
        let (closed, open) = kept.partition(|literal| literal.sides().all(|side| exprs.is_ground(side)));
        Clause { literals, images, variables, closed, open, goal, suggested: Vec::new() }
    }

    /// Takes terms over the given variables for a trigger, if there are any.
    pub(in crate::engines::smt) fn suggest(&mut self, exprs: &mut Exprs, terms: &[Expr]) {
        let terms = Vec::from_iter(terms.iter().map(|&term| exprs.substitute(term, &self.images)));
        self.suggested.extend((!terms.is_empty()).then_some(terms));
    }

    /// The expressions in the literals that have variables, ascending.
    pub(super) fn patterns(&self, exprs: &Exprs) -> Vec<Expr> {
        exprs.within(self.open.iter().flat_map(|literal| literal.sides()))
    }

    /// Whether no variable is below a free function.
    pub(super) fn is_pure(&self, exprs: &Exprs) -> bool {
        self.patterns(exprs)
            .into_iter()
            .all(|expr| exprs.is_ground(expr) || exprs.meaning(expr) != Some(Meaning::Free))
    }

    pub(in crate::engines::smt) fn instantiate(&self, exprs: &mut Exprs, bindings: &[Expr]) -> Vec<Literal> {
        self.literals.iter().map(|literal| literal.map(|side| exprs.substitute(side, bindings))).collect()
    }
}

/// The index of a variable and the only value for it that can make the literal false.
fn solution(exprs: &mut Exprs, literal: Literal) -> Option<(usize, Expr)> {
    let (Atom::Equal(left, right), false) = (literal.atom, literal.positive) else { return None };
    if exprs.is_ground(left) && exprs.is_ground(right) {
        return None;
    }
    isolations(exprs, literal.atom).into_iter().find_map(|(leaf, value)| match *exprs.shape(leaf) {
        Shape::Variable(index, sort)
            if sort.includes(exprs.sort(value)) && !exprs.within([value]).contains(&leaf) =>
        {
            Some((index as usize, value))
        }
        _ => None,
    })
}

/// Each term with variables that an equation or a comparison can be solved for, with the value that makes the
/// sides equal.
pub(super) fn isolations(exprs: &mut Exprs, atom: Atom) -> Vec<(Expr, Expr)> {
    let mut all = match (exprs.difference(atom), atom) {
        (Some(difference), _) => {
            // Without a division, the value is the likelier to match terms that are there.
            let mut terms = exprs.linear(difference).terms.clone();
            terms.sort_by_key(|term| term.1.abs() != Rational::ONE);
            terms.iter().filter_map(|&(leaf, _)| Some((leaf, exprs.solve(difference, leaf)?))).collect()
        }
        (None, Atom::Equal(left, right)) => vec![(left, right), (right, left)],
        _ => Vec::new(),
    };
    all.retain(|&(leaf, _)| !exprs.is_ground(leaf));
    all
}
