//! Models of TF1 problems with polymorphic axioms, in which all types are one finite set.
//!
//! A structure of TF1 chooses the sets that type variables range over (Blanchette and Paskevich, "TFF1: the TPTP
//! typed first-order form with rank-1 polymorphism"). If it chooses just one, it is a model of the problem with its
//! types erased. That is no choice where numbers, truth values or tuples are among the types.
//!
//! Some read `$int` as a type of every problem. So a model is given only if an infinite one can be made of it: by
//! copying an element, or, for Horn formulae, as a power.

use solvers::{Budget, Stop};
use tptp_parser::{Language, Problem, Role};

use super::search;
use crate::engines::higher_order::lambda::{Kind, Node, Shape, Signature, Symbol, Term, Terms, Type, View};
use crate::engines::higher_order::read::Reader;
use crate::proof::Names;

/// `typed` has the symbols as the problems declare them.
pub(in crate::engines::higher_order) fn find_erased(
    problems: &[&Problem],
    typed: &Signature,
    any_conjecture: bool,
    budget: &mut Budget,
) -> Result<Option<String>, Stop> {
    let all = || problems.iter().flat_map(|problem| problem.formulae());
    let has = |word| problems.iter().any(|problem| problem.find_name(word).is_some());
    let is_plain = |symbol: Symbol| match (typed[symbol].kind, typed[symbol].ty) {
        (Kind::Declared, Some(ty)) => !typed.uncurried(ty).0.contains(&Type::BOOLEAN),
        (Kind::Interpreted, Some(_)) | (Kind::Distinct | Kind::Tuple, _) => false,
        _ => true,
    };
    if all().any(|formula| formula.language() == Language::Thf)
        || ["$int", "$rat", "$real"].into_iter().any(has)
        || !typed.symbols().all(is_plain)
    {
        return Ok(None);
    }
    let mut terms = Terms::new(budget);
    let mut reader = Reader::new(&mut terms);
    reader.erases = true;
    let inputs = reader.problems(problems);
    terms.check()?;
    let Ok(inputs) = inputs else { return Ok(None) };
    let of_kind = |is_goal| {
        Vec::from_iter(inputs.iter().filter(|it| it.role.is_conjecture() == is_goal).map(|it| it.formula))
    };
    let (mut formulae, goals) = (of_kind(false), of_kind(true));
    if !goals.is_empty() {
        let goal = terms.junction(!any_conjecture, &goals);
        formulae.push(terms.not(goal));
    }
    let constants = Vec::from_iter(formulae.iter().flat_map(|&formula| terms.constants(formula)));
    if constants.into_iter().any(|constant| takes_truth_values(&terms, constant)) {
        return Ok(None);
    }
    let mut survey = Survey::default();
    let mut has_powers = true;
    for &formula in &formulae {
        survey.universals.clear();
        // An existential formula holds in any extension.
        has_powers &= survey.positives(&mut terms, formula, true) <= 1 || survey.universals.is_empty();
    }
    if survey.counts && !has_powers {
        return Ok(None);
    } else if survey.counts {
        let [x, y] = [(); 2].map(|()| terms.variable(Type::INDIVIDUAL));
        let same = terms.equal(x, y);
        let differ = terms.not(same);
        formulae.push(terms.quantified(false, &[x, y], differ));
    }
    let Some((domains, tables)) = search(&mut terms, &formulae)? else { return Ok(None) };

    let mut names = Names::new(problems.into());
    let size = domains.radix(&terms.signature, Type::INDIVIDUAL);
    let writer = Writer { typed, elements: (0..size).map(|_| names.fresh("d")).collect() };
    let mut text: String = all().filter(|it| it.role() == Role::Type).map(|it| format!("{it}\n")).collect();
    for element in &writer.elements {
        text += &format!("tff({}, type, {element}: !> [A: $tType] : A).\n", names.fresh("type"));
    }
    text += &format!("tff({}, interpretation-domains, {}).\n", names.fresh("domains"), writer.domain());
    for symbol in typed.symbols().filter(|&it| typed[it].kind == Kind::Declared && typed[it].ty.is_some()) {
        let is_its = |constant| {
            terms.symbol(constant).is_some_and(|it| terms.signature[it].name == typed[symbol].name)
        };
        let cells = tables.iter().find(|table| is_its(table.0)).map(|table| &*table.1);
        text += &format!(
            "tff({}, interpretation-mappings, {}).\n",
            names.fresh("mappings"),
            writer.mapping(symbol, cells)
        );
    }
    Ok(Some(text))
}

