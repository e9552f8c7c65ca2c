//! Theories that stand for a problem beyond monomorphic first-order logic.

use std::sync::LazyLock;

use tptp_parser::Problem;
use tptp_parser::szs::Status;

use super::{Refusal, Theory, read};
use crate::engines::higher_order::Source;

static EMPTY: LazyLock<Problem> = LazyLock::new(Problem::default);

impl<'a> Theory<'a> {
    /// Refuses a problem that would have to be translated.
    pub(crate) fn first_order(problem: &'a Problem) -> Result<Theory<'a>, Refusal> {
        read::read(None, problem)
    }

    /// The first-order theory if there is one, and otherwise an empty one with a [`source`](Self::source).
    pub(super) fn any(base: Option<&'a Theory<'a>>, problem: &'a Problem) -> Result<Theory<'a>, Refusal> {
        let shared = match base.and_then(Theory::source) {
            Some(source) => source.problems().to_vec(),
            None => match read::read(base, problem) {
                Err(refusal) if refusal.status == Status::Inappropriate && Source::may_take(problem) => {
                    base.map(|base| base.problem).into_iter().collect()
                }
                result => return result,
            },
        };
        let source = Source::new([&shared[..], &[problem]].concat())?;
        Ok(Theory { arithmetic: source.has_arithmetic, source: Some(source), ..read::read(None, &EMPTY)? })
    }

    pub(crate) fn source(&self) -> Option<&Source<'a>> {
        self.source.as_ref()
    }
}
