//! What the network for clauses sees: the shape of a clause, its derivation, and the search as a whole.

use super::experience::Experience;
use super::history::{Active, History, PARENT};
use super::network::SEARCH;
use super::occurrences::{Occurrences, SYMBOLS};
use super::partners::{PARTNERS, Partners};
use super::pattern::{Outline, Outliner, Pattern};
use super::profile::{FARTHEST, Profile};
use crate::clauses::InputClause;
use crate::engines::saturation::clause::{ClauseId, Source};
use crate::engines::saturation::generate::Inference;
use crate::engines::saturation::order::Kind;
use crate::engines::saturation::passive::Pending;
use crate::engines::saturation::workspace::Workspace;
use crate::engines::saturation::{Loop, Options, Selection, Split};
use crate::learning::measures::{log, share, size};
use crate::logic::{Literal, Terms};

/// The first features are two for the tally of each of so many patterns: of the clause, its lead, and its parents.
pub const PATTERNS: usize = 4;
const OUTLINE: usize = 3;
const SHAPE: usize = 16;
const DERIVATION: usize = 18;

/// So many follow for the clause itself.
pub(super) const OWN: usize = OUTLINE + PARTNERS + SHAPE + SYMBOLS + DERIVATION;
/// How many numbers describe a clause.
pub const CLAUSE_FEATURES: usize = 2 * PATTERNS + OWN + 2 * PARENT + SEARCH;

/// Where features come from, beside the clause itself.
pub(super) struct Senses {
    pub(super) profile: Profile,
    pub(super) history: History,
    pub(super) partners: Partners,
    pub(super) outliner: Outliner,
    pub(super) experience: Experience,
}

/// Writes the parts one after another.
#[inline(always)]
pub(super) fn join<const N: usize>(parts: [&[f32]; N], out: &mut [f32]) {
    let mut at = 0;
    for part in parts {
        out[at..at + part.len()].copy_from_slice(part);
        at += part.len();
    }
}

/// The features that all clauses of a search share.
pub(super) fn of_search(work: &Workspace, input: &[InputClause], options: &Options) -> [f32; SEARCH] {
    let (terms, all) = (&*work.terms, input.len() as u32);
    let count =
        |test: &dyn Fn(&InputClause) -> bool| input.iter().filter(|clause| test(clause)).count() as u32;
    let mean_size = |goal_only: bool| {
        let chosen = input.iter().filter(|clause| clause.goal || !goal_only);
        let total: u64 = chosen.clone().map(|clause| u64::from(size(terms, &clause.literals))).sum();
        log((total / chosen.count().max(1) as u64) as u32)
    };
    [
        log(all),
        log(count(&|clause| clause.goal)),
        share(count(&|clause| clause.literals.len() == 1), all),
        share(count(&|clause| clause.literals.iter().filter(|literal| literal.positive).count() > 1), all),
        share(count(&|clause| clause.literals.iter().any(|literal| literal.is_equation())), all),
        share(count(&|clause| clause.literals.iter().all(|literal| literal.is_ground(terms))), all),
        mean_size(false),
        mean_size(true),
        log(terms.signature.len() as u32),
        f32::from(work.order.arithmetic),
        f32::from(options.split != Split::Never),
        f32::from(options.support),
        f32::from(options.selection == Selection::Any),
        f32::from(options.selection == Selection::Positive),
        f32::from(options.main_loop == Loop::Otter),
        f32::from(options.order.kind == Kind::Lpo),
        f32::from(options.name_goal),
        f32::from(input.iter().all(|clause| clause.literals.len() == 1)),
        log(input.iter().map(|clause| clause.literals.len() as u32).sum::<u32>() * 4 / all.max(1)),
    ]
}

/// A clause on its way to the passive set.
pub(super) struct NewClause<'a> {
    pub(super) pending: Pending,
    /// As it was inferred.
    pub(super) raw: ClauseId,
    /// As it is now.
    pub(super) id: ClauseId,
    /// What simplified it.
    pub(super) used: &'a [ClauseId],
    /// Whether it is a unit equation with a greater side.
    pub(super) is_rule: bool,
}