/// Whether a constant has `$o` for a type variable, and is no equivalence, or is a conditional.
fn takes_truth_values(terms: &Terms, constant: Term) -> bool {
    let Node::Constant(symbol, instance) = terms.node(constant) else { return false };
    let has_it =
        matches!(&terms.signature[instance], Shape::Applied(_, types) if types.contains(&Type::BOOLEAN));
    has_it && symbol != Symbol::EQUAL || symbol == Symbol::IF
}

#[derive(Default)]
struct Survey {
    universals: Vec<Term>,
    /// Whether a universal variable is a side of a positive equation, which may bound the number of elements.
    counts: bool,
}

impl Survey {
    /// The most positive literals in a clause of the formula, or of its negation.
    fn positives(&mut self, terms: &mut Terms, formula: Term, sign: bool) -> usize {
        terms.tick(4);
        let mut pair = |terms: &mut Terms, is_conjunction, parts: [(Term, bool); 2]| {
            let [a, b] = parts.map(|(part, sign)| self.positives(terms, part, sign));
            if is_conjunction { a.max(b) } else { a + b }
        };
        match terms.view(formula) {
            _ if terms.check().is_err() => 0,
            View::Not(part) => self.positives(terms, part, !sign),
            View::Junction(and, left, right) => pair(terms, and == sign, [(left, sign), (right, sign)]),
            View::Implies(left, right) => pair(terms, !sign, [(left, !sign), (right, sign)]),
            View::Equal(left, right) if terms.ty(left) == Type::BOOLEAN => pair(
                terms,
                false,
                [(left, false), (right, sign)],
            )
            .max(pair(terms, false, [(left, true), (right, !sign)])),
            View::Equal(left, right) => {
                self.counts |= sign && [left, right].iter().any(|side| self.universals.contains(side));
                sign.into()
            }
            View::Quantified(universal, predicate) => {
                let (variable, body) = terms.open(predicate);
                self.universals.extend((universal == sign).then_some(variable));
                self.positives(terms, body, sign)
            }
            _ => sign.into(),
        }
    }
}

struct Writer<'a> {
    typed: &'a Signature,
    /// Each is a constant of every type.
    elements: Vec<String>,
}

impl Writer<'_> {
    fn ty(&self, ty: Type) -> String {
        match &self.typed[ty] {
            Shape::Variable(index) => format!("A{index}"),
            Shape::Applied(symbol, types) => {
                call(&self.typed[*symbol].name, types.iter().map(|&ty| self.ty(ty)))
            }
            Shape::Arrow(..) => unreachable!("TFF has no function as an argument"),
        }
    }

    fn domain(&self) -> String {
        let cases = Vec::from_iter(self.elements.iter().map(|element| format!("X = {element}(A)")));
        let mut parts = vec![format!("({})", cases.join(" | "))];
        for (at, element) in self.elements.iter().enumerate() {
            parts.extend(self.elements[..at].iter().map(|other| format!("{other}(A) != {element}(A)")));
        }
        format!("! [A: $tType, X: A] : ({})", parts.join(" & "))
    }

    /// A fact for each cell. Without a table, the first value will do everywhere.
    fn mapping(&self, symbol: Symbol, cells: Option<&[u32]>) -> String {
        let declaration = &self.typed[symbol];
        let (arguments, result) = self.typed.uncurried(declaration.ty.expect("it is a constant"));
        let size = self.elements.len();
        let element = |place: usize, ty| format!("{}({})", self.elements[place % size], self.ty(ty));
        let types = (0..declaration.parameters).map(|index| format!("A{index}"));
        let fact = |(row, &value): (usize, &u32)| {
            let argument = |(at, &ty): (usize, &Type)| match cells {
                Some(_) => element(row / size.pow((arguments.len() - 1 - at) as u32), ty),
                None => format!("X{at}"),
            };
            let term =
                call(&declaration.name, types.clone().chain(arguments.iter().enumerate().map(argument)));
            match (result, value) {
                (Type::BOOLEAN, 0) => format!("~ {term}"),
                (Type::BOOLEAN, _) => term,
                _ => format!("{term} = {}", element(value as usize, result)),
            }
        };
        let facts = Vec::from_iter(cells.unwrap_or(&[0]).iter().enumerate().map(fact)).join("\n    & ");
        let variables = arguments.iter().enumerate().filter(|_| cells.is_none());
        let variables = variables.map(|(at, &ty)| format!("X{at}: {}", self.ty(ty)));
        let bindings = Vec::from_iter(types.map(|name| name + ": $tType").chain(variables)).join(", ");
        if bindings.is_empty() { format!("({facts})") } else { format!("! [{bindings}] : ({facts})") }
    }
}

fn call(name: &str, arguments: impl Iterator<Item = String>) -> String {
    let arguments = Vec::from_iter(arguments).join(",");
    if arguments.is_empty() { name.into() } else { format!("{name}({arguments})") }
}
