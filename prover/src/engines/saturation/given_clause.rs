//! The given-clause loop.
//!
//! A new clause is *admitted*: simplified, weighed and made passive. When it is *picked* it is simplified again,
//! simplifies the others, and becomes active; its inferences with the active clauses make new clauses.

use std::collections::VecDeque;

use solvers::{Budget, Stop};

use super::backlog::Backlog;
use super::clause::{ClauseId, Clauses, Lineage, Literals, Source, State};
use super::counts::Counts;
use super::evaluation::{Evaluator, QUEUES, Weights};
use super::export::{Export, Refutation};
use super::generate::{Generator, Inference, TheoryRules, UnitResulting};
use super::guidance::{Guide, Lesson};
use super::lemmas::Baton;
use super::options::{Loop, Options, Split};
use super::passive::{Passive, Pending};
use super::selection::Selector;
use super::simplify::{Backward, Simplifier};
use super::splitting::Splitter;
use super::workspace::{MAX_SIZE, Properties, Workspace, is_answer, repeats};
use crate::clauses::{Calculus, Cnf, Verdict};
use crate::engines::saturation::order::Order;
use crate::logic::{Abstraction, Bank, Literal, Matcher, Unifier};

/// The cells that the terms of a batch may fill, which is about what the processor's cache holds.
const BATCH: usize = 1 << 17;

/// Why the loop ended before the passive set ran dry.
enum End {
    Refuted(Refutation),
    Stopped(Stop),
    OutOfInferences,
}

impl From<Stop> for End {
    fn from(stop: Stop) -> End {
        End::Stopped(stop)
    }
}

struct Search<'a> {
    options: &'a Options,
    budget: &'a mut Budget,
    work: Workspace<'a>,
    selector: Selector,
    evaluator: Evaluator,
    guide: Option<Guide>,
    generator: Generator,
    unit_resulting: UnitResulting,
    theory: Option<TheoryRules>,
    simplifier: Simplifier,
    backward: Backward,
    splitter: Splitter,
    passive: Passive,
    backlog: Option<Backlog>,
    /// Clauses to admit, each with whether it is to be picked first.
    fresh: VecDeque<(Pending, bool)>,
    properties: Properties,
    answered: &'a [Box<[Literal]>],
    counts: Counts,
}

