//! Rewriting by unit equations in any order and direction, through equality saturation in an e-graph.
//!
//! The variables of the clause to rewrite are constants here. It gives the goal if each of its literals is
//! refuted by a unit, or is equal to a literal of the goal under one renaming of the goal's variables.

use super::egraph::{Bindings, Class, EGraph};
use crate::budget::{Budget, Search, Work};
use crate::logic::{Clause, Literal, Substitution, Term};

type Rule<'a> = [&'a Term; 2];

/// Whether the `units` rewrite one of the clauses to the goal.
pub(super) fn rewrites(clauses: &[Clause], units: &[&Clause], goal: &Clause, budget: &Budget) -> bool {
    let units: Vec<_> = units.iter().filter_map(|unit| unit.unit()).collect();
    let equations = || units.iter().filter(|unit| unit.positive && unit.is_equation());
    let is_rule = |[l, r]: &Rule| l.head().is_some() && r.variables().iter().all(|&var| l.has(var));
    let every: Vec<Rule> = equations().flat_map(|unit| unit.turns()).filter(is_rule).collect();
    // The prover's ordering is unknown. Guesses at it keep the graph small.
    let shrinking = every.iter().copied().filter(|[l, r]| l.size() >= r.size()).collect();
    let as_written = equations().flat_map(|unit| {
        let turns: Vec<Rule> = unit.turns().filter(is_rule).collect();
        let permutes = turns.len() == 2 && unit.left.size() == unit.right.size() && is_permutation(unit);
        turns.into_iter().take(1 + usize::from(permutes))
    });
    let mut systems = vec![as_written.collect(), shrinking, every];
    systems.dedup();
    let mut open: Vec<_> =
        systems.iter().flat_map(|rules| clauses.iter().map(move |it| (rules, it))).collect();
    let mut allowance = 2000;
    while !open.is_empty() {
        let mut unfinished = Vec::new();
        for (rules, clause) in open {
            let share = budget.allow(allowance);
            match EGraph::new(&share).reaches(clause, rules, &units, goal) {
                Ok(true) => return true,
                Ok(false) => {}
                Err(_) if budget.spend(allowance).is_ok() => unfinished.push((rules, clause)),
                Err(_) => return false,
            }
        }
        (open, allowance) = (unfinished, allowance * 5);
    }
    false
}

/// Whether the sides are instances of each other, so that no ordering tells them apart.
fn is_permutation(equation: &Literal) -> bool {
    Substitution::default().match_all([&equation.left], [&equation.right])
}

impl EGraph<'_> {
    fn reaches(&mut self, clause: &Clause, rules: &[Rule], units: &[&Literal], goal: &Clause) -> Work<bool> {
        let literals =
            clause.literals.iter().map(|it| (it.positive, it.sides().map(|side| self.add(side, &[]))));
        let mut literals: Vec<_> = literals.collect();
        // Rewriting may as well start from the other end.
        for side in goal.literals.iter().flat_map(Literal::sides).filter(|side| side.variables().is_empty()) {
            self.add(side, &[]);
        }
        loop {
            self.rebuild()?;
            let mut remaining = Vec::new();
            for (positive, sides) in literals {
                let sides = sides.map(|side| self.find(side));
                let opposed = units.iter().filter(|unit| unit.positive != positive).flat_map(|it| it.turns());
                let is_false = !positive && sides[0] == sides[1]
                    || opposed.try_any(|[a, b]| {
                        self.search(
                            &mut vec![(a, sides[0]), (b, sides[1])],
                            &mut Vec::new(),
                            false,
                            &mut |_| Ok(true),
                        )
                    })?;
                remaining.extend((!is_false).then_some((positive, sides)));
            }
            literals = remaining;
            let alone = literals.chunks(1).filter(|_| literals.len() > 1);
            if alone.try_all(|literal| self.covers(literal, goal, &mut Vec::new()))?
                && self.covers(&literals, goal, &mut Vec::new())?
            {
                return Ok(true);
            }
            let mut redexes = Vec::new();
            for class in self.classes() {
                for &[l, r] in rules {
                    self.search(&mut vec![(l, class)], &mut Vec::new(), false, &mut |bindings| {
                        redexes.push((class, r, bindings.clone()));
                        self.budget.spend(r.size()).map(|()| false)
                    })?;
                }
            }
            let mut has_grown = false;
            for (class, r, bindings) in redexes {
                let reduct = self.add(r, &bindings);
                has_grown |= self.merge(class, reduct);
            }
            if !has_grown {
                return Ok(false);
            }
        }
    }

    /// Whether each of the literals is one of the goal's, under one renaming.
    fn covers(&self, literals: &[(bool, [Class; 2])], goal: &Clause, renaming: &mut Bindings) -> Work<bool> {
        let Some((&(positive, sides), rest)) = literals.split_first() else { return Ok(true) };
        goal.literals.iter().filter(|it| it.positive == positive).flat_map(Literal::turns).try_any(
            |[a, b]| {
                let mut goals = vec![(b, sides[1]), (a, sides[0])];
                self.search(&mut goals, renaming, true, &mut |renaming| self.covers(rest, goal, renaming))
            },
        )
    }
}
