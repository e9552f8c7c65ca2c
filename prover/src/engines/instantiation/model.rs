//! The interpretation that a model of the instances stands for.

use rustc_hash::FxHashMap;

use super::equality::Classes;
use super::ground::Ground;
use crate::clauses::Table;
use crate::clauses::interpretation::{Interpretation, Subsorts};
use crate::logic::{Symbol, Term};

/// The elements are the representatives. Atoms that no instance mentions have their default, and terms the
/// commonest value of their function.
pub(super) fn interpret(
    ground: &Ground,
    classes: &Classes,
    subsorts: &Subsorts,
    symbols: &[Symbol],
) -> Interpretation {
    let terms = &ground.terms;
    let mut sizes = vec![0; subsorts.len()];
    let mut elements: FxHashMap<Term, u32> = FxHashMap::default();
    for node in ground.nodes.iter().filter(|node| classes.representative(ground, node.term) == node.term) {
        let size = &mut sizes[subsorts.result(terms.head(node.term))];
        elements.insert(node.term, *size);
        *size += 1;
    }
    let table = |&symbol| Table { symbol, entries: Vec::new(), default: ground.defaults.of(symbol).into() };
    let mut tables: Vec<Table> = symbols.iter().map(table).collect();
    let values =
        ground.nodes.iter().map(|node| (node.term, elements[&classes.representative(ground, node.term)]));
    let atoms = ground.raised().map(|var| ground.atoms[var.index()]).filter(|atom| !atom.is_equation());
    for (term, value) in values.chain(atoms.map(|atom| (atom.left, atom.positive.into()))) {
        let args = terms.args(term).iter().map(|arg| elements.get(arg).copied()).collect();
        if let (Ok(at), Some(args)) = (symbols.binary_search(&terms.head(term)), args) {
            tables[at].entries.push((args, value));
        }
    }
    for table in tables.iter_mut().filter(|table| !terms.signature[table.symbol].is_predicate()) {
        let mut values: Vec<u32> = table.entries.iter().map(|&(_, value)| value).collect();
        values.sort_unstable();
        let commonest = values.chunk_by(u32::eq).max_by_key(|run| run.len()).map_or(0, |run| run[0]);
        table.entries.retain(|&(_, value)| value != commonest);
        table.default = commonest;
    }
    Interpretation { sizes, tables }
}
