//! The structure that formulae describe, whatever their roles: the domains, and each entry that they force.

use rustc_hash::FxHashSet;

use super::structure::{Assignment, Element, Structure};
use crate::budget::{Budget, Spent, Work};
use crate::logic::{Formula, Sort, Term, Var};

/// The most entries of all tables together, at some 80 bytes each.
const MAX_ENTRIES: usize = 10_000_000;

pub(super) fn read(formulae: &[&Formula], budget: &Budget) -> Work<Structure> {
    let mut reader = Reader { structure: Structure::default(), entries: 0, budget };
    let conjuncts: Vec<_> = formulae.iter().flat_map(|formula| formula.operands(true)).collect();
    for (sort, elements) in conjuncts.iter().filter_map(|it| enumeration(it)) {
        reader.domain(sort, &elements);
    }
    for conjunct in &conjuncts {
        reader.promotion(conjunct);
    }
    if conjuncts.iter().any(|it| defined_entries(&reader.structure, it) > MAX_ENTRIES) {
        return Err(Spent);
    }
    let mut pending = conjuncts;
    pending.retain(|it| !lists_domain(&reader.structure, it));
    loop {
        let (before, mut unsettled) = (reader.entries, Vec::new());
        for conjunct in pending {
            if !reader.force(conjunct, true, &mut Vec::new())? {
                unsettled.push(conjunct);
            }
        }
        if reader.entries == before {
            return Ok(reader.structure);
        }
        pending = unsettled;
    }
}

/// How many instances a universal equivalence or literal has. Each is an entry, if it defines a symbol.
fn defined_entries(structure: &Structure, formula: &Formula) -> usize {
    let (variables, Formula::Iff(_) | Formula::Literal(_)) = formula.prefix(true) else { return 0 };
    let size = |var: &Var| structure.sizes.get(&var.sort).map_or(0, |&size| size as usize);
    variables.iter().map(size).fold(1, usize::saturating_mul)
}

/// Whether the formula enumerates a whole domain. To evaluate it would cost the square of the domain's size.
pub(super) fn lists_domain(structure: &Structure, formula: &Formula) -> bool {
    enumeration(formula).is_some_and(|(sort, elements)| {
        let values = FxHashSet::from_iter(elements.iter().filter_map(|it| structure.term(it, &Vec::new())));
        structure.sizes.get(&sort).is_some_and(|&size| (0..size).all(|it| values.contains(&it)))
    })
}

/// The same formula, in which neighbouring rows of a relation share their first conjuncts: `p(X,Y) <=> X = a & (Y = a |
/// Y = b) | ...`. Else each entry would cost a look at every row.
pub(super) fn factored(formula: &Formula) -> Formula {
    fn tree(rows: &[&[Formula]]) -> Formula {
        let branch = |group: &[&[Formula]]| match group {
            [row, _, ..] if row.len() > 1 => Formula::junction(
                true,
                vec![row[0].clone(), tree(&Vec::from_iter(group.iter().map(|row| &row[1..])))],
            ),
            _ => Formula::junction(true, group[0].to_vec()),
        };
        let share = |a: &&[Formula], b: &&[Formula]| a.len().min(b.len()) > 1 && a[0] == b[0];
        Formula::junction(false, rows.chunk_by(share).map(branch).collect())
    }
    fn row(formula: &Formula) -> &[Formula] {
        if let Formula::Junction { all: true, parts } = formula {
            parts
        } else {
            std::slice::from_ref(formula)
        }
    }
    match formula {
        Formula::Iff(_) => {
            formula.map(|side| tree(&Vec::from_iter(side.operands(false).into_iter().map(row))))
        }
        _ => formula.map(factored),
    }
}

/// `! [X] : (X = a | X = b)`
pub(super) fn enumeration(formula: &Formula) -> Option<(Sort, Vec<Term>)> {
    let Formula::Quantified { all: true, var, body } = formula else { return None };
    let element = |case: &Formula| match case {
        Formula::Literal(literal) if literal.positive => literal
            .turns()
            .find(|[x, it]| x.var() == Some(*var) && it.head().is_some() && it.args().is_empty())
            .map(|[_, it]| it.clone()),
        _ => None,
    };
    let elements: Vec<Term> = body.operands(false).into_iter().map(element).collect::<Option<_>>()?;
    (!elements.is_empty()).then_some((var.sort, elements))
}

