//! Horn clauses that are encoded as equations.

use checker::{Checker, Verdict};

use super::desk::prove;

#[test]
fn the_decoding_of_many_like_conditions_is_confirmed() {
    let variables = |name: &str| Vec::from_iter((0..8).map(|n| format!("{name}{n}"))).join(",");
    let head = format!("r(v({}),v({}))", variables("X"), variables("Y"));
    let rule = (0..8).fold(head, |rest, n| format!("if(r(X{n},Y{n}),true,{rest},true)"));
    let problem = format!(
        "cnf(choice, axiom, if(X,X,Y,Z) = Y). cnf(rule, axiom, {rule} = true). cnf(fact, axiom, r(a,b) = true).
        cnf(goal, negated_conjecture, r(v(a,a,a,a,a,a,a,a),v(b,b,b,b,b,b,b,b)) != true)."
    );
    let reply = prove("-t 100 --strategy conditionals=true", &problem);
    assert!(reply.solution().contains("conditional_decoding"), "{reply:?}");
    let report = Checker::new().check(&problem.parse().unwrap(), reply.out.as_bytes());
    assert_eq!(report.verdict, Verdict::Good, "{report:?}");
}
