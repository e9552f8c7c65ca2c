//! Why an engine ends without a verdict.

use solvers::Stop;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    /// After [`Stop::Work`] only its turn is over, and it may get another.
    Stopped(Stop),
    /// More work would not help, for this reason.
    GaveUp(String),
}

pub(crate) type Work<T> = Result<T, Halt>;

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Halt {
        Halt::Stopped(stop)
    }
}

impl Halt {
    pub(crate) fn gave_up(reason: impl Into<String>) -> Halt {
        Halt::GaveUp(reason.into())
    }

    pub(crate) fn reason(self) -> String {
        match self {
            Halt::Stopped(stop) => stop.to_string(),
            Halt::GaveUp(reason) => reason,
        }
    }
}
