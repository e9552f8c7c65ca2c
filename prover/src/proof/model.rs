//! Finite models in TPTP's interpretation format.

use rustc_hash::FxHashMap;

use super::Printer;
use crate::clauses::{Cnf, FiniteModel, Table};
use crate::input::Theory;
use crate::logic::{Declaration, Origin, Quantifier, Sort, Symbol, Term};

/// A table with at most this many rows is written in full, however sparse it is.
const SMALL_TABLE: usize = 256;

/// The model of the problem's own symbols; `None` if it does not keep distinct constants apart.
pub(super) fn write(theory: &Theory, cnf: &Cnf, model: &FiniteModel) -> Option<String> {
    let signature = &cnf.terms.signature;
    let forced: Vec<Table> = (cnf.pure.iter())
        .map(|unit| Table {
            symbol: cnf.terms.head(unit.left),
            entries: Vec::new(),
            default: unit.positive.into(),
        })
        .collect();
    let tables: FxHashMap<&Declaration, &Table> =
        model.tables.iter().chain(&forced).map(|table| (&signature[table.symbol], table)).collect();
    // Any value will do for a symbol that the clauses do not mention.
    let arbitrary = Table { symbol: Symbol::TRUE, entries: Vec::new(), default: 0 };
    let symbols = (0..theory.symbol_count() as u32).map(|number| theory.symbol(number));
    let symbols = symbols.filter_map(|symbol| match &symbol.origin {
        Origin::Input(name) => Some((&**name, symbol, tables.get(symbol).copied().unwrap_or(&arbitrary))),
        _ => None,
    });

    // A distinct constant names its element, as it can be equal to no other distinct object.
    let mut own_names = FxHashMap::default();
    for (name, _, table) in symbols.clone().filter(|(_, symbol, _)| symbol.distinct) {
        let value = table.entries.first().map_or(table.default, |&(_, value)| value);
        if own_names.insert(value, name).is_some() {
            return None;
        }
    }

    let mut writer = Writer { printer: Printer::new(Some(theory), &cnf.terms), elements: Vec::new() };
    writer.printer.cite(0..theory.symbol_count() as u32);
    let mut out = writer.printer.declarations();
    let mut domains = Vec::new();
    let mut objects = (1..).map(|number| format!("\"{number}\"")).filter(|name| !theory.has_name(name));
    for sort in (0..signature.sort_count() as u32).map(Sort) {
        if sort.is_numeric() {
            writer.elements.push(Vec::new());
            continue;
        }
        let size = model.sizes.get(sort.index()).copied().unwrap_or(1);
        let mut elements = Vec::new();
        if sort == Sort::INDIVIDUAL {
            let name = |element| own_names.get(&element).map(|&name| name.into()).or_else(|| objects.next());
            elements.extend((0..size).filter_map(name));
        } else if sort != Sort::BOOLEAN {
            elements.extend((0..size).map(|_| writer.printer.fresh("d")));
            out.extend(
                elements.iter().map(|name| writer.printer.declaration(name, signature.sort_name(sort))),
            );
        }
        if sort != Sort::BOOLEAN {
            let cases: Vec<String> = elements.iter().map(|name| format!("X0 = {name}")).collect();
            domains.push(format!("{}({})", writer.forall(&[sort]), cases.join(" | ")));
            domains.extend(
                (sort != Sort::INDIVIDUAL && size > 1).then(|| format!("$distinct({})", elements.join(","))),
            );
        }
        writer.elements.push(elements);
    }
    let mut mappings = Vec::new();
    for (name, symbol, table) in symbols.filter(|(_, symbol, _)| !symbol.distinct) {
        writer.mapping(name, symbol, table, &mut mappings);
    }
    for (part, conjuncts) in [("domains", domains), ("mappings", mappings)] {
        if !conjuncts.is_empty() {
            let (language, name) = (writer.printer.formula_language(), writer.printer.fresh(part));
            out += &format!(
                "{language}({name}, interpretation-{part},\n    ( {} ) ).\n",
                conjuncts.join("\n    & ")
            );
        }
    }
    Some(out)
}

struct Writer<'a> {
    printer: Printer<'a>,
    /// The names of each sort's elements.
    elements: Vec<Vec<String>>,
}

impl Writer<'_> {
    fn forall(&self, sorts: &[Sort]) -> String {
        let variables: Vec<Term> =
            sorts.iter().enumerate().map(|(index, &sort)| Term::variable(index, sort)).collect();
        self.printer.prefix(Quantifier::Forall, &variables)
    }

    /// Writes a table row by row, or, if it is large and mostly its default, by its exceptions.
    fn mapping(&self, name: &str, symbol: &Declaration, table: &Table, conjuncts: &mut Vec<String>) {
        let domains: Vec<&[String]> =
            symbol.arguments.iter().map(|sort| &*self.elements[sort.index()]).collect();
        let spell = |tuple: &[u32]| -> Vec<&str> {
            tuple.iter().zip(&domains).map(|(&element, domain)| &*domain[element as usize]).collect()
        };
        let fact = |arguments: &[&str], value: u32| {
            let term =
                if arguments.is_empty() { name.into() } else { format!("{name}({})", arguments.join(",")) };
            match (symbol.is_predicate(), value) {
                (true, 0) => format!("~{term}"),
                (true, _) => term,
                (false, _) => format!("{term} = {}", self.elements[symbol.result.index()][value as usize]),
            }
        };
        let exceptions: Vec<_> = table.entries.iter().filter(|(_, value)| *value != table.default).collect();
        let rows = domains.iter().map(|domain| domain.len()).fold(1, usize::saturating_mul);
        if rows == 1 || !exceptions.is_empty() && rows <= SMALL_TABLE.max(4 * exceptions.len()) {
            let values: FxHashMap<&[u32], u32> =
                exceptions.iter().map(|(tuple, value)| (&**tuple, *value)).collect();
            let mut tuple = vec![0; domains.len()];
            for mut row in 0..rows {
                for (element, domain) in tuple.iter_mut().zip(&domains).rev() {
                    (*element, row) = ((row % domain.len()) as u32, row / domain.len());
                }
                conjuncts.push(fact(&spell(&tuple), values.get(&*tuple).copied().unwrap_or(table.default)));
            }
            return;
        }
        let variables: Vec<String> = (0..domains.len()).map(|index| format!("X{index}")).collect();
        let variables: Vec<&str> = variables.iter().map(String::as_str).collect();
        let case = |(tuple, _): &&(Box<[u32]>, u32)| {
            let equations =
                variables.iter().zip(spell(tuple)).map(|(variable, name)| format!("{variable} = {name}"));
            format!("({})", equations.collect::<Vec<_>>().join(" & "))
        };
        let mut cases: Vec<String> = exceptions.iter().map(case).collect();
        let body = if symbol.is_predicate() && !cases.is_empty() {
            format!("{} <=> ({})", fact(&variables, 1 - table.default), cases.join("\n        | "))
        } else {
            conjuncts.extend(exceptions.iter().map(|(tuple, value)| fact(&spell(tuple), *value)));
            cases.push(fact(&variables, table.default));
            cases.join("\n        | ")
        };
        conjuncts.push(format!("{}({body})", self.forall(&symbol.arguments)));
    }
}
