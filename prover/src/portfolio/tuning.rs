//! What the tuners and the random tests need of the prover. Unlike the rest of the library, it changes without notice.

use formats::smtlib::{Command, Script};
use solvers::Budget;
use tptp_parser::Problem;

pub use super::cover::{Cover, Slice};
pub use super::precedents::{Precedent, order};
pub use super::schedule::MILLISECOND;
use super::strategy::Engine;
use super::{Attempt, Intent, Options, Outcome, Strategy, Task, on_deep_stack};
pub use crate::engines::saturation::{
    CLAUSE_FEATURES, Example, Experience, INFERENCE_FEATURES, Knowledge, Lesson, Network, PATTERNS, Pattern,
    SEARCH, Tally,
};
pub use crate::input::premises::graph::{Graph, PLACE, Side};
pub use crate::input::premises::network::{GraphNetwork, LAYERS, Layer, State, UNITS};
use crate::input::smtlib::{translate, with_roles};
pub use crate::learning::rows::multiply_add;
use crate::proof::Proof;

/// A problem that is attempted many times.
pub struct Subject<'a>(Task<'a>);

impl<'a> Subject<'a> {
    /// None if the prover refuses the problem.
    pub fn new(problem: &'a Problem) -> Option<Subject<'a>> {
        on_deep_stack(|| Task::new(None, problem, &Options::default()).ok().map(Subject)).flatten()
    }

    /// The assertions of an SMT-LIB script, all together. None if the prover refuses them.
    pub fn of_script(script: &Script) -> Option<Subject<'static>> {
        let assertion = |(_, command): &(_, Command)| match *command {
            Command::Assert(formula, _) | Command::DefineRecursive(_, formula) => Some(formula),
            _ => None,
        };
        let claims =
            with_roles(script.terms(), &Vec::from_iter(script.commands().iter().filter_map(assertion)));
        let translation = on_deep_stack(|| translate(&mut script.terms().clone(), &claims))??;
        Some(Subject(Task::FirstOrder(Box::new(translation.theory))))
    }

    fn attempt<T: Send>(&self, job: impl FnOnce(Attempt) -> T + Send) -> T {
        on_deep_stack(|| job(Attempt::new(&self.0, Default::default(), Default::default())))
            .expect("there is room for a thread")
    }

    /// The name of its schedule: that of its idiom, if it has one.
    pub fn section(&self, intent: Intent) -> String {
        let idiom = self.0.idiom().filter(|_| intent == Intent::Prove);
        idiom.map_or_else(|| self.attempt(|attempt| attempt.class().section(intent)), |idiom| idiom.section())
    }

    /// What its axioms are ranked from.
    pub fn graph(&self) -> Graph {
        self.attempt(|_| self.0.graph(&mut Budget::until(None)).expect("it has no limit"))
    }

    /// Runs a strategy for so many units of work.
    pub fn run(&self, strategy: &Strategy, work: u64) -> Outcome {
        self.attempt(|attempt| attempt.run_one(strategy.clone(), work))
    }

    /// What such a run teaches, if it finds a proof, and the work that it took.
    pub fn lesson(&self, strategy: &Strategy, work: u64) -> (Option<Lesson>, u64) {
        self.attempt(|attempt| attempt.lesson(strategy, work))
    }
}

/// The formulae that a proof uses, as a [`Graph`] numbers them.
pub fn premises(proof: &Proof) -> &[u32] {
    &proof.inputs
}

/// Whether it is a relay, which takes seconds and has the other strategies of its schedule for legs.
pub fn is_relay(strategy: &Strategy) -> bool {
    strategy.relay.is_some()
}

/// Whether its proofs make lessons.
pub fn teaches(strategy: &Strategy) -> bool {
    strategy.engine == Engine::Saturation && !is_relay(strategy)
}

/// Gives each setting of a strategy in turn to `choose`, with its key, its value and the values worth trying, and
/// takes the value that it returns.
pub fn vary(
    strategy: &Strategy,
    mut choose: impl FnMut(&str, &str, &[String]) -> Option<String>,
) -> Strategy {
    let mut varied = strategy.clone();
    let mut settings = varied.settings();
    let mut at = 0;
    while let Some((key, value, choices)) = settings.get(at) {
        if let Some(new) = choose(key, value, choices) {
            varied.assign(&format!("{key}={new}")).expect("the value is one of the setting's");
            settings = varied.settings();
        }
        at += 1;
    }
    // Settings that no longer matter go back to their defaults, as they do in a printed line.
    varied.to_string().parse().expect("a printed strategy reads")
}

/// The strategy with the problem shuffled by another seed.
pub fn with_seed(strategy: Strategy, seed: u64) -> Strategy {
    Strategy { seed, ..strategy }
}
