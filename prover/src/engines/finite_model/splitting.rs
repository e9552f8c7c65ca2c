//! Cutting clauses into parts with fewer variables, since a clause has exponentially many instances in those.

use rustc_hash::FxHashMap;
use solvers::{Budget, Stop};

use super::flat::{Arg, FlatClause, FlatLiteral, FlatProblem};

/// Replaces `A(x, y) | B(y, z)` by `A(x, y) | ~s(y)` and `s(y) | B(y, z)` for as long as that saves a variable.
/// Equal parts share their name.
pub(super) fn split(problem: &mut FlatProblem, budget: &mut Budget) -> Result<(), Stop> {
    let mut names: FxHashMap<(FlatClause, Vec<usize>), usize> = FxHashMap::default();
    for mut clause in std::mem::take(&mut problem.clauses) {
        while let Some(private) = private_variables(&clause, budget)? {
            let (literals, rest) =
                clause.literals.into_iter().partition(|literal| literal.variables().any(|x| private[x]));
            let mut part = FlatClause { variables: clause.variables.clone(), literals };
            let old = part.renumber();
            let shared: Vec<usize> = (0..old.len()).filter(|&new| !private[old[new]]).collect();
            let outer = shared.iter().map(|&new| Arg::Variable(old[new])).collect();
            let name = *names.entry((part, shared)).or_insert_with_key(|(part, shared)| {
                let name =
                    problem.add_relation(shared.iter().map(|&x| part.variables[x]).collect(), false, None);
                let (mut definition, args) =
                    (part.clone(), shared.iter().copied().map(Arg::Variable).collect());
                definition.literals.push(FlatLiteral { positive: true, relation: Some(name), args });
                problem.clauses.push(definition);
                name
            });
            clause.literals = rest;
            clause.literals.push(FlatLiteral { positive: false, relation: Some(name), args: outer });
            clause.renumber();
        }
        problem.clauses.push(clause);
    }
    Ok(())
}

/// The variables to move into a part of their own: one that shares literals with few others, and those of its
/// neighbours that have no further ones.
fn private_variables(clause: &FlatClause, budget: &mut Budget) -> Result<Option<Vec<bool>>, Stop> {
    let count = clause.variables.len();
    if count < 2 {
        return Ok(None);
    }
    let neighbourhood = |occurrences: &Vec<usize>| {
        let mut neighbours: Vec<usize> =
            occurrences.iter().flat_map(|&at| clause.literals[at].variables()).collect();
        neighbours.sort_unstable();
        neighbours.dedup();
        neighbours
    };
    budget.spend(clause.literals.iter().map(|literal| 10 + literal.args.len().pow(2) as u64).sum())?;
    let neighbours: Vec<Vec<usize>> = clause.occurrences().iter().map(neighbourhood).collect();
    let least = neighbours.iter().map(Vec::len).min().unwrap_or(count);
    if least == count {
        return Ok(None);
    }
    // The name makes neighbours of all that it is applied to: the fewer new pairs, the better.
    let fill = |&x: &usize| -> usize {
        let strangers =
            |&y: &usize| neighbours[x].iter().filter(|z| neighbours[y].binary_search(z).is_err()).count();
        neighbours[x].iter().map(strangers).sum()
    };
    let best = (0..count).filter(|&x| neighbours[x].len() == least).take(16).min_by_key(fill);
    Ok(best.map(|best| neighbours.iter().map(|own| *own == neighbours[best]).collect()))
}
