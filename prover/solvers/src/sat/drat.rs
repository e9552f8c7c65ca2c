//! A proof in the DRAT format, as text. Each clause in it follows by unit propagation.

use std::fmt;
use std::io::{self, Write};

use super::Lit;

/// Where a proof goes.
pub type Sink = Box<dyn Write + Send + Sync>;

/// It writes nothing unless it has a sink.
#[derive(Default)]
pub(super) struct Drat(Option<Box<Writer>>);

struct Writer {
    sink: io::BufWriter<Sink>,
    /// The number of each variable in the problem.
    numbers: Vec<i32>,
    outcome: io::Result<()>,
}

impl Drat {
    pub(super) fn new(sink: Sink, numbers: Vec<i32>) -> Drat {
        Drat(Some(Box::new(Writer { sink: io::BufWriter::new(sink), numbers, outcome: Ok(()) })))
    }

    #[inline]
    pub(super) fn add(&mut self, clause: &[Lit]) {
        self.0.iter_mut().for_each(|writer| writer.line("", clause));
    }

    #[inline]
    pub(super) fn delete(&mut self, clause: &[Lit]) {
        self.0.iter_mut().for_each(|writer| writer.line("d ", clause));
    }

    /// Fails if any line could not be written.
    pub(super) fn finish(self) -> io::Result<()> {
        self.0.map_or(Ok(()), |mut writer| writer.outcome.and_then(|()| writer.sink.flush()))
    }
}

impl Writer {
    fn line(&mut self, start: &str, clause: &[Lit]) {
        let Writer { sink, numbers, outcome: outcome @ Ok(()) } = self else { return };
        let number = |lit: &Lit| numbers[lit.var().index()] * if lit.is_positive() { 1 } else { -1 };
        *outcome = (sink.write_all(start.as_bytes()))
            .and_then(|()| clause.iter().try_for_each(|lit| write!(sink, "{} ", number(lit))))
            .and_then(|()| sink.write_all(b"0\n"));
    }
}

impl fmt::Debug for Drat {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Drat")
    }
}
