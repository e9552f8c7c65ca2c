//! DIMACS is also QDIMACS with the same clauses, and the two solvers agree on it.
#![no_main]

use std::time::{Duration, Instant};

use formats::dimacs::{Cnf, Qbf};
use solvers::propositional::{Decision, decide};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let soon = || Some(Instant::now() + Duration::from_millis(2));
    let qbf = Qbf::parse(input);
    let holds = qbf.as_ref().ok().and_then(|qbf| bmc::qdimacs::decide(qbf, soon()).ok()).map(|it| it.0);
    let Ok(cnf) = Cnf::parse(input) else { return };
    assert_eq!(qbf.expect("DIMACS is QDIMACS").matrix, cnf);
    match decide(&cnf, soon()) {
        Decision::Satisfiable(_) => assert_ne!(holds, Some(false)),
        Decision::Unsatisfiable => assert_ne!(holds, Some(true)),
        Decision::Unknown => {}
    }
});
