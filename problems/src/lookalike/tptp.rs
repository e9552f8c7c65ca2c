//! Problems in which one term or literal stands for another, and which may lack some axioms.

use std::collections::HashSet;
use std::path::Path;

use divisions::Class;
use siphasher::sip::SipHasher13;
use tptp_parser::{Annotated, Expr, Kind, Language, Reader, Role};

use super::{Change, Lookalike};
use crate::Error;
use crate::scramble::tptp::{directive, framed, keeps_its_place};

/// Most replacements in a typed problem are ill typed.
const TRIES: usize = 30;

/// The parts of a formula that others may replace: its literals, and its terms.
type Parts = [Vec<String>; 2];

impl Change {
    pub(super) fn tptp(mut self, path: &Path, library: &Path) -> Result<Option<Lookalike>, Error> {
        let problem = Reader::new().follow_includes(false).read_path(path).map_err(Error::Formulae)?;
        let formulae: Vec<_> = problem.formulae().collect();
        let head: String = problem.includes().map(|it| directive(&problem, it, &it.file()) + "\n").collect();
        let whole = |bodies: &[Option<String>]| {
            let lines =
                formulae.iter().zip(bodies).filter_map(|(&it, body)| Some(framed(it, body.as_ref()?) + "\n"));
            head.clone() + &lines.collect::<String>()
        };
        let class = |bodies: &[Option<String>]| {
            let problem = Reader::new().search([library]).read_bytes(path, whole(bodies)).ok()?;
            problem.check_types().ok().map(|()| Class::of(&problem))
        };
        let mut bodies: Vec<_> = formulae.iter().map(|it| Some(it.formula().to_string())).collect();
        let Some(own_class) = class(&bodies) else { return Ok(None) };

        let free: Vec<_> = (0..formulae.len()).filter(|&at| !keeps_its_place(formulae[at])).collect();
        let (goals, axioms): (Vec<_>, Vec<_>) = free.iter().partition(|&&at| is_goal(formulae[at]));
        // A goal is seldom a theorem by chance, while changed axioms often contradict each other.
        let targets = if self.aim.satisfiable && !goals.is_empty() { &goals } else { &free };
        let wanted = if self.aim.satisfiable { 1 } else { 1 + (self.aim.boldness * 6.0) as usize };
        let mut made = 0;
        for _ in 0..TRIES {
            let Some(&at) = self.random.choose(targets).filter(|_| made < wanted) else { break };
            let donor = self.random.choose(&free).copied().filter(|_| self.random.chance(0.5)).unwrap_or(at);
            let body = bodies[at].as_deref().unwrap_or_default();
            let Some(changed) = self.replace(body, formulae[at], formulae[donor]) else { continue };
            let before = bodies[at].replace(changed);
            if class(&bodies) == Some(own_class) { made += 1 } else { bodies[at] = before }
        }
        if self.aim.satisfiable {
            let mut fewer = bodies.clone();
            axioms.iter().filter(|_| self.random.chance(self.aim.boldness)).for_each(|&at| fewer[at] = None);
            if class(&fewer) == Some(own_class) {
                bodies = fewer;
            }
        }
        let mut text = whole(&bodies);
        // A theory may have only infinite models, which are hard to find.
        let thins =
            self.aim.satisfiable && self.aim.boldness > 0.0 && !self.aim.keeps_includes && !head.is_empty();
        let axioms = thins.then(|| self.thinned(path, library)).transpose()?;
        axioms
            .iter()
            .for_each(|(name, _)| text.replace_range(..head.len(), &format!("include('{name}').\n")));
        Ok((made > 0).then_some(Lookalike { text, axioms, is_certain: false }))
    }

    /// The name and text of a file with some of the formulae that the problem includes.
    fn thinned(&mut self, path: &Path, library: &Path) -> Result<(String, String), Error> {
        let problem = Reader::new().search([library]).read_path(path).map_err(Error::Formulae)?;
        let included = problem.formulae().filter(|it| it.file() != path);
        let kept = included.filter(|&it| keeps_its_place(it) || !self.random.chance(self.aim.boldness));
        let text: String = kept.map(|it| framed(it, it.formula()) + "\n").collect();
        Ok((format!("fewer-{:016x}.ax", SipHasher13::new().hash(text.as_bytes())), text))
    }

    /// The `body` of a formula with one of its parts replaced by a part of the donor.
    fn replace(&mut self, body: &str, formula: Annotated, donor: Annotated) -> Option<String> {
        let kind = usize::from(self.random.chance(0.6));
        let (own, theirs) = (parts(formula.formula()), parts(donor.formula()));
        let old = self.random.choose(&own[kind])?;
        let new = self.random.choose(&theirs[kind]).filter(|&new| new != old)?;
        let is_in_word = |c: char| c.is_alphanumeric() || "_$'\"".contains(c);
        let stands_alone = |&at: &usize| {
            !body[..at].ends_with(is_in_word)
                && !body[at + old.len()..].starts_with(|c| is_in_word(c) || c == '(')
        };
        let places: Vec<_> = body.match_indices(old).map(|(at, _)| at).filter(stands_alone).collect();
        let at = *self.random.choose(&places)?;
        let new = if formula.language() == Language::Thf { &format!("({new})") } else { new };
        Some([&body[..at], new, &body[at + old.len()..]].concat())
    }
}

fn is_goal(formula: Annotated) -> bool {
    matches!(formula.role(), Role::Conjecture | Role::NegatedConjecture | Role::Question)
}

fn parts(formula: Expr) -> Parts {
    /// Printing all parts of a deep formula would take quadratic time.
    const MOST: usize = 200;
    let (mut parts, mut terms, mut types) = (Parts::default(), HashSet::new(), HashSet::new());
    for expr in formula.descendants().take(MOST) {
        let is_literal = match expr.kind() {
            _ if types.contains(&expr.id()) => continue,
            Kind::Colon(..) => {
                types.extend(expr.descendants().map(Expr::id));
                continue;
            }
            Kind::Symbol(..) | Kind::Equal(..) | Kind::NotEqual(..) | Kind::Apply(..) => {
                terms.extend(expr.children().iter().map(Expr::id));
                true
            }
            Kind::Not(atom) => matches!(atom.kind(), Kind::Symbol(..)),
            _ => false,
        };
        if terms.contains(&expr.id()) || is_literal {
            parts[usize::from(terms.contains(&expr.id()))].push(expr.to_string());
        }
    }
    parts
}