impl NewClause<'_> {
    /// Sets all features but those of the search, and gives its outline and the patterns of its parents.
    pub(super) fn describe(
        &self,
        work: &Workspace,
        senses: &mut Senses,
        out: &mut [f32; CLAUSE_FEATURES],
    ) -> (Outline, [Pattern; 2]) {
        let Senses { profile, history, partners, outliner, experience } = senses;
        let literals = work.clauses.literals(self.id);
        let parents = work.clauses.parents(self.raw);
        let parents = [parents.iter().min(), parents.iter().max()];
        let outline @ Outline { whole, lead, variables: [once, again], .. } =
            outliner.outline(work.terms, literals);
        let inherited = parents.map(|parent| parent.map_or(Active::default(), |&it| *history.active(it)));
        let recalled = [
            experience.recall(whole),
            experience.recall(lead),
            inherited[0].recalled[0],
            inherited[1].recalled[0],
        ];
        let [older, newer] =
            parents.map(|parent| parent.map_or([0.0; PARENT], |&parent| history.parent(work, parent)));
        let parts: [&[f32]; 8] = [
            recalled.as_flattened(),
            &[log(history.alike(outline)), log((once & !again).count_ones()), f32::from(self.is_rule)],
            &partners.lacking(work.terms, literals),
            &shape(work.terms, profile, literals),
            &Occurrences::of(work.terms, profile, history.known, literals),
            &self.derivation(work, history),
            &older,
            &newer,
        ];
        join(parts, out);
        (outline, inherited.map(|parent| parent.patterns[0]))
    }

    fn derivation(&self, work: &Workspace, history: &History) -> [f32; DERIVATION] {
        let Workspace { terms, clauses, .. } = work;
        let (lineage, source) = (clauses[self.id].lineage, clauses[self.raw].source);
        let inference = match self.pending {
            Pending::Deferred(inference) => Some(inference),
            Pending::Stored(_) => None,
        };
        let superposition = matches!(inference, Some(Inference::Superposition { .. }));
        [
            log(lineage.depth.into()),
            log(lineage.length.into()),
            f32::from(lineage.goal),
            f32::from(lineage.goal_ratio) / 255.0,
            log(lineage.distance.min(FARTHEST).into()),
            log(clauses.assertions(self.id).len() as u32),
            f32::from(matches!(source, Source::Input(_))),
            f32::from(matches!(source, Source::Component)),
            f32::from(matches!(source, Source::Copy)),
            f32::from(matches!(inference, Some(Inference::Resolution(..)))),
            f32::from(superposition),
            f32::from(superposition && inference.is_some_and(|it| it.premises().is_sorted())),
            log(self.used.len() as u32),
            log(size(terms, clauses.literals(self.raw))),
            log(clauses.literals(self.raw).len() as u32),
            log(history.picks),
            f32::from(lineage.walk_distance) / 32.0,
            log(history.burst),
        ]
    }
}

fn shape(terms: &Terms, profile: &Profile, literals: &[Literal]) -> [f32; SHAPE] {
    let (mut counts, mut equations, mut sizes, mut variables) = ([0; 2], [0; 2], [0; 2], [0u32; 2]);
    let (mut ground, mut largest, mut lighter, mut naked, mut lopsided) = (0, 0, 0, 0, 0);
    let (mut partners, mut fewest) = (0.0, f32::MAX);
    for &literal in literals {
        let (sign, size) = (usize::from(literal.positive), literal.size(terms));
        counts[sign] += 1;
        sizes[sign] += size;
        variables[sign] |= literal.variable_mask(terms);
        ground += u32::from(literal.is_ground(terms));
        largest = size.max(largest);
        if literal.is_equation() {
            equations[sign] += 1;
            lighter += terms.size(literal.left).min(terms.size(literal.right));
            naked += u32::from(literal.left.is_variable() || literal.right.is_variable());
            lopsided |= terms.variable_mask(literal.left) ^ terms.variable_mask(literal.right);
        } else {
            let opposite = profile.tops(terms.head(literal.left), !literal.positive);
            (partners, fewest) = (partners + opposite, opposite.min(fewest));
        }
    }
    [
        log(sizes[0] + sizes[1]),
        log(sizes[1]),
        log(largest),
        log(literals.len() as u32),
        log(counts[0]),
        log(counts[1]),
        log(equations[0]),
        log(equations[1]),
        share(ground, literals.len() as u32),
        log(lighter),
        log(naked),
        log(lopsided.count_ones()),
        log((variables[0] | variables[1]).count_ones()),
        log((variables[1] & !variables[0]).count_ones()),
        partners / literals.len().max(1) as f32,
        fewest.min(partners),
    ]
}
