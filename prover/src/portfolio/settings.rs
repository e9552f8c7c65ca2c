//! The one table of settings, from which strategies are printed, parsed and drawn at random.

use std::fmt::Debug;
use std::str::FromStr;

use super::class::Class;
use super::strategy::{Engine, RelayOptions, Strategy};
use crate::clauses::{clausify, preprocess};
use crate::engines::saturation::order::{self, Boost, Kind, Precedence, Weights};
use crate::engines::saturation::{Loop, Pivots, Preference, Quality, Queue, Selection, Split};
use crate::engines::{finite_model, higher_order, instantiation, saturation, smt};
use crate::input::Sine;
use crate::logic::Abstraction;

pub(super) trait Visitor {
    /// A setting that has just these values.
    fn choice<T: Copy + Debug>(&mut self, key: &str, value: &mut T, choices: &[T]);

    /// A number, with the values that are worth trying.
    fn number<T: Copy + Debug + FromStr>(&mut self, key: &str, value: &mut T, choices: &[T]);

    fn flag(&mut self, key: &str, value: &mut bool) {
        self.choice(key, value, &[false, true]);
    }
}

/// Visits the settings that matter. One that decides whether others do comes before them.
pub(super) fn visit(strategy: &mut Strategy, v: &mut impl Visitor) {
    v.choice(
        "engine",
        &mut strategy.engine,
        &[
            Engine::Saturation,
            Engine::Models,
            Engine::Infinite,
            Engine::Instantiation,
            Engine::Smt,
            Engine::Qbf,
        ],
    );
    if strategy.engine == Engine::Qbf {
        return v.number("seed", &mut strategy.seed, &[0]);
    }
    translation(&mut strategy.translation, strategy.engine, v);
    clauses(&mut strategy.clausify, strategy.translation.is_some(), strategy.engine, v);
    preprocessing(&mut strategy.preprocess, strategy.engine, v);
    match strategy.engine {
        Engine::Saturation => {
            relay(&mut strategy.relay, v);
            if strategy.relay.is_none() {
                saturation(&mut strategy.saturation, v);
            }
        }
        Engine::Models => models(&mut strategy.models, v),
        Engine::Instantiation => instantiation(&mut strategy.instantiation, v),
        Engine::Infinite | Engine::Qbf => {}
        Engine::Smt => smt(&mut strategy.smt, v),
    }
    v.number("seed", &mut strategy.seed, &[0, 1, 2, 3]);
}

fn translation(options: &mut Option<higher_order::Options>, engine: Engine, v: &mut impl Visitor) {
    use higher_order::{Formulae, Lifting, Unfolding};
    // A strategy for first-order problems is never varied into one for others.
    let is_set = options.is_some();
    let mut wanted = is_set;
    v.number("ho", &mut wanted, &[is_set]);
    *options = wanted.then(|| options.take().unwrap_or_default());
    let Some(options) = options else { return };
    if engine == Engine::Models {
        return v.flag("ho.standard", &mut options.standard);
    }
    let unfoldings = [Unfolding::None, Unfolding::Connectives, Unfolding::Predicates, Unfolding::All];
    v.choice("ho.unfold", &mut options.unfolding, &unfoldings);
    v.number("ho.facts", &mut options.facts, &[0, 8, 16, 32, 64, 128]);
    v.flag("ho.premises", &mut options.premises);
    v.flag("ho.early", &mut options.early);
    v.number("ho.demand", &mut options.demand, &[0, 50, 200]);
    v.number("ho.types", &mut options.types, &[0, 1, 2, 4]);
    v.flag("ho.extensional", &mut options.extensional);
    v.number("ho.pairs", &mut options.pairs, &[0, 2, 8, 30]);
    v.flag("ho.axiom", &mut options.axiom);
    v.number("ho.instances", &mut options.instances, &[0, 3, 8, 20, 50, 120]);
    v.number("ho.rounds", &mut options.rounds, &[1, 2, 3]);
    v.flag("ho.skolemise", &mut options.skolemise);
    v.flag("ho.abstraction", &mut options.abstraction);
    v.number("ho.guesses", &mut options.guesses, &[0, 1, 3, 4, 5]);
    v.flag("ho.stock", &mut options.stock);
    v.number("ho.offers", &mut options.offers, &[0, 4, 12]);
    v.flag("ho.general", &mut options.general);
    let liftings = [Lifting::Variables, Lifting::Arguments, Lifting::Heads, Lifting::Pointwise];
    v.choice("ho.lifting", &mut options.lifting, &liftings);
    v.flag("ho.partial", &mut options.partial);
    v.flag("ho.short", &mut options.short);
    v.flag("ho.constant", &mut options.constant);
    v.choice("ho.formulae", &mut options.formulae, &[Formulae::Valued, Formulae::Opaque, Formulae::Cases]);
    v.number("ho.hypotheses", &mut options.hypotheses, &[0, 3, 8, 20]);
}

