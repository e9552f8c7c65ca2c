//! The applicative encoding: facts without abstractions as a monomorphic first-order problem, in TFF.
//!
//! Each type is a sort. A constant is a symbol for each number of arguments that it is given, and a variable is
//! applied through a symbol for its type. So a problem that is first-order stays as it is. Every symbol means a
//! term and every added axiom is valid under that meaning, which makes a refutation one of the facts.

use rustc_hash::{FxHashMap, FxHashSet};

use super::derivation::Fact;
use super::lambda::{Kind, Node, Term, Terms, Type, View};
use crate::input::Role;

/// A first-order symbol.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    /// With so many arguments.
    Constant(Term, usize),
    /// Applies a function of this type.
    Apply(Type),
    /// Says that a truth value is true.
    Holds,
}

/// Whether something of type `$o` is a formula or a truth value. All else is a term.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Use {
    Formula,
    Term,
}

/// A first-order problem, in which fact `n` is called `aN`.
#[derive(Default)]
pub(super) struct Encoding {
    pub(super) text: String,
    /// What each sort and each symbol means.
    pub(super) sorts: Vec<(String, Type)>,
    pub(super) symbols: Vec<(String, Term)>,
    /// Whether a model of it is one of the facts.
    pub(super) is_exact: bool,
}

struct Encoder<'t, 'b> {
    terms: &'t mut Terms<'b>,
    encoding: Encoding,
    sorts: FxHashMap<Type, usize>,
    symbols: FxHashMap<(Key, Use), usize>,
    keys: Vec<(Key, Use)>,
    /// The types of the quantified variables.
    quantified: FxHashSet<Type>,
}

/// With `partial`, each constant is also there with fewer arguments, wherever a variable could stand for that.
pub(super) fn encode(terms: &mut Terms, facts: &[Fact], partial: bool) -> Encoding {
    let (sorts, symbols, keys, quantified) = Default::default();
    let encoding = Encoding { is_exact: true, ..Encoding::default() };
    let mut encoder = Encoder { terms, encoding, sorts, symbols, keys, quantified };
    let mut body = String::new();
    for (number, fact) in facts.iter().enumerate() {
        let role = match fact.role {
            Role::Axiom => "axiom",
            Role::Hypothesis => "hypothesis",
            _ => "negated_conjecture",
        };
        body += &format!("tff(a{number},{role},");
        encoder.formula(&mut body, fact.formula);
        body += ").\n";
    }
    if partial {
        encoder.add_partial_applications();
    }
    let mut axioms = Vec::new();
    let mut done = 0;
    while let Some(&(key, usage)) = encoder.keys.get(done) {
        axioms.extend(encoder.bridge(key, usage));
        done += 1;
    }
    if encoder.sorts.contains_key(&Type::BOOLEAN) {
        axioms.extend(encoder.truth_values());
    }
    body.extend(axioms.iter().enumerate().map(|(number, axiom)| format!("tff(b{number},axiom,{axiom}).\n")));
    encoder.encoding.text += &body;
    // Writing, parsing and checking.
    encoder.terms.tick(4 * encoder.encoding.text.len() as u64);
    encoder.encoding
}

impl Encoder<'_, '_> {
    fn sort(&mut self, ty: Type) -> String {
        match ty {
            Type::INDIVIDUAL => return "$i".into(),
            Type::INTEGER => return "$int".into(),
            Type::RATIONAL => return "$rat".into(),
            Type::REAL => return "$real".into(),
            _ => {}
        }
        let Encoding { text, sorts, is_exact, .. } = &mut self.encoding;
        let number = *self.sorts.entry(ty).or_insert_with(|| {
            *is_exact &= ty != Type::BOOLEAN && self.terms.signature.arrow(ty).is_none();
            *text += &format!("tff(d,type,t{}:$tType).\n", sorts.len());
            sorts.push((format!("t{}", sorts.len()), ty));
            sorts.len() - 1
        });
        sorts[number].0.clone()
    }

