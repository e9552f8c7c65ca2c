//! The words that clients look for: Sledgehammer (`sledgehammer_atp_systems.ML`, `atp_proof.ML`), Naproche
//! (`Naproche/Prover.hs`), CoqHammer (`provers.ml`), lean-auto (`Solver/TPTP.lean`, `Parser/TPTP.lean`) and Why3's drivers.

use std::fmt;

use prover::{ProofStep, Solution};
use tptp_parser::szs::Status;

use super::{Dialect, Manner};

/// A problem's status line, with the remark that clients look for before it. Showing it does not allocate.
pub(in crate::prove) struct StatusLine<'a>(pub Dialect, pub Status, pub &'a str);

impl fmt::Display for StatusLine<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use Dialect::*;
        use Status::*;
        let &StatusLine(dialect, status, name) = self;
        let is_proved = matches!(status, Theorem | Unsatisfiable | ContradictoryAxioms);
        let (remarks, status): (&[&str], _) = match (dialect, status) {
            (Smtcomp, _) if is_proved => return writeln!(f, "unsat"),
            (Smtcomp, CounterSatisfiable | Satisfiable) => return writeln!(f, "sat"),
            (Smtcomp, _) => return writeln!(f, "unknown"),
            (E2 | E3, _) if is_proved => (&["Proof found!"], status),
            (E2 | E3, CounterSatisfiable | Satisfiable | GaveUp) => (&["No proof found!"], status),
            (E2 | E3, Timeout) => {
                (&["Failure: Resource limit exceeded (time)", "CPU time limit exceeded"], ResourceOut)
            }
            (E2 | E3, MemoryOut) => (&["Out of Memory"], ResourceOut),
            (Vampire, _) if is_proved => (&["Refutation found. Thanks to Tanya!"], status),
            (Vampire, Timeout) => (&["Time limit reached!"], status),
            // Naproche knows no other way for Vampire to fail.
            (Vampire, GaveUp) => (&["Refutation not found, incomplete strategy"], Timeout),
            (Vampire, MemoryOut) => (&["Memory limit exceeded!"], Timeout),
            _ => (&[], status),
        };
        remarks.iter().try_for_each(|remark| writeln!(f, "{} {remark}", dialect.sign()))?;
        writeln!(f, "{} SZS status {status} for {name}", dialect.sign())
    }
}

impl Manner {
    /// The SZS form of a solution, and its text.
    pub(in crate::prove) fn write(&self, solution: &Solution) -> (&'static str, String) {
        let (form, text) = (solution.form().name(), solution.to_string());
        let Solution::Proof(proof) = solution else { return (form, text) };
        if self.dialect == Dialect::Native {
            return (form, text);
        }
        // CoqHammer takes only names in quotes. It quotes all, E keeps them so, and Vampire adds them.
        let is_quoting =
            !self.dialect.is_e() || proof.steps().iter().any(|step| step.name().starts_with('\''));
        let lines = Vec::from_iter(text.lines());
        let declarations = lines[..lines.len() - proof.steps().len()].iter().map(|&line| line.into());
        let lines = declarations.chain(proof.steps().iter().map(|step| self.step(step, is_quoting)));
        (if self.dialect.is_e() { "CNFRefutation" } else { form }, lines.map(|line| line + "\n").collect())
    }

    fn step(&self, step: &ProofStep, is_quoting: bool) -> String {
        let line = step.to_string();
        let Some(rule) = step.rule() else {
            // The path ends with the last quote that is not escaped and that a comma follows.
            let mut ends = line.rmatch_indices("', ").map(|(at, _)| at);
            let end = ends.find(|&at| !line[..at].ends_with('\\')).expect("a leaf cites its file");
            let name = &line[end + 3..line.len() - 3];
            let quote = if is_quoting && name.starts_with(char::is_lowercase) { "'" } else { "" };
            // CoqHammer counts on the blank after the comma in E's proofs, and on its absence in Vampire's.
            let blank = if self.dialect.is_e() { " " } else { "" };
            return format!("{}',{blank}{quote}{name}{quote})).", &line[..end]);
        };
        // lean-auto alone sends THF without asking for a proof. It fails on an empty list or a choice, but needs only the leaves.
        let is_for_lean = self.solution.is_none() && line.starts_with("thf(");
        let line = match line.strip_suffix(",[])).") {
            // Sledgehammer stops reading, silently, at an `introduced` that has today's third argument.
            Some(start) if matches!(rule, "definition" | "tautology") && line.contains(", introduced(") => {
                format!("{start})).")
            }
            Some(start) if is_for_lean => {
                format!(
                    "{}introduced(tautology,[{rule}])).",
                    &start[..start.rfind("inference(").unwrap_or(0)]
                )
            }
            _ => line,
        };
        if is_for_lean && (line.contains("@+") || line.contains("@-")) { format!("% {line}") } else { line }
    }
}