fn selection(options: &mut clausify::Options, is_translated: bool, v: &mut impl Visitor) {
    // A translation selects from the problem itself.
    if !is_translated {
        v.number("premises", &mut options.premises, &[0, 8, 16, 32, 64, 128, 256, 512, 2000]);
    }
    if options.premises > 0 {
        return;
    }
    let mut tolerance = options.sine.as_ref().map_or(0, |sine| sine.tolerance);
    v.number("sine", &mut tolerance, &[0, 10, 12, 15, 20, 30, 50]);
    options.sine = (tolerance > 0).then(|| Sine { tolerance, ..options.sine.take().unwrap_or_default() });
    if let Some(sine) = &mut options.sine {
        v.number("sine.depth", &mut sine.depth, &[0, 1, 2, 3, 4, 6]);
        v.number("sine.generality", &mut sine.generality, &[0, 2, 4, 8]);
        v.number("sine.limit", &mut sine.max_axioms, &[0, 30, 60, 120, 250, 500, 1500]);
    }
    v.number("ranked", &mut options.ranked, &[0, 0, 12, 25, 50, 100, 200, 400]);
}

fn clauses(options: &mut clausify::Options, is_translated: bool, engine: Engine, v: &mut impl Visitor) {
    if engine.refutes() {
        selection(options, is_translated, v);
        v.number("induction", &mut options.induction, &[0, 0, 1, 2]);
    }
    v.number("naming", &mut options.naming, &[2, 4, 8, 24, 100]);
    v.flag("modal", &mut options.modal);
    v.flag("miniscope", &mut options.miniscope);
}

fn preprocessing(options: &mut preprocess::Options, engine: Engine, v: &mut impl Visitor) {
    v.flag("pure", &mut options.pure);
    // The others keep satisfiability, but not the models.
    if engine.refutes() {
        v.flag("conditionals", &mut options.conditionals);
        v.flag("unused", &mut options.unused_definitions);
        v.flag("unfold", &mut options.unfold);
        v.flag("blocked", &mut options.blocked);
        v.flag("eliminate", &mut options.eliminate);
    }
}

fn ordering(options: &mut order::Options, v: &mut impl Visitor) {
    use Precedence::*;
    v.choice("order", &mut options.kind, &[Kind::Kbo, Kind::Lpo]);
    v.choice(
        "precedence",
        &mut options.precedence,
        &[Rare, RareFunctions, Frequent, Wide, Unary, Late, Random],
    );
    v.choice(
        "boost",
        &mut options.boost,
        &[Boost::None, Boost::GoalHigh, Boost::GoalLow, Boost::FreshHigh, Boost::FreshLow],
    );
    if options.kind == Kind::Kbo {
        use Weights::*;
        v.choice("weights", &mut options.weights, &[Uniform, FreeUnary, Arity, Rarity, Rank, Total]);
        v.flag("layered", &mut options.layered);
    }
}

