//! DIMACS is also QDIMACS with the same clauses, and the two solvers agree on it.
#![no_main]

use std::time::{Duration, Instant};

use formats::dimacs::{Cnf, Qbf};
use solvers::{Budget, sat};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let soon = || Budget::until(Some(Instant::now() + Duration::from_millis(2)));
    let qbf = Qbf::parse(input);
    let holds = qbf.as_ref().ok().and_then(|qbf| solvers::qbf::decide(qbf, soon()).ok()).map(|it| it.0);
    let Ok(cnf) = Cnf::parse(input) else { return };
    assert_eq!(qbf.expect("DIMACS is QDIMACS").matrix, cnf);
    match sat::decide(&cnf, &soon()) {
        Ok(Some(_)) => assert_ne!(holds, Some(false)),
        Ok(None) => assert_ne!(holds, Some(true)),
        Err(_) => {}
    }
});
