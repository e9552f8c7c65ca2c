//! The premises, run as a functional program. Its results only suggest conjectures, so it may be wrong.

use formats::smtlib::{Function, Op, Sort, Term, Terms};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use solvers::number::Rational;

/// The most steps of one call, and of all together.
const FUEL: u32 = 3_000;
const ALL_FUEL: u64 = 3_000_000;

/// Equal values are the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Value {
    Truth(bool),
    /// An integer, or an element of a free sort.
    Number(i32),
    /// The number of a constructor with its fields.
    Tree(u32),
}

pub(super) type Values = SmallVec<[Value; 4]>;
type Bindings = SmallVec<[(Term, Value); 8]>;

/// The left side is an application. It has the value of the right side, unless one of the exceptions holds.
pub(super) struct Rule {
    pub(super) left: Term,
    pub(super) right: Term,
    pub(super) exceptions: Vec<Term>,
}

/// The rules that the premises can be read as.
pub(super) fn rules(terms: &mut Terms, premises: &[Term]) -> Vec<Rule> {
    let (mut open, mut rules) = (Vec::from_iter(premises.iter().map(|&it| (it, Vec::new()))), Vec::new());
    for _ in 0..10_000 {
        let Some((formula, mut exceptions)) = open.pop() else { break };
        let (left, right) = match (terms.op(formula), terms.arguments(formula)) {
            (Op::Forall | Op::Or, [others @ .., last]) => {
                exceptions.extend(others.iter().filter(|_| terms.op(formula) == Op::Or));
                open.push((*last, exceptions));
                continue;
            }
            (Op::And, parts) => {
                open.extend(parts.iter().map(|&part| (part, exceptions.clone())));
                continue;
            }
            (Op::Equal, &[left, right]) => (left, right),
            (Op::Not, &[atom]) => (atom, terms.truth(false)),
            _ => (formula, terms.truth(true)),
        };
        rules.extend(matches!(terms.op(left), Op::Apply(_)).then_some(Rule { left, right, exceptions }));
    }
    rules.reverse();
    rules
}

pub(super) struct Evaluator<'a> {
    rules: FxHashMap<Op, Vec<&'a Rule>>,
    trees: Vec<(Function, Values)>,
    calls: FxHashMap<(Function, Values), Value>,
    fuel: u32,
    spent: u64,
}

