//! Finite standard models: each base type has a few elements, and a function type has all the functions.

mod circuit;
mod domains;
mod erasure;
mod evaluation;
mod writing;

use rustc_hash::FxHashMap;
use solvers::Stop;

pub(super) use erasure::find_erased;
pub(super) use writing::{domain, write_finite, write_saturation};

use super::Translation;
use super::derivation::Fact;
use super::lambda::{Term, Terms, Type};
use super::printer::Printer;
use super::read::Input;
use crate::proof::Names;
use circuit::{Circuit, Failure};
use domains::Domains;

/// The most elements of a base type.
const LARGEST: usize = 64;
/// How many ways to mix sizes are tried for each greatest size.
const MIXES: usize = 24;

/// The cells of each constant's table.
type Tables = Vec<(Term, Vec<u32>)>;

/// A model in TPTP's interpretation format.
pub(super) fn find(
    mut translation: Translation,
    inputs: &[Input],
    names: Names,
) -> Result<Option<String>, Stop> {
    let facts = translation.assume(inputs);
    let facts: Vec<Fact> = facts.into_iter().flat_map(|fact| translation.prenex(fact)).collect();
    let Translation { mut terms, definitions, is_whole, .. } = translation;
    let mut formulae: Vec<Term> = facts.iter().map(|fact| fact.formula).collect();
    let objects = terms.distinct_objects();
    if objects.len() > LARGEST || !is_whole {
        return Ok(None);
    }
    formulae.extend(pairwise_different(&mut terms, &objects));
    let Some((domains, tables)) = search(&mut terms, &formulae)? else { return Ok(None) };
    let (domains, mappings) = writing::formulae(&mut terms, &domains, &tables);
    let text = write_finite(Printer::new(&mut terms, names), domains, mappings, &definitions);
    terms.check().map(|()| Some(text))
}

/// Tries ever greater sizes. What follows a success is not charged.
fn search(terms: &mut Terms, formulae: &[Term]) -> Result<Option<(Domains, Tables)>, Stop> {
    let types = base_types(terms, formulae);
    terms.check()?;
    let may_be_finite = !types.iter().any(|ty| ty.is_number());
    for greatest in (1..=LARGEST).take_while(|&size| may_be_finite && (size == 1 || !types.is_empty())) {
        let mut is_feasible = false;
        terms.budget.spend((MIXES * greatest * types.len() * (20 + types.len())) as u64)?;
        for sizes in mixes(types.len(), greatest) {
            let domains = Domains(types.iter().copied().zip(sizes).collect::<FxHashMap<_, _>>());
            match Circuit::solve(terms, &domains, formulae) {
                Err(Failure::Stop(stop)) => return Err(stop),
                Err(Failure::TooLarge) => {}
                Ok(None) => is_feasible = true,
                Ok(Some(tables)) => {
                    let holds = evaluation::satisfies(terms, &domains, &tables, formulae)?;
                    assert!(holds, "a solution of the circuit is a model");
                    terms.metered = false;
                    return Ok(Some((domains, tables)));
                }
            }
        }
        if !is_feasible {
            break;
        }
    }
    Ok(None)
}

fn pairwise_different(terms: &mut Terms, elements: &[Term]) -> Vec<Term> {
    let mut formulae = Vec::new();
    for (at, &element) in elements.iter().enumerate() {
        for &other in &elements[..at] {
            let equation = terms.equal(other, element);
            formulae.push(terms.not(equation));
        }
    }
    formulae
}

fn base_types(terms: &mut Terms, formulae: &[Term]) -> Vec<Type> {
    let mut pending: Vec<Type> = Vec::new();
    for &formula in formulae {
        pending.extend(terms.constants(formula).into_iter().map(|constant| terms.ty(constant)));
    }
    pending.sort_unstable();
    pending.dedup();
    let mut types = Vec::new();
    while let Some(ty) = pending.pop() {
        match terms.signature.arrow(ty) {
            Some((from, to)) => pending.extend([from, to]),
            None => types.extend((ty != Type::BOOLEAN).then_some(ty)),
        }
    }
    types.sort_unstable();
    types.dedup();
    types
}

/// Sizes for so many types, of which one at least is `greatest`: all alike, and then the mixes with the least sums.
fn mixes(types: usize, greatest: usize) -> Vec<Vec<usize>> {
    let mut mixes = vec![Vec::new()];
    for _ in 0..types {
        mixes = mixes
            .iter()
            .flat_map(|mix| (1..=greatest).map(move |size| [mix, &[size][..]].concat()))
            .collect();
        // One without the greatest size may still get it.
        let (mut with, mut without): (Vec<_>, Vec<_>) =
            mixes.into_iter().partition(|mix| mix.contains(&greatest));
        for part in [&mut with, &mut without] {
            part.sort_by_key(|mix| mix.iter().map(|&size| size.max(2) * 4 + size).sum::<usize>());
            part.truncate(MIXES);
        }
        mixes = [with, without].concat();
    }
    let alike = vec![greatest; types];
    mixes.retain(|mix| mix.contains(&greatest) && *mix != alike);
    mixes.insert(0, alike);
    mixes
}
