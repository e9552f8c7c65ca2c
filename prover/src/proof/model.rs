//! Finite models in TPTP's interpretation format.

use rustc_hash::FxHashMap;

use super::{Printer, interpretation};
use crate::clauses::{Cnf, FiniteModel, Table};
use crate::input::Theory;
use crate::logic::{Declaration, Origin, Quantifier, Sort, Symbol, Term};

/// A table with at most this many rows is written in full, however sparse it is.
const SMALL_TABLE: usize = 256;

/// What is written of a table: all its rows, or, if it is large and mostly one value, the exceptions to that.
pub(crate) struct Graph {
    pub(crate) rows: Vec<(Box<[u32]>, u32)>,
    pub(crate) default: Option<u32>,
}

impl Graph {
    fn new(table: &Table, sizes: &[u32]) -> Graph {
        let rows: Vec<_> =
            table.entries.iter().filter(|(_, value)| *value != table.default).cloned().collect();
        let count = sizes.iter().map(|&size| size as usize).fold(1, usize::saturating_mul);
        if count > 1 && (rows.is_empty() || count > SMALL_TABLE.max(4 * rows.len())) {
            return Graph { rows, default: Some(table.default) };
        }
        let values: FxHashMap<_, _> = rows.into_iter().collect();
        let row = |mut number: usize| {
            let mut tuple: Box<[u32]> = sizes.into();
            for element in tuple.iter_mut().rev() {
                (*element, number) = ((number % *element as usize) as u32, number / *element as usize);
            }
            let value = values.get(&tuple).copied().unwrap_or(table.default);
            (tuple, value)
        };
        Graph { rows: (0..count).map(row).collect(), default: None }
    }
}

/// Each of the problem's own symbols, with its name and its graph in the model.
pub(crate) fn graphs<'t>(
    theory: &'t Theory,
    cnf: &Cnf,
    model: &FiniteModel,
) -> Vec<(&'t str, &'t Declaration, Graph)> {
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
    let graph = |symbol: &'t Declaration| {
        let Origin::Input(name) = &symbol.origin else { return None };
        let sizes: Vec<u32> = symbol.arguments.iter().map(|&sort| model.size(sort)).collect();
        Some((&**name, symbol, Graph::new(tables.get(symbol).copied().unwrap_or(&arbitrary), &sizes)))
    };
    symbols.filter_map(graph).collect()
}

/// The model of the problem's own symbols; `None` if it does not keep distinct constants apart.
pub(super) fn write(theory: &Theory, cnf: &Cnf, model: &FiniteModel) -> Option<String> {
    let (signature, graphs) = (&cnf.terms.signature, graphs(theory, cnf, model));
    // A distinct constant names its element, as it can be equal to no other distinct object.
    let mut own_names = FxHashMap::default();
    for (name, _, graph) in graphs.iter().filter(|(_, symbol, _)| symbol.distinct) {
        if own_names.insert(graph.rows[0].1, *name).is_some() {
            return None;
        }
    }

    let mut writer = Writer { printer: Printer::new(theory, &cnf.terms), elements: Vec::new() };
    writer.printer.cite(0..theory.symbol_count() as u32);
    let mut out = writer.printer.declarations();
    let mut domains = Vec::new();
    let mut objects = (1..).map(|number| format!("\"{number}\"")).filter(|name| !theory.has_name(name));
    for sort in (0..signature.sort_count() as u32).map(Sort) {
        if sort.is_numeric() {
            writer.elements.push(Vec::new());
            continue;
        }
        let size = model.size(sort);
        let mut elements = Vec::new();
        if sort == Sort::INDIVIDUAL {
            let name = |element| own_names.get(&element).map(|&name| name.into()).or_else(|| objects.next());
            elements.extend((0..size).filter_map(name));
        } else if sort != Sort::BOOLEAN {
            elements.extend((0..size).map(|_| writer.printer.names.fresh("d")));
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
    for (name, symbol, graph) in graphs.iter().filter(|(_, symbol, _)| !symbol.distinct) {
        writer.mapping(name, symbol, graph, &mut mappings);
    }
    Some(
        out + &interpretation(
            writer.printer.formula_language(),
            &mut writer.printer.names,
            [domains, mappings],
        ),
    )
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

    fn mapping(&self, name: &str, symbol: &Declaration, graph: &Graph, conjuncts: &mut Vec<String>) {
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
        let rows = graph.rows.iter().map(|(tuple, value)| fact(&spell(tuple), *value));
        let Some(default) = graph.default else { return conjuncts.extend(rows) };
        let variables: Vec<String> = (0..domains.len()).map(|index| format!("X{index}")).collect();
        let variables: Vec<&str> = variables.iter().map(String::as_str).collect();
        let case = |(tuple, _): &(Box<[u32]>, u32)| {
            let equations =
                variables.iter().zip(spell(tuple)).map(|(variable, name)| format!("{variable} = {name}"));
            format!("({})", equations.collect::<Vec<_>>().join(" & "))
        };
        let mut cases: Vec<String> = graph.rows.iter().map(case).collect();
        let body = if symbol.is_predicate() && !cases.is_empty() {
            format!("{} <=> ({})", fact(&variables, 1 - default), cases.join("\n        | "))
        } else {
            conjuncts.extend(rows);
            cases.push(fact(&variables, default));
            cases.join("\n        | ")
        };
        conjuncts.push(format!("{}({body})", self.forall(&symbol.arguments)));
    }
}
