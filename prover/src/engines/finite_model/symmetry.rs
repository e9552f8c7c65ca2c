//! Symmetry breaking by the least number heuristic.
//!
//! Go through some cells in a fixed order, and number the elements of each subsort as they first appear, as an
//! argument or as a value. Every model has such a numbering, whatever the sizes.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;
use solvers::{Budget, Stop};

use super::Symmetry;
use super::encoding::{Encoding, atom};
use super::flat::volume;

/// What has appeared of one subsort.
struct Numbering {
    /// The elements below this are pinned, or have been arguments.
    named: usize,
    /// The elements from here on cannot have appeared.
    reach: usize,
    /// The first variable of each earlier cell.
    cells: Vec<usize>,
}

impl Encoding<'_> {
    /// Gives the first variables of the cells that it has put in order.
    pub(super) fn break_symmetry(
        &mut self,
        symmetry: Symmetry,
        budget: &mut Budget,
    ) -> Result<FxHashSet<usize>, Stop> {
        let start =
            |pinned: &Vec<_>| Numbering { named: pinned.len(), reach: pinned.len(), cells: Vec::new() };
        let mut numberings: Vec<Numbering> = self.problem.pinned.iter().map(start).collect();
        // The clauses grow with the square of the cells. That pays where evaluation makes large algebras feasible.
        let depth = if self.problem.equations.is_empty() { 4 } else { 16 };
        for (relation, cell, args) in self.ordered_cells(symmetry) {
            let columns = &self.problem.relations[relation].columns;
            let result = columns[args.len()];
            let size = self.sizes[result] as usize;
            if numberings[result].named + 1 >= size || numberings[result].cells.len() > depth * size {
                continue;
            }
            for (&arg, &subsort) in args.iter().zip(columns) {
                let numbering = &mut numberings[subsort];
                numbering.named = numbering.named.max(arg as usize + 1);
                numbering.reach = numbering.reach.max(numbering.named);
            }
            let Numbering { named, reach, cells } = &mut numberings[result];
            let first = self.bases[relation] + cell * size;
            for value in *named + 1..size {
                let earlier = cells.iter().filter(|_| value <= *reach).map(|&cell| atom(cell + value - 1));
                self.solver.add_clause(&earlier.chain([!atom(first + value)]).collect::<Vec<_>>());
                budget.spend(5 + cells.len() as u64)?;
            }
            *reach += 1;
            cells.push(first);
        }
        Ok(numberings.into_iter().flat_map(|numbering| numbering.cells).collect())
    }

    /// Constants, and then the first cells of functions by their greatest argument, as relation, number and
    /// arguments.
    fn ordered_cells(&self, symmetry: Symmetry) -> Vec<(usize, usize, Box<[u32]>)> {
        let relations = &self.problem.relations;
        let mut uses = vec![0usize; relations.len()];
        for literal in self.problem.clauses.iter().flat_map(|clause| &clause.literals) {
            literal.relation.into_iter().for_each(|relation| uses[relation] += 1);
        }
        let mut cells = Vec::new();
        for (number, relation) in relations.iter().enumerate().filter(|(_, relation)| relation.function) {
            let columns = &relation.columns[..relation.columns.len() - 1];
            let wanted = match symmetry {
                Symmetry::Constants => relation.symbol.is_some() && columns.is_empty(),
                Symmetry::Cells => relation.symbol.is_some(),
                Symmetry::Terms => true,
            };
            let count = if wanted { volume(columns, self.sizes).min(256) as usize } else { 0 };
            cells.extend((0..count).map(|cell| (number, cell, self.arguments(columns, cell))));
        }
        cells.sort_by_key(|(number, _, args)| {
            (args.iter().max().copied(), relations[*number].symbol.is_none(), Reverse(uses[*number]))
        });
        cells
    }
}
