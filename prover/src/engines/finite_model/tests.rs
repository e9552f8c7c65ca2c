use fastrand::Rng;
use solvers::{Budget, Limits};

use super::{Grounding, Growth, Options, Symmetry, search};
use crate::clauses::interpretation::oracle::{has_small_model, is_model, random_problem};
use crate::clauses::{Cnf, Verdict};

#[test]
fn finds_a_model_whenever_brute_force_does() {
    let (mut rng, mut counts) = (Rng::with_seed(3), [0, 0]);
    for round in 0..3000 {
        let mut cnf = random_problem(&mut rng, round % 3 > 0);
        let options = Options {
            growth: [Growth::Blamed, Growth::Cheapest, Growth::All][rng.usize(..3)],
            grounding: [Grounding::Eager, Grounding::Lazy][rng.usize(..2)],
            symmetry: [Symmetry::Constants, Symmetry::Cells, Symmetry::Terms][rng.usize(..3)],
            affine: false,
            evaluate: rng.bool(),
            patience: 0,
            chronological: rng.bool(),
            herbrand: rng.bool(),
            start: if rng.u8(..4) == 0 { 5 } else { 0 },
        };
        let expected = has_small_model(&cnf);
        let due = expected == Some(true) && options.start == 0;
        let allowed = if due { Budget::SECOND / 10 } else { 200_000 };
        let verdict = search(&mut cnf, &options, &mut Budget::new(Limits::default(), allowed));
        if let Ok(Verdict::Model(model)) = &verdict {
            assert!(is_model(&cnf, model), "round {round}");
            counts[0] += 1;
        } else {
            assert!(!due, "round {round}: {options:?} {verdict:?}");
            counts[1] += usize::from(expected.is_some());
        }
    }
    assert!(counts.iter().all(|&count| count > 500), "{counts:?}");
}

fn random_term(rng: &mut Rng, leaves: &[&str], depth: u32) -> String {
    match rng.u8(..8) {
        kind if depth == 0 || kind == 0 => leaves[rng.usize(..leaves.len())].into(),
        1 => format!("g({})", random_term(rng, leaves, depth - 1)),
        _ => format!("f({},{})", random_term(rng, leaves, depth - 1), random_term(rng, leaves, depth - 1)),
    }
}

#[test]
fn evaluation_finds_models_as_small_as_grounding_does() {
    let (mut rng, mut large) = (Rng::with_seed(5), 0);
    for round in 0..400 {
        let mut text =
            String::from(["", "cnf(d, axiom, a != b).", "cnf(d, axiom, p(X) | p(g(X)))."][round % 3]);
        for _ in 0..rng.usize(1..3) {
            let [left, right] =
                [3, rng.u32(..3)].map(|depth| random_term(&mut rng, &["X", "Y", "X", "Y", "Z", "a"], depth));
            text += &format!("cnf(e, axiom, {left} = {right}).");
        }
        for _ in 0..3 {
            let [left, right] = [2, 1].map(|depth| random_term(&mut rng, &["a", "b", "c"], depth));
            text += &format!("cnf(g, axiom, {left} != {right}).");
        }
        let options = Options {
            growth: Growth::All,
            grounding: [Grounding::Eager, Grounding::Lazy][rng.usize(..2)],
            symmetry: [Symmetry::Constants, Symmetry::Cells, Symmetry::Terms][rng.usize(..3)],
            chronological: rng.bool(),
            ..Options::default()
        };
        let size = |evaluate: bool, allowed: u64| {
            let (mut cnf, options) = (Cnf::parse(&text), Options { evaluate, ..options.clone() });
            let verdict = search(&mut cnf, &options, &mut Budget::new(Limits::default(), allowed));
            let Ok(Verdict::Model(model)) = verdict else { return None };
            assert!(is_model(&cnf, &model), "{text} {options:?}");
            Some(model.sizes[0])
        };
        let grounded = size(false, Budget::SECOND / 200);
        let evaluated = size(true, Budget::SECOND / if grounded.is_some() { 1 } else { 200 });
        assert!(grounded.is_none() || evaluated == grounded, "{text} {options:?}");
        large += usize::from(evaluated > Some(2));
    }
    assert!(large > 50, "{large}");
}

#[test]
fn an_equation_of_many_variables_is_left_to_splitting() {
    let left = (0..20).rev().fold("X20".to_owned(), |term, at| format!("f(X{at},{term})"));
    let mut cnf = Cnf::parse(&format!("cnf(e, axiom, {left} = X0). cnf(g, axiom, a != b)."));
    let options = Options { evaluate: true, start: 3, ..Options::default() };
    let verdict = search(&mut cnf, &options, &mut Budget::new(Limits::default(), Budget::SECOND));
    assert!(matches!(verdict, Ok(Verdict::Model(_))), "{verdict:?}");
}

fn sizes(text: &str) -> Option<Vec<u32>> {
    match search(
        &mut Cnf::parse(text),
        &Options::default(),
        &mut Budget::new(Limits::default(), Budget::SECOND),
    ) {
        Ok(Verdict::Model(model)) => Some(model.sizes[..2].to_vec()),
        verdict => {
            assert!(matches!(verdict, Ok(Verdict::Unknown)), "{verdict:?}");
            None
        }
    }
}

#[test]
fn the_smallest_group_that_is_not_abelian_has_six_elements() {
    let group = "cnf(a, axiom, m(m(X,Y),Z) = m(X,m(Y,Z))). cnf(b, axiom, m(e,X) = X).
        cnf(c, axiom, m(i(X),X) = e). cnf(d, axiom, m(a,b) != m(b,a)).";
    assert_eq!(sizes(group), Some(vec![6, 2]));
}

#[test]
fn a_bound_on_the_domain_holds_for_all_inferred_sorts() {
    let three = "cnf(a, axiom, p(a)). cnf(b, axiom, ~p(b)). cnf(c, axiom, q(a)). cnf(d, axiom, q(b)).
        cnf(e, axiom, ~q(c)).";
    assert_eq!(sizes(three), Some(vec![3, 2]));
    assert_eq!(sizes(&format!("{three} cnf(two, axiom, X = u | X = v).")), None);
}
