//! Formulae as written to negation normal form.

use super::agents::Cast;
use super::names::Names;
use super::syntax::{Claim, Expr, Kind, Knowers, Name};
use crate::source::{Fault, Span};
use crate::twis::Specification;
use crate::twis::formula::{Formula, Formulae, Id, Relation};
use crate::twis::system::Interval;

/// Propositions may be built on one another, and so go deeper than the text.
const MAX_DEPTH: usize = 2000;

/// A formula of WELTLK, or the place of a knowledge operator that is universal there.
type Existential = Result<Id, Span>;

/// A formula and its negation.
#[derive(Clone, Copy)]
struct Pair {
    holds: Existential,
    fails: Existential,
}

impl std::ops::Not for Pair {
    type Output = Pair;

    fn not(self) -> Pair {
        Pair { holds: self.fails, fails: self.holds }
    }
}

pub(super) struct Translator<'a> {
    pub(super) formulae: Formulae,
    cast: &'a Cast<'a>,
    groups: (Names<'a>, Vec<Vec<usize>>),
    propositions: (Names<'a>, Vec<Pair>),
}

impl<'a> Translator<'a> {
    pub(super) fn new(
        cast: &'a Cast<'a>,
        groups: &[(Name<'a>, Vec<Name<'a>>)],
        propositions: &[(Name<'a>, Expr<'a>)],
    ) -> Result<Self, Fault> {
        let mut it = Translator {
            formulae: Formulae::default(),
            cast,
            groups: (Names::new("group"), Vec::new()),
            propositions: (Names::new("proposition"), Vec::new()),
        };
        for (name, members) in groups {
            if cast.agents.get(name.text).is_some() {
                return name.span.fault(format!("`{}` is already an agent", name.text));
            }
            it.groups.1.push(cast.agents.find_all(members)?);
            it.groups.0.declare(*name)?;
        }
        for (name, body) in propositions {
            const WORDS: [&str; 7] = ["true", "false", "not", "and", "or", "exists", "forall"];
            if ["X", "F", "G", "U", "R"].contains(&name.text) || WORDS.contains(&&*name.text.to_lowercase()) {
                return name.span.fault(format!("`{}` means something else in a formula", name.text));
            }
            let pair = it.translate(body, false)?;
            it.propositions.1.push(pair);
            it.propositions.0.declare(*name)?;
        }
        Ok(it)
    }

    pub(super) fn is_proposition(&self, name: &str) -> bool {
        self.propositions.0.get(name).is_some()
    }

    /// Without `exists` or `forall`, a formula is existential if its knowledge operators allow that.
    pub(super) fn specification(
        &mut self,
        name: Option<&str>,
        claim: &Claim,
    ) -> Result<Specification, Fault> {
        let pair = self.translate(&claim.body, true)?;
        let is_universal = claim.is_universal.unwrap_or(pair.holds.is_err() && pair.fails.is_ok());
        let goal = if is_universal { pair.fails } else { pair.holds }.or_else(|operator| {
            operator.fault(if is_universal {
                "this speaks of some state that the agents think possible, which a universal formula cannot: \
                 it may have K, E, D and C, and their duals only under negation"
            } else {
                "this speaks of all states that the agents think possible, which an existential formula cannot: \
                 it may have Kbar, Ebar, Dbar and Cbar, and K, E, D and C only under negation"
            })
        })?;
        Ok(Specification { name: name.map(String::from), text: claim.text.clone(), is_universal, goal })
    }

    fn translate(&mut self, expr: &Expr, is_modal: bool) -> Result<Pair, Fault> {
        let pair = match &expr.kind {
            &Kind::Word(name) => self.propositions.1[self.propositions.0.find(name)?],
            &Kind::At(agent, state) => {
                let (agent, location) = self.cast.location(agent, state)?;
                let [holds, fails] = [true, false]
                    .map(|is_there| Ok(self.formulae.add(Formula::At { agent, location, is_there })));
                Pair { holds, fails }
            }
            Kind::Does(..) | Kind::Clock(..) => {
                return expr
                    .span
                    .fault("only a guard can speak of actions and clocks; here write `Agent.state`");
            }
            Kind::Not(inner) => !self.translate(inner, is_modal)?,
            Kind::All(parts) => {
                let parts = self.each(parts, is_modal)?;
                self.all(&parts)
            }
            Kind::Any(parts) => {
                let parts = self.each(parts, is_modal)?;
                self.any(&parts)
            }
            Kind::Implies(sides) => {
                let sides = self.each(&sides[..], is_modal)?;
                self.any(&[!sides[0], sides[1]])
            }
            Kind::Iff(sides) => {
                let sides = self.each(&sides[..], is_modal)?;
                let cases = [self.all(&sides), !self.any(&sides)];
                self.any(&cases)
            }
            _ if !is_modal => {
                return expr.span.fault("a proposition speaks of one state; make this a `formula`");
            }
            &Kind::Next(interval, ref inner) => {
                let inner = self.translate(inner, true)?;
                self.next(interval, inner)
            }
            &Kind::Until(interval, ref sides) => {
                let sides = self.each(&sides[..], true)?;
                self.until(sides[0], interval, sides[1])
            }
            &Kind::Release(interval, ref sides) => {
                let sides = self.each(&sides[..], true)?;
                self.release(sides[0], interval, sides[1])
            }
            &Kind::Always(interval, ref inner) => {
                let inner = self.translate(inner, true)?;
                self.always(interval, inner)
            }
            &Kind::Knowledge { of, is_dual, ref group, ref body } => {
                let (relation, body) = (self.relation(of, group, expr.span)?, self.translate(body, true)?);
                let body = if is_dual { body.holds } else { body.fails };
                let holds = body.map(|body| self.formulae.add(Formula::Possible(relation, body)));
                let possible = Pair { holds, fails: Err(expr.span) };
                if is_dual { possible } else { !possible }
            }
        };
        if [pair.holds, pair.fails].into_iter().flatten().any(|id| self.formulae.depth(id) > MAX_DEPTH) {
            return expr
                .span
                .fault(format!("with its propositions, this is nested more than {MAX_DEPTH} deep"));
        }
        Ok(pair)
    }

    fn each(&mut self, parts: &[Expr], is_modal: bool) -> Result<Vec<Pair>, Fault> {
        parts.iter().map(|part| self.translate(part, is_modal)).collect()
    }

    fn all(&mut self, parts: &[Pair]) -> Pair {
        let holds = parts.iter().map(|part| part.holds).collect::<Result<_, _>>().map(Formula::All);
        let fails = parts.iter().map(|part| part.fails).collect::<Result<_, _>>().map(Formula::Any);
        self.pair(holds, fails)
    }

    fn any(&mut self, parts: &[Pair]) -> Pair {
        !self.all(&Vec::from_iter(parts.iter().map(|&part| !part)))
    }

    /// It fails if the operand does, or if the step is too light or too heavy.
    fn next(&mut self, interval: Interval, inner: Pair) -> Pair {
        let truth = self.formulae.add(Formula::All(Vec::new()));
        let lighter = (interval.from > 0).then_some(Interval { from: 0, to: Some(interval.from) });
        let heavier = interval.to.map(|from| Interval { from, to: None });
        let fails = inner.fails.map(|fails| {
            let ways = [lighter, heavier].into_iter().flatten().map(|outside| Formula::Next(outside, truth));
            Formula::Any(
                ways.chain([Formula::Next(Interval::ALL, fails)]).map(|way| self.formulae.add(way)).collect(),
            )
        });
        self.pair(inner.holds.map(|holds| Formula::Next(interval, holds)), fails)
    }

    fn until(&mut self, left: Pair, interval: Interval, right: Pair) -> Pair {
        self.pair(
            left.holds.and_then(|left| Ok(Formula::Until(left, interval, right.holds?))),
            left.fails.and_then(|left| Ok(Formula::Release(left, interval, right.fails?))),
        )
    }

    fn always(&mut self, interval: Interval, inner: Pair) -> Pair {
        let truth = self.all(&[]);
        !self.until(truth, interval, !inner)
    }

    /// WELTLK's release is the dual of until only if its interval starts at 0.
    fn release(&mut self, left: Pair, interval: Interval, right: Pair) -> Pair {
        if interval.from == 0 {
            return !self.until(!left, interval, !right);
        }
        let both = self.all(&[left, right]);
        let ways = [self.always(interval, right), self.until(right, interval, both)];
        self.any(&ways)
    }

    fn pair(&mut self, holds: Result<Formula, Span>, fails: Result<Formula, Span>) -> Pair {
        Pair { holds: holds.map(|it| self.formulae.add(it)), fails: fails.map(|it| self.formulae.add(it)) }
    }

    fn relation(&self, of: Knowers, group: &[Name], operator: Span) -> Result<Relation, Fault> {
        let mut members = Vec::new();
        for &name in group {
            match self.groups.0.get(name.text) {
                Some(group) => members.extend(&self.groups.1[group]),
                None => members.push(self.cast.agents.find(name).map_err(|fault| {
                    let as_group = self.groups.0.find(name).err().filter(|it| it.message.ends_with('?'));
                    as_group.filter(|_| !fault.message.ends_with('?')).unwrap_or(fault)
                })?),
            }
        }
        members.sort_unstable();
        members.dedup();
        let coalitions = match of {
            Knowers::One if members.len() > 1 => {
                return operator.fault("K is for one agent; a group has E, D and C");
            }
            Knowers::One | Knowers::Distributed => vec![members],
            Knowers::Everyone | Knowers::Common => members.into_iter().map(|member| vec![member]).collect(),
        };
        Ok(Relation { coalitions, is_transitive: of == Knowers::Common })
    }
}
