//! The indexes against a linear scan.

use super::*;
use crate::logic::{Bank, Matcher, Term, Terms, Unifier};
use crate::testing::RandomTerms;

fn matches(terms: &Terms, pattern: Term, subject: Term) -> bool {
    Matcher::default().extend(terms, pattern, subject)
}

#[test]
fn a_discrimination_tree_finds_just_the_generalisations() {
    let mut random = RandomTerms::new(1);
    let keys: Vec<Term> = (0..600).map(|_| random.term(3)).collect();
    let mut tree = DiscriminationTree::default();
    for (i, &key) in keys.iter().enumerate() {
        tree.insert(&random.cnf.terms, &[key], i as u32 + 1, i);
    }
    for (i, &key) in keys.iter().enumerate().step_by(3) {
        tree.remove(&random.cnf.terms, &[key], |&value| value == i);
    }
    for since in 0..600 {
        let (query, terms, mut found) = (random.term(4), &random.cnf.terms, Vec::new());
        tree.find(terms, &[query], since as u32, |&value, _| {
            assert!(matches(terms, keys[value], query));
            found.extend((value >= since).then_some(value));
            false
        });
        found.sort_unstable();
        let expected = (since..600).filter(|&i| i % 3 != 0 && matches(terms, keys[i], query));
        assert_eq!(found, expected.collect::<Vec<_>>());
    }
}

/// Whether the two terms show at this position that they cannot stand in the relation.
fn clash(terms: &Terms, query: Term, key: Term, position: &[usize], relation: Relation) -> bool {
    let lacks = |mut term: Term| {
        position.iter().any(|&step| {
            let is_absent = !term.is_variable() && step >= terms.arity(term);
            term = if is_absent || term.is_variable() { term } else { terms.arg(term, step) };
            is_absent
        })
    };
    let at = |term| {
        position.iter().try_fold(term, |it: Term, &step| {
            (!it.is_variable()).then(|| terms.args(it).get(step).copied())?
        })
    };
    let head = |term: Term| (!term.is_variable()).then(|| terms.head(term));
    match (at(query).map(head), at(key).map(head)) {
        (Some(Some(f)), Some(Some(g))) => f != g,
        (Some(own), Some(None)) => own.is_some() && relation == Relation::Instance,
        (Some(None), Some(_)) => false,
        (Some(_), None) => lacks(key) || relation == Relation::Instance,
        (None, Some(_)) => lacks(query),
        (None, None) => lacks(query) && !lacks(key) && relation == Relation::Instance,
    }
}

#[test]
fn a_fingerprint_index_finds_just_the_compatible_terms_and_so_all_partners() {
    let mut random = RandomTerms::new(2);
    let keys: Vec<Term> = (0..400).map(|_| random.term(3)).collect();
    let mut index = FingerprintIndex::default();
    for (i, &key) in keys.iter().enumerate() {
        index.entry(&random.cnf.terms, key).push(i);
    }
    let mut unifier = Unifier::default();
    for _ in 0..200 {
        let (query, terms) = (random.term(3), &mut random.cnf.terms);
        let [instances, partners] = [Relation::Instance, Relation::Unifiable].map(|relation| {
            let mut found = Vec::new();
            index.candidates(terms, query, relation, |_, values| found.extend_from_slice(values));
            found.sort_unstable();
            let fits = |key| !fingerprint::POSITIONS.iter().any(|at| clash(terms, query, key, at, relation));
            assert_eq!(found, (0..keys.len()).filter(|&i| fits(keys[i])).collect::<Vec<_>>());
            found
        });
        for (i, &key) in keys.iter().enumerate() {
            let unified = unifier.unify(terms, (query, Bank::First), (key, Bank::Second));
            assert!(!matches(terms, query, key) || unified && instances.contains(&i));
            if unified {
                assert!(partners.contains(&i));
                assert_eq!(unifier.apply(terms, query, Bank::First), unifier.apply(terms, key, Bank::Second));
            }
        }
    }
}
