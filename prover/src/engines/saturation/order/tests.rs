use std::cmp::Ordering;

use fastrand::Rng;

use super::*;
use crate::testing::RandomTerms;

fn count(terms: &Terms, term: Term, variable: Term) -> usize {
    let mut count = 0;
    terms.walk_variables(term, &mut |other| count += usize::from(other == variable));
    count
}

/// The orderings as the textbooks define them.
fn defined(order: &Order, terms: &Terms, s: Term, t: Term) -> bool {
    if s == t || s.is_variable() || t.is_variable() {
        return s != t && terms.contains(s, t);
    }
    let (ss, ts) = (terms.args(s), terms.args(t));
    let by_head = match order.rank(terms.head(s)).cmp(&order.rank(terms.head(t))) {
        Ordering::Equal => {
            ss.iter().zip(ts).find(|(a, b)| a != b).is_some_and(|(&a, &b)| defined(order, terms, a, b))
        }
        other => other.is_gt(),
    };
    if order.kind == Kind::Lpo {
        return ss.iter().any(|&arg| arg == t || defined(order, terms, arg, t))
            || by_head && ts.iter().all(|&arg| defined(order, terms, s, arg));
    }
    let mut covered = true;
    terms.walk_variables(t, &mut |x| covered &= count(terms, s, x) >= count(terms, t, x));
    covered && (terms.weight(s) > terms.weight(t) || terms.weight(s) == terms.weight(t) && by_head)
}

fn orders(mut test: impl FnMut(&mut Order, &mut RandomTerms)) {
    for seed in 0..40 {
        let mut random = RandomTerms::new(seed);
        let mut choice = Rng::with_seed(seed);
        let options = Options {
            kind: [Kind::Kbo, Kind::Lpo][choice.usize(..2)],
            precedence: [Precedence::Unary, Precedence::Random][choice.usize(..2)],
            weights: [Weights::Uniform, Weights::FreeUnary, Weights::Rank][choice.usize(..3)],
            ..Options::default()
        };
        let mut order = Order::new(&mut random.cnf.terms, &random.cnf.clauses, &options, seed);
        (0..500).for_each(|_| test(&mut order, &mut random));
    }
}

#[test]
fn comparison_under_a_substitution_is_that_of_the_definition() {
    let mut greater = 0;
    orders(|order, random| {
        let (s, term, bindings) = (random.term(3), random.term(2), [(); 3].map(|()| random.term(1)));
        let instance = Instance { term, bindings: &bindings };
        let terms = &mut random.cnf.terms;
        let t = instance.build(terms);
        let expected = defined(order, terms, s, t);
        assert_eq!(
            (order.greater(terms, s, instance), order.greater(terms, s, t.into())),
            (expected, expected)
        );
        greater += usize::from(expected);
    });
    assert!(greater > 2000);
}

#[test]
fn what_follows_from_an_order_of_variables_holds_of_every_instance_in_that_order() {
    let mut gained = 0;
    orders(|order, random| {
        let (s, t, mut bindings) = (random.term(2), random.term(2), [(); 3].map(|()| random.ground(2)));
        let terms = &mut random.cnf.terms;
        bindings.sort_by(|&a, &b| defined(order, terms, a, b).cmp(&defined(order, terms, b, a)));
        order.ordered_variables = true;
        if bindings[0] != bindings[1] && bindings[1] != bindings[2] && order.greater(terms, s, t.into()) {
            gained += usize::from(!defined(order, terms, s, t));
            let [s, t] = [s, t].map(|term| Instance { term, bindings: &bindings }.build(terms));
            assert!(defined(order, terms, s, t));
        }
    });
    assert!(gained > 200);
}

#[test]
fn an_equation_that_permutes_variables_is_compared_as_the_definition_says() {
    let mut tied = 0;
    orders(|order, random| {
        let (left, bindings) = (random.term(3), [(); 3].map(|()| random.term(1)));
        let terms = &mut random.cnf.terms;
        let right =
            terms.substitute(left, &mut |it| Term::variable([1, 0, 2][it.index()], it.variable_sort()));
        let (tie, instance) = (order.tie(terms, left, right), Instance { term: right, bindings: &bindings });
        let [s, t] = [left, right].map(|term| Instance { term, ..instance }.build(terms));
        assert_eq!(order.greater_tied(terms, s, left, instance, tie), defined(order, terms, s, t));
        tied += usize::from(tie > 0);
    });
    assert!(tied > 200, "{tied}");
}
