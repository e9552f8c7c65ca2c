//! A problem that is an SMT-LIB script. Its replies are those of `casc solve`, after Vampire's words if it stands in for that.

use std::path::Path;
use std::process;
use std::time::Instant;

use tptp_parser::szs::Status;

use super::compat::{Dialect, StatusLine};
use super::{DEFAULT_TIME_LIMIT, Session, console, refuse, watchdog};
use crate::messages::note;
use crate::smtlib;

pub(super) fn answer(session: &Session, path: &Path) -> ! {
    let (args, mut options) = (session.args, session.options());
    if args.clausify || args.manner.syntax_only || args.question || args.statistics {
        refuse(Status::Inappropriate, "an SMT-LIB script can only be run: these flags are for TPTP");
    }
    // Each `check-sat` keeps the limit by itself. A signal, or the end of memory, still brings one last `unknown`.
    watchdog::waive_deadline();
    console::expect(Dialect::Smtcomp, [(String::new(), false)]);
    // A client may hold a dialogue for longer than the default limit.
    options.time_limit = args.time_limit.and(options.time_limit);
    let name = args.name(path);
    let announce = |reply: &str| {
        let status = match reply {
            "unsat" => Status::Unsatisfiable,
            "sat" => Status::Satisfiable,
            _ if session.deadline.is_some_and(|deadline| deadline <= Instant::now()) => Status::Timeout,
            _ => Status::GaveUp,
        };
        StatusLine(Dialect::Vampire, status, &name).to_string()
    };
    let preface = (args.manner.dialect == Dialect::Vampire).then_some(&announce as _);
    let timeout = args.time_limit.is_none().then_some(DEFAULT_TIME_LIMIT);
    let proofs = args.proof || preface.is_some() && args.manner.solution == Some(true);
    let result = smtlib::answer(
        path,
        &options,
        timeout,
        smtlib::Extras { preface, cores: args.manner.cores || args.used_axioms, proofs },
    );
    console::expect(Dialect::Smtcomp, []);
    process::exit(result.inspect_err(|error| note(format!("error: {error:#}"))).map_or(2, |()| 0))
}
