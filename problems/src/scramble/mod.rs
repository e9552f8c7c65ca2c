//! Copies of problems that say nothing of where they come from.

pub(crate) mod dimacs;
pub(crate) mod tptp;

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use formats::dimacs::Qbf;

use crate::random::Random;
use crate::{Error, Language, clauses, query};

/// Writes copies of problems into one folder, without comments and annotations. With a seed it also reorders
/// the formulae, and the operands of commutative connectives and equations. Symbols and formulae keep their names.
///
/// Included files are copied in the same way, under neutral names, so problems that shared axioms still do.
///
/// In DIMACS and QDIMACS a seed renames the variables, flips their signs, and reorders clauses and literals. A copy
/// of an SMT-LIB script asks only its last question, and then for the model; a seed reorders its assertions. An SMV
/// model only loses its lines of comment.
#[derive(Debug)]
pub struct Scrambler {
    folder: PathBuf,
    seed: Option<u64>,
    /// For each included file, the name of its copy and of those that this needs. There is none yet for a file that is
    /// being copied.
    copies: HashMap<PathBuf, Option<(String, BTreeSet<String>)>>,
}

impl Scrambler {
    /// A scrambler that writes into `folder`. The same seed gives the same copies on every machine.
    pub fn new(folder: impl Into<PathBuf>, seed: Option<u64>) -> Scrambler {
        Scrambler { folder: folder.into(), seed, copies: HashMap::new() }
    }

    /// Copies the problem at `path` to the file `name`. Includes are looked for beside the including file, then
    /// in `library`. Gives the names of the included files' copies, at any depth.
    ///
    /// # Errors
    ///
    /// If a file cannot be read, parsed or written, or includes itself.
    pub fn copy(&mut self, path: &Path, library: &Path, name: &str) -> Result<BTreeSet<String>, Error> {
        let mut needed = BTreeSet::new();
        let text = match Language::of(path) {
            Language::Tptp => self.tptp(path, library, &mut needed)?,
            language @ (Language::Dimacs | Language::Qdimacs) => {
                let Qbf { prefix, matrix } = clauses::read(path, language)?.0;
                dimacs::text(matrix.variables(), &prefix, matrix.clauses().collect(), self.seed)
            }
            Language::SmtLib => query::read(path, |mut query| {
                if let Some(seed) = self.seed {
                    let assertions = query.loosen();
                    Random::new(seed, assertions.len()).shuffle(assertions);
                }
                query.to_string()
            })?,
            Language::Smv => {
                let bytes = fs::read(path).map_err(Error::io(path))?;
                let text = formats::decode(&bytes).map_err(Error::syntax(path))?;
                // `--/` ends a block comment.
                let is_comment = |line: &&str| line.trim_start().starts_with("--") && !line.contains("--/");
                text.lines().filter(|line| !is_comment(line)).flat_map(|line| [line, "\n"]).collect()
            }
        };
        self.write(name, &text).map(|()| needed)
    }

    /// A file that has its name is whole.
    fn write(&self, name: &str, text: &str) -> Result<(), Error> {
        let (path, draft) = (self.folder.join(name), self.folder.join(format!(".{name}")));
        fs::create_dir_all(&self.folder)
            .and_then(|()| fs::write(&draft, text))
            .and_then(|()| fs::rename(&draft, &path))
            .map_err(Error::io(&path))
    }
}
