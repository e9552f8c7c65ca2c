//! From a theory's tokens to shared terms and simplified formulae.

use solvers::{Budget, Stop};

use crate::input::{Theory, Token};
use crate::logic::{
    Args, Formula, Junctor, Literal, Origin, Quantifier, Sort, Symbol, Term, Terms, VariableSupply,
};

/// Enters a symbol in the signature when it is first met, so that unselected axioms leave no trace.
pub(super) struct Lowering<'a> {
    theory: &'a Theory<'a>,
    /// By the theory's numbers; 0 until it is met.
    symbols: Vec<u32>,
    keeps_answers: bool,
}

impl<'a> Lowering<'a> {
    pub(super) fn new(theory: &'a Theory<'a>, keeps_answers: bool, terms: &mut Terms) -> Self {
        for name in theory.declared_sorts() {
            terms.signature.add_sort(name).expect("a theory has no more sorts than a signature");
        }
        Lowering { theory, symbols: vec![0; theory.symbol_count()], keeps_answers }
    }

    fn cursor<'b>(&'b mut self, terms: &'b mut Terms, budget: &'b mut Budget) -> Cursor<'a, 'b> {
        let (supply, free, bound) = Default::default();
        Cursor { lowering: self, terms, budget, tokens: &[], supply, free, bound }
    }

    /// The literals of a formula that is written as a clause without truth constants.
    pub(super) fn clause(
        &mut self,
        index: u32,
        terms: &mut Terms,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Literal>>, Stop> {
        let mut cursor = self.cursor(terms, budget);
        cursor.open(index)?;
        cursor.bind(Quantifier::Forall)?;
        let length = if let Token::Junction(Junctor::Or, length) = cursor.tokens[0] {
            cursor.next();
            length
        } else {
            1
        };
        let plain = |token: &Token| {
            matches!(
                token,
                Token::Not
                    | Token::Equal
                    | Token::Symbol(_)
                    | Token::Numeral(_)
                    | Token::Operation(_)
                    | Token::Free(_)
                    | Token::Bound(_)
            )
        };
        if length == 0 || !cursor.tokens.iter().all(|token| plain(token) && !cursor.is_answer(*token)) {
            return Ok(None);
        }
        let mut literals = Vec::with_capacity(length as usize);
        for _ in 0..length {
            let positive = cursor.sign(true);
            literals.push(cursor.literal(positive)?);
        }
        Ok(Some(literals))
    }

    /// The universal closure of a formula.
    pub(super) fn formula(
        &mut self,
        index: u32,
        terms: &mut Terms,
        budget: &mut Budget,
    ) -> Result<Formula, Stop> {
        let mut cursor = self.cursor(terms, budget);
        cursor.open(index)?;
        Ok(cursor.formula(true, true)?.closed(terms))
    }

    /// The terms of each pattern that a script gives a formula.
    pub(super) fn patterns(
        &mut self,
        index: u32,
        terms: &mut Terms,
        budget: &mut Budget,
    ) -> Result<Vec<Args>, Stop> {
        let patterns = self.theory.patterns.get(&index).into_iter().flatten();
        let pattern = |tokens| {
            let mut cursor = Cursor { tokens, ..self.cursor(terms, budget) };
            cursor.bind(Quantifier::Forall)?;
            Ok(std::iter::from_fn(|| (!cursor.tokens.is_empty()).then(|| cursor.term())).collect())
        };
        patterns.map(|tokens| &**tokens).map(pattern).collect()
    }

    /// The negation of the conjunction of the conjectures. With `answers` there is just one, and its outer
    /// existential variables go into an answer literal.
    pub(super) fn negation(
        &mut self,
        conjectures: &[u32],
        answers: bool,
        terms: &mut Terms,
        budget: &mut Budget,
    ) -> Result<Formula, Stop> {
        let mut cursor = self.cursor(terms, budget);
        let mut parts = Vec::new();
        for &index in conjectures {
            cursor.open(index)?;
            let asked = if answers { cursor.bind(Quantifier::Exists)? } else { Args::new() };
            let mut formula = cursor.formula(false, conjectures.len() == 1)?;
            let terms = &mut *cursor.terms;
            if !asked.is_empty() {
                let sorts: Vec<Sort> = asked.iter().map(|variable| variable.variable_sort()).collect();
                let answer = terms.signature.add(Origin::Answer, &sorts, Sort::BOOLEAN);
                let answer = Literal::predicate(true, terms.apply(answer, &asked));
                formula =
                    Formula::junction(terms, Junctor::Or, vec![formula, Formula::literal(terms, answer)]);
                formula = Formula::quantified(terms, Quantifier::Forall, &asked, formula);
            }
            parts.push(Formula::quantified(terms, Quantifier::Exists, &cursor.free, formula));
        }
        Ok(Formula::junction(terms, Junctor::Or, parts))
    }
}

struct Cursor<'a, 'b> {
    lowering: &'b mut Lowering<'a>,
    terms: &'b mut Terms,
    budget: &'b mut Budget,
    tokens: &'a [Token],
    supply: VariableSupply,
    free: Args,
    /// The variables in scope, outermost first.
    bound: Args,
}

impl Cursor<'_, '_> {
    fn open(&mut self, index: u32) -> Result<(), Stop> {
        let theory = self.lowering.theory;
        self.tokens = theory.tokens(index);
        self.budget.spend(10 + self.tokens.len() as u64)?;
        self.bound.clear();
        let free = (0..theory.input(index).free).map(|_| self.supply.fresh(Sort::INDIVIDUAL));
        self.free = free.collect::<Result<_, _>>()?;
        Ok(())
    }

