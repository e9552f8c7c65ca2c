//! A perfect discrimination tree with compressed paths, for finding generalisations.
//!
//! A key is read in preorder and compiled to a matching program: `f(X, g(X))` becomes "expect `f`, bind 0, expect
//! `g`, compare with 0". The tree is a trie of these programs, so keys that begin alike are matched together, and a
//! run of instructions without a branch is one node. A search walks the query in preorder. At each branching it
//! follows the child for the query's symbol, and then each child for a variable, which skips the whole subterm. The
//! tree is *perfect* because it tells variables apart: whatever reaches a leaf is a match, with its bindings.
//!
//! Two figures on each node cut the search short. Its *date* is that of the newest key below, so a term that was
//! irreducible at some date is tried only against newer rules. Its *shortest* program bounds the size of any query
//! that can match below it.

use smallvec::SmallVec;

use crate::logic::{Sort, Term, Terms};

/// A step of matching: `2n` binds variable `n`, `2n + 1` compares with it, and `SYMBOL + f` expects `f`.
type Instruction = u32;

const SYMBOL: Instruction = 2 * Term::VARIABLE_LIMIT as u32;

/// Maps sequences of terms, all of one length, to values. A key's variables are numbered in the order of
/// their first occurrence, and so are the bindings of a match.
pub(crate) struct DiscriminationTree<T> {
    roots: Vec<Node<T>>,
    code: Vec<Instruction>,
    /// The query in preorder, filled in only as far as matching gets.
    flat: Vec<Term>,
    bindings: Vec<Term>,
}

/// The instructions `code[start..end]`, without a branch. Siblings are sorted by `first`, and each has a value below.
struct Node<T> {
    first: Instruction,
    start: u32,
    end: u32,
    /// At least the latest date below.
    date: u32,
    /// At most the number of instructions from here to the nearest leaf.
    shortest: u32,
    below: Below<T>,
}

enum Below<T> {
    Branches(Vec<Node<T>>),
    /// Each with the sort of its key, which a key of variables does not imply.
    Values(Vec<(Sort, T)>),
}

impl<T> Default for DiscriminationTree<T> {
    fn default() -> Self {
        DiscriminationTree { roots: Vec::new(), code: Vec::new(), flat: Vec::new(), bindings: Vec::new() }
    }
}

fn compile(terms: &Terms, key: &[Term]) -> SmallVec<[Instruction; 32]> {
    let mut code = SmallVec::new();
    let mut numbers = SmallVec::<[Option<u32>; 16]>::new();
    let mut bound = 0;
    for &term in key {
        terms.walk(term, &mut |term| {
            if !term.is_variable() {
                return code.push(SYMBOL + terms.head(term).0);
            }
            if term.index() >= numbers.len() {
                numbers.resize(term.index() + 1, None);
            }
            code.push(numbers[term.index()].map_or(2 * bound, |number| 2 * number + 1));
            if numbers[term.index()].is_none() {
                numbers[term.index()] = Some(bound);
                bound += 1;
            }
        });
    }
    terms.tick(20 + code.len() as u64);
    code
}

impl<T> DiscriminationTree<T> {
    pub(crate) fn is_empty(&self) -> bool {
        self.roots.is_empty()
    }

    /// Dates start at 1 and never decrease.
    pub(crate) fn insert(&mut self, terms: &Terms, key: &[Term], date: u32, value: T) {
        let code = compile(terms, key);
        if self.bindings.len() < code.len() {
            self.bindings.resize(code.len(), Term::TRUE);
        }
        self.attach(&code, date, (terms.sort(key[0]), value));
        debug_assert!(self.is_valid_along(&code));
    }

    fn attach(&mut self, mut rest: &[Instruction], date: u32, value: (Sort, T)) {
        let mut siblings = &mut self.roots;
        loop {
            let shortest = rest.len() as u32;
            let node = match siblings.binary_search_by_key(&rest[0], |node| node.first) {
                Ok(at) => &mut siblings[at],
                Err(at) => {
                    let (start, below) = (self.code.len() as u32, Below::Values(vec![value]));
                    self.code.extend_from_slice(rest);
                    return siblings.insert(
                        at,
                        Node { first: rest[0], start, end: start + shortest, date, shortest, below },
                    );
                }
            };
            let run = &self.code[node.start as usize..node.end as usize];
            let common = run.iter().zip(rest).take_while(|(a, b)| a == b).count();
            if common < run.len() {
                node.split(common as u32, run[common]);
            }
            (node.date, node.shortest) = (date, node.shortest.min(shortest));
            rest = &rest[common..];
            match &mut node.below {
                Below::Branches(children) => siblings = children,
                Below::Values(values) => return values.push(value),
            }
        }
    }

    /// Removes the values under `key` that are `unwanted`.
    pub(crate) fn remove(&mut self, terms: &Terms, key: &[Term], unwanted: impl Fn(&T) -> bool) {
        let code = compile(terms, key);
        remove(&mut self.roots, &code, &unwanted);
        debug_assert!(self.is_valid_along(&code));
    }

    /// Whether the invariants of [`Node`] hold on the path of a program, which is all that an update touches.
    fn is_valid_along(&self, mut rest: &[Instruction]) -> bool {
        let (mut siblings, mut date, mut is_bounded) = (&self.roots, u32::MAX, true);
        while let Ok(at) = siblings.binary_search_by_key(&rest[0], |node| node.first) {
            let (node, neighbours) = (&siblings[at], at.saturating_sub(1)..siblings.len().min(at + 2));
            let run = &self.code[node.start as usize..node.end as usize];
            let Some(after) = rest.strip_prefix(run) else { break };
            let is_valid = siblings[neighbours].is_sorted_by(|a, b| a.first < b.first)
                && (run[0] == node.first && node.date <= date);
            // This says something only of a program that is in the tree.
            is_bounded &= node.shortest as usize <= rest.len();
            match &node.below {
                Below::Branches(children) if is_valid && !children.is_empty() => siblings = children,
                Below::Branches(_) => return false,
                Below::Values(values) => {
                    return is_valid && is_bounded && after.is_empty() && !values.is_empty();
                }
            }
            (rest, date) = (after, node.date);
        }
        true
    }

