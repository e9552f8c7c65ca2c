//! What the network sees: the shape of a clause, its derivation, and the search as a whole.

use super::history::{History, PARENT};
use super::measures::{log, share, size};
use super::occurrences::{Occurrences, SYMBOLS};
use super::profile::{FARTHEST, Profile};
use crate::clauses::InputClause;
use crate::engines::saturation::clause::{ClauseId, Source};
use crate::engines::saturation::generate::Inference;
use crate::engines::saturation::order::Kind;
use crate::engines::saturation::passive::Pending;
use crate::engines::saturation::workspace::Workspace;
use crate::engines::saturation::{Loop, Options, Selection, Split};
use crate::logic::{Literal, Terms};

const SHAPE: usize = 16;
const DERIVATION: usize = 18;
/// The last so many features are the same for all clauses of a search.
pub const SEARCH: usize = 19;

pub(super) const VARYING: usize = SHAPE + SYMBOLS + DERIVATION + 2 * PARENT;
/// How many numbers describe a clause.
pub const FEATURES: usize = VARYING + SEARCH;

/// The description of a clause.
pub type Features = [f32; FEATURES];

/// The features that all clauses of a search share, in their place.
pub(super) fn of_search(work: &Workspace, input: &[InputClause], options: &Options) -> Features {
    let (terms, all) = (&*work.terms, input.len() as u32);
    let count =
        |test: &dyn Fn(&InputClause) -> bool| input.iter().filter(|clause| test(clause)).count() as u32;
    let mean_size = |goal_only: bool| {
        let chosen = input.iter().filter(|clause| clause.goal || !goal_only);
        let total: u64 = chosen.clone().map(|clause| u64::from(size(terms, &clause.literals))).sum();
        log((total / chosen.count().max(1) as u64) as u32)
    };
    let search: [f32; SEARCH] = [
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
    ];
    let mut features = [0.0; FEATURES];
    features[VARYING..].copy_from_slice(&search);
    features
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
}

impl NewClause<'_> {
    pub(super) fn describe(
        &self,
        work: &Workspace,
        profile: &Profile,
        history: &History,
        out: &mut Features,
    ) {
        let literals = work.clauses.literals(self.id);
        let parents = work.clauses.parents(self.raw);
        let [older, newer] = [parents.iter().min(), parents.iter().max()]
            .map(|parent| parent.map_or([0.0; PARENT], |&parent| history.parent(work, parent)));
        let parts: [&[f32]; 5] = [
            &shape(work.terms, profile, literals),
            &Occurrences::of(work.terms, profile, history.known, literals),
            &self.derivation(work, history),
            &older,
            &newer,
        ];
        let mut at = 0;
        for part in parts {
            out[at..at + part.len()].copy_from_slice(part);
            at += part.len();
        }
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
