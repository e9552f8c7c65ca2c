//! The steps that multiply a formula out. Naming, which comes first, keeps their results small.

use solvers::{Budget, Stop};

use crate::logic::{Formula, Junctor, Literal, Shape, Terms};

/// Writes `A <=> B` as `(~A | B) & (A | ~B)` and `A <~> B` as `(A | B) & (~A | ~B)`.
///
/// Copies of a quantifier keep their variable. They lie in different conjuncts, so never meet in a clause.
pub(super) fn expand_equivalences(
    formula: &Formula,
    terms: &Terms,
    budget: &mut Budget,
) -> Result<Formula, Stop> {
    budget.spend(2 + terms.take_work())?;
    let mut expand = |part: &Formula| expand_equivalences(part, terms, budget);
    let Shape::Equivalence(positive, [left, right]) = formula.shape() else {
        let parts = formula.parts().iter().map(expand).collect::<Result<_, _>>()?;
        return Ok(formula.with_parts(terms, parts));
    };
    let mut halves = Vec::new();
    for sign in [true, false] {
        let parts =
            vec![expand(&left.signed(terms, sign != *positive))?, expand(&right.signed(terms, sign))?];
        halves.push(Formula::junction(terms, Junctor::Or, parts));
    }
    Ok(Formula::junction(terms, Junctor::And, halves))
}

/// The clauses of a formula without equivalences and existential quantifiers.
pub(super) fn clauses(formula: &Formula, budget: &mut Budget) -> Result<Vec<Vec<Literal>>, Stop> {
    budget.spend(8)?;
    match formula.shape() {
        Shape::Literal(literal) => Ok(vec![vec![*literal]]),
        Shape::Quantified(_, _, body) => clauses(body, budget),
        Shape::Junction(Junctor::And, parts) => {
            let mut all = Vec::with_capacity(parts.len());
            for part in parts {
                all.extend(clauses(part, budget)?);
            }
            budget.spend(all.len() as u64)?;
            Ok(all)
        }
        Shape::Junction(Junctor::Or, parts) => {
            let mut product = vec![Vec::new()];
            for part in parts {
                let factor = clauses(part, budget)?;
                let Some((last, others)) = factor.split_last() else { return Ok(Vec::new()) };
                let mut next = Vec::with_capacity(product.len());
                for mut start in product {
                    for other in others {
                        budget.spend(8 + (start.len() + other.len()) as u64)?;
                        next.push([start.as_slice(), other].concat());
                    }
                    budget.spend(last.len() as u64)?;
                    start.extend_from_slice(last);
                    next.push(start);
                }
                product = next;
            }
            Ok(product)
        }
        Shape::Equivalence(..) => unreachable!("equivalences are expanded first"),
    }
}
