//! A proof in THF: the derivation of the facts that a first-order refutation uses, and then that refutation.

use rustc_hash::FxHashMap;
use tptp_parser::Language::Thf;

use super::decoding::Decoder;
use super::derivation::{Derivation, Fact, Origin, Step};
use super::lambda::{Kind, Symbol, Term};
use super::printer::Printer;
use super::read::{Input, spelling};
use crate::clauses::{self, Node};
use crate::logic::Literal;
use crate::proof::{Proof, Steps};

/// The most symbols in the formulae of a proof. Shared terms can make a short search print without end.
const LONGEST_PROOF: u64 = 5_000_000;

pub(super) struct Writer<'t, 'b> {
    pub(super) printer: Printer<'t, 'b>,
    pub(super) steps: Steps<'t>,
    pub(super) decoder: Decoder<'t>,
    pub(super) derivation: &'t Derivation,
    pub(super) inputs: &'t [Input<'t>],
}

impl Writer<'_, '_> {
    /// The proof that ends in `last`, unless it is too long.
    pub(super) fn proof(mut self, facts: &[Fact], last: clauses::Step) -> Option<Proof> {
        let encoded = &self.decoder.cnf.derivation;
        let fact = |step| match encoded.node(step) {
            Node::Input(index) => Some(facts.get(*index as usize)?.step),
            _ => None,
        };
        let refutation = encoded.ancestry(last);
        let ancestry = self.derivation.ancestry(refutation.iter().copied().filter_map(fact));
        let formulae = ancestry.iter().map(|&step| self.derivation[step].formula);
        if formulae.map(|formula| u64::from(self.printer.terms.size(formula))).sum::<u64>() > LONGEST_PROOF {
            return None;
        }
        let signature = &self.printer.terms.signature;
        let declared = signature.symbols().filter(|&symbol| signature[symbol].kind == Kind::Declared);
        let declared: FxHashMap<_, _> =
            declared.map(|symbol| (signature[symbol].name.clone(), symbol)).collect();
        let (mut names, mut encoded_names) =
            (FxHashMap::<_, String>::default(), FxHashMap::<_, String>::default());
        for step in ancestry {
            if let Origin::Input(index) = self.derivation[step].origin {
                for name in self.inputs[index].annotated.formula().descendants().filter_map(spelling) {
                    declared.get(name).map(|&symbol| self.printer.name(symbol));
                }
            }
            let parents = self.derivation[step].parents.iter().map(|parent| names[parent].clone()).collect();
            names.insert(step, self.translation_step(step, parents));
        }
        for step in refutation {
            let parents = encoded.node(step).distinct_parents().map(|it| encoded_names[it].clone()).collect();
            let name = match fact(step) {
                Some(step) => names[&step].clone(),
                None => self.first_order_step(encoded.node(step), facts.len(), parents),
            };
            encoded_names.insert(step, name);
        }
        Some(Proof { declarations: self.printer.declarations(), ..self.steps.proof })
    }

    fn translation_step(&mut self, step: Step, parents: Vec<String>) -> String {
        let (node, inputs, derivation) = (&self.derivation[step], self.inputs, self.derivation);
        let leaves = node.parents.iter().filter_map(|&parent| match derivation[parent].origin {
            Origin::Input(index) => Some(&inputs[index]),
            _ => None,
        });
        let leaves: Vec<&Input> = leaves.collect();
        let (rule, info) = match &node.origin {
            &Origin::Input(index) => {
                self.steps.proof.inputs.push(index as u32);
                return self.steps.leaf(inputs[index].annotated, inputs[index].role);
            }
            // A term has no quantifiers over types, so the text is negated.
            Origin::Negation if leaves.iter().any(|leaf| !leaf.witnesses.is_empty()) => {
                let all: Vec<String> =
                    leaves.iter().map(|it| format!("({})", it.annotated.formula())).collect();
                let formula = (leaves[0].annotated.language(), format!("~ ({})", all.join(" & ")));
                return self.steps.infer(formula, "negated_conjecture", "status(cth)", parents);
            }
            Origin::Negation => ("negated_conjecture", "status(cth)".into()),
            Origin::Definition(symbol) => return self.define(*symbol, node.formula),
            Origin::Inference(rule) => (*rule, Steps::THEOREM.into()),
            Origin::Skolemisation(symbols) => ("skolemize", self.skolemisation(symbols)),
            Origin::TypeInstance(types) => {
                let bind = |(name, &ty)| format!(",bind({name},$thf({}))", self.printer.ty(ty));
                let bindings: String = leaves[0].parameters.iter().zip(types).map(bind).collect();
                ("type_instantiation", Steps::THEOREM.to_string() + &bindings)
            }
            Origin::Instance { variables, images } => {
                self.printer.scope.clone_from(variables);
                let bind = |(at, &image)| format!(",bind(X{at},$thf({}))", self.printer.term(image));
                let bindings: String = images.iter().enumerate().map(bind).collect();
                self.printer.scope.clear();
                ("instantiation", Steps::THEOREM.to_string() + &bindings)
            }
        };
        self.steps.infer((Thf, self.printer.term(node.formula)), rule, &info, parents)
    }

    /// The encoding's axioms come after so many `facts`.
    fn first_order_step(&mut self, node: &Node, facts: usize, parents: Vec<String>) -> String {
        let (cnf, terms, decoder) = (self.decoder.cnf, &mut *self.printer.terms, &mut self.decoder);
        let (formula, rule) = match node {
            Node::Input(index) => (decoder.encoding.axioms[*index as usize - facts], "tautology"),
            Node::Negation(_) | Node::Induction(_) => unreachable!("an encoding has no conjecture"),
            Node::Formula { formula, rule, .. } => (decoder.formula(terms, formula), rule.0),
            Node::Clause { literals, rule, .. } => (decoder.clause(terms, literals), rule.0),
            Node::Skolemisation { formula, witnesses, .. } => {
                let symbols: Vec<_> =
                    witnesses.iter().map(|it| decoder.name(terms, cnf.terms.head(it.1))).collect();
                let (formula, info) = (decoder.formula(terms, formula), self.skolemisation(&symbols));
                return self.steps.infer((Thf, self.printer.term(formula)), "skolemize", &info, parents);
            }
            Node::Tautology(literals) => {
                let formula = decoder.clause(terms, literals);
                return self.steps.lemma((Thf, self.printer.term(formula)));
            }
            Node::Definition { name, formula } => {
                let (name, formula) = (decoder.name(terms, *name), decoder.formula(terms, formula));
                return self.define(name, formula);
            }
            Node::Component { name, literals } => {
                let (atom, clause) = (decoder.symbol(terms, *name), decoder.clause(terms, literals));
                let (name, formula) = (decoder.name(terms, *name), terms.equal(atom, clause));
                return self.define(name, formula);
            }
            &Node::Constant { name, term } => {
                let formula = decoder.clause(terms, &[Literal::equation(true, term, name)]);
                let name = decoder.name(terms, cnf.terms.head(name));
                return self.define(name, formula);
            }
        };
        self.steps.infer((Thf, self.printer.term(formula)), rule, Steps::THEOREM, parents)
    }

    fn define(&mut self, symbol: Symbol, formula: Term) -> String {
        self.steps.define(&self.printer.name(symbol), (Thf, self.printer.term(formula)))
    }

    fn skolemisation(&mut self, symbols: &[Symbol]) -> String {
        let names: Vec<_> = symbols.iter().map(|&symbol| self.printer.name(symbol)).collect();
        format!("status(esa),new_symbols(skolem,[{}])", names.join(","))
    }
}