    /// Offers `accept` the values whose keys match `query`, with the bindings, until it says yes.
    /// Values dated `since` or earlier may be left out.
    #[inline]
    pub(crate) fn find(
        &mut self,
        terms: &Terms,
        query: &[Term],
        since: u32,
        accept: impl FnMut(&T, &[Term]) -> bool,
    ) -> bool {
        if self.roots.is_empty() {
            return false;
        }
        let size = query.iter().map(|&term| terms.size(term) as usize).sum();
        if self.flat.len() < size {
            self.flat.resize(2 * size, Term::TRUE);
        }
        let (flat, bindings) = (&mut self.flat[..size], &mut self.bindings[..]);
        lay_out(terms, flat, 0, query);
        Search { terms, code: &self.code, flat, bindings, since, accept }.branch(&self.roots, 0)
    }

    /// The bindings of the match that was last accepted.
    pub(crate) fn bindings(&self) -> &[Term] {
        &self.bindings
    }
}

impl<T> Node<T> {
    fn split(&mut self, length: u32, first: Instruction) {
        let below = std::mem::replace(&mut self.below, Below::Branches(Vec::new()));
        let mut children = Vec::with_capacity(2);
        children.push(Node {
            first,
            start: self.start + length,
            shortest: self.shortest - length,
            below,
            ..*self
        });
        (self.end, self.below) = (self.start + length, Below::Branches(children));
    }
}

fn remove<T>(siblings: &mut Vec<Node<T>>, code: &[Instruction], unwanted: &impl Fn(&T) -> bool) {
    let Some(Ok(at)) = code.first().map(|first| siblings.binary_search_by_key(first, |node| node.first))
    else {
        return;
    };
    let node = &mut siblings[at];
    let emptied = match &mut node.below {
        Below::Branches(children) => {
            remove(children, code.get((node.end - node.start) as usize..).unwrap_or_default(), unwanted);
            children.is_empty()
        }
        Below::Values(values) => {
            values.retain(|(_, value)| !unwanted(value));
            values.is_empty()
        }
    };
    if emptied {
        siblings.remove(at);
    }
}

/// Writes consecutive terms at their places in preorder.
#[inline]
fn lay_out(terms: &Terms, flat: &mut [Term], mut at: usize, sequence: &[Term]) {
    for &term in sequence {
        flat[at] = term;
        at += terms.size(term) as usize;
    }
}

struct Search<'a, F> {
    terms: &'a Terms,
    code: &'a [Instruction],
    flat: &'a mut [Term],
    bindings: &'a mut [Term],
    since: u32,
    accept: F,
}

impl<F> Search<'_, F> {
    fn branch<T>(&mut self, nodes: &[Node<T>], at: usize) -> bool
    where
        F: FnMut(&T, &[Term]) -> bool,
    {
        let term = self.flat[at];
        self.terms.tick(2);
        if !term.is_variable() {
            let wanted = SYMBOL + self.terms.head(term).0;
            let found = if nodes.len() <= 8 {
                nodes.iter().find(|node| node.first == wanted)
            } else {
                nodes.binary_search_by_key(&wanted, |node| node.first).ok().map(|at| &nodes[at])
            };
            if let Some(node) = found.filter(|node| self.may_match(node, at)) {
                lay_out(self.terms, self.flat, at + 1, self.terms.args(term));
                if self.enter(node, at + 1) {
                    return true;
                }
            }
        }
        let next = at + self.terms.size(term) as usize;
        nodes
            .iter()
            .take_while(|node| node.first < SYMBOL)
            .any(|node| self.bind(node.first, term) && self.may_match(node, at) && self.enter(node, next))
    }

    #[inline(always)]
    fn may_match<T>(&self, node: &Node<T>, at: usize) -> bool {
        (node.date > self.since) & (at + node.shortest as usize <= self.flat.len())
    }

    /// Carries out the instruction of a variable.
    #[inline(always)]
    fn bind(&mut self, instruction: Instruction, term: Term) -> bool {
        let binding = &mut self.bindings[instruction as usize / 2];
        *binding = if instruction & 1 == 0 { term } else { *binding };
        *binding == term
    }

    /// Goes on after the first instruction of the node.
    #[inline(always)]
    fn enter<T>(&mut self, node: &Node<T>, mut at: usize) -> bool
    where
        F: FnMut(&T, &[Term]) -> bool,
    {
        for &instruction in &self.code[node.start as usize + 1..node.end as usize] {
            let term = self.flat[at];
            if instruction >= SYMBOL {
                if term.is_variable() || SYMBOL + self.terms.head(term).0 != instruction {
                    return false;
                }
                at += 1;
                lay_out(self.terms, self.flat, at, self.terms.args(term));
                continue;
            }
            if !self.bind(instruction, term) {
                return false;
            }
            at += self.terms.size(term) as usize;
        }
        match &node.below {
            Below::Branches(children) => self.branch(children, at),
            Below::Values(values) => {
                let sort = self.terms.sort(self.flat[0]);
                self.terms.tick(1 + values.len() as u64 / 4);
                values.iter().any(|value| value.0 == sort && (self.accept)(&value.1, self.bindings))
            }
        }
    }
}
