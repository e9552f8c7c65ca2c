//! Sorts and symbols.

use std::ops::Index;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use solvers::number::Rational;

use super::operation::Operation;

/// A non-empty domain. Different sorts are disjoint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Sort(pub(crate) u32);

impl Sort {
    /// `$i`, the only sort of untyped problems.
    pub(crate) const INDIVIDUAL: Sort = Sort(0);
    /// `$o`, the result sort of predicates. No variable or argument has it.
    pub(crate) const BOOLEAN: Sort = Sort(1);
    pub(crate) const INTEGER: Sort = Sort(2);
    pub(crate) const RATIONAL: Sort = Sort(3);
    pub(crate) const REAL: Sort = Sort(4);
    /// The names of these five. A problem's own sorts come after them.
    pub(crate) const BUILT_IN: [&str; 5] = ["$i", "$o", "$int", "$rat", "$real"];
    /// A variable carries its sort in twelve bits.
    pub(crate) const LIMIT: usize = 1 << 12;

    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub(crate) fn is_numeric(self) -> bool {
        matches!(self, Sort::INTEGER | Sort::RATIONAL | Sort::REAL)
    }
}

impl Operation {
    /// The sort of its result on arguments of `sort`.
    pub(crate) fn result(self, sort: Sort) -> Sort {
        use Operation::*;
        match self {
            Less | LessEq | Greater | GreaterEq | IsInt | IsRat => Sort::BOOLEAN,
            ToInt => Sort::INTEGER,
            ToRat => Sort::RATIONAL,
            ToReal => Sort::REAL,
            Quotient if sort == Sort::INTEGER => Sort::RATIONAL,
            _ => sort,
        }
    }
}

/// A function or predicate symbol, numbered densely.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Symbol(pub(crate) u32);

impl Symbol {
    /// `$true`, which only stands on the right of a predicate literal.
    pub(crate) const TRUE: Symbol = Symbol(0);

    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// Where a symbol comes from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Origin {
    /// The problem, which spells it so in TPTP syntax.
    Input(Arc<str>),
    /// Skolemisation. Fresh symbols get their names when they are printed.
    Skolem,
    /// A definition, which names a formula or a term.
    Definition,
    /// A `question`: the predicate that collects the answer.
    Answer,
    /// A model: the name of an element.
    Element,
    /// Arithmetic: the constant of this value. A signature has it once for each sort.
    Numeral(Arc<Rational>),
    /// Arithmetic: a function or predicate. A signature has it once for each sort of arguments.
    Operation(Operation),
}

/// What is known of a symbol.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Declaration {
    pub(crate) origin: Origin,
    pub(crate) arguments: Arc<[Sort]>,
    pub(crate) result: Sort,
    /// A distinct object, or a numeral of CNF or FOF: a constant that differs from every other such constant.
    pub(crate) distinct: bool,
}

impl Declaration {
    pub(crate) fn arity(&self) -> usize {
        self.arguments.len()
    }

    pub(crate) fn is_predicate(&self) -> bool {
        self.result == Sort::BOOLEAN
    }

    /// Whether arithmetic fixes its meaning.
    pub(crate) fn is_interpreted(&self) -> bool {
        matches!(self.origin, Origin::Numeral(_) | Origin::Operation(_))
    }
}

/// The sorts and symbols of a problem.
#[derive(Clone, Debug)]
pub(crate) struct Signature {
    sorts: Vec<Arc<str>>,
    symbols: Vec<Declaration>,
    numerals: [FxHashMap<Arc<Rational>, Symbol>; 3],
    operations: FxHashMap<(Operation, Sort), Symbol>,
}

impl Default for Signature {
    fn default() -> Self {
        let mut signature = Signature {
            sorts: Sort::BUILT_IN.map(Arc::from).into(),
            symbols: Vec::new(),
            numerals: Default::default(),
            operations: FxHashMap::default(),
        };
        signature.add(Origin::Input("$true".into()), &[], Sort::BOOLEAN);
        signature
    }
}

impl Signature {
    /// Declares a sort, unless there are [`Sort::LIMIT`] already.
    pub(crate) fn add_sort(&mut self, name: &str) -> Option<Sort> {
        (self.sorts.len() < Sort::LIMIT).then(|| {
            self.sorts.push(name.into());
            Sort(self.sorts.len() as u32 - 1)
        })
    }

    pub(crate) fn add(&mut self, origin: Origin, arguments: &[Sort], result: Sort) -> Symbol {
        self.declare(Declaration { origin, arguments: arguments.into(), result, distinct: false })
    }

    pub(crate) fn declare(&mut self, declaration: Declaration) -> Symbol {
        self.symbols.push(declaration);
        Symbol(self.symbols.len() as u32 - 1)
    }

    /// The symbol for one of another signature that has the same sorts. It is new, unless arithmetic fixes its meaning.
    pub(crate) fn adopt(&mut self, declaration: &Declaration) -> Symbol {
        match &declaration.origin {
            Origin::Numeral(value) => self.numeral(value, declaration.result),
            &Origin::Operation(operation) => self.operation(operation, declaration.arguments[0]),
            _ => self.declare(declaration.clone()),
        }
    }

    /// The constant of a numeric sort that has this value.
    pub(crate) fn numeral(&mut self, value: &Rational, sort: Sort) -> Symbol {
        debug_assert!(sort.is_numeric() && (sort != Sort::INTEGER || value.is_integer()));
        let table = sort.index() - Sort::INTEGER.index();
        if let Some(&symbol) = self.numerals[table].get(value) {
            return symbol;
        }
        let value = Arc::new(value.clone());
        let symbol = self.add(Origin::Numeral(value.clone()), &[], sort);
        self.numerals[table].insert(value, symbol);
        symbol
    }

    /// The symbol of an operation on arguments of a numeric sort.
    pub(crate) fn operation(&mut self, operation: Operation, sort: Sort) -> Symbol {
        debug_assert!(sort.is_numeric());
        if let Some(&symbol) = self.operations.get(&(operation, sort)) {
            return symbol;
        }
        let arguments = &[sort; 2][..operation.arity()];
        let symbol = self.add(Origin::Operation(operation), arguments, operation.result(sort));
        self.operations.insert((operation, sort), symbol);
        symbol
    }

    #[cfg(test)]
    pub(crate) fn add_distinct(&mut self, name: &str, sort: Sort) -> Symbol {
        let symbol = self.add(Origin::Input(name.into()), &[], sort);
        self.symbols[symbol.index()].distinct = true;
        symbol
    }

    pub(crate) fn len(&self) -> usize {
        self.symbols.len()
    }

    pub(crate) fn symbols(&self) -> impl Iterator<Item = Symbol> + use<> {
        (0..self.symbols.len() as u32).map(Symbol)
    }

    pub(crate) fn sort_count(&self) -> usize {
        self.sorts.len()
    }

    pub(crate) fn sort_name(&self, sort: Sort) -> &str {
        &self.sorts[sort.index()]
    }
}

impl Index<Symbol> for Signature {
    type Output = Declaration;

    fn index(&self, symbol: Symbol) -> &Declaration {
        &self.symbols[symbol.index()]
    }
}
