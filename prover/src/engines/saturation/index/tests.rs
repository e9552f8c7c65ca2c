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

#[test]
fn a_fingerprint_index_finds_all_partners_and_few_other_terms() {
    let mut random = RandomTerms::new(2);
    let keys: Vec<Term> = (0..3000).map(|_| random.term(4)).collect();
    let mut index = FingerprintIndex::default();
    for (i, &key) in keys.iter().enumerate() {
        index.entry(&random.cnf.terms, key).push(i);
    }
    let (mut unifier, mut candidates, mut unifiable) = (Unifier::default(), 0, 0);
    for _ in 0..200 {
        let (query, terms) = (random.term(3), &mut random.cnf.terms);
        let [instances, partners] = [Relation::Instance, Relation::Unifiable].map(|relation| {
            let mut found = Vec::new();
            index.candidates(terms, query, relation, |_, values| found.extend_from_slice(values));
            found.sort_unstable();
            found
        });
        candidates += partners.len();
        for (i, &key) in keys.iter().enumerate() {
            let unified = unifier.unify(terms, (query, Bank::First), (key, Bank::Second));
            assert!(!matches(terms, query, key) || unified && instances.binary_search(&i).is_ok());
            if unified {
                unifiable += 1;
                assert!(partners.binary_search(&i).is_ok());
                assert_eq!(unifier.apply(terms, query, Bank::First), unifier.apply(terms, key, Bank::Second));
            }
        }
    }
    assert!(2 * candidates < 3 * unifiable, "{candidates} candidates for {unifiable} partners");
}
