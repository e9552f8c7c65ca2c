//! Instances by the model's own terms, old ones first.

use rustc_hash::FxHashSet;
use solvers::number::Rational;
use solvers::smt::{Expr, Exprs, Meaning};

use super::evaluation::Evaluator;
use super::{Candidate, Clause};

/// For each variable, the terms to try: first those that stand where it does, then all of its sort.
pub(super) fn domains(exprs: &mut Exprs, candidate: &Candidate, clause: &Clause) -> Vec<Vec<Expr>> {
    let patterns = clause.patterns(exprs);
    let domain = |&variable: &Expr| {
        let (sort, mut terms) = (exprs.sort(variable), Vec::new());
        for &pattern in patterns.iter().filter(|&&pattern| exprs.meaning(pattern) == Some(Meaning::Free)) {
            let Some((function, args)) = exprs.application(pattern) else { continue };
            for column in (0..args.len()).filter(|&column| args[column] == variable) {
                terms.extend(candidate.table(function).iter().map(|entry| exprs.parts(entry.expr)[column]));
            }
        }
        terms.extend(
            candidate.elements.iter().filter(|(other, _)| sort.includes(**other)).flat_map(|(_, all)| all),
        );
        exprs.work += 8 * (terms.len() + patterns.len()) as u64;
        let mut seen = FxHashSet::default();
        // A variable may stand where a wider sort is wanted, as in `p($to_real(N))`.
        terms.retain(|&term| sort.includes(exprs.sort(term)) && seen.insert(candidate.value(term)));
        terms.into_iter().map(|term| candidate.element(sort, candidate.value(term)).unwrap_or(term)).collect()
    };
    clause.variables.iter().map(domain).collect()
}

/// Gives `take` the tuples for which the clause is not true, by their latest term, until it says false or so many
/// are tried. True if that was all of them.
pub(super) fn enumerate(
    exprs: &Exprs,
    evaluator: &mut Evaluator,
    clause: &Clause,
    domains: &[Vec<Expr>],
    mut tries: u64,
    mut take: impl FnMut(Vec<Expr>) -> bool,
) -> bool {
    let mut assignment: Vec<Option<Rational>> = vec![None; domains.len()];
    for stage in 0..domains.iter().map(Vec::len).max().unwrap_or(0) {
        // `first` is the first variable that has the stage's term.
        for first in (0..domains.len()).filter(|&first| stage < domains[first].len()) {
            let end = |at: usize| domains[at].len().min(stage + usize::from(at >= first));
            let mut tuple: Vec<usize> =
                (0..domains.len()).map(|at| if at == first { stage } else { 0 }).collect();
            while (0..domains.len()).all(|at| tuple[at] < end(at)) {
                let terms = || tuple.iter().zip(domains).map(|(&at, domain)| domain[at]);
                for (value, term) in assignment.iter_mut().zip(terms()) {
                    *value = Some(evaluator.candidate.value(term).clone());
                }
                evaluator.work += 4 * domains.len() as u64;
                if tries == 0
                    || evaluator.any(exprs, &clause.open, &assignment) != Some(true)
                        && !take(terms().collect())
                {
                    return false;
                }
                tries -= 1;
                let Some(next) = (0..domains.len()).find(|&at| at != first && tuple[at] + 1 < end(at)) else {
                    break;
                };
                (0..next).filter(|&at| at != first).for_each(|at| tuple[at] = 0);
                tuple[next] += 1;
            }
        }
    }
    true
}
