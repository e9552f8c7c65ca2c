//! From a derivation to a TSTP proof.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Printer, Proof, ProofStep};
use crate::clauses::{Cnf, Node, Rule, Step};
use crate::input::Theory;
use crate::logic::{Literal, Symbol};

/// The proof that ends in `last`.
pub(super) fn write(theory: &Theory, cnf: &Cnf, last: Step) -> Proof {
    let printer = Printer::new(Some(theory), &cnf.terms);
    let mut writer =
        Writer { theory, cnf, printer, names: FxHashMap::default(), taken: FxHashSet::default() };
    let (mut steps, mut inputs, mut axioms) = (Vec::new(), Vec::new(), Vec::new());
    for step in cnf.derivation.ancestry(last) {
        let node = cnf.derivation.node(step);
        if let Node::Input(index) = *node {
            inputs.push(index);
            axioms
                .extend((!theory.input(index).role.is_conjecture()).then(|| own_name(theory, index).into()));
        }
        let written = writer.step(node);
        writer.names.insert(step, written.name.clone());
        steps.push(written);
    }
    let mut printer = writer.printer;
    let mut answers = Vec::new();
    if let Node::Clause { literals, .. } = cnf.derivation.node(last) {
        debug_assert!(literals.iter().all(|&literal| printer.is_answer(literal)));
        for literal in literals {
            answers.push(cnf.terms.args(literal.left).iter().map(|&term| printer.term(term)).collect());
        }
    }
    let mut seen = FxHashSet::<String>::default();
    axioms.retain(|name: &String| seen.insert(name.clone()));
    Proof { declarations: printer.declarations(), steps, axioms, answers, inputs }
}

fn own_name<'a>(theory: &Theory<'a>, index: u32) -> &'a str {
    let formula = theory.annotated(index);
    formula.problem().spelling(formula.name())
}

struct Writer<'a> {
    theory: &'a Theory<'a>,
    cnf: &'a Cnf,
    printer: Printer<'a>,
    names: FxHashMap<Step, String>,
    /// The names of the leaves so far.
    taken: FxHashSet<&'a str>,
}

impl Writer<'_> {
    fn step(&mut self, node: &Node) -> ProofStep {
        const THEOREM: &str = "status(thm)";
        let terms = &self.cnf.terms;
        match node {
            Node::Input(index) => self.leaf(*index),
            Node::Negation(parents) => {
                let closure = |&parent: &Step| match self.cnf.derivation.node(parent) {
                    Node::Input(index) => self.theory.closure(*index),
                    _ => unreachable!("only inputs are negated"),
                };
                let all = parents.iter().map(closure).collect::<Vec<_>>().join(" & ");
                let formula = if parents.len() == 1 { format!("~ {all}") } else { format!("~ ({all})") };
                let step = self.inferred(node, formula, Rule("negated_conjecture"), "status(cth)");
                ProofStep { role: "negated_conjecture".into(), ..step }
            }
            Node::Formula { formula, rule, .. } => {
                let formula = self.printer.formula(formula);
                self.inferred(node, formula, *rule, THEOREM)
            }
            Node::Skolemisation { formula, witnesses, .. } => {
                let symbols: Vec<_> =
                    witnesses.iter().map(|&(_, term)| self.printer.name(terms.head(term))).collect();
                let mut info = format!("status(esa),new_symbols(skolem,[{}])", symbols.join(","));
                for &(variable, witness) in witnesses {
                    info += &format!(
                        ",skolemize({},{})",
                        self.printer.term(variable),
                        self.printer.term(witness)
                    );
                }
                let formula = self.printer.formula(formula);
                self.inferred(node, formula, Rule("skolemize"), &info)
            }
            Node::Clause { literals, rule, .. } => {
                let clause = self.printer.stated_clause(literals);
                ProofStep {
                    language: self.printer.clause_language(),
                    ..self.inferred(node, clause, *rule, THEOREM)
                }
            }
            Node::Tautology(literals) => {
                let clause = self.printer.stated_clause(literals);
                let source = "introduced(tautology,[theory(arithmetic)],[])".into();
                self.derived("plain", clause, "tautology", source)
            }
            Node::Definition { name, formula } => {
                let formula = self.printer.formula(formula);
                self.definition(*name, formula)
            }
            Node::Component { name, literals } => {
                let formula =
                    format!("{} <=> {}", self.printer.name(*name), self.printer.closed_clause(literals));
                self.definition(*name, formula)
            }
            Node::Constant { name, term } => {
                let formula = self.printer.clause(&[Literal::equation(true, *term, *name)]);
                self.definition(terms.head(*name), formula)
            }
        }
    }

    fn leaf(&mut self, index: u32) -> ProofStep {
        let (input, own) = (self.theory.annotated(index), own_name(self.theory, index));
        self.printer.cite(self.theory.symbols_of(index));
        ProofStep::leaf(input, if self.taken.insert(own) { own.into() } else { self.printer.fresh("s") })
    }

    fn inferred(&mut self, node: &Node, formula: String, Rule(rule): Rule, info: &str) -> ProofStep {
        let mut seen = FxHashSet::default();
        let parents = node.parents().iter().filter(|&parent| seen.insert(parent));
        let parents: Vec<String> = parents.map(|parent| self.names[parent].clone()).collect();
        let source = format!("inference({rule},[{info}],[{}])", parents.join(","));
        ProofStep { parents, ..self.derived("plain", formula, rule, source) }
    }

    fn definition(&mut self, symbol: Symbol, formula: String) -> ProofStep {
        let source =
            format!("introduced(definition,[new_symbols(definition,[{}])],[])", self.printer.name(symbol));
        self.derived("definition", formula, "definition", source)
    }

    fn derived(&mut self, role: &str, formula: String, rule: &'static str, source: String) -> ProofStep {
        let (language, name) = (self.printer.formula_language(), self.printer.fresh("s"));
        ProofStep {
            language,
            name,
            role: role.into(),
            formula,
            rule: Some(rule),
            parents: Vec::new(),
            source,
        }
    }
}