struct Reader<'a> {
    structure: Structure,
    entries: usize,
    budget: &'a Budget,
}

impl Reader<'_> {
    /// Gives a value to an application that has none, if its arguments have theirs.
    fn enter(&mut self, term: &Term, value: Element, assignment: &Assignment) -> bool {
        let Some((symbol, tuple)) = term.head().zip(self.structure.arguments(term, assignment)) else {
            return false;
        };
        self.structure.tables.entry(symbol).or_default().entry(tuple).or_insert_with(|| {
            self.entries += 1;
            value
        });
        true
    }

    fn domain(&mut self, sort: Sort, elements: &[Term]) {
        if !self.structure.sizes.contains_key(&sort) {
            let before = self.entries;
            for element in elements {
                self.enter(element, (self.entries - before) as Element, &Vec::new());
            }
            self.structure.sizes.insert(sort, (self.entries - before) as Element);
        }
    }

    /// `! [X: t] : ? [D: d] : X = promote(D)`
    fn promotion(&mut self, formula: &Formula) -> Option<()> {
        let Formula::Quantified { all: true, var, body } = formula else { return None };
        let Formula::Quantified { all: false, var: source, body } = &**body else { return None };
        let Formula::Literal(literal) = &**body else { return None };
        let [_, image] =
            literal.turns().find(|[x, it]| x.var() == Some(*var) && it.args() == [Term::Var(*source)])?;
        let size = *self.structure.sizes.get(&source.sort)?;
        if literal.positive && !self.structure.sizes.contains_key(&var.sort) {
            self.structure.sizes.insert(var.sort, size);
            (0..size).for_each(|element| _ = self.enter(image, element, &vec![(*source, element)]));
        }
        Some(())
    }

    /// Enters what must be so for the formula to have this value. Says whether no more can be learnt from it.
    fn force(&mut self, formula: &Formula, value: bool, assignment: &mut Assignment) -> Work<bool> {
        self.budget.spend(1)?;
        if self.entries > MAX_ENTRIES {
            return Err(Spent);
        }
        match formula {
            Formula::Literal(literal) => {
                Ok(match literal.sides().map(|side| self.structure.term(side, assignment)) {
                    [Some(_), Some(_)] => true,
                    _ if !literal.is_equation() => {
                        self.enter(&literal.left, (literal.positive == value).into(), assignment)
                    }
                    [None, Some(known)] if literal.positive == value => {
                        self.enter(&literal.left, known, assignment)
                    }
                    [Some(known), None] if literal.positive == value => {
                        self.enter(&literal.right, known, assignment)
                    }
                    _ => false,
                })
            }
            Formula::Not(body) => self.force(body, !value, assignment),
            Formula::Iff(sides) => {
                for side in [1, 0] {
                    if let Some(known) = self.structure.value(&sides[side], assignment, self.budget)? {
                        return self.force(&sides[1 - side], known == value, assignment);
                    }
                }
                Ok(false)
            }
            Formula::Junction { all, parts } if *all == value => parts
                .iter()
                .try_fold(true, |settled, part| Ok(self.force(part, value, assignment)? && settled)),
            Formula::Junction { parts, .. } => {
                let mut unknown = Vec::new();
                for part in parts {
                    match self.structure.value(part, assignment, self.budget)? {
                        Some(known) if known == value => return Ok(true),
                        known => unknown.extend(known.is_none().then_some(part)),
                    }
                }
                if let [only] = unknown[..] {
                    self.force(only, value, assignment)
                } else {
                    Ok(unknown.is_empty())
                }
            }
            Formula::Quantified { all, var, body } if *all == value => {
                (0..self.structure.sizes.get(&var.sort).copied().unwrap_or(0)).try_fold(
                    true,
                    |settled, element| {
                        assignment.push((*var, element));
                        let result = self.force(body, value, assignment);
                        assignment.pop();
                        Ok(result? && settled)
                    },
                )
            }
            Formula::Quantified { .. } => Ok(true),
        }
    }
}
