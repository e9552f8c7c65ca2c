//! What the engines that build finite models share: inferred sorts, the way back to the problem's own sorts,
//! and a check of the result.

mod evaluation;
#[cfg(test)]
pub(crate) mod oracle;
mod partition;
mod subsorts;

use solvers::{Budget, Stop};

pub(crate) use partition::{Partition, components};
pub(crate) use subsorts::Subsorts;

use crate::clauses::{Cnf, FiniteModel, Table, Verdict};
use crate::logic::{Signature, Sort};

/// A finite interpretation over [`Subsorts`]. One that is not monotone is as large as any other of its sort.
pub(crate) struct Interpretation {
    /// By subsort.
    pub(crate) sizes: Vec<u32>,
    pub(crate) tables: Vec<Table>,
}

/// The work that a check may take.
const CHECK: u64 = Budget::SECOND / 10;

impl FiniteModel {
    /// The verdict on the clauses. A model that is `certain` by construction passes also if it is too costly to check.
    pub(crate) fn verdict(self, cnf: &Cnf, certain: bool) -> Verdict {
        let holds = evaluation::evaluate(cnf, &self, CHECK);
        debug_assert!(!certain || holds != Some(false), "a model fails its check");
        if holds.unwrap_or(certain) { Verdict::Model(self) } else { Verdict::Unknown }
    }
}

impl Interpretation {
    /// [That](FiniteModel::verdict) of its model over the problem's own sorts.
    pub(crate) fn verdict(
        self,
        cnf: &Cnf,
        subsorts: &Subsorts,
        certain: bool,
        budget: &mut Budget,
    ) -> Result<Verdict, Stop> {
        Ok(self.widen(&cnf.terms.signature, subsorts, budget)?.verdict(cnf, certain))
    }

    /// Fills each subsort up to the size of its sort with copies of the element that has the fewest entries.
    fn widen(
        mut self,
        signature: &Signature,
        subsorts: &Subsorts,
        budget: &mut Budget,
    ) -> Result<FiniteModel, Stop> {
        let mut sizes = vec![1; signature.sort_count()];
        sizes[Sort::BOOLEAN.index()] = 2;
        for (subsort, &size) in subsorts.iter().zip(&self.sizes) {
            sizes[subsort.parent.index()] = size.max(sizes[subsort.parent.index()]);
        }
        let mut uses: Vec<Vec<usize>> = self.sizes.iter().map(|&size| vec![0; size as usize]).collect();
        for table in &self.tables {
            for (args, _) in &table.entries {
                args.iter()
                    .zip(subsorts.columns(table.symbol))
                    .for_each(|(&arg, &sub)| uses[sub][arg as usize] += 1);
            }
        }
        let rarest = |uses: &Vec<usize>| (0..uses.len() as u32).min_by_key(|&element| uses[element as usize]);
        let originals: Vec<_> = uses.iter().map(rarest).collect();
        for Table { symbol, entries, .. } in &mut self.tables {
            let arity = signature[*symbol].arity();
            for (position, &subsort) in subsorts.columns(*symbol)[..arity].iter().enumerate() {
                let copies = self.sizes[subsort]..sizes[subsorts[subsort].parent.index()];
                for at in 0..entries.len() {
                    if Some(entries[at].0[position]) == originals[subsort] {
                        budget.spend(10 * copies.len() as u64)?;
                        for copy in copies.clone() {
                            let mut entry = entries[at].clone();
                            entry.0[position] = copy;
                            entries.push(entry);
                        }
                    }
                }
            }
            entries.sort_unstable();
        }
        Ok(FiniteModel { sizes, tables: self.tables })
    }
}