impl<'a> Evaluator<'a> {
    pub(super) fn new(terms: &Terms, all: &'a [Rule]) -> Evaluator<'a> {
        let mut rules = FxHashMap::<_, Vec<_>>::default();
        all.iter().for_each(|rule| rules.entry(terms.op(rule.left)).or_default().push(rule));
        Evaluator { rules, trees: Vec::new(), calls: FxHashMap::default(), fuel: 0, spent: 0 }
    }

    pub(super) fn is_spent(&self) -> bool {
        self.spent > ALL_FUEL
    }

    /// A value with about so many constructors on a path.
    pub(super) fn random(
        &mut self,
        terms: &Terms,
        sort: Sort,
        depth: i32,
        random: &mut fastrand::Rng,
    ) -> Option<Value> {
        let constructors = terms.constructors(sort);
        if constructors.is_empty() {
            return Some(if sort == Sort::Bool {
                Value::Truth(random.bool())
            } else {
                Value::Number(random.i32(-2..4))
            });
        }
        let fields = |function| &terms.declaration(function).arguments;
        let mut choices = Vec::from_iter(constructors.iter().map(|it| it.function));
        random.shuffle(&mut choices);
        let function = choices.into_iter().max_by_key(|&it| fields(it).contains(&sort) == (depth > 0))?;
        self.spent += 1;
        if depth < -6 || self.is_spent() {
            return None;
        }
        let values = fields(function).iter().map(|&field| {
            let is_line = fields(function).iter().filter(|&&it| it == sort).count() == 1;
            let depth = match field == sort {
                true if is_line => depth - 1,
                true => depth - random.i32(1..3),
                false if terms.parts(field).iter().all(|&it| it == field) => random.i32(0..4),
                false => depth - 1,
            };
            self.random(terms, field, depth, random)
        });
        let values: Values = values.collect::<Option<_>>()?;
        self.operate(terms, Op::Apply(function), &values)
    }

    /// None if the rules do not say, or take too long.
    pub(super) fn operate(&mut self, terms: &Terms, op: Op, arguments: &[Value]) -> Option<Value> {
        (self.fuel, self.spent) = (FUEL, self.spent + 1);
        self.apply(terms, op, arguments)
    }

    fn apply(&mut self, terms: &Terms, op: Op, arguments: &[Value]) -> Option<Value> {
        use Value::{Number, Truth};
        let mut numbers =
            arguments.iter().map(|it| if let Number(number) = it { Some(*number) } else { None });
        Some(match (op, arguments) {
            (Op::Apply(function), _) => return self.call(terms, function, arguments),
            (Op::Truth(holds), _) => Truth(holds),
            (Op::Number(number), _) => {
                let number = Rational::from(terms.number(number).clone());
                Number((-16..=16).find(|&it| Rational::from(i64::from(it)) == number)?)
            }
            (Op::Not, [Truth(holds)]) => Truth(!holds),
            (Op::Equal, [left, right]) => Truth(left == right),
            (Op::AtMost, [Number(left), Number(right)]) => Truth(left <= right),
            (Op::Less, [Number(left), Number(right)]) => Truth(left < right),
            (Op::Negate, [Number(number)]) => Number(number.checked_neg()?),
            (Op::Add, _) => Number(numbers.try_fold(0, |sum, it| it?.checked_add(sum))?),
            (Op::Multiply, _) => Number(numbers.try_fold(1, |product, it| it?.checked_mul(product))?),
            _ => return None,
        })
    }

    fn call(&mut self, terms: &Terms, function: Function, arguments: &[Value]) -> Option<Value> {
        let key = (function, Values::from_slice(arguments));
        if let Some(&value) = self.calls.get(&key) {
            return Some(value);
        }
        let value = if terms
            .constructors(terms.declaration(function).result)
            .iter()
            .any(|it| it.function == function)
        {
            self.trees.push(key.clone());
            Value::Tree(self.trees.len() as u32 - 1)
        } else if let Some(field) = self.select(terms, function, arguments) {
            field
        } else {
            let count = self.rules.get(&Op::Apply(function))?.len();
            (0..count).find_map(|at| self.fire(terms, self.rules[&Op::Apply(function)][at], arguments))?
        };
        self.calls.insert(key, value);
        Some(value)
    }

    fn select(&self, terms: &Terms, selector: Function, arguments: &[Value]) -> Option<Value> {
        let &[Value::Tree(tree)] = arguments else { return None };
        let (function, fields) = &self.trees[tree as usize];
        let constructor = terms
            .constructors(terms.declaration(*function).result)
            .iter()
            .find(|it| it.function == *function)?;
        constructor.selectors.iter().position(|&it| it == selector).map(|at| fields[at])
    }

    fn fire(&mut self, terms: &Terms, rule: &Rule, arguments: &[Value]) -> Option<Value> {
        let mut bindings = Bindings::new();
        let fits = self.fit(terms, terms.arguments(rule.left), arguments, &mut bindings)
            && rule
                .exceptions
                .iter()
                .all(|&it| self.evaluate(terms, it, &bindings) == Some(Value::Truth(false)));
        if fits { self.evaluate(terms, rule.right, &bindings) } else { None }
    }

    fn fit(&mut self, terms: &Terms, patterns: &[Term], values: &[Value], bindings: &mut Bindings) -> bool {
        patterns.iter().zip(values).all(|(&pattern, &value)| match (terms.op(pattern), value) {
            (Op::Variable(_), _) if bindings.iter().all(|it| it.0 != pattern) => {
                bindings.push((pattern, value));
                true
            }
            (Op::Apply(wanted), Value::Tree(tree)) => {
                let (function, fields) = self.trees[tree as usize].clone();
                function == wanted && self.fit(terms, terms.arguments(pattern), &fields, bindings)
            }
            _ => self.evaluate(terms, pattern, bindings) == Some(value),
        })
    }

    fn evaluate(&mut self, terms: &Terms, term: Term, bindings: &Bindings) -> Option<Value> {
        (self.fuel, self.spent) = (self.fuel.checked_sub(1)?, self.spent + 1);
        let (op, parts) = (terms.op(term), terms.arguments(term));
        match op {
            Op::Variable(_) => bindings.iter().find(|it| it.0 == term).map(|it| it.1),
            Op::Ite => {
                let holds = self.evaluate(terms, parts[0], bindings)? == Value::Truth(true);
                self.evaluate(terms, parts[2 - usize::from(holds)], bindings)
            }
            Op::And | Op::Or => {
                let neutral = Some(Value::Truth(op == Op::And));
                parts
                    .iter()
                    .map(|&it| self.evaluate(terms, it, bindings))
                    .find(|&it| it != neutral)
                    .unwrap_or(neutral)
            }
            // A tester has selectors that say nothing of another constructor's value.
            Op::Equal if self.has_other_constructor(terms, parts, bindings) => Some(Value::Truth(false)),
            _ => {
                let values: Values =
                    parts.iter().map(|&it| self.evaluate(terms, it, bindings)).collect::<Option<_>>()?;
                self.apply(terms, op, &values)
            }
        }
    }

    fn has_other_constructor(&mut self, terms: &Terms, sides: &[Term], bindings: &Bindings) -> bool {
        let constructors = terms.constructors(terms.sort(sides[1]));
        constructors.iter().find(|it| terms.op(sides[1]) == Op::Apply(it.function)).is_some_and(|wanted| {
            let value = self.evaluate(terms, sides[0], bindings);
            matches!(value, Some(Value::Tree(tree)) if self.trees[tree as usize].0 != wanted.function)
        })
    }
}