fn saturation(options: &mut saturation::Options, v: &mut impl Visitor) {
    use Quality::*;
    use Selection::*;
    ordering(&mut options.order, v);
    v.choice("selection", &mut options.selection, &[Maximal, Negative, Horn, Unique, Best, Any, Positive]);
    v.choice(
        "quality",
        &mut options.quality,
        &[Large, Disequation, Ground, Acyclic, Specific, Closed, Rare, Lookahead],
    );
    v.flag("dual", &mut options.dual);
    v.choice("loop", &mut options.main_loop, &[Loop::Lazy, Loop::Discount, Loop::Otter]);
    v.choice("split", &mut options.split, &[Split::Never, Split::Selected, Split::Generated]);
    if options.split != Split::Never {
        v.flag("split.known", &mut options.split_known);
        v.flag("split.first", &mut options.split_first);
        v.flag("split.equate", &mut options.split_equate);
    }
    v.flag("support", &mut options.support);
    v.flag("aftercheck", &mut options.aftercheck);
    v.flag("prime", &mut options.prime);
    v.flag("urr", &mut options.unit_resulting);
    v.flag("extensionality", &mut options.extensionality);
    if options.extensionality {
        v.flag("extensionality.encoded", &mut options.encoded);
    }
    v.flag("inner", &mut options.inner_rewriting);
    v.flag("backward", &mut options.backward_subsumption);
    v.flag("condensation", &mut options.condensation);
    v.flag("destructive", &mut options.destructive);
    v.flag("ac", &mut options.ac);
    v.choice("joinability", &mut options.joinability, &[0, 3, 4, 5]);
    v.flag("name-goal", &mut options.name_goal);
    v.choice(
        "abstraction",
        &mut options.abstraction,
        &[Abstraction::Open, Abstraction::Interpreted, Abstraction::All],
    );
    v.choice("pivots", &mut options.pivots, &[Pivots::Maximal, Pivots::Triggers, Pivots::All]);
    v.flag("nonlinear", &mut options.nonlinear);
    v.number("reach", &mut options.reach, &[0, 1, 3, 10]);
    v.number("backlog", &mut options.backlog, &[0, 1, 2, 4, 8, 16]);
    if options.backlog > 0 {
        v.number("backlog.least", &mut options.least, &[0, 2, 4, 8]);
        v.number("backlog.sieve", &mut options.sieve, &[3, 6, 12, 24]);
    }
    v.flag("input-first", &mut options.input_first);
    v.flag("simplified-first", &mut options.simplified_first);
    v.flag("shared", &mut options.shared);
    v.number("age", &mut options.age, &[0, 1, 2, 4]);
    for (name, options) in ["a", "b", "c", "d"].into_iter().zip(&mut options.queues) {
        queue(name, options, v);
    }
    v.number("learned", &mut options.learned, &[0, 8, 16, 64, 200]);
    if options.learned > 0 {
        v.number("learned.noise", &mut options.noise, &[0, 10, 30]);
        v.number("learned.drift", &mut options.drift, &[0, 3, 6, 10]);
    }
    v.number("inferences", &mut options.inferences, &[0]);
}

fn queue(name: &str, queue: &mut Queue, v: &mut impl Visitor) {
    use Preference::*;
    v.number(name, &mut queue.share, &[0, 1, 2, 4, 8, 16]);
    if queue.share > 0 {
        let key = |key| format!("{name}.{key}");
        v.choice(
            &key("prefer"),
            &mut queue.preference,
            &[None, Goal, Negative, Positive, Horn, Short, Firm, Near],
        );
        v.number(&key("variable"), &mut queue.variable, &[3, 5, 8, 10, 15, 20]);
        v.number(&key("goal"), &mut queue.goal, &[1, 3, 5, 10]);
        v.number(&key("distance"), &mut queue.distance, &[0, 2, 5, 15]);
        v.number(&key("literal"), &mut queue.literal, &[0, 10, 30]);
        v.number(&key("depth"), &mut queue.depth, &[0, 3, 10, 25, 1000]);
        v.number(&key("positive"), &mut queue.positive, &[5, 10, 15, 25]);
        v.number(&key("heavy"), &mut queue.heavy, &[5, 10, 15, 20, 40]);
        v.number(&key("remote"), &mut queue.remote, &[10, 13, 20, 40]);
    }
}

