//! Takes a formula in negation normal form apart, until each quantifier over functions stands at the front of a
//! fact, where it can be instantiated. The rest of clausification is left to the first-order side.

use super::Translation;
use super::derivation::{Fact, Origin};
use super::instances::applied_variables;
use super::lambda::{Features, Term, Type, View};
use super::normal_form::normalise;

impl Translation<'_> {
    /// The facts that come of one.
    pub(super) fn prenex(&mut self, fact: Fact) -> Vec<Fact> {
        let fact = self.normalised(fact);
        self.split(fact)
    }

    fn normalised(&mut self, fact: Fact) -> Fact {
        let formula = normalise(&mut self.terms, fact.formula, self.options.extensional, self.is_opaque);
        self.derivation.infer(fact, formula, "nnf_transformation", &[])
    }

    pub(super) fn split(&mut self, fact: Fact) -> Vec<Fact> {
        let (mut done, mut pending) = (Vec::new(), vec![fact]);
        while let Some(fact) = pending.pop().filter(|_| self.terms.check().is_ok()) {
            match self.parts(fact) {
                Some(parts) => pending.extend(parts.into_iter().rev()),
                None => done.extend((fact.formula != Term::TRUE).then_some(fact)),
            }
        }
        done
    }

    /// Whether there is something in a formula to bring to the front.
    fn has_nested_quantifier(&self, formula: Term) -> bool {
        let feature = if self.options.skolemise { Features::QUANTIFIER } else { Features::HIGHER_QUANTIFIER };
        self.options.instances > 0 && self.terms.has(formula, feature)
    }

    /// None if the fact stays as it is.
    fn parts(&mut self, fact: Fact) -> Option<Vec<Fact>> {
        let is_open =
            matches!(self.terms.view(fact.formula), View::Junction(true, ..) | View::Quantified(false, _));
        if !is_open && !self.has_nested_quantifier(fact.formula) {
            return None;
        }
        if let Some(instance) = self.one_point(fact) {
            return Some(vec![self.normalised(instance)]);
        }
        let (mut variables, matrix) = self.terms.prefix(true, fact.formula);
        // A variable that is not applied gets no instances, which would hide the quantifiers within for good.
        let is_hiding =
            self.options.stock && applied_variables(&mut self.terms, &variables, matrix).is_empty();
        if variables.iter().any(|&variable| self.terms.is_function(variable)) && !is_hiding {
            // What depends on a function is Skolemised in each instance, where its witness is simpler.
            let outer = variables.len();
            let matrix = if self.options.rounds > 0 { self.pull(matrix, &mut variables) } else { matrix };
            let formula =
                (variables.len() > outer).then(|| self.terms.quantified(true, &variables, matrix))?;
            return Some(vec![self.derivation.infer(fact, formula, "prenexing", &[])]);
        }
        let mut disjuncts = self.terms.flattened(false, matrix);
        let mut hiding = Vec::new();
        for (at, &disjunct) in disjuncts.iter().enumerate() {
            let is_compound = matches!(self.terms.view(disjunct), View::Junction(..) | View::Quantified(..));
            hiding.extend((is_open || is_compound && self.has_nested_quantifier(disjunct)).then_some(at));
        }
        let &at = hiding.last()?;
        let part = disjuncts[at];
        let mut with = |this: &mut Self, part: Term| {
            disjuncts[at] = part;
            let matrix = this.terms.junction(false, &disjuncts);
            this.terms.closed(matrix)
        };
        Some(match self.terms.view(part) {
            _ if hiding.len() > 1 => {
                let (symbol, name) = self.witness("def", part, Type::BOOLEAN);
                let [definition, denial] = [self.terms.equal(name, part), self.terms.not(name)];
                let obligation = self.terms.junction(false, &[denial, part]);
                let [definition, obligation] =
                    [definition, obligation].map(|formula| self.terms.closed(formula));
                let definition = self.derivation.add(definition, Origin::Definition(symbol), &[]);
                let named = with(self, name);
                let obligation = self.derivation.infer(definition, obligation, "nnf_transformation", &[]);
                let named = self.derivation.infer(fact, named, "definition_folding", &[definition.step]);
                vec![named, Fact { role: fact.role, rank: fact.rank, ..obligation }]
            }
            View::Quantified(true, _) => {
                let body = self.terms.prefix(true, part).1;
                let formula = with(self, body);
                vec![self.derivation.infer(fact, formula, "prenexing", &[])]
            }
            View::Quantified(false, _) => {
                let (bound, body) = self.terms.prefix(false, part);
                let (mut symbols, mut images) = (Vec::new(), Vec::new());
                for variable in bound {
                    let (symbol, witness) = self.witness("sk", part, self.terms.ty(variable));
                    symbols.push(symbol);
                    images.push((variable, witness));
                }
                let body = self.terms.replace(body, &images);
                let formula = with(self, body);
                self.witnessed.push(Fact { formula: body, ..fact });
                vec![self.derivation.derive(fact, formula, Origin::Skolemisation(symbols))]
            }
            _ => {
                let conjuncts = self.terms.flattened(true, part);
                let last = conjuncts[conjuncts.len() - 1];
                let conjuncts = conjuncts.into_iter().map(|conjunct| {
                    // Of a negated implication, the conclusion comes last, and matters most.
                    let fact = Fact { rank: fact.rank.max(if conjunct == last { 0 } else { 8 }), ..fact };
                    let formula = with(self, conjunct);
                    self.derivation.infer(fact, formula, "split_conjunct", &[])
                });
                conjuncts.collect()
            }
        })
    }

    /// A fresh symbol, and its application to the free variables of `formula`, which has the type `ty`.
    fn witness(&mut self, prefix: &str, formula: Term, ty: Type) -> (super::lambda::Symbol, Term) {
        let variables = self.terms.free_variables(formula);
        let types: Vec<Type> = variables.iter().map(|&variable| self.terms.ty(variable)).collect();
        let ty = self.terms.signature.function(&types, ty);
        let constant = self.terms.fresh_constant(prefix, ty);
        (self.terms.symbol(constant).expect("it is a constant"), self.terms.apply(constant, &variables))
    }

    /// Opens the universal quantifiers that no other kind of quantifier lies above.
    fn pull(&mut self, formula: Term, variables: &mut Vec<Term>) -> Term {
        match self.terms.view(formula) {
            View::Junction(and, left, right) if self.terms.has(formula, Features::HIGHER_QUANTIFIER) => {
                let parts = [left, right].map(|part| self.pull(part, variables));
                self.terms.junction(and, &parts)
            }
            View::Quantified(true, predicate) if self.terms.has(formula, Features::HIGHER_QUANTIFIER) => {
                let (variable, body) = self.terms.open(predicate);
                variables.push(variable);
                self.pull(body, variables)
            }
            _ => formula,
        }
    }
}
