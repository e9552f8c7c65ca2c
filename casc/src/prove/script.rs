//! A problem that is an SMT-LIB script. Its replies are those of `casc solve`.

use std::path::Path;
use std::process;

use tptp_parser::szs::Status;

use super::compat::Dialect;
use super::{DEFAULT_TIME_LIMIT, Session, console, refuse, watchdog};
use crate::messages::note;
use crate::smtlib;

pub(super) fn answer(session: &Session, path: &Path) -> ! {
    let (args, mut options) = (session.args, session.options());
    if args.clausify || args.manner.syntax_only || args.question {
        refuse(Status::Inappropriate, "an SMT-LIB script can only be run: these flags are for TPTP");
    }
    // Each `check-sat` keeps the limit by itself. A signal, or the end of memory, still brings one last `unknown`.
    watchdog::waive_deadline();
    console::expect(Dialect::Smtcomp, [(String::new(), false)]);
    // A client may hold a dialogue for longer than the default limit.
    options.time_limit = args.time_limit.and(options.time_limit);
    let result = smtlib::answer(path, &options, args.time_limit.is_none().then_some(DEFAULT_TIME_LIMIT));
    console::expect(Dialect::Smtcomp, []);
    process::exit(result.inspect_err(|error| note(format!("error: {error:#}"))).map_or(2, |()| 0))
}