fn models(options: &mut finite_model::Options, v: &mut impl Visitor) {
    use finite_model::{Grounding, Growth, Symmetry};
    v.flag("affine", &mut options.affine);
    if options.affine {
        return;
    }
    v.choice("growth", &mut options.growth, &[Growth::Blamed, Growth::Cheapest, Growth::All]);
    v.choice("grounding", &mut options.grounding, &[Grounding::Eager, Grounding::Mixed, Grounding::Lazy]);
    v.choice("symmetry", &mut options.symmetry, &[Symmetry::Constants, Symmetry::Cells, Symmetry::Terms]);
    v.number("start", &mut options.start, &[0, 4, 6, 8, 9, 12]);
    v.flag("evaluate", &mut options.evaluate);
    v.flag("herbrand", &mut options.herbrand);
    v.flag("chronological", &mut options.chronological);
    v.number("patience", &mut options.patience, &[0, 1, 3, 10, 30]);
}

fn instantiation(options: &mut instantiation::Options, v: &mut impl Visitor) {
    use instantiation::Polarity::*;
    use instantiation::{Activation, Triggers};
    v.choice("polarity", &mut options.polarity, &[False, MostlyFalse, MostlyTrue]);
    v.choice(
        "activation",
        &mut options.activation,
        &[Activation::Model, Activation::Definite, Activation::Eager],
    );
    v.choice("triggers", &mut options.triggers, &[Triggers::Flat, Triggers::Atoms]);
}

fn smt(options: &mut smt::Options, v: &mut impl Visitor) {
    use smt::Triggers;
    v.choice(
        "matching",
        &mut options.triggers,
        &[Triggers::Minimal, Triggers::Maximal, Triggers::Given, Triggers::None],
    );
    if options.triggers != Triggers::None {
        v.flag("multiple", &mut options.multiple);
        v.number("window", &mut options.window, &[0, 1, 2, 4, 100]);
        v.number("novelty", &mut options.novelty, &[0, 1, 3, 8]);
        v.number("remote", &mut options.remote, &[0, 1, 3]);
        v.number("period", &mut options.period, &[0, 1, 3, 10]);
    }
    v.number("quota", &mut options.quota, &[1, 3, 10, 30, 200]);
    v.flag("enumerate", &mut options.enumerate);
    if options.enumerate {
        v.number("batch", &mut options.batch, &[1, 4, 20, 100]);
    }
    v.flag("relevancy", &mut options.relevancy);
    v.flag("spread", &mut options.spread);
    v.flag("finite", &mut options.finite);
}

fn relay(options: &mut Option<RelayOptions>, v: &mut impl Visitor) {
    use Class::*;
    // A relay needs seconds, so a short strategy is never varied into one.
    let is_set = options.is_some();
    let mut wanted = is_set;
    v.number("relay", &mut wanted, &[is_set]);
    *options = wanted.then(|| options.take().unwrap_or_default());
    let Some(options) = options else { return };
    v.choice("legs", &mut options.legs, &[Unit, Algebraic, Equational, Plain, Large]);
    v.number("leg", &mut options.leg, &[100, 400, 1000]);
    v.number("runners", &mut options.runners, &[1]);
    v.number("lemmas", &mut options.lemmas, &[200, 300]);
    v.number("cases", &mut options.cases, &[0, 2000]);
    v.number("lemmas.width", &mut options.width, &[1, 2, 3]);
    v.number("lemmas.merit", &mut options.merit, &[5, 20]);
}
