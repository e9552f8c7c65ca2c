//! From a solution of the encoding to one of the problem, in THF. Each first-order symbol is read as the term that
//! it means, so that beta reduction removes the encoding.

use rustc_hash::{FxHashMap, FxHashSet};
use tptp_parser::{Annotated, Expr, Kind as Syntax, Language, Problem, Role as Written};

use super::derivation::{Derivation, Fact, Origin, Step};
use super::encoding::Encoding;
use super::lambda::{Kind, Symbol, Term, Terms};
use super::printer::Printer;
use super::read::{Input, Meaning, Reader, spelling};
use crate::input::Role;
use crate::proof::{Proof, ProofStep};

/// The most symbols in the formulae of a proof. Shared terms can make a short search print without end.
const LONGEST_PROOF: u64 = 5_000_000;

/// A first-order solution, with what each of its formulae and names means.
pub(super) struct Decoded<'p> {
    pub(super) formulae: Vec<(Annotated<'p>, Term)>,
    meanings: FxHashMap<&'p str, Meaning>,
}

impl Decoded<'_> {
    /// The formulae of a model that have this subrole.
    pub(super) fn part(&self, subrole: &str) -> Vec<Term> {
        let is_wanted = |annotated: &Annotated| annotated.subrole().and_then(spelling) == Some(subrole);
        self.formulae
            .iter()
            .filter(|(annotated, _)| is_wanted(annotated))
            .map(|&(_, formula)| formula)
            .collect()
    }
}

pub(super) fn decode<'p>(
    terms: &mut Terms,
    encoding: &'p Encoding,
    solution: &'p Problem,
) -> Option<Decoded<'p>> {
    let mut reader = Reader::new(terms);
    reader.meanings.extend(encoding.sorts.iter().map(|(name, ty)| (&**name, Meaning::Type(*ty))));
    reader.meanings.extend(encoding.symbols.iter().map(|(name, term)| (&**name, Meaning::Term(*term))));
    let mut formulae = Vec::new();
    for annotated in solution.formulae() {
        if annotated.role() == Written::Type {
            reader.declaration(annotated, Kind::Fresh).ok()?;
        } else {
            formulae.push((annotated, reader.input(annotated, Role::Axiom).ok()?.formula));
        }
    }
    Some(Decoded { formulae, meanings: reader.meanings })
}

/// Writes the derivation of the facts that a first-order proof uses, and then that proof.
pub(super) struct Writer<'t, 'b> {
    pub(super) printer: Printer<'t, 'b>,
    pub(super) derivation: &'t Derivation,
    pub(super) inputs: &'t [Input<'t>],
}

/// The number of the fact that a leaf of the first-order proof is.
fn fact_number(step: &ProofStep) -> Option<usize> {
    step.name().strip_prefix('a').filter(|_| step.rule().is_none())?.parse().ok()
}

fn inference(rule: &str, info: &str, parents: &[String]) -> String {
    format!("inference({rule},[{info}],[{}])", parents.join(","))
}

const THEOREM: &str = "status(thm)";

impl Writer<'_, '_> {
    /// The proof, and whether it uses a conjecture.
    pub(super) fn proof(mut self, facts: &[Fact], proof: &Proof, decoded: &Decoded) -> Option<(Proof, bool)> {
        let ancestry =
            self.derivation.ancestry(proof.steps().iter().filter_map(fact_number).map(|at| facts[at].step));
        let formulae = ancestry.iter().map(|&step| self.derivation[step].formula);
        if formulae.map(|formula| u64::from(self.printer.terms.size(formula))).sum::<u64>() > LONGEST_PROOF {
            return None;
        }
        let signature = &self.printer.terms.signature;
        let declared = signature.symbols().filter(|&symbol| signature[symbol].kind == Kind::Declared);
        let declared: FxHashMap<_, _> =
            declared.map(|symbol| (signature[symbol].name.clone(), symbol)).collect();
        let (mut steps, mut names, mut taken) = (Vec::new(), FxHashMap::default(), FxHashSet::default());
        let (mut axioms, mut uses_conjecture) = (Vec::new(), false);
        for step in ancestry {
            let written = if let Origin::Input(index) = self.derivation[step].origin {
                let Input { annotated, role, .. } = self.inputs[index];
                for name in annotated.formula().descendants().filter_map(spelling) {
                    declared.get(name).map(|&symbol| self.printer.name(symbol));
                }
                let own = annotated.problem().spelling(annotated.name());
                let is_new = taken.insert(own);
                uses_conjecture |= role.is_conjecture();
                axioms.extend((is_new && !role.is_conjecture()).then(|| own.to_string()));
                ProofStep::leaf(annotated, if is_new { own.into() } else { self.printer.fresh("s") })
            } else {
                self.step(step, &names)
            };
            names.insert(step, written.name.clone());
            steps.push(written);
        }
        let mut renamed = FxHashMap::<&str, String>::default();
        for (step, &(annotated, formula)) in proof.steps().iter().zip(&decoded.formulae) {
            if let Some(at) = fact_number(step) {
                renamed.insert(step.name(), names[&facts[at].step].clone());
                continue;
            }
            let parents = step.parents().iter().map(|parent| renamed[&**parent].clone()).collect();
            let (role, rule, source) = match (step.rule, annotated.source()) {
                (Some(rule), Some(source)) => (step.role(), rule, self.source(source, decoded, &renamed)?),
                _ => ("plain", "tautology", inference("tautology", THEOREM, &[])),
            };
            let formula = self.printer.term(formula);
            let written = self.derived(role, formula, rule, parents, source);
            renamed.insert(step.name(), written.name.clone());
            steps.push(written);
        }
        let declarations = self.printer.declarations();
        Some((
            Proof { declarations, steps, axioms, answers: Vec::new(), inputs: Vec::new() },
            uses_conjecture,
        ))
    }