    /// The types of the arguments and of the result.
    fn signature(&mut self, key: Key) -> (Vec<Type>, Type) {
        let signature = &mut self.terms.signature;
        match key {
            Key::Holds => (vec![Type::BOOLEAN], Type::BOOLEAN),
            Key::Apply(ty) => signature.arrow(ty).map_or((vec![ty], ty), |(from, to)| (vec![ty, from], to)),
            Key::Constant(constant, count) => {
                let (mut arguments, result) = self.terms.signature.uncurried(self.terms.ty(constant));
                let rest = arguments.split_off(count.min(arguments.len()));
                (arguments, self.terms.signature.function(&rest, result))
            }
        }
    }

    fn symbol(&mut self, key: Key, usage: Use) -> String {
        if let Some(&number) = self.symbols.get(&(key, usage)) {
            return self.encoding.symbols[number].0.clone();
        }
        let (arguments, result) = self.signature(key);
        let meaning = match key {
            Key::Constant(constant, _) => constant,
            _ => {
                let variable = self.terms.variable(arguments[0]);
                self.terms.lambda(&[variable], variable)
            }
        };
        let is_native =
            usage == Use::Formula || result != Type::BOOLEAN && self.terms.signature.arrow(result).is_none();
        if is_native
            && let (Some(symbol), Some(Kind::Interpreted | Kind::Distinct)) =
                (self.terms.symbol(meaning), self.terms.kind(meaning))
        {
            return self.terms.signature[symbol].name.to_string();
        }
        let arguments: Vec<String> = arguments.into_iter().map(|ty| self.sort(ty)).collect();
        let result = if usage == Use::Formula { "$o".into() } else { self.sort(result) };
        let name = format!("f{}", self.keys.len());
        self.encoding.text += &match arguments.len() {
            0 => format!("tff(d,type,{name}:{result}).\n"),
            _ => format!("tff(d,type,{name}:({})>{result}).\n", arguments.join("*")),
        };
        self.symbols.insert((key, usage), self.keys.len());
        self.keys.push((key, usage));
        self.encoding.symbols.push((name.clone(), meaning));
        name
    }

    fn formula(&mut self, out: &mut String, formula: Term) {
        let (sign, left, right) = match self.terms.view(formula) {
            View::Truth(value) => return out.push_str(if value { "$true" } else { "$false" }),
            View::Not(part) => {
                out.push_str("~ ");
                return self.formula(out, part);
            }
            View::Junction(and, ..) => {
                for (position, part) in self.terms.flattened(and, formula).into_iter().enumerate() {
                    out.push(if position == 0 {
                        '('
                    } else if and {
                        '&'
                    } else {
                        '|'
                    });
                    self.formula(out, part);
                    out.push(' ');
                }
                return out.push(')');
            }
            View::Quantified(universal, _) => {
                let (variables, body) = self.terms.prefix(universal, formula);
                out.push_str(if universal { "(! " } else { "(? " });
                for (position, variable) in variables.into_iter().enumerate() {
                    out.push(if position == 0 { '[' } else { ',' });
                    self.term(out, variable, Use::Term);
                    self.quantified.insert(self.terms.ty(variable));
                    out.extend([":", &self.sort(self.terms.ty(variable))]);
                }
                out.push_str("] : ");
                self.formula(out, body);
                return out.push(')');
            }
            View::Equal(left, right) if self.terms.ty(left) != Type::BOOLEAN => {
                for (before, side) in [('(', left), ('=', right)] {
                    out.push(before);
                    self.term(out, side, Use::Term);
                }
                return out.push(')');
            }
            View::Equal(left, right) => (" <=> ", left, right),
            View::Implies(left, right) => (" => ", left, right),
            View::If(..) => unreachable!("a normal form has no conditional formula"),
            View::Atom => return self.term(out, formula, Use::Formula),
        };
        for (before, side) in [("(", left), (sign, right)] {
            out.push_str(before);
            self.formula(out, side);
        }
        out.push(')');
    }

