//! Models of equations in which each function is an affine map of the integers modulo some number. A function then
//! has a few coefficients in place of a table, so sizes are in reach that are far too large for the SAT solver.

use solvers::{Budget, Stop};

use super::flat::volume;
use crate::clauses::{Cnf, FiniteModel, Table, Verdict};
use crate::logic::{Literal, Sort, Symbol, Term, Terms, variable_bound};

/// The most entries of a table.
const ENTRIES: u64 = 20_000;
/// The most symbols of a problem.
const SYMBOLS: usize = 100;

/// One choice of the search, and the clauses that it completes.
struct Level<'a> {
    symbol: Symbol,
    /// The argument whose factor is chosen; past the last, the offset.
    position: usize,
    clauses: Vec<&'a [Literal]>,
}

struct Search<'a> {
    terms: &'a Terms,
    modulus: u32,
    /// By symbol: the factor of each argument, and then the offset.
    coefficients: Vec<Vec<u32>>,
}

/// Takes only laws, which are positive units, and ground clauses. Neither may have a predicate.
pub(super) fn search(cnf: &Cnf, budget: &mut Budget) -> Result<Verdict, Stop> {
    let (terms, signature) = (&cnf.terms, &cnf.terms.signature);
    let Some(levels) = (signature.len() <= SYMBOLS).then(|| plan(cnf)).flatten() else {
        return Ok(Verdict::Unknown);
    };
    let symbols = Vec::from_iter(levels.iter().filter(|it| it.position == 0).map(|it| it.symbol));
    let widest = symbols.iter().map(|&symbol| signature[symbol].arity()).max().unwrap_or(0).max(2);
    for modulus in (2..).take_while(|&size| volume(&vec![0; widest], &[size]) <= ENTRIES) {
        let coefficients = signature.symbols().map(|symbol| vec![0; signature[symbol].arity() + 1]).collect();
        let mut search = Search { terms, modulus, coefficients };
        if search.choose(&levels, budget)? {
            let mut sizes = vec![modulus; signature.sort_count()];
            sizes[Sort::BOOLEAN.index()] = 2;
            let model = FiniteModel { sizes, tables: symbols.iter().map(|&it| search.table(it)).collect() };
            return Ok(model.verdict(cnf, true));
        }
    }
    Ok(Verdict::Unknown)
}

/// All factors come before all offsets. While the offsets are zero, a law tests the factors alone.
fn plan(cnf: &Cnf) -> Option<Vec<Level<'_>>> {
    let (terms, signature) = (&cnf.terms, &cnf.terms.signature);
    let is_law = |clause: &[Literal]| matches!(clause, [unit] if unit.positive);
    let symbols = |clause: &[Literal]| {
        let mut symbols = Vec::new();
        for side in clause.iter().flat_map(|literal| literal.sides()) {
            terms.walk(side, &mut |term| symbols.extend((!term.is_variable()).then(|| terms.head(term))));
        }
        symbols.sort_unstable();
        symbols.dedup();
        symbols
    };
    let mut clauses = Vec::from_iter(cnf.clauses.iter().map(|it| (&it.literals[..], symbols(&it.literals))));
    let fits = |(clause, symbols): &(&[Literal], Vec<Symbol>)| {
        (is_law(clause) || clause.iter().all(|literal| literal.is_ground(terms)))
            && !symbols.is_empty()
            && symbols.iter().all(|&it| !signature[it].is_predicate() && !signature[it].distinct)
    };
    if !clauses.iter().all(fits) {
        return None;
    }
    clauses.sort_by_key(|(clause, symbols)| (!is_law(clause), symbols.len()));
    let mut levels = Vec::<Level>::new();
    for are_factors in [true, false] {
        for (clause, symbols) in clauses.iter().filter(|(clause, _)| is_law(clause) || !are_factors) {
            for &symbol in symbols {
                for position in 0..signature[symbol].arity() + usize::from(!are_factors) {
                    if !levels.iter().any(|level| (level.symbol, level.position) == (symbol, position)) {
                        levels.push(Level { symbol, position, clauses: Vec::new() });
                    }
                }
            }
            if let Some(level) = levels.iter_mut().rfind(|level| symbols.contains(&level.symbol)) {
                level.clauses.push(clause);
            }
        }
    }
    Some(levels)
}

impl Search<'_> {
    fn choose(&mut self, levels: &[Level], budget: &mut Budget) -> Result<bool, Stop> {
        let Some((Level { symbol, position, clauses }, rest)) = levels.split_first() else { return Ok(true) };
        // An affine map that is not zero shows that where at most one offset is 1, and the others are 0.
        let is_offset = *position == self.terms.signature[*symbol].arity();
        for value in 0..if is_offset { 2 } else { self.modulus } {
            self.coefficients[symbol.index()][*position] = value;
            let holds = clauses.iter().all(|clause| self.holds(clause));
            budget.spend(2 + self.terms.take_work())?;
            if holds && self.choose(rest, budget)? {
                return Ok(true);
            }
        }
        self.coefficients[symbol.index()][*position] = 0;
        Ok(false)
    }

    /// Two affine maps are equal if they agree at each unit vector and at the origin.
    fn holds(&self, clause: &[Literal]) -> bool {
        (0..=variable_bound(self.terms, clause)).all(|one| {
            clause.iter().any(|it| (self.value(it.left, one) == self.value(it.right, one)) == it.positive)
        })
    }

    /// Where the variable of the index `one` is 1, and the others are 0.
    fn value(&self, term: Term, one: usize) -> u32 {
        if term.is_variable() {
            return (term.index() == one).into();
        }
        self.apply(self.terms.head(term), self.terms.args(term).iter().map(|&it| self.value(it, one)))
    }

    fn apply(&self, symbol: Symbol, arguments: impl Iterator<Item = u32>) -> u32 {
        let products = arguments.chain([1]).zip(&self.coefficients[symbol.index()]).map(|(x, a)| a * x);
        products.sum::<u32>() % self.modulus
    }

    fn table(&self, symbol: Symbol) -> Table {
        let (size, arity) = (self.modulus, self.terms.signature[symbol].arity() as u32);
        let entry = |row: u32| {
            let arguments: Box<[u32]> = (0..arity).rev().map(|place| row / size.pow(place) % size).collect();
            let value = self.apply(symbol, arguments.iter().copied());
            (arguments, value)
        };
        Table { symbol, entries: (0..size.pow(arity)).map(entry).collect(), default: 0 }
    }
}
