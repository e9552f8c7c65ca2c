//! The domains and the definitions by cases that a model states.

use std::collections::{BTreeMap, BTreeSet};

use crate::arithmetic;
use crate::logic::{Formula, Meaning, Signature, Sort, Symbol, Term};
use crate::model::reading::enumeration;

/// What `$true` is to an atom that holds, this is to one that does not.
pub(super) const FALSE: Symbol = Symbol { meaning: Meaning::Distinct, ..Symbol::TRUE };

#[derive(Default)]
pub(super) struct Definitions {
    pub domains: BTreeMap<Sort, Vec<Term>>,
    /// For a sort that is a copy of the integers, the function that gives the element of each number.
    pub numberings: BTreeMap<Sort, Symbol>,
    /// The constants of all domains, which are taken to be different, and those functions, which are taken to be one-to-one.
    pub elements: BTreeSet<Symbol>,
    pub rules: BTreeMap<Symbol, Vec<Rule>>,
}

/// An application has the value if its arguments match the patterns and the guard holds. Each free variable
/// is one of the patterns, or the number of one.
pub(super) struct Rule {
    pub patterns: Vec<Term>,
    pub guard: Formula,
    pub value: Term,
}

/// The `f` of `! [X] : ? [I: $int] : f(I) = X`.
fn numbering(formula: &Formula) -> Option<Symbol> {
    let (elements, body) = formula.prefix(true);
    let (numbers, Formula::Literal(equation)) = body.prefix(false) else { return None };
    let (&[element], &[number]) = (&elements[..], &numbers[..]) else { return None };
    let [image, _] = equation.turns().find(|[_, side]| side.var() == Some(element))?;
    let fits = equation.positive && number.sort == Sort::INTEGER && image.args() == [Term::Var(number)];
    image.head().filter(|head| fits && head.meaning == Meaning::Free && !head.sort.is_numeric())
}

impl Definitions {
    pub(super) fn read(formulae: &[&Formula], signature: &Signature) -> Self {
        let mut this = Self::default();
        let conjuncts: Vec<_> = formulae.iter().flat_map(|formula| formula.operands(true)).collect();
        for (sort, elements) in conjuncts.iter().filter_map(|it| enumeration(it)) {
            let symbols = || elements.iter().filter_map(Term::head);
            if !sort.is_numeric()
                && !this.domains.contains_key(&sort)
                && symbols().all(|it| it.meaning != Meaning::Interpreted)
            {
                this.elements.extend(symbols());
                this.domains.insert(sort, Vec::from_iter(BTreeSet::from_iter(elements)));
            }
        }
        for function in conjuncts.iter().filter_map(|it| numbering(it)) {
            if !this.domains.contains_key(&function.sort) && !this.numberings.contains_key(&function.sort) {
                this.elements.insert(function);
                this.numberings.insert(function.sort, function);
            }
        }
        for conjunct in conjuncts {
            this.define(conjunct, signature);
        }
        this
    }

    /// `! [X] : (exception | f(X, 1) = t)`, with `p(X)`, `~p(X)` or `p(X) <=> F` in the place of the equation.
    fn define(&mut self, conjunct: &Formula, signature: &Signature) -> Option<()> {
        let (variables, body) = conjunct.prefix(true);
        let disjuncts = body.operands(false);
        let (last, exceptions) = disjuncts.split_last()?;
        if let Formula::Junction { all: true, parts } = last {
            // A conditional has a conjunct for each of its cases.
            for part in parts {
                let case = exceptions.iter().copied().chain([part]).cloned().collect();
                self.define(
                    &Formula::quantified(true, &variables, Formula::junction(false, case)),
                    signature,
                );
            }
            return Some(());
        }
        let guard = Formula::junction(true, exceptions.iter().map(|&it| it.clone().negated()).collect());
        let truth = |holds| Term::over(if holds { Symbol::TRUE } else { FALSE }, &[]);
        let (subject, cases) = match last {
            Formula::Literal(it) if !it.is_equation() => (&it.left, vec![(guard, truth(it.positive))]),
            Formula::Literal(it) if it.positive => {
                let [subject, value] = it.turns().find(|[side, _]| self.is_definable(side, signature))?;
                (subject, vec![(guard, value.clone())])
            }
            Formula::Iff(sides) => {
                let (it, condition) = [0, 1].into_iter().find_map(|side| match &sides[side] {
                    Formula::Literal(it) if !it.is_equation() && self.is_definable(&it.left, signature) => {
                        Some((it, &sides[1 - side]))
                    }
                    _ => None,
                })?;
                let both = Formula::junction(true, vec![guard.clone(), condition.clone()]);
                (&it.left, vec![(both, truth(it.positive)), (guard, truth(!it.positive))])
            }
            _ => return None,
        };
        let patterns = subject.args();
        if self.is_definable(subject, signature)
            && variables
                .iter()
                .all(|&var| patterns.iter().any(|it| self.number(it).unwrap_or(it).var() == Some(var)))
        {
            let rules =
                cases.into_iter().map(|(guard, value)| Rule { patterns: patterns.into(), guard, value });
            self.rules.entry(subject.head()?).or_default().extend(rules);
        }
        Some(())
    }

    /// The number of an element that is written by its number.
    pub(super) fn number<'t>(&self, element: &'t Term) -> Option<&'t Term> {
        element.args().first().filter(|_| self.numberings.get(&element.sort()).copied() == element.head())
    }

    /// Whether a model is free to choose the value of the term.
    fn is_definable(&self, term: &Term, signature: &Signature) -> bool {
        let is_free = |head: Symbol| head.meaning == Meaning::Free && !self.elements.contains(&head);
        term.head().is_some_and(is_free) || arithmetic::divides_by_zero(term, signature)
    }
}
