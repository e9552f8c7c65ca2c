//! Properties as problems for other solvers.

mod horn;

use std::fmt::Write;

use solvers::circuit::Cnf;

use crate::engines::{Unrolling, encode_ctl, encode_induction};
use crate::halt::Halt;
use crate::model::{Logic, Paths};
use crate::{Model, Options};

/// A form of problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
pub enum Encoding {
    /// DIMACS, satisfiable if a counterexample exists within the bound. An assigned bit is its circuit over the
    /// state before, so constants propagate and states share gates.
    Dimacs,
    /// The same question, with a variable for each bit of each state and a full copy of the relation for each step.
    DimacsRelational,
    /// DIMACS, unsatisfiable if an invariant that holds in as many distinct states in a row as the bound holds in
    /// the next. If `dimacs` is unsatisfiable too, the invariant is proved.
    DimacsInduction,
    /// QDIMACS, true if a CTL property holds at the bound.
    Qdimacs,
    /// QDIMACS, true if the negation of a CTL property holds at the bound in some initial state.
    QdimacsNegated,
    /// TPTP clauses without functions, unsatisfiable if a state that violates an invariant is reachable.
    Tptp,
}

pub(crate) fn encode(
    model: &Model,
    index: usize,
    encoding: Encoding,
    options: &Options,
) -> Result<String, String> {
    let (property, bound, budget) = (&model.flat.properties[index], options.fixed_bound(), options.budget());
    let mut system = model.system.clone();
    let formula = system.temporal_form(index, property.logic);
    let allows_prefix = model.allows_prefix(options);
    let text = &property.text;
    let needs_prefix = |what: &str| match allows_prefix {
        true => Ok(()),
        false => Err(format!("{what} needs a model without fairness that is known to have no deadlock")),
    };
    let invariant = |form: &str| {
        let atom = system.formulae.as_invariant(formula);
        let atom = atom.ok_or(format!("{form} is for invariants: `INVARSPEC p`, `AG p` or `G p`"))?;
        if property.logic != Logic::Invariant {
            needs_prefix("reading this as an invariant")?;
        }
        Ok::<_, String>(atom)
    };
    match encoding {
        Encoding::Dimacs | Encoding::DimacsRelational => {
            if system.formulae.mentions(formula, Paths::Some) {
                return Err("DIMACS cannot express an existential path quantifier; use QDIMACS".into());
            }
            let exposed = vec![encoding == Encoding::DimacsRelational; system.bits.len()];
            let mut cnf = Cnf::default();
            let (mut unrolling, is_path) = match property.logic {
                Logic::Invariant => Unrolling::for_invariant(&system, formula, &exposed, bound, &budget),
                _ => Unrolling::to_bound(&system, formula, allows_prefix, &exposed, bound, &budget),
            }
            .map_err(Halt::reason)?;
            let violation = unrolling.violation(None);
            [is_path, violation].into_iter().for_each(|edge| cnf.assert(&unrolling.aig, edge));
            let mut head =
                format!("c satisfiable if this has a counterexample of at most {bound} steps: {text}\n");
            for (index, variable) in model.flat.variables.iter().enumerate() {
                for (name, edge) in unrolling.path.timed_bits(index, &variable.name) {
                    cnf.known(edge).iter().for_each(|lit| _ = writeln!(head, "c {} {name}", lit.dimacs()));
                }
            }
            Ok(head + &cnf.write(""))
        }
        Encoding::DimacsInduction => {
            let cnf =
                encode_induction(&system, invariant("induction")?, bound, &budget).map_err(Halt::reason)?;
            Ok(format!("c unsatisfiable if this is {bound}-inductive: {text}\n{}", cnf.write("")))
        }
        Encoding::Qdimacs | Encoding::QdimacsNegated => {
            if property.logic != Logic::Ctl {
                return Err("QDIMACS is for CTL properties; use DIMACS".into());
            }
            needs_prefix("bounded semantics")?;
            let (formula, starts, claim) = match encoding {
                Encoding::Qdimacs => (formula, Paths::All, "holds"),
                _ => (!formula, Paths::Some, "fails"),
            };
            let qbf = encode_ctl(&system, formula, starts, bound, &budget).map_err(Halt::reason)?;
            Ok(format!("c true if bound {bound} shows that this {claim}: {text}\n{}", qbf.qdimacs()))
        }
        Encoding::Tptp => Ok(format!(
            "% Satisfiable if this holds, and unsatisfiable if not: {text}\n{}",
            horn::clauses(&system, invariant("TPTP")?)
        )),
    }
}
