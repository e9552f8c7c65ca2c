//! What the prover hands back with a status.

use std::fmt;

use tptp_parser::Language;
use tptp_parser::szs::{OutputForm, Status};

/// The evidence for a status. It displays as TSTP, a formula to a statement, without the SZS markers.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Solution {
    /// The axioms and the negated conjecture are contradictory.
    Proof(Proof),
    /// They hold in this interpretation of the problem's symbols.
    FiniteModel(Interpretation),
    /// They hold in this interpretation, in which the numeric sorts have their standard meaning, and others may be infinite too.
    Model(Interpretation),
    /// They are satisfiable because these clauses are: a complete calculus infers nothing new from them.
    Saturation(Interpretation),
}

impl Solution {
    pub(crate) fn status(&self, has_conjecture: bool) -> Status {
        match (self, has_conjecture) {
            (Solution::Proof(proof), _) if proof.uses_conjecture => Status::Theorem,
            (Solution::Proof(_), true) => Status::ContradictoryAxioms,
            (Solution::Proof(_), false) => Status::Unsatisfiable,
            (_, true) => Status::CounterSatisfiable,
            (_, false) => Status::Satisfiable,
        }
    }

    /// The word for it in `% SZS output start`.
    pub fn form(&self) -> OutputForm {
        match self {
            Solution::Proof(_) => OutputForm::Proof,
            Solution::FiniteModel(_) => OutputForm::FiniteModel,
            Solution::Model(_) => OutputForm::Model,
            Solution::Saturation(_) => OutputForm::Saturation,
        }
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Solution::Proof(proof) => proof.fmt(f),
            Solution::FiniteModel(model) | Solution::Model(model) | Solution::Saturation(model) => {
                model.fmt(f)
            }
        }
    }
}

/// A model. It displays in TPTP's interpretation format, which `tptp_parser` reads.
#[derive(Clone, Debug)]
pub struct Interpretation(pub(crate) String);

impl fmt::Display for Interpretation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// A refutation. It displays as a TSTP derivation, with the type declarations that it needs.
#[derive(Clone, Debug)]
pub struct Proof {
    pub(crate) declarations: String,
    pub(crate) steps: Vec<ProofStep>,
    pub(crate) axioms: Vec<String>,
    pub(crate) answers: Vec<Vec<String>>,
    /// The numbers of the formulae that it uses, type declarations not counting.
    pub(crate) inputs: Vec<u32>,
    pub(crate) uses_conjecture: bool,
}

impl Proof {
    /// The steps, parents first. The last one is `$false`.
    pub fn steps(&self) -> &[ProofStep] {
        &self.steps
    }

    /// The names of the problem's formulae that it assumes, as TPTP spells them. A conjecture is not assumed.
    pub fn axioms(&self) -> &[String] {
        &self.axioms
    }

    /// For a `question`, tuples of terms for its outer existential variables, of which at least one is an
    /// answer. A variable in them stands for any term. Empty if the proof gives no answer.
    pub fn answers(&self) -> &[Vec<String>] {
        &self.answers
    }
}

impl fmt::Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.declarations)?;
        self.steps.iter().try_for_each(|step| writeln!(f, "{step}"))
    }
}

/// A formula of a [`Proof`] and its justification. It displays as an annotated formula.
#[derive(Clone, Debug)]
pub struct ProofStep {
    pub(crate) language: Language,
    pub(crate) name: String,
    pub(crate) role: String,
    pub(crate) formula: String,
    pub(crate) rule: Option<&'static str>,
    pub(crate) parents: Vec<String>,
    pub(crate) source: String,
}

impl ProofStep {
    /// Its name, which no other step has. A formula of the problem keeps its own, unless that is taken.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its TPTP role.
    pub fn role(&self) -> &str {
        &self.role
    }

    /// The formula, in TPTP syntax.
    pub fn formula(&self) -> &str {
        &self.formula
    }

    /// The name of the inference rule, `definition` or `tautology`; `None` for a formula of the problem. Rules may change
    /// between releases.
    pub fn rule(&self) -> Option<&str> {
        self.rule
    }

    /// The names of the steps that it is inferred from.
    pub fn parents(&self) -> &[String] {
        &self.parents
    }
}

impl fmt::Display for ProofStep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}({}, {}, {}, {}).", self.language, self.name, self.role, self.formula, self.source)
    }
}
