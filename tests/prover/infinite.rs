//! Models whose domains are copies of the integers.

use checker::{Checker, Verdict};
use fastrand::Rng;
use prover::tuning::{MILLISECOND, Subject};
use tptp_parser::Problem;

use super::desk::prove;

#[test]
fn the_portfolio_satisfies_axioms_of_infinity_and_the_checker_confirms_it() {
    for problem in [
        "fof(a, axiom, ![X]: ?[Y]: (r(X, Y) & ~r(X, X) & ![Z]: (r(Y, Z) => r(X, Z)))).",
        "fof(next, axiom, ![X]: r(s(X), X)). fof(on, axiom, ![X, Y]: (r(X, Y) => (r(s(X), Y) & X != Y))).",
        "tff(t, type, t: $tType). tff(r, type, r: (t * t) > $o). tff(z, type, z: t). tff(idle, type, idle: t > $i).
         tff(a, axiom, ![X: t]: (~r(X, X) & ~r(X, z) & ?[Y: t]: (r(X, Y) & ![Z: t]: (r(Y, Z) => r(X, Z))))).",
    ] {
        let reply = prove("-t 100 --intent disprove", problem);
        assert_eq!(reply.verdict().0, "Satisfiable");
        reply.parsed();
        let report = Checker::new().check(&problem.parse().unwrap(), reply.out.as_bytes());
        assert_eq!(report.verdict, Verdict::Good, "{report:?}\n{}", reply.out);
    }
}

/// Over the variables below `scope`.
fn formula(random: &mut Rng, scope: usize, depth: u8) -> String {
    let mut term = || {
        let variable = format!("X{}", random.usize(..scope));
        match random.u8(..10) {
            0 => "a".into(),
            1 | 2 => format!("s({variable})"),
            3 => format!("s(s({variable}))"),
            _ => variable,
        }
    };
    let (left, right) = (term(), term());
    match if depth == 0 { random.u8(..4) } else { random.u8(3..9) } {
        0 => format!("({left} {} {right})", random.choice(["=", "!="]).unwrap()),
        1 => format!("{}p({left})", random.choice(["", "~"]).unwrap()),
        2 | 3 => format!("{}r({left}, {right})", random.choice(["", "~"]).unwrap()),
        4 | 5 => {
            format!(
                "({}[X{scope}]: {})",
                random.choice(["!", "?"]).unwrap(),
                formula(random, scope + 1, depth - 1)
            )
        }
        _ => {
            let sign = random.choice(["&", "|", "=>"]).unwrap();
            format!("({} {sign} {})", formula(random, scope, depth - 1), formula(random, scope, depth - 1))
        }
    }
}

#[test]
fn the_checker_confirms_the_models_of_random_formulae_about_an_endless_order() {
    let (strategy, mut counts) = ("engine=infinite".parse().unwrap(), [0; 3]);
    for seed in 0..300 {
        let random = &mut Rng::with_seed(seed);
        let text = format!(
            "fof(order, axiom, ![X]: (~r(X, X) & ?[Y]: r(X, Y) & ![Y, Z]: ((r(X, Y) & r(Y, Z)) => r(X, Z)))).
             fof(one, axiom, ![X0, X1]: {}). fof(other, conjecture, ?[X0]: {}).",
            formula(random, 2, 2),
            formula(random, 1, 2)
        );
        let problem: Problem = text.parse().unwrap();
        let Some(model) = Subject::new(&problem).unwrap().run(&strategy, 3 * MILLISECOND).solution else {
            counts[0] += 1;
            continue;
        };
        let report = Checker::new().check(&problem, model.to_string().as_bytes());
        assert_ne!(report.verdict, Verdict::Bad, "{text}\n{report:?}");
        counts[1 + usize::from(report.verdict == Verdict::Good)] += 1;
    }
    let [none, open, good] = counts;
    assert!(none > 50 && good > 50 && open * 20 < good, "{counts:?}");
}
