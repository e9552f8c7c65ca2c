//! Lets tests state their clauses in TPTP.

use solvers::Budget;
use tptp_parser::Problem;

use crate::clauses::Cnf;
use crate::clauses::clausify::{Options, clausify};
use crate::input::Theory;
use crate::logic::{Literal, Sort, Term, Terms};
use crate::proof::Printer;

pub(crate) fn unlimited() -> Budget {
    Budget::until(None)
}

/// A clause as in `p(X0) | a != f(X1)`, or `$false`.
pub(crate) fn show(terms: &Terms, clause: &[Literal]) -> String {
    Printer::new(&Theory::default(), terms).clause(clause)
}

impl Cnf {
    /// The clauses of a problem, in its order. Tautologies and repeated literals are dropped.
    pub(crate) fn parse(text: &str) -> Cnf {
        Cnf::parse_with(text, &Options::default())
    }

    pub(crate) fn parse_with(text: &str, options: &Options) -> Cnf {
        let problem: Problem = text.parse().unwrap();
        clausify(&Theory::new(&problem).unwrap(), options, &mut unlimited()).unwrap()
    }

    /// Every clause, as by [`show`].
    pub(crate) fn texts(&self) -> Vec<String> {
        let theory = Theory::default();
        let mut printer = Printer::new(&theory, &self.terms);
        self.clauses.iter().map(|clause| printer.clause(&clause.literals)).collect()
    }
}

/// Draws terms over a few symbols and three variables.
pub(crate) struct RandomTerms {
    pub(crate) cnf: Cnf,
    random: fastrand::Rng,
}

impl RandomTerms {
    pub(crate) fn new(seed: u64) -> RandomTerms {
        let cnf = Cnf::parse("cnf(symbols, axiom, f(a, g(b)) = h(a, k(a), a)).");
        RandomTerms { cnf, random: fastrand::Rng::with_seed(seed) }
    }

    pub(crate) fn term(&mut self, depth: usize) -> Term {
        self.draw(depth, 0.3)
    }

    pub(crate) fn ground(&mut self, depth: usize) -> Term {
        self.draw(depth, 0.0)
    }

    fn draw(&mut self, depth: usize, variables: f64) -> Term {
        if self.random.f64() < variables {
            return Term::variable(self.random.usize(..3), Sort::INDIVIDUAL);
        }
        let signature = &self.cnf.terms.signature;
        let fit = signature
            .symbols()
            .filter(|&f| !signature[f].is_predicate() && (depth > 0 || signature[f].arity() == 0));
        let head = self.random.choice(fit.collect::<Vec<_>>()).unwrap();
        let args: Vec<Term> = (0..signature[head].arity()).map(|_| self.draw(depth - 1, variables)).collect();
        self.cnf.terms.apply(head, &args)
    }
}