pub(super) fn saturate(
    cnf: &mut Cnf,
    options: &Options,
    properties: Properties,
    seed: u64,
    budget: &mut Budget,
    baton: &mut Baton,
    lesson: Option<&mut Lesson>,
) -> Result<Verdict, Stop> {
    let Cnf { terms, derivation, clauses: input, answered, .. } = cnf;
    let sizes = input.iter().flat_map(|clause| &clause.literals).map(|literal| literal.size(terms));
    if sizes.max().is_some_and(|size| size > 100 * MAX_SIZE) {
        return Ok(Verdict::Unknown);
    }
    let mut order = Order::new(terms, input, &options.order, seed);
    order.arithmetic = properties.arithmetic;
    let evaluator = Evaluator::new(terms, input, options);
    let mut clauses = Clauses::default();
    let mut largest = 0;
    for clause in input.iter() {
        clauses.input(&clause.literals, clause.step, Lineage::of(clause));
        largest =
            clause.literals.iter().map(|literal| u64::from(literal.size(terms))).sum::<u64>().max(largest);
    }
    let lemmas =
        Vec::from_iter(baton.given.iter().map(|it| clauses.input(&it.literals, it.step, it.lineage)));

    let size_limit = (4 * largest + 2000).min(MAX_SIZE.into()) as u32;
    let mut work = Workspace {
        terms,
        order,
        clauses,
        unifier: Unifier::default(),
        matcher: Matcher::default(),
        abstraction: if properties.arithmetic { options.abstraction } else { Abstraction::Off },
        size_limit,
    };
    let splitter = Splitter::new(options.split_equate, &baton.cases, work.terms, derivation);
    let logging = lesson.is_some();
    let mut search = Search {
        guide: (options.learned > 0 || options.backlog > 0 || logging)
            .then(|| Guide::new(&mut work, input, options, seed, logging)),
        options,
        budget,
        selector: Selector::new(options, &work),
        work,
        evaluator,
        generator: Generator::new(options, properties),
        unit_resulting: UnitResulting::default(),
        theory: properties.arithmetic.then(|| TheoryRules::new(options.nonlinear)),
        simplifier: Simplifier::new(options, properties),
        backward: Backward::default(),
        splitter,
        passive: Passive::new(options, input.len() + lemmas.len()),
        backlog: (options.backlog > 0).then(|| Backlog::new(options)),
        fresh: VecDeque::new(),
        properties,
        answered,
        counts: Counts::new(),
    };
    let supported = options.support && input.iter().any(|clause| clause.goal);
    let is_goal =
        input.iter().map(|it| it.goal || it.hypothesis).chain(baton.given.iter().map(|it| it.lineage.goal));
    let is_axiom: Vec<bool> = is_goal.map(|is_goal| supported && !is_goal).collect();
    let end = search.start(&is_axiom).and_then(|()| search.run());
    let Search { work, splitter, simplifier, passive, backlog, guide, budget, counts, .. } = search;
    budget.counts.extend([
        ("generated", counts.inferences),
        ("picked", passive.picked as u64),
        ("activated", counts.activations),
        ("concluded", counts.conclusions),
    ]);
    budget.counts.extend(counts.pace());
    budget.counts.push(("passive", passive.len() as u64));
    let lossy = simplifier.is_lossy()
        || passive.lossy
        || backlog.is_some_and(|it| it.lossy)
        || splitter.lossy
        || work.unifier.gave_up();
    match end {
        Err(End::Refuted(how)) => {
            let mut export = Export::new(work.terms, &work.clauses, &splitter, derivation);
            let step = export.refutation(how);
            if let (Some(lesson), Some(guide)) = (lesson, guide) {
                let proof = export.entered();
                *lesson = guide.lesson(&work, &proof);
            }
            Ok(Verdict::Refuted(step))
        }
        Err(End::Stopped(Stop::Work)) if baton.count + baton.most_cases > 0 => {
            let chosen = baton.choose(work.terms, &work.clauses, &lemmas);
            let mut export = Export::new(work.terms, &work.clauses, &splitter, derivation);
            baton.leave(chosen, &work.clauses, &mut export);
            baton.leave_cases(&splitter, &work.clauses, &mut export);
            Err(Stop::Work)
        }
        Err(End::Stopped(stop)) => Err(stop),
        Ok(()) if !lossy && !supported && !properties.many_distinct && options.selection.is_complete() => {
            let active = work.clauses.ids().filter(|&id| work.clauses.state(id) == State::Active);
            let stated =
                |id| (work.clauses.literals(id).to_vec(), work.clauses[id].selected.map(usize::from));
            let (clauses, selected) = active.map(stated).unzip();
            Ok(Verdict::Saturated(
                clauses,
                Calculus { is_dual: options.dual, ..work.order.calculus(work.terms, selected) },
            ))
        }
        Ok(()) | Err(End::OutOfInferences) => Ok(Verdict::Unknown),
    }
}

