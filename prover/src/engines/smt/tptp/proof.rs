//! A refutation as steps: instances of the clauses, lemmas of arithmetic with equality, and one propositional step.

use rustc_hash::{FxHashMap, FxHashSet};
use solvers::sat::{Lit, Var};
use solvers::smt::{Atom, Expr, Origin, Solver};

use super::Writer;
use super::read;
use crate::clauses::{Derivation, InputClause, Rule, Step};
use crate::engines::smt::quantifiers::{Clause, Problem, Search, Source};
use crate::logic::{Literal, Term};

pub(super) fn enter(
    search: &mut Search,
    problem: &Problem,
    inputs: &[InputClause],
    writer: &mut Writer,
    derivation: &mut Derivation,
) -> Step {
    let mut core = search.solver.refutation();
    // The instances come first, so that the lemmas use their words.
    core.sort_by_key(|(_, origin)| *origin == Origin::Lemma);
    let (atoms, lemmas, steps) = Default::default();
    let mut proof = Proof { solver: &mut search.solver, writer, derivation, atoms, lemmas, steps };
    for (lits, origin) in core {
        let Origin::Given(label) = origin else {
            let literals = lits.iter().map(|&lit| proof.spell(lit)).collect();
            proof.lemma(literals);
            continue;
        };
        let step = match &search.sources[label] {
            Source::Instance(number, bindings) => {
                proof.instance(&inputs[*number], &problem.clauses[*number], bindings)
            }
            Source::Distinct(..) => {
                let literal = proof.spell(lits[0]);
                proof.derivation.infer(&[literal], Rule("distinctness"), &[])
            }
        };
        proof.steps.push(step);
    }
    proof.derivation.infer(&[], Rule("sat_refutation"), &proof.steps)
}

struct Proof<'a, 't> {
    solver: &'a mut Solver,
    writer: &'a mut Writer<'t>,
    derivation: &'a mut Derivation,
    /// The literal that stands for each propositional variable.
    atoms: FxHashMap<Var, Literal>,
    lemmas: FxHashSet<Vec<Literal>>,
    steps: Vec<Step>,
}

impl Proof<'_, '_> {
    fn spell(&mut self, lit: Lit) -> Literal {
        let meaning = self.solver.meaning(lit.var().positive());
        let atom =
            *self.atoms.entry(lit.var()).or_insert_with(|| self.writer.literal(&self.solver.exprs, meaning));
        if lit.is_positive() { atom } else { !atom }
    }

    fn lemma(&mut self, literals: Vec<Literal>) {
        if self.lemmas.insert(literals.clone()) {
            self.steps.push(self.derivation.tautology(&literals));
        }
    }

    /// Also gives the lemmas that lead from its literals to the solver's, where those are spelt otherwise.
    fn instance(&mut self, input: &InputClause, clause: &Clause, bindings: &[Expr]) -> Step {
        let mut images = FxHashMap::default();
        for side in input.literals.iter().flat_map(|literal| literal.sides()) {
            self.writer.terms.walk_variables(side, &mut |variable| _ = images.insert(variable, Term::TRUE));
        }
        for (variable, term) in &mut images {
            let image = self.solver.exprs.substitute(clause.images[variable.index()], bindings);
            *term = self.writer.term(&self.solver.exprs, image, read::sort(variable.variable_sort()));
        }
        let mut instantiate = |side| self.writer.terms.substitute(side, &mut |variable| images[&variable]);
        let literals: Vec<Literal> =
            input.literals.iter().map(|literal| literal.map(&mut instantiate)).collect();
        for (&literal, own) in literals.iter().zip(clause.instantiate(&mut self.solver.exprs, bindings)) {
            let lit = self.solver.lit(own);
            if self.solver.meaning(lit).atom == Atom::Holds(Expr::TRUE) {
                self.lemma(vec![!literal]);
                continue;
            }
            self.atoms.entry(lit.var()).or_insert(if lit.is_positive() { literal } else { !literal });
            let spelt = self.spell(lit);
            if spelt.canonical() != literal.canonical() {
                self.lemma(vec![!literal, spelt]);
            }
        }
        if images.is_empty() {
            input.step
        } else {
            self.derivation.infer(&literals, Rule("instantiation"), &[input.step])
        }
    }
}