    fn step(&mut self, step: Step, names: &FxHashMap<Step, String>) -> ProofStep {
        let node = &self.derivation[step];
        let parents: Vec<String> = node.parents.iter().map(|parent| names[parent].clone()).collect();
        let (inputs, derivation) = (self.inputs, self.derivation);
        let leaves = node.parents.iter().filter_map(|&parent| match derivation[parent].origin {
            Origin::Input(index) => Some(&inputs[index]),
            _ => None,
        });
        let leaves: Vec<&Input> = leaves.collect();
        let (rule, info) = match &node.origin {
            Origin::Input(_) => unreachable!("a leaf is written as it stands"),
            Origin::Negation => {
                let source = inference("negated_conjecture", "status(cth)", &parents);
                // A term has no quantifiers over types, so the text is negated.
                let (language, formula) = if leaves.iter().any(|leaf| !leaf.witnesses.is_empty()) {
                    let all: Vec<String> =
                        leaves.iter().map(|leaf| format!("({})", leaf.annotated.formula())).collect();
                    (leaves[0].annotated.language(), format!("~ ({})", all.join(" & ")))
                } else {
                    (Language::Thf, self.printer.term(node.formula))
                };
                return ProofStep {
                    language,
                    ..self.derived("negated_conjecture", formula, "negated_conjecture", parents, source)
                };
            }
            Origin::Definition(symbol) => {
                let source =
                    format!("introduced(definition,[{}],[])", self.new_symbols("definition", &[*symbol]));
                let formula = self.printer.term(node.formula);
                return self.derived("definition", formula, "definition", parents, source);
            }
            Origin::Inference(rule) => (*rule, THEOREM.into()),
            Origin::Skolemisation(symbols) => {
                ("skolemize", format!("status(esa),{}", self.new_symbols("skolem", symbols)))
            }
            Origin::TypeInstance(types) => {
                let bind = |(name, &ty)| format!(",bind({name},$thf({}))", self.printer.ty(ty));
                (
                    "type_instantiation",
                    THEOREM.to_string()
                        + &leaves[0].parameters.iter().zip(types).map(bind).collect::<String>(),
                )
            }
            Origin::Instance { variables, images } => {
                self.printer.scope.clone_from(variables);
                let bind = |(at, &image)| format!(",bind(X{at},$thf({}))", self.printer.term(image));
                let bindings: String = images.iter().enumerate().map(bind).collect();
                self.printer.scope.clear();
                ("instantiation", THEOREM.to_string() + &bindings)
            }
        };
        let (formula, source) = (self.printer.term(node.formula), inference(rule, &info, &parents));
        self.derived("plain", formula, rule, parents, source)
    }

    fn new_symbols(&mut self, kind: &str, symbols: &[Symbol]) -> String {
        let names: Vec<_> = symbols.iter().map(|&symbol| self.printer.name(symbol)).collect();
        format!("new_symbols({kind},[{}])", names.join(","))
    }

    fn derived(
        &mut self,
        role: &str,
        formula: String,
        rule: &'static str,
        parents: Vec<String>,
        source: String,
    ) -> ProofStep {
        let name = self.printer.fresh("s");
        ProofStep {
            language: Language::Thf,
            name,
            role: role.into(),
            formula,
            rule: Some(rule),
            parents,
            source,
        }
    }

    /// A first-order step's source with the new names of steps and symbols. None for a part that speaks of
    /// first-order terms.
    fn source(
        &mut self,
        source: Expr,
        decoded: &Decoded,
        renamed: &FxHashMap<&str, String>,
    ) -> Option<String> {
        let mut parts = || {
            let parts = source.children().iter().filter_map(|part| self.source(part, decoded, renamed));
            parts.collect::<Vec<_>>().join(",")
        };
        match (source.kind(), spelling(source)) {
            (Syntax::Tuple(_), _) => Some(format!("[{}]", parts())),
            (Syntax::Symbol(_, arguments), Some(name)) if arguments.is_empty() => {
                Some(match decoded.meanings.get(name) {
                    Some(&Meaning::Symbol(symbol)) => self.printer.name(symbol).to_string(),
                    _ => renamed.get(name).map_or(name, String::as_str).into(),
                })
            }
            (_, Some(name @ ("inference" | "introduced" | "status" | "theory" | "new_symbols"))) => {
                Some(format!("{name}({})", parts()))
            }
            _ => None,
        }
    }
}
