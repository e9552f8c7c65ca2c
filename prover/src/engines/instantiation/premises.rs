//! The clauses to instantiate, split into parts that share no variables.

use rustc_hash::FxHashMap;
use solvers::{Budget, Stop};

use crate::clauses::interpretation::components;
use crate::clauses::{Cnf, Node, Rule, Step};
use crate::logic::{Literal, Origin, Sort, Term, Terms};

/// A clause whose variables are numbered from 0 without gaps.
pub(super) struct Premise {
    pub(super) literals: Vec<Literal>,
    pub(super) step: Step,
}

/// Names each part of a clause that has several with variables, so that their instances add up rather than multiply.
pub(super) fn split(cnf: &mut Cnf, budget: &mut Budget) -> Result<Vec<Premise>, Stop> {
    const SPLITTING: Rule = Rule("splitting");
    let Cnf { terms, derivation, clauses, .. } = cnf;
    let mut premises = Vec::new();
    let mut names: FxHashMap<Vec<Literal>, (Literal, Step)> = FxHashMap::default();
    for clause in clauses.iter() {
        budget.spend(20 + 2 * terms.take_work())?;
        let (ground, open): (Vec<_>, Vec<_>) =
            components(terms, &clause.literals).into_iter().partition(|part| part[0].is_ground(terms));
        if open.len() < 2 || clause.literals.iter().any(|&literal| is_answer(terms, literal)) {
            premises.push(Premise { literals: clause.literals.clone(), step: clause.step });
            continue;
        }
        let (mut literals, mut parents) = (ground.concat(), vec![clause.step]);
        for part in open {
            let &mut (name, definition) = names.entry(renumbered(terms, &part)).or_insert_with_key(|part| {
                let symbol = terms.signature.add(Origin::Definition, &[], Sort::BOOLEAN);
                let name = Literal::predicate(true, terms.apply(symbol, &[]));
                let definition = derivation.push(Node::Component { name: symbol, literals: part[..].into() });
                let literals = [&[!name], &part[..]].concat();
                premises
                    .push(Premise { step: derivation.infer(&literals, SPLITTING, &[definition]), literals });
                (name, definition)
            });
            if !literals.contains(&name) {
                literals.push(name);
                parents.push(definition);
            }
        }
        premises.push(Premise { step: derivation.infer(&literals, SPLITTING, &parents), literals });
    }
    Ok(premises)
}

pub(super) fn is_answer(terms: &Terms, literal: Literal) -> bool {
    !literal.is_equation() && terms.signature[terms.head(literal.left)].origin == Origin::Answer
}

fn renumbered(terms: &mut Terms, clause: &[Literal]) -> Vec<Literal> {
    let mut images = FxHashMap::default();
    let mut image = |variable: Term| {
        let next = Term::variable(images.len(), variable.variable_sort());
        *images.entry(variable).or_insert(next)
    };
    clause.iter().map(|literal| literal.map(|side| terms.substitute(side, &mut image))).collect()
}