impl Search<'_> {
    /// Takes in the input clauses; those outside the set of support become active without meeting.
    fn start(&mut self, is_axiom: &[bool]) -> Result<(), End> {
        for (id, &axiom) in self.work.clauses.ids().zip(is_axiom) {
            if !axiom {
                self.fresh.push_back((Pending::Stored(id), self.options.input_first));
            } else if let Some(id) = self.prepare(Pending::Stored(id), false)? {
                self.activate(id);
            }
            self.charge()?;
        }
        Ok(())
    }

    fn run(&mut self) -> Result<(), End> {
        loop {
            while !self.fresh.is_empty() {
                self.admit_batch()?;
            }
            if self.splitter.is_stale() {
                self.change_model()?;
                continue;
            }
            let (clauses, splitter) = (&self.work.clauses, &self.splitter);
            let Some(pending) = self.passive.pop(|pending| is_wanted(clauses, splitter, pending)) else {
                if self.take_from_backlog() {
                    continue;
                }
                return Ok(());
            };
            if let Some(guide) = &mut self.guide {
                guide.picked(pending);
            }
            if let Some(given) = self.prepare(pending, true)? {
                self.simplify_others(given);
                self.generate(given)?;
            }
            self.work.terms.tick(40);
            self.charge()?;
        }
    }

    #[inline]
    fn charge(&mut self) -> Result<(), Stop> {
        self.budget.spend(self.work.terms.take_work() + 10)
    }

    /// The clause that `pending` stands for, unless it is not needed.
    fn reconstruct(&mut self, pending: Pending) -> Option<ClauseId> {
        self.simplifier.used.clear();
        match pending {
            _ if !is_wanted(&self.work.clauses, &self.splitter, pending) => None,
            Pending::Stored(id) => Some(id),
            Pending::Deferred(inference) => {
                let raw = inference.conclude(&mut self.work, self.options.aftercheck)?;
                self.guide.iter_mut().for_each(|guide| guide.concluded(inference, raw));
                Some(raw)
            }
        }
    }

    /// Whether the overlap of a superposition that was just concluded is reducible below its top.
    fn is_composite(&mut self, pending: Pending) -> bool {
        let Pending::Deferred(Inference::Superposition { at, .. }) = pending else { return false };
        let overlap = self.work.unifier.apply(self.work.terms, at, Bank::Second);
        self.simplifier.is_reducible_below(&mut self.work, overlap)
    }

    fn freeze(&mut self, pending: Pending, raw: ClauseId) {
        self.splitter.freeze(&self.work.clauses, pending, raw, &self.simplifier.used);
    }

    /// Admits some fresh clauses. They have many subterms in common, so their terms and normal forms stay until the
    /// last is done; but not where clauses are often stored, which would trap the terms before them.
    fn admit_batch(&mut self) -> Result<(), End> {
        let stores = self.options.main_loop == Loop::Otter || self.options.split == Split::Generated;
        let mut start = self.work.terms.mark();
        self.simplifier.memoise(!stores);
        while let Some((pending, first)) = self.fresh.pop_front() {
            let clauses = self.work.clauses.mark();
            if self.admit(pending, first)? {
                start = self.work.terms.mark();
            } else {
                self.work.clauses.release(clauses);
            }
            self.charge()?;
            if stores || self.work.terms.cells_since(start) > BATCH {
                break;
            }
        }
        self.simplifier.memoise(false);
        self.work.terms.release(start);
        Ok(())
    }

    /// Tells whether what it built is still referred to.
    fn admit(&mut self, pending: Pending, first: bool) -> Result<bool, End> {
        let Some(raw) = self.reconstruct(pending) else { return Ok(false) };
        self.counts.conclude();
        if self.options.prime && self.is_composite(pending) {
            return Ok(false);
        }
        let Ok(light) = self.simplifier.by_units(&mut self.work, raw) else {
            self.freeze(pending, raw);
            return Ok(false);
        };
        let weigh = |search: &mut Self, id| (!first).then(|| search.weigh(pending, raw, id));
        let mut weights = weigh(self, light);
        if !self.work.clauses.literals(light).is_empty()
            && weights.is_some_and(|weights| !self.passive.admits(&weights))
        {
            return Ok(false);
        }
        let mut id = light;
        if self.options.main_loop != Loop::Lazy {
            let Ok(shorter) = self.simplifier.by_clauses(&mut self.work, light) else {
                self.freeze(pending, raw);
                return Ok(false);
            };
            if shorter != light {
                (id, weights) = (shorter, weigh(self, shorter));
            }
        }
        let otter = self.options.main_loop == Loop::Otter;
        let splitting = self.options.split == Split::Generated || otter && self.options.split != Split::Never;
        if self.refute_or_split(id, splitting)? {
            self.freeze(pending, raw);
            return Ok(true);
        }
        if !otter {
            // It is simplified afresh when it is picked, by the clauses that are there then.
            self.enqueue(pending, raw, weights);
            self.work.terms.tick(10);
            return Ok(false);
        }
        self.freeze(pending, raw);
        self.work.normalise(id);
        self.index(id);
        self.enqueue(Pending::Stored(id), raw, weights);
        Ok(true)
    }

    /// The weights of `id`, which is what is left of `raw`.
    fn weigh(&mut self, pending: Pending, raw: ClauseId, id: ClauseId) -> Weights {
        let mut weights = self.evaluator.evaluate(&self.work, id);
        if let Some(guide) = &mut self.guide {
            weights[QUEUES] = guide.weigh(&mut self.work, pending, [raw, id], &self.simplifier.used);
        }
        weights
    }

    fn enqueue(&mut self, pending: Pending, raw: ClauseId, weights: Option<Weights>) {
        self.passive.push(pending, weights.as_ref());
        if let (Some(guide), Some(_)) = (&mut self.guide, weights) {
            guide.admitted(&self.work.clauses, pending, raw, &self.simplifier.used);
        }
    }

    /// Ends the search if the clause is a contradiction, and tells whether it is dealt with: by the SAT solver, or as a known answer.
    fn refute_or_split(&mut self, id: ClauseId, splitting: bool) -> Result<bool, End> {
        let literals = self.work.clauses.literals(id);
        let empty = literals.is_empty()
            || self.properties.question && literals.iter().all(|&l| is_answer(self.work.terms, l));
        if empty && self.answered.iter().any(|known| repeats(self.work.terms, known, literals)) {
            return Ok(true);
        }
        if empty && self.work.clauses.assertions(id).is_empty() {
            return Err(End::Refuted(Refutation::Clause(id)));
        }
        // A clause that comes back may have subsumed its own component, so its name cannot stand in for it.
        let known = self.options.split_known && !matches!(self.work.clauses[id].source, Source::Copy);
        Ok((empty || splitting && !self.properties.question)
            && self.splitter.split(&mut self.work, id, known))
    }

    /// Simplifies a picked clause in full, and indexes what is left of it.
    fn prepare(&mut self, pending: Pending, splitting: bool) -> Result<Option<ClauseId>, End> {
        let mark = self.work.mark();
        let Some(raw) = self.reconstruct(pending) else { return Ok(None) };
        let indexed = self.work.clauses.state(raw) == State::Indexed;
        if indexed {
            self.simplifier.remove(&self.work, raw);
        }
        let simplified = self.simplifier.by_units(&mut self.work, raw);
        let simplified = simplified.and_then(|id| self.simplifier.by_clauses(&mut self.work, id)).ok();
        let unchanged = indexed && simplified == Some(raw);
        if indexed && !unchanged {
            self.work.clauses.set_state(raw, State::Retired);
        }
        self.freeze(pending, raw);
        let Some(id) = simplified else {
            self.work.release(mark);
            return Ok(None);
        };
        if let Some(guide) = &mut self.guide {
            guide.kept(&mut self.work, pending, [raw, id], &self.simplifier.used);
        }
        if !unchanged {
            if self.refute_or_split(id, splitting && self.options.split != Split::Never)? {
                return Ok(None);
            }
            self.work.normalise(id);
        }
        if self.simplifier.retain_if_joinable(&mut self.work, id) {
            self.work.clauses.set_state(id, State::Retired);
            self.freeze(pending, raw);
            return Ok(None);
        }
        if unchanged {
            self.simplifier.insert(&mut self.work, id);
        } else {
            self.index(id);
        }
        Ok(Some(id))
    }

    fn index(&mut self, id: ClauseId) {
        self.work.clauses.set_state(id, State::Indexed);
        self.simplifier.insert(&mut self.work, id);
        self.backward.insert(&self.work, id, self.properties.equational, self.options.backward_subsumption);
        self.splitter.depend(&self.work.clauses, id);
    }

    /// Takes an indexed clause out of the search, and tells whether what is left of it should come first.
    fn retire(&mut self, id: ClauseId) -> bool {
        let state = self.work.clauses.set_state(id, State::Retired);
        if state != State::Retired {
            self.simplifier.remove(&self.work, id);
        }
        state == State::Active && self.options.simplified_first
    }

    fn simplify_others(&mut self, given: ClauseId) {
        for (other, rest) in self.backward.reducible(&mut self.work, given) {
            let first = self.retire(other);
            self.splitter.freeze(&self.work.clauses, Pending::Stored(other), other, &[given]);
            self.fresh.extend(rest.map(|rest| (Pending::Stored(rest), first)));
        }
        for other in self.backward.rewritable(&mut self.work, given) {
            let first = self.retire(other);
            self.fresh.push_back((Pending::Stored(self.work.clauses.copy(other)), first));
        }
    }

    /// Makes an indexed clause active. Gives its inferences, and the conclusions that are drawn at once.
    fn activate(&mut self, id: ClauseId) -> (Vec<Inference>, Vec<ClauseId>) {
        let eligible = self.selector.select(&mut self.work, &mut self.generator, id);
        self.work.clauses.set_state(id, State::Active);
        if let [only] = eligible[..]
            && !self.selector.is_positive(self.work.clauses.literals(id)[only])
        {
            self.work.clauses[id].selected = only.try_into().ok();
        }
        self.counts.activations += 1;
        let (mut inferences, mut resolvents) = (Vec::new(), Vec::new());
        let literals = Literals::from_iter(eligible.iter().map(|&i| self.work.clauses.literals(id)[i]));
        if let (Some(guide), Some(part)) = (&mut self.guide, self.backlog.as_ref().and_then(Backlog::sifts)) {
            guide.sift(&self.work, id, &literals, &mut self.generator.sieve, part);
        }
        self.generator.activate(&mut self.work, id, &eligible, &mut inferences);
        // About half of the pairs that the sieve kept apart would have unified.
        let possible = inferences.len() + std::mem::take(&mut self.generator.sieve.spared) / 2;
        self.backlog.iter_mut().for_each(|backlog| backlog.credit(possible));
        if self.options.unit_resulting {
            self.unit_resulting.activate(&mut self.work, id, &mut resolvents);
        }
        if let Some(theory) = &mut self.theory {
            theory.activate(&mut self.work, id, &eligible, &mut resolvents);
        }
        if let Some(guide) = &mut self.guide {
            guide.activated(&self.work, id, &literals, possible);
        }
        (inferences, resolvents)
    }

    fn generate(&mut self, given: ClauseId) -> Result<(), End> {
        let (mut inferences, resolvents) = self.activate(given);
        self.counts.inferences += inferences.len() as u64;
        if self.options.inferences > 0 && self.counts.inferences > 1000 * u64::from(self.options.inferences) {
            return Err(End::OutOfInferences);
        }
        self.fresh.extend(resolvents.into_iter().map(|id| (Pending::Stored(id), false)));
        if let (Some(backlog), Some(guide)) = (&mut self.backlog, &mut self.guide) {
            let costs = guide.costs(&self.work, &inferences);
            inferences.into_iter().zip(costs).for_each(|(inference, cost)| backlog.push(inference, cost));
            while self.backlog.as_ref().is_some_and(Backlog::is_due) && self.take_from_backlog() {}
        } else {
            // So that their order does not depend on the indexes.
            inferences.sort_by_key(|inference| inference.premises());
            self.fresh.extend(inferences.into_iter().map(|inference| (Pending::Deferred(inference), false)));
        }
        Ok(())
    }

    /// Makes the next inference of the backlog fresh, and tells whether there was one.
    fn take_from_backlog(&mut self) -> bool {
        let wanted = |inference| is_wanted(&self.work.clauses, &self.splitter, Pending::Deferred(inference));
        let Some(inference) = self.backlog.as_mut().and_then(|backlog| backlog.pop(wanted)) else {
            return false;
        };
        self.guide.iter_mut().for_each(|guide| guide.made(&self.work, inference));
        self.work.terms.tick(13);
        self.fresh.push_back((Pending::Deferred(inference), false));
        true
    }

    fn change_model(&mut self) -> Result<(), End> {
        let change =
            self.splitter.update(&mut self.work, self.budget)?.ok_or(End::Refuted(Refutation::Splits))?;
        for id in change.retired {
            self.retire(id);
        }
        for pending in change.restored {
            let pending = match pending {
                Pending::Stored(id) if !self.splitter.supports(&self.work.clauses, id) => continue,
                Pending::Stored(id) => Pending::Stored(self.work.clauses.copy(id)),
                deferred => deferred,
            };
            self.fresh.push_back((pending, self.options.split_first));
        }
        Ok(self.charge()?)
    }
}

/// A clause is not wanted if one of its assertions is retracted. Nor is an inference from a retired premise: that
/// is redundant, or will be made again when the premise returns.
fn is_wanted(clauses: &Clauses, splitter: &Splitter, pending: Pending) -> bool {
    match pending {
        Pending::Stored(id) => !clauses.is_retired(id) && splitter.supports(clauses, id),
        Pending::Deferred(inference) => {
            !inference.premises().into_iter().any(|premise| clauses.is_retired(premise))
        }
    }
}
