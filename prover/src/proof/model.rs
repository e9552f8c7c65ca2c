//! Finite models in TPTP's interpretation format.

use rustc_hash::FxHashMap;

use super::{Printer, interpretation};
use crate::clauses::{Cnf, FiniteModel};
use crate::input::Theory;
use crate::logic::{Declaration, Origin, Sort};

/// A table with at most this many rows is written in full, however sparse it is.
const SMALL_TABLE: usize = 256;

/// Arguments with their value.
type Row = (Box<[u32]>, u32);

/// What is written of a table: all its rows, or, if it is large and mostly one value, the exceptions to that.
pub(crate) struct Graph {
    pub(crate) rows: Vec<Row>,
    pub(crate) default: Option<u32>,
}

impl Graph {
    fn new((entries, default): (&[Row], u32), sizes: &[u32]) -> Graph {
        let rows: Vec<_> = entries.iter().filter(|(_, value)| *value != default).cloned().collect();
        let count = sizes.iter().map(|&size| size as usize).fold(1, usize::saturating_mul);
        if count > 1 && (rows.is_empty() || count > SMALL_TABLE.max(4 * rows.len())) {
            return Graph { rows, default: Some(default) };
        }
        let values: FxHashMap<_, _> = rows.into_iter().collect();
        let row = |mut number: usize| {
            let mut tuple: Box<[u32]> = sizes.into();
            for element in tuple.iter_mut().rev() {
                (*element, number) = ((number % *element as usize) as u32, number / *element as usize);
            }
            let value = values.get(&tuple).copied().unwrap_or(default);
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
    let found = model.tables.iter().map(|it| (&signature[it.symbol], (&it.entries[..], it.default)));
    let pure = cnf.pure.iter().map(|it| (&signature[cnf.terms.head(it.left)], (&[][..], it.positive.into())));
    let tables: FxHashMap<&Declaration, _> = found.chain(pure).collect();
    let symbols = (0..theory.symbol_count() as u32).map(|number| theory.symbol(number));
    let graph = |symbol: &'t Declaration| {
        let Origin::Input(name) = &symbol.origin else { return None };
        let sizes: Vec<u32> = symbol.arguments.iter().map(|&sort| model.size(sort)).collect();
        // Any value will do for a symbol that the clauses do not mention.
        Some((&**name, symbol, Graph::new(tables.get(symbol).copied().unwrap_or_default(), &sizes)))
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

    let mut printer = Printer::new(theory, &cnf.terms);
    printer.cite(0..theory.symbol_count() as u32);
    let (mut out, mut domains, mut mappings) = (printer.declarations(), Vec::new(), Vec::new());
    let mut objects = (1..).map(|number| format!("\"{number}\"")).filter(|name| !theory.has_name(name));
    let mut elements = vec![Vec::new(); signature.sort_count()];
    for (sort, names) in (0..).map(Sort).zip(&mut elements) {
        if sort == Sort::INDIVIDUAL {
            let name = |element| own_names.get(&element).map(|&name| name.into()).or_else(|| objects.next());
            names.extend((0..model.size(sort)).filter_map(name));
        } else if sort == Sort::BOOLEAN || sort.is_numeric() {
            continue;
        } else {
            names.extend((0..model.size(sort)).map(|_| printer.names.fresh("d")));
            out.extend(names.iter().map(|name| printer.declaration(name, signature.sort_name(sort))));
        }
        domains.extend(printer.domain(sort, names, sort == Sort::INDIVIDUAL));
    }
    for (name, symbol, graph) in graphs.iter().filter(|(_, symbol, _)| !symbol.distinct) {
        let spell = |tuple: &[u32]| -> Vec<String> {
            tuple
                .iter()
                .zip(&*symbol.arguments)
                .map(|(&at, sort)| elements[sort.index()][at as usize].clone())
                .collect()
        };
        let fact = |arguments: &[String], value: u32| {
            let term = application(name, arguments);
            match (symbol.is_predicate(), value) {
                (true, 0) => format!("~{term}"),
                (true, _) => term,
                (false, _) => format!("{term} = {}", elements[symbol.result.index()][value as usize]),
            }
        };
        let rows = graph.rows.iter().map(|(tuple, value)| fact(&spell(tuple), *value));
        let Some(default) = graph.default else {
            mappings.extend(rows);
            continue;
        };
        let variables: Vec<String> = (0..symbol.arity()).map(|index| format!("X{index}")).collect();
        let case = |(tuple, _): &Row| {
            let equations =
                variables.iter().zip(spell(tuple)).map(|(variable, name)| format!("{variable} = {name}"));
            format!("({})", equations.collect::<Vec<_>>().join(" & "))
        };
        let mut cases: Vec<String> = graph.rows.iter().map(case).collect();
        let body = if symbol.is_predicate() && !cases.is_empty() {
            format!("{} <=> ({})", fact(&variables, 1 - default), cases.join("\n        | "))
        } else {
            mappings.extend(rows);
            cases.push(fact(&variables, default));
            cases.join("\n        | ")
        };
        mappings.push(format!("{}({body})", printer.forall(&symbol.arguments)));
    }
    Some(out + &interpretation(printer.formula_language(), &mut printer.names, [domains, mappings]))
}

pub(super) fn application(name: &str, arguments: &[String]) -> String {
    if arguments.is_empty() { name.into() } else { format!("{name}({})", arguments.join(",")) }
}
