//! The nodes, and a unique table for each variable. An edge is twice a node's number, plus one if it negates.

pub(super) const TRUE: u32 = 0;
pub(super) const FALSE: u32 = 1;
/// Ends a chain. It is the terminal, which is in none.
const END: u32 = 0;

/// `high` never negates.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub(super) variable: u32,
    pub(super) low: u32,
    pub(super) high: u32,
    /// In its bucket, or among the free nodes.
    next: u32,
}

#[derive(Clone, Debug)]
struct Subtable {
    buckets: Vec<u32>,
    len: usize,
}

impl Subtable {
    fn with_room(nodes: usize) -> Subtable {
        Subtable { buckets: vec![END; nodes.next_power_of_two()], len: 0 }
    }

    #[inline(always)]
    fn slot(&self, low: u32, high: u32) -> usize {
        let hash = (u64::from(low) << 32 | u64::from(high)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        (((hash >> 32) * self.buckets.len() as u64) >> 32) as usize
    }
}

#[derive(Debug)]
pub(super) struct Table {
    pub(super) nodes: Vec<Node>,
    subtables: Vec<Subtable>,
    free: u32,
    /// The nodes in use, dead or alive.
    pub(super) len: usize,
    /// The variable at each level.
    pub(super) order: Vec<u32>,
    /// By variable. The terminal has a variable of its own, below all others.
    pub(super) levels: Vec<u32>,
}

impl Table {
    pub(super) fn new(pairs: &[usize]) -> Table {
        let order: Vec<u32> = pairs.iter().flat_map(|&pair| [2 * pair as u32, 2 * pair as u32 + 1]).collect();
        let terminal = order.iter().max().map_or(0, |last| last + 1);
        let mut levels = vec![u32::MAX; terminal as usize + 1];
        (0..).zip(&order).for_each(|(level, &variable)| levels[variable as usize] = level);
        let nodes = vec![Node { variable: terminal, low: TRUE, high: TRUE, next: END }];
        Table {
            nodes,
            subtables: vec![Subtable::with_room(1); terminal as usize],
            free: END,
            len: 0,
            order,
            levels,
        }
    }

    #[inline(always)]
    pub(super) fn variable(&self, edge: u32) -> u32 {
        self.nodes[edge as usize >> 1].variable
    }

    #[inline(always)]
    pub(super) fn level(&self, edge: u32) -> u32 {
        self.levels[self.variable(edge) as usize]
    }

    /// With `variable` false, and true. It must not be below the top of `edge`.
    #[inline(always)]
    pub(super) fn cofactors(&self, edge: u32, variable: u32) -> (u32, u32) {
        let node = &self.nodes[edge as usize >> 1];
        if node.variable == variable { (node.low ^ (edge & 1), node.high ^ (edge & 1)) } else { (edge, edge) }
    }

    pub(super) fn count(&self, variable: u32) -> usize {
        self.subtables[variable as usize].len
    }

    pub(super) fn make(&mut self, variable: u32, low: u32, high: u32) -> u32 {
        if low == high {
            return low;
        }
        let negation = high & 1;
        let (low, high) = (low ^ negation, high ^ negation);
        let subtable = &self.subtables[variable as usize];
        let mut id = subtable.buckets[subtable.slot(low, high)];
        while id != END {
            let node = &self.nodes[id as usize];
            if node.low == low && node.high == high {
                return id << 1 | negation;
            }
            id = node.next;
        }
        let node = Node { variable, low, high, next: END };
        if self.free == END {
            id = self.nodes.len() as u32;
            self.nodes.push(node);
        } else {
            id = self.free;
            self.free = std::mem::replace(&mut self.nodes[id as usize], node).next;
        }
        self.link(id);
        id << 1 | negation
    }

    /// Enters a node in the table of its variable.
    pub(super) fn link(&mut self, id: u32) {
        let Node { variable, low, high, .. } = self.nodes[id as usize];
        if self.count(variable) >= self.subtables[variable as usize].buckets.len() {
            self.rehash(variable);
        }
        let subtable = &mut self.subtables[variable as usize];
        let slot = subtable.slot(low, high);
        self.nodes[id as usize].next = std::mem::replace(&mut subtable.buckets[slot], id);
        subtable.len += 1;
        self.len += 1;
    }

    fn rehash(&mut self, variable: u32) {
        let larger = Subtable::with_room(2 * self.count(variable));
        let old = std::mem::replace(&mut self.subtables[variable as usize], larger);
        self.len -= old.len;
        for mut id in old.buckets {
            while id != END {
                let next = self.nodes[id as usize].next;
                self.link(id);
                id = next;
            }
        }
    }

    /// Takes the nodes of `variable` that have a child with the variable `below` out of their table.
    pub(super) fn unlink_parents(&mut self, variable: u32, below: u32) -> Vec<u32> {
        if self.subtables[variable as usize].buckets.len() > 8 * self.count(variable) + 8 {
            self.rehash(variable);
        }
        let mut taken = Vec::new();
        for slot in 0..self.subtables[variable as usize].buckets.len() {
            let (mut id, mut kept) = (self.subtables[variable as usize].buckets[slot], END);
            while id != END {
                let Node { low, high, next, .. } = self.nodes[id as usize];
                if self.variable(low) == below || self.variable(high) == below {
                    taken.push(id);
                } else {
                    self.nodes[id as usize].next = std::mem::replace(&mut kept, id);
                }
                id = next;
            }
            self.subtables[variable as usize].buckets[slot] = kept;
        }
        self.subtables[variable as usize].len -= taken.len();
        self.len -= taken.len();
        taken
    }

    pub(super) fn release(&mut self, id: u32) {
        let Node { variable, low, high, next } = self.nodes[id as usize];
        let subtable = &mut self.subtables[variable as usize];
        let slot = subtable.slot(low, high);
        let mut link = &mut subtable.buckets[slot];
        while *link != id {
            let at = *link as usize;
            link = &mut self.nodes[at].next;
        }
        *link = next;
        self.nodes[id as usize].next = std::mem::replace(&mut self.free, id);
        subtable.len -= 1;
        self.len -= 1;
    }

    /// Frees all nodes that the roots do not reach, and counts the references to each of the others.
    pub(super) fn collect(&mut self, roots: impl Iterator<Item = u32>) -> Vec<u32> {
        let mut references = vec![0; self.nodes.len()];
        references[0] = 1;
        let mut open: Vec<u32> = roots.collect();
        while let Some(edge) = open.pop() {
            let id = edge as usize >> 1;
            references[id] += 1;
            if references[id] == 1 {
                open.extend([self.nodes[id].low, self.nodes[id].high]);
            }
        }
        self.subtables.iter_mut().for_each(|subtable| *subtable = Subtable::with_room(subtable.len));
        (self.free, self.len) = (END, 0);
        for id in (1..self.nodes.len()).rev() {
            match references[id] {
                0 => self.nodes[id].next = std::mem::replace(&mut self.free, id as u32),
                _ => self.link(id as u32),
            }
        }
        references
    }
}