    fn term(&mut self, out: &mut String, term: Term, usage: Use) {
        self.terms.tick(10);
        let head = self.terms.head(term);
        let (key, arguments) = match (self.terms.node(head), self.terms.node(term)) {
            _ if self.terms.check().is_err() => return,
            (Node::Constant(..), _) => {
                let arguments = self.terms.arguments(term);
                (Key::Constant(head, arguments.len()), arguments)
            }
            (_, Node::Apply(function, argument)) => {
                (Key::Apply(self.terms.ty(function)), vec![function, argument])
            }
            _ if usage == Use::Formula => (Key::Holds, vec![term]),
            (_, Node::Free(number, _)) => return out.push_str(&format!("X{number}")),
            _ => unreachable!("abstractions have been lifted"),
        };
        out.push_str(&self.symbol(key, usage));
        for (position, &argument) in arguments.iter().enumerate() {
            out.push(if position == 0 { '(' } else { ',' });
            self.term(out, argument, Use::Term);
        }
        out.extend((!arguments.is_empty()).then_some(')'));
    }

    fn add_partial_applications(&mut self) {
        for (key, _) in self.keys.clone() {
            let Key::Constant(constant, count) = key else { continue };
            for fewer in (0..count).map(|count| Key::Constant(constant, count)) {
                let ty = self.signature(fewer).1;
                if self.quantified.contains(&ty) {
                    self.symbol(fewer, Use::Term);
                }
            }
        }
    }

    fn call(&mut self, key: Key, usage: Use, arguments: &[String]) -> String {
        let name = self.symbol(key, usage);
        if arguments.is_empty() { name } else { format!("{name}({})", arguments.join(",")) }
    }

    fn truth_value(&mut self, value: Term) -> String {
        self.symbol(Key::Constant(value, 0), Use::Term)
    }

    /// Ties a symbol to the one with a further argument, or a truth value to its formula.
    fn bridge(&mut self, key: Key, usage: Use) -> Option<String> {
        let (mut types, result) = self.signature(key);
        let mut variables: Vec<String> = (0..types.len()).map(|index| format!("X{index}")).collect();
        let term = self.call(key, usage, &variables);
        let body = match (key, self.terms.signature.arrow(result)) {
            (Key::Constant(constant, count), Some((from, to))) => {
                let (usage, sign) =
                    if to == Type::BOOLEAN { (Use::Formula, "<=>") } else { (Use::Term, "=") };
                let applied = self.call(Key::Apply(result), usage, &[term, format!("X{count}")]);
                types.push(from);
                variables.push(format!("X{count}"));
                format!(
                    "({applied} {sign} {})",
                    self.call(Key::Constant(constant, count + 1), usage, &variables)
                )
            }
            (Key::Constant(Term::TRUE | Term::FALSE, _), _) => return None,
            _ if result == Type::BOOLEAN && usage == Use::Term => {
                let atom = self.call(key, Use::Formula, &variables);
                let [yes, no] = [Term::TRUE, Term::FALSE].map(|value| self.truth_value(value));
                format!("((~ {atom} | {term} = {yes}) & ({atom} | {term} = {no}))")
            }
            _ => return None,
        };
        let bindings: Vec<String> =
            variables.iter().zip(types).map(|(name, ty)| format!("{name}:{}", self.sort(ty))).collect();
        Some(if bindings.is_empty() { body } else { format!("! [{}] : {body}", bindings.join(",")) })
    }

    /// That there are two truth values matters only where a quantifier ranges over them.
    fn truth_values(&mut self) -> Vec<String> {
        let [yes, no] = [Term::TRUE, Term::FALSE].map(|value| self.truth_value(value));
        if !self.quantified.contains(&Type::BOOLEAN) {
            return vec![format!("{yes} != {no}")];
        }
        let (holds, sort) = (self.symbol(Key::Holds, Use::Formula), self.sort(Type::BOOLEAN));
        let cases = format!("! [X:{sort}] : ((~ {holds}(X) | X = {yes}) & ({holds}(X) | X = {no}))");
        vec![format!("{holds}({yes})"), format!("~ {holds}({no})"), cases]
    }
}
