//! One problem file, and what a competition needs to know about it.

use std::path::{Path, PathBuf};

use divisions::{Category, Class, Division};
use tptp_parser::Reader;
use tptp_parser::szs::Status;

use crate::library::is_problem_file;
use crate::{Error, Header, Language, Library, clauses, query};

/// A problem file.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Problem {
    /// The file's name without the ending of its language. The name in the header is ignored: some are wrong.
    pub name: String,
    /// Where the file is.
    pub path: PathBuf,
    /// What it is written in.
    pub language: Language,
    /// What its header says.
    pub header: Header,
    /// The header's class, or else the one computed from the formulae; with the header's status, if any.
    pub class: Class,
    /// The number of formulae, if the header gives it or they were read.
    formulae: Option<usize>,
    library: Option<Library>,
}

impl Problem {
    /// Reads a TPTP problem's header, and if that gives no class, its formulae. Included files are looked for beside
    /// the including file, then in `library`. DIMACS, QDIMACS and SMT-LIB are read whole.
    ///
    /// # Errors
    ///
    /// If the header cannot be read, or the formulae are needed and cannot be.
    pub fn read(path: impl Into<PathBuf>, library: Option<&Library>) -> Result<Problem, Error> {
        let path = path.into();
        let language = Language::of(&path);
        let header = match language {
            Language::Tptp | Language::Smv => Header::read(&path)?,
            Language::Dimacs | Language::Qdimacs => {
                let (_, bytes) = clauses::read(&path, language)?;
                Header { status: clauses::status(&bytes), ..Header::default() }
            }
            Language::SmtLib => {
                let (status, logic) = query::read(&path, |it| (it.status, it.logic.map(String::from)))?;
                Header { status, logic, ..Header::default() }
            }
        };
        let (class, formulae) = match header.class.or(language.class()) {
            Some(class) => (class, header.formulae),
            // A model for `casc bmc` has no formulae to classify.
            None if language == Language::Smv => ("UNK".parse().expect("a class"), None),
            None => classify(&path, library).map(|(class, formulae)| (class, Some(formulae)))?,
        };
        let class = header.status.map_or(class, |status| class.with_status(status));
        let (name, library) = (Problem::name_of(&path), library.cloned());
        Ok(Problem { name, path, language, header, class, formulae, library })
    }

    /// The name of the problem in this file.
    pub fn name_of(path: &Path) -> String {
        let name = if is_problem_file(path) { path.file_stem() } else { path.file_name() };
        name.unwrap_or_default().to_string_lossy().into_owned()
    }

    /// The right answer, if the header knows it.
    pub fn status(&self) -> Option<Status> {
        self.header.status.filter(|status| status.is_success())
    }

    /// Gives it this status, in place of any in its header.
    pub fn set_status(&mut self, status: Status) {
        self.header.status = Some(status);
        self.class = self.class.with_status(status);
    }

    /// Whether the problem may be in the division. One of unknown status may be in each division of its form,
    /// such as both FOF and FNT.
    pub fn fits(&self, division: &Division) -> bool {
        let includes = |axioms| self.header.includes.iter().any(|file| Path::new(file).ends_with(axioms));
        division.admits(self.class)
            && division.axioms.as_ref().is_none_or(includes)
            && division.min_formulae <= self.formulae
    }

    /// The problem's category in the division, if it has one. Reads the formulae where the header's class
    /// does not decide, as between integers and reals.
    pub fn category<'d>(&self, division: &'d Division) -> Option<&'d Category> {
        if division.categories.is_empty() {
            return None;
        }
        division.category(self.class).or_else(|| {
            self.header.class?;
            division.category(classify(&self.path, self.library.as_ref()).ok()?.0)
        })
    }

    /// The name that near-identical problems share: `GRP123` for every version and size, such as
    /// `GRP123-2.004`, and outside the TPTP library the name without a size, `queens` for `queens.008`.
    pub fn family(&self) -> &str {
        let is_tptp_name = self.name.as_bytes().split_first_chunk::<7>().is_some_and(|(start, _)| {
            start[..3].iter().all(u8::is_ascii_uppercase)
                && start[3..6].iter().all(u8::is_ascii_digit)
                && b"-+_=^~".contains(&start[6])
        });
        if is_tptp_name {
            return &self.name[..6];
        }
        let mut family = self.name.as_str();
        while let Some((stem, _)) = family.rsplit_once('.').filter(|(_, size)| size.parse::<u64>().is_ok()) {
            family = stem;
        }
        family
    }
}

/// The class and the number of the formulae in a file.
fn classify(path: &Path, library: Option<&Library>) -> Result<(Class, usize), Error> {
    let reader = Reader::new().search(library.map(Library::root));
    let problem = reader.read_path(path).map_err(Error::Formulae)?;
    match problem.formulae().len() {
        0 => Err(Error::Empty { path: path.to_owned() }),
        count => Ok((Class::of(&problem), count)),
    }
}