    fn next(&mut self) -> Token {
        let token = self.tokens[0];
        self.tokens = &self.tokens[1..];
        token
    }

    fn is_answer(&self, token: Token) -> bool {
        matches!(token, Token::Symbol(number) if self.lowering.theory.symbol(number).origin == Origin::Answer)
    }

    /// Reads any negations.
    fn sign(&mut self, mut positive: bool) -> bool {
        while self.tokens[0] == Token::Not {
            self.next();
            positive = !positive;
        }
        positive
    }

    /// Reads any quantifiers of this kind, and brings their variables into scope.
    fn bind(&mut self, quantifier: Quantifier) -> Result<Args, Stop> {
        let outer = self.bound.len();
        while let Token::Quantifier(next, sort) = self.tokens[0]
            && next == quantifier
        {
            self.next();
            self.bound.push(self.supply.fresh(sort)?);
        }
        Ok(Args::from_slice(&self.bound[outer..]))
    }

    /// `top` tells whether only conjunctions lie above it.
    fn formula(&mut self, positive: bool, top: bool) -> Result<Formula, Stop> {
        let positive = self.sign(positive);
        let formula = match self.tokens[0] {
            Token::Junction(junctor, _) => {
                let (junctor, mut parts) = (junctor.signed(positive), Vec::new());
                let top = top && junctor == Junctor::And && self.free.is_empty() && self.bound.is_empty();
                self.gather(junctor, positive, top, &mut parts)?;
                Formula::junction(self.terms, junctor, parts)
            }
            Token::Equivalent => {
                self.next();
                let sides = [self.formula(true, false)?, self.formula(true, false)?];
                Formula::equivalence(self.terms, positive, sides)
            }
            Token::Quantifier(quantifier, _) => {
                let variables = self.bind(quantifier)?;
                let body = self.formula(positive, false)?;
                self.bound.truncate(self.bound.len() - variables.len());
                Formula::quantified(self.terms, quantifier.signed(positive), &variables, body)
            }
            Token::Distinct(count) => {
                self.next();
                let arguments: Args = (0..count).map(|_| self.term()).collect();
                let mut parts = Vec::new();
                for (at, &right) in arguments.iter().enumerate() {
                    for &left in &arguments[..at] {
                        parts.push(Formula::literal(self.terms, Literal::equation(!positive, left, right)));
                        self.budget.spend(self.terms.take_work())?;
                    }
                }
                Formula::junction(self.terms, Junctor::And.signed(positive), parts)
            }
            token if self.is_answer(token) && !self.lowering.keeps_answers => {
                let Token::Symbol(answer) = self.next() else { unreachable!("an answer is a symbol") };
                (0..self.lowering.theory.symbol(answer).arity()).for_each(|_| _ = self.term());
                Formula::junction(self.terms, Junctor::Or.signed(positive), Vec::new())
            }
            _ => {
                let literal = self.literal(positive)?;
                Formula::literal(self.terms, literal)
            }
        };
        self.budget.spend(self.terms.take_work())?;
        Ok(formula)
    }

    /// Reads the parts of nested junctions into one list.
    fn gather(
        &mut self,
        junctor: Junctor,
        positive: bool,
        top: bool,
        parts: &mut Vec<Formula>,
    ) -> Result<(), Stop> {
        let positive = self.sign(positive);
        match self.tokens[0] {
            Token::Junction(inner, length) if inner.signed(positive) == junctor => {
                self.next();
                (0..length).try_for_each(|_| self.gather(junctor, positive, top, parts))
            }
            _ => {
                if top {
                    // Closed conjuncts are clausified apart, so any number of them has enough variables.
                    self.supply = VariableSupply::default();
                }
                parts.push(self.formula(positive, false)?);
                Ok(())
            }
        }
    }

    fn literal(&mut self, positive: bool) -> Result<Literal, Stop> {
        self.budget.spend(self.terms.take_work())?;
        if self.tokens[0] != Token::Equal {
            return Ok(Literal::predicate(positive, self.term()));
        }
        self.next();
        Ok(Literal::equation(positive, self.term(), self.term()))
    }

    fn term(&mut self) -> Term {
        match self.next() {
            Token::Free(index) => self.free[index as usize],
            Token::Bound(level) => self.bound[level as usize],
            Token::Symbol(number) => {
                let symbol = self.symbol(number);
                let arguments: Args =
                    (0..self.terms.signature[symbol].arity()).map(|_| self.term()).collect();
                self.terms.apply(symbol, &arguments)
            }
            Token::Numeral(index) => {
                let (value, sort) = self.lowering.theory.number(index);
                self.terms.numeral(value, *sort)
            }
            Token::Operation(operation) => {
                let arguments: Args = (0..operation.arity()).map(|_| self.term()).collect();
                self.terms.operate(operation, &arguments)
            }
            token => unreachable!("{token:?} starts no term"),
        }
    }

    fn symbol(&mut self, number: u32) -> Symbol {
        let slot = &mut self.lowering.symbols[number as usize];
        if *slot == 0 {
            self.terms.tick(10);
            *slot = self.terms.signature.declare(self.lowering.theory.symbol(number).clone()).0;
        }
        Symbol(*slot)
    }
}
