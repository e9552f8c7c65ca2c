//! Resolution proofs.

/// One premise of a chain, and the variable on which it is resolved with what came before; 0 for the first.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub(super) premise: u32,
    pub(super) pivot: u32,
}

/// Clauses, each given or derived by a chain of resolutions from earlier ones.
#[derive(Clone, Debug, Default)]
pub(super) struct Derivation {
    pub(super) variable_count: usize,
    literals: Vec<i32>,
    links: Vec<Link>,
    /// Where the literals and the links of each clause end.
    ends: Vec<(usize, usize)>,
}

impl Derivation {
    pub(super) fn len(&self) -> usize {
        self.ends.len()
    }

    pub(super) fn add(&mut self, literals: &[i32], chain: &[Link]) -> u32 {
        self.literals.extend(literals);
        self.links.extend(chain);
        self.ends.push((self.literals.len(), self.links.len()));
        self.ends.len() as u32 - 1
    }

    /// Drops the clauses after this one.
    pub(super) fn end_at(&mut self, clause: u32) {
        self.ends.truncate(clause as usize + 1);
        let (literals, links) = self.ends[clause as usize];
        self.literals.truncate(literals);
        self.links.truncate(links);
    }

    fn starts(&self, clause: usize) -> (usize, usize) {
        clause.checked_sub(1).map_or((0, 0), |before| self.ends[before])
    }

    pub(super) fn literals(&self, clause: usize) -> &[i32] {
        &self.literals[self.starts(clause).0..self.ends[clause].0]
    }

    pub(super) fn chain(&self, clause: usize) -> &[Link] {
        &self.links[self.starts(clause).1..self.ends[clause].1]
    }

    /// The last clause and all that it rests on, ascending.
    pub(super) fn used(&self) -> Vec<usize> {
        let mut is_used = vec![false; self.len()];
        is_used[self.len() - 1] = true;
        for clause in (0..self.len()).rev() {
            if is_used[clause] {
                self.chain(clause).iter().for_each(|link| is_used[link.premise as usize] = true);
            }
        }
        (0..self.len()).filter(|&clause| is_used[clause]).collect()
    }
}
