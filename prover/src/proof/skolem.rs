//! A Skolemisation as ProoVer's rules want it: one variable a step, for a term with just the universal variables
//! in scope. Where a term has fewer, a step before it moves those and the existential quantifier to the front.

use rustc_hash::FxHashMap;

use super::{Printer, Steps};
use crate::logic::{Formula, Quantifier, Shape, Term, Terms};

/// Each step repeats the formula. Where that would take more bytes than this, one step does it all.
const LONGEST: usize = 20_000_000;

/// An existential variable with its term.
type Witness = (Term, Term);

/// One step for all the witnesses. Gives its name.
pub(super) fn at_once(
    (printer, steps): (&mut Printer, &mut Steps),
    terms: &Terms,
    witnesses: &[Witness],
    result: String,
    parent: String,
) -> String {
    let symbols: Vec<_> = witnesses.iter().map(|&(_, term)| printer.name(terms.head(term))).collect();
    let mut info = format!("status(esa),new_symbols(skolem,[{}])", symbols.join(","));
    for &(variable, witness) in witnesses {
        info += &format!(",skolemize(X{},{})", variable.index(), printer.term(witness));
    }
    steps.infer((printer.formula_language(), result), "skolemize", &info, vec![parent])
}

pub(super) fn is_short(witnesses: &[Witness], result: &str) -> bool {
    witnesses.len().saturating_mul(result.len()) <= LONGEST
}

/// Steps from the `formula` of the step `last`, in which each variable is bound once. Gives the name of the final one.
pub(super) fn one_by_one(
    (printer, steps): (&mut Printer, &mut Steps),
    terms: &Terms,
    witnesses: &[Witness],
    formula: &Formula,
    mut last: String,
) -> String {
    let mut depths = FxHashMap::default();
    count_universals(formula, 0, &mut depths);
    let mut was_moved = false;
    for &(variable, witness) in witnesses {
        let is_moved = depths[&variable] != terms.arity(witness);
        let [universal, existential] =
            if is_moved { [terms.args(witness), &[variable]] } else { [&[][..], &[]] };
        if is_moved || was_moved {
            let text = (printer.formula_language(), printer.prenex(universal, existential, formula));
            last = steps.infer(text, "shift_quantifiers", Steps::THEOREM, vec![last]);
        }
        printer.witnesses.insert(variable, witness);
        let result = printer.prenex(universal, &[], formula);
        last = at_once((printer, steps), terms, &[(variable, witness)], result, last);
        was_moved = is_moved;
    }
    printer.witnesses.clear();
    last
}

/// Notes for each existential variable how many universal ones are in scope.
fn count_universals(formula: &Formula, mut depth: usize, depths: &mut FxHashMap<Term, usize>) {
    match formula.shape() {
        Shape::Quantified(Quantifier::Forall, variables, _) => depth += variables.len(),
        Shape::Quantified(_, variables, _) => depths.extend(variables.iter().map(|&it| (it, depth))),
        _ => {}
    }
    formula.parts().iter().for_each(|part| count_universals(part, depth, depths));
}
