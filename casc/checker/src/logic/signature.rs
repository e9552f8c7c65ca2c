//! The sorts and symbols, which the problem and the output share.

use dashu_ratio::RBig;
use rustc_hash::{FxHashMap, FxHashSet};
use tptp_parser::{Annotated, Expr, Kind, Language, NameKind, Role};

use super::{Literal, Meaning, Sort, Symbol, Term, Var, numeral};

/// In the order of the constants of [`Sort`].
const BUILT_IN_SORTS: [&str; 5] = ["$o", "$i", "$int", "$rat", "$real"];

/// A name with an arity.
type Key<'a> = (&'a str, usize);

#[derive(Default)]
pub(crate) struct Signature<'a> {
    sorts: Vec<&'a str>,
    /// The sorts of the arguments and the result; `None` for a type that is not first-order and monomorphic.
    declared: FxHashMap<Key<'a>, Option<(Vec<Sort>, Sort)>>,
    /// Symbols with a type that cannot be read at all.
    unreadable: FxHashSet<&'a str>,
    /// What the problem's formulae mention.
    given: FxHashSet<Key<'a>>,
    given_names: FxHashSet<&'a str>,
    /// The problem's distinct objects and untyped numerals.
    objects: FxHashSet<&'a str>,
    is_model: bool,
    is_typed: bool,
    is_classical: bool,
    /// Whether the problem has reals and no rationals, and the output makes none.
    is_real: bool,
    symbols: FxHashMap<(&'a str, Vec<Sort>, Sort), Symbol>,
    spellings: FxHashMap<Symbol, (&'a str, Vec<Sort>)>,
    numerals: FxHashMap<(RBig, Sort), Symbol>,
    numbers: FxHashMap<Symbol, RBig>,
    pub(super) variable_names: FxHashMap<Var, &'a str>,
}

impl<'a> Signature<'a> {
    pub(crate) fn new(problem: &[Annotated<'a>], output: &[Annotated<'a>], is_model: bool) -> Self {
        let mut this = Self {
            sorts: BUILT_IN_SORTS.into(),
            is_typed: problem.iter().any(|it| !matches!(it.language(), Language::Cnf | Language::Fof)),
            is_classical: problem.iter().all(|it| it.role() != Role::Logic),
            is_model,
            ..Self::default()
        };
        for annotated in problem {
            if annotated.role() == Role::Type {
                this.declare(annotated.formula());
                continue;
            }
            for expr in annotated.formula().descendants() {
                let (Kind::Symbol(name, _) | Kind::Distinct(name) | Kind::Number(name)) = expr.kind() else {
                    continue;
                };
                let name = expr.problem().spelling(name);
                match (expr.kind(), annotated.language()) {
                    (Kind::Symbol(_, args), _) => _ = this.given.insert((name, args.len())),
                    (Kind::Distinct(_), _) | (_, Language::Cnf | Language::Fof) => {
                        _ = this.objects.insert(name)
                    }
                    _ => {}
                }
            }
        }
        let words =
            problem.iter().flat_map(|it| it.formula().descendants()).filter_map(|expr| match expr.kind() {
                Kind::Number(name) if expr.problem().name_kind(name) == NameKind::Rational => Some("$rat"),
                Kind::Number(name) if expr.problem().name_kind(name) == NameKind::Real => Some("$real"),
                _ => None,
            });
        let numerals: FxHashSet<_> = words.take(if this.is_typed { usize::MAX } else { 0 }).collect();
        let has = |word| {
            numerals.contains(word) || problem.iter().take(1).any(|it| it.problem().find_name(word).is_some())
        };
        let converts = output.iter().take(1).any(|it| it.problem().find_name("$to_rat").is_some());
        this.is_real = (has("$real") || has("$to_real")) && !has("$rat") && !has("$to_rat") && !converts;
        // The output has no say in the types of the problem's symbols.
        this.given_names = this.given.iter().map(|&(name, _)| name).collect();
        // A model may number the individuals, if the problem has no numbers of its own to confuse with those.
        let has_integers = output.iter().take(1).any(|it| it.problem().find_name("$int").is_some());
        this.is_typed |= is_model && has_integers && this.objects.is_empty() && !this.has_untyped_operation();
        for annotated in output.iter().filter(|it| it.role() == Role::Type) {
            if declaration(annotated.formula()).is_some_and(|(name, _)| !this.mentions(name)) {
                this.declare(annotated.formula());
            }
        }
        this
    }

    fn declare(&mut self, typing: Expr<'a>) {
        let Some((name, ty)) = declaration(typing) else { return };
        let (args, result) = match ty.kind() {
            Kind::Symbol(..) => (Vec::new(), ty),
            Kind::Arrow(args, result) => match args.kind() {
                Kind::Product(args) => (args.iter().collect(), result),
                _ => (vec![args], result),
            },
            _ => {
                self.unreadable.insert(name);
                return;
            }
        };
        let sorts: Option<Vec<_>> =
            args.iter().map(|&arg| self.sort(arg).filter(|&it| it != Sort::BOOLEAN)).collect();
        let ty = sorts.zip(self.sort(result));
        self.declared.entry((name, args.len())).or_insert(ty);
    }

    /// The sort that a symbol is declared to take at a position.
    pub(crate) fn argument_sort(&self, key: Key<'a>, position: usize) -> Option<Sort> {
        Some(self.declared.get(&key)?.as_ref()?.0[position])
    }

    /// Whether nothing says what type a symbol has. Some provers do not declare their Skolem symbols.
    pub(super) fn lacks_type(&self, key: Key<'a>) -> bool {
        self.is_typed && !key.0.starts_with('$') && !self.mentions(key.0) && !self.declared.contains_key(&key)
    }

    pub(super) fn infer_type(&mut self, name: &'a str, args: &[Term], result: Sort) {
        if self.lacks_type((name, args.len())) {
            self.declared.insert((name, args.len()), Some((args.iter().map(Term::sort).collect(), result)));
        }
    }

    pub(super) fn sort(&mut self, ty: Expr<'a>) -> Option<Sort> {
        let Kind::Symbol(name, args) = ty.kind() else { return None };
        self.sort_named(Some(ty.problem().spelling(name)).filter(|_| args.is_empty())?)
    }

    pub(crate) fn sort_named(&mut self, name: &'a str) -> Option<Sort> {
        if !self.sorts.contains(&name) && !name.starts_with('$') {
            self.sorts.push(name);
        }
        Some(Sort(self.sorts.iter().position(|&sort| sort == name)? as u32))
    }

    pub(crate) fn name(&self, symbol: Symbol) -> &'a str {
        self.spellings.get(&symbol).map_or("?", |spelling| spelling.0)
    }

    /// Whether the problem or the output has the symbol.
    pub(crate) fn has(&self, symbol: Symbol) -> bool {
        self.spellings.contains_key(&symbol)
    }

    /// The value of a numeral.
    pub(crate) fn number(&self, symbol: Symbol) -> Option<&RBig> {
        self.numbers.get(&symbol)
    }

    pub(crate) fn is_classical(&self) -> bool {
        self.is_classical
    }

    /// The sort of a numeral such as `1/2`. Vampire writes reals in that way.
    pub(super) fn fraction_sort(&self) -> Sort {
        if self.is_real { Sort::REAL } else { Sort::RATIONAL }
    }

    /// Whether the problem is all CNF and FOF.
    pub(crate) fn is_untyped(&self) -> bool {
        !self.is_typed
    }

    /// Whether a problem in CNF or FOF has an operation such as `$sum`.
    pub(crate) fn has_untyped_operation(&self) -> bool {
        let is_operation = |name: &&str| name.starts_with('$') && !matches!(*name, "$answer" | "$distinct");
        !self.is_typed && self.given_names.iter().any(is_operation)
    }

    /// Whether it has numerals too. Then all numbers are among its individuals, which are infinitely many.
    pub(crate) fn has_untyped_arithmetic(&self) -> bool {
        self.has_untyped_operation() && self.objects.iter().any(|name| numeral::is_spelt(name))
    }

    pub(crate) fn argument_sorts(&self, symbol: Symbol) -> &[Sort] {
        self.spellings.get(&symbol).map_or(&[], |spelling| &spelling.1)
    }

    pub(crate) fn variable_name(&self, var: Var) -> Option<&'a str> {
        self.variable_names.get(&var).copied()
    }

    /// How many different individuals the problem names.
    pub(crate) fn object_count(&self) -> usize {
        self.objects.len()
    }

    /// A model may bring distinct objects of its own. A proof may not, or it could refute that the domain is small.
    pub(crate) fn is_object(&self, name: &str) -> bool {
        self.is_model || self.objects.contains(name)
    }

    /// Whether the problem's formulae have a symbol of this name.
    pub(crate) fn mentions(&self, name: &str) -> bool {
        self.given_names.contains(name)
    }

    pub(crate) fn has_symbols(&self) -> bool {
        self.given_names.iter().any(|name| !name.starts_with('$'))
    }

    pub(crate) fn sort_name(&self, sort: Sort) -> &'a str {
        self.sorts[sort.0 as usize]
    }

    /// Whether the problem leaves the meaning of the symbol entirely open. That of a numeral never is.
    pub(crate) fn is_new(&self, symbol: Symbol) -> bool {
        let is_open = |(name, args): &(&str, Vec<Sort>)| {
            !numeral::is_spelt(name) && !self.given.contains(&(*name, args.len()))
        };
        symbol.meaning == Meaning::Free && self.spellings.get(&symbol).is_some_and(is_open)
    }

    /// All spellings of a number are one symbol.
    pub(crate) fn numeral(&mut self, name: &'a str, sort: Sort) -> Term {
        let Some(value) = numeral::value(name) else {
            return self.symbol(name, Vec::new(), sort, Meaning::Interpreted);
        };
        let symbol = *self.numerals.entry((value, sort)).or_insert_with_key(|(value, _)| {
            let symbol = Symbol::fresh(sort, Meaning::Distinct);
            self.spellings.insert(symbol, (name, Vec::new()));
            self.numbers.insert(symbol, value.clone());
            symbol
        });
        Term::over(symbol, &[])
    }

    /// The comparisons of numbers are one, so that a prover may go from each to any other.
    pub(crate) fn atom(&mut self, name: &'a str, mut args: Vec<Term>) -> Option<Literal> {
        let (name, is_swapped, positive) = match name {
            "$greater" if are_two_numbers(&args) => ("$less", true, true),
            "$lesseq" if are_two_numbers(&args) => ("$less", true, false),
            "$greatereq" if are_two_numbers(&args) => ("$less", false, false),
            _ => (name, false, true),
        };
        if is_swapped {
            args.reverse();
        }
        Some(Literal { positive, ..Literal::atom(self.application(name, args, true)?) })
    }

    pub(crate) fn function(&mut self, name: &'a str, mut args: Vec<Term>) -> Option<Term> {
        if name == "$difference" && are_two_numbers(&args) {
            args[1] = self.application("$uminus", vec![args[1].clone()], false)?;
            return self.application("$sum", args, false);
        }
        self.application(name, args, false)
    }

    fn application(&mut self, name: &'a str, args: Vec<Term>, is_atom: bool) -> Option<Term> {
        if matches!(name, "$ite" | "$distinct") || self.unreadable.contains(name) {
            return None;
        }
        let is_defined = name.starts_with('$');
        let sort = match (self.declared.get(&(name, args.len())), name, args.first().map(Term::sort)) {
            (Some(declared), ..) if !is_defined => {
                let (sorts, result) = declared.as_ref()?;
                let fits = args.iter().map(Term::sort).eq(sorts.iter().copied());
                (fits && is_atom == (*result == Sort::BOOLEAN)).then_some(*result)?
            }
            _ if is_atom => Sort::BOOLEAN,
            (_, "$to_int", _) => Sort::INTEGER,
            (_, "$to_rat", _) | (_, "$quotient", Some(Sort::INTEGER)) => Sort::RATIONAL,
            (_, "$to_real", _) => Sort::REAL,
            (_, _, Some(first)) if is_defined => first,
            _ => Sort::INDIVIDUAL,
        };
        let meaning = if is_defined { Meaning::Interpreted } else { Meaning::Free };
        Some(self.symbol(name, args, sort, meaning))
    }

    /// A symbol that is no other, whatever it is called.
    pub(crate) fn add(&mut self, name: &'a str, args: Vec<Sort>, sort: Sort) -> Symbol {
        let symbol = Symbol::fresh(sort, Meaning::Free);
        self.spellings.insert(symbol, (name, args));
        symbol
    }

    pub(crate) fn symbol(&mut self, name: &'a str, args: Vec<Term>, sort: Sort, meaning: Meaning) -> Term {
        let key = (name, args.iter().map(Term::sort).collect(), sort);
        let symbol = *self.symbols.entry(key).or_insert_with_key(|(_, sorts, _)| {
            let symbol = Symbol::fresh(sort, meaning);
            self.spellings.insert(symbol, (name, sorts.clone()));
            symbol
        });
        Term::App(symbol, args.into())
    }
}

fn declaration(typing: Expr<'_>) -> Option<(&str, Expr<'_>)> {
    let Kind::Colon(symbol, ty) = typing.kind() else { return None };
    let Kind::Symbol(name, _) = symbol.kind() else { return None };
    Some((typing.problem().spelling(name), ty))
}

fn are_two_numbers(args: &[Term]) -> bool {
    matches!(args, [a, b] if a.sort().is_numeric() && a.sort() == b.sort())
}
