//! The owner of everything that was read.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use super::annotated::{Directive, Record};
use super::arena::{Arena, Tag};
use super::name::{Names, unquote};
use crate::source::Sources;
use crate::{Annotated, Connective, Error, Expr, ExprId, Include, Name, NameKind, Reader};

/// The formulae of a problem, axiom file, derivation or model, with those that it includes.
///
/// `Display` prints it as TPTP, a formula a line. A [`Name`] or [`ExprId`] means something only in the problem
/// that it comes from: another one gives a wrong result for it, or panics.
#[derive(Clone, Default)]
pub struct Problem {
    pub(crate) names: Names,
    pub(crate) arena: Arena,
    pub(crate) sources: Sources,
    pub(crate) records: Vec<Record>,
    /// Those of the outermost file.
    pub(crate) directives: Vec<Directive>,
    /// Whether `records` has the formulae that `directives` stand for.
    pub(crate) expanded: bool,
    /// The identities of the files that the outermost one includes whole.
    pub(crate) included: Vec<std::path::PathBuf>,
}

impl Problem {
    /// The formulae in order, with included ones in the place of their directive. One that is included along
    /// several ways comes once.
    pub fn formulae(&self) -> impl ExactSizeIterator<Item = Annotated<'_>> + DoubleEndedIterator + Clone {
        self.records.iter().map(|record| Annotated { problem: self, record })
    }

    /// The formula at `index` in [`formulae`](Self::formulae).
    pub fn formula(&self, index: usize) -> Option<Annotated<'_>> {
        self.records.get(index).map(|record| Annotated { problem: self, record })
    }

    /// The include directives of the outermost file, whether or not they were followed.
    pub fn includes(&self) -> impl ExactSizeIterator<Item = Include<'_>> + Clone {
        self.directives.iter().map(|directive| Include { problem: self, directive })
    }

    /// The files that were read.
    pub fn files(&self) -> impl Iterator<Item = &std::path::Path> {
        self.sources.paths()
    }

    /// Checks that every formula is closed (clauses aside) and well typed, and reports the first that is not.
    ///
    /// CNF and FOF have no types to get wrong: there a name may have several arities and be both a predicate and
    /// a function, and a numeral is an individual.
    pub fn check_types(&self) -> Result<(), Error> {
        crate::types::check(self)
    }

    /// The handle for `id`.
    #[inline]
    pub fn expr(&self, id: ExprId) -> Expr<'_> {
        Expr { problem: self, id }
    }

    /// Lets `reorder` permute the operands of `id`, if that is a commutative connective or an equation.
    pub fn commute(&mut self, id: ExprId, reorder: impl FnOnce(&mut [ExprId])) {
        use Connective::{Iff, Nand, Nor, Xor};
        if let Tag::And | Tag::Or | Tag::Equal | Tag::NotEqual | Tag::Binary(Iff | Xor | Nor | Nand) =
            self.arena.nodes[id.index()].tag
        {
            let span = self.arena.span(id);
            reorder(&mut self.arena.children[span]);
        }
    }

    /// A bound on [`ExprId::index`].
    pub fn expr_count(&self) -> usize {
        self.arena.nodes.len()
    }

    /// A bound on [`Name::index`].
    pub fn name_count(&self) -> usize {
        self.names.len()
    }

    /// The name as TPTP text, quoted only if it must be: `abc`, `'X'`, `X`, `$sum`, `-1`, `"a"`. Different
    /// names have different spellings.
    #[inline]
    pub fn spelling(&self, name: Name) -> &str {
        self.names.spelling(name)
    }

    /// The name without quotes and escapes, as wanted for a file's name.
    pub fn unquoted(&self, name: Name) -> Cow<'_, str> {
        unquote(self.spelling(name))
    }

    /// The name's lexical class.
    pub fn name_kind(&self, name: Name) -> NameKind {
        NameKind::of(self.spelling(name))
    }

    /// The name with exactly this [`spelling`](Self::spelling), if the problem has it.
    pub fn find_name(&self, spelling: &str) -> Option<Name> {
        self.names.find(spelling.as_bytes())
    }
}

/// Reads text as [`Reader::read_str`] does with the default settings.
impl FromStr for Problem {
    type Err = Error;

    fn from_str(text: &str) -> Result<Problem, Error> {
        Reader::new().read_str(text)
    }
}

impl fmt::Debug for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Problem").field("formulae", &self.records.len()).finish_non_exhaustive()
    }
}
